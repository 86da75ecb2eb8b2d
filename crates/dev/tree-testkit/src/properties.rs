//! Seeded property tests, run inside the test process.

use std::iter;

use itertools::Itertools;
use tree_cases::{Composer, Problem, Random, answer, fair_input, random_case, tree_of};
use tree_core::Source;
use tree_draw::TextStyle;

use crate::Subject;

/// Generated cases of every shape, with up to `most` nodes. Half of them are tiny, so that a failure is
/// likely to show on one that can be read.
fn cases<P: Problem>(count: usize, most: usize) -> impl Iterator<Item = String> {
    let least = *P::STATEMENT.nodes.start();
    let mut random = Random::new(1);
    (0..count).map(move |round| {
        let most = if round < count / 2 { most.min(8) } else { most };
        let nodes = least + random.below(most - least + 1);
        random_case::<P>(random.pick(P::STATEMENT.shapes), nodes, &mut random)
    })
}

/// Endless composed cases, each with its number of nodes.
fn composed_cases<P: Problem>(
    own_numbers: &[i64],
) -> impl Iterator<Item = (usize, String)> + use<P> {
    let mut composer = Composer::new(1, own_numbers);
    iter::repeat_with(move || {
        let nodes = P::STATEMENT.nearest_size(composer.size(*P::STATEMENT.nodes.end()));
        (nodes, P::compose(&mut composer.recipe(nodes)))
    })
}

/// Any byte, or one that means something in an input.
fn byte(random: &mut Random) -> u8 {
    if random.one_in(2) {
        random.below(256) as u8
    } else {
        random.pick(b"0 0 1 9\n\r-#,[`")
    }
}

/// A text with a few of its bytes changed.
fn damaged(text: String, random: &mut Random) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    for _ in 0..random.below(4) {
        let start = random.below(bytes.len());
        let end = bytes.len().min(start + random.below(3));
        bytes.splice(start..end, [byte(random)]);
    }
    bytes
}

impl<P: Problem> Subject<P> {
    /// Random bytes, and valid cases with a few bytes changed, are solved or refused in plain text.
    pub fn arbitrary_bytes_never_panic(&self) {
        let random = &mut Random::new(1);
        for text in cases::<P>(2000, 30) {
            let bytes = if random.one_in(4) {
                (0..random.below(120)).map(|_| byte(random)).collect()
            } else {
                damaged(text, random)
            };
            let source = Source::new("case", &bytes);
            let shown = match P::read(&source) {
                Ok(input) => answer::<P>(&input) + &P::explain(&input).to_text(TextStyle::PLAIN),
                Err(error) => error.render(&source, false),
            };
            assert!(
                !shown.is_empty() && !shown.contains(|c: char| c.is_control() && c != '\n'),
                "{}",
                bytes.escape_ascii()
            );
        }
    }

    /// The explanation, which finds its own way, ends with the solver's bytes.
    pub fn explanations_end_with_the_answer(&self) {
        for text in cases::<P>(125, 80).chain(cases::<P>(125, 300)) {
            let input = P::read(&Source::new("case", &text)).unwrap();
            let story = P::explain(&input).to_text(TextStyle::PLAIN);
            let (_, told) = story.rsplit_once("Answer\n──────\n").unwrap();
            let solved = answer::<P>(&input);
            assert_eq!(told.lines().count(), solved.lines().count());
            for (told, solved) in told.split('\n').zip(solved.split('\n')) {
                match told.split_once("(... ").zip(told.split_once(" more ...)")) {
                    Some(((start, _), (_, end))) => {
                        assert!(solved.starts_with(start) && solved.ends_with(end))
                    }
                    None => assert_eq!(told, solved),
                }
            }
        }
    }

    /// In the judge's layout, no number added to the tree's line or lost from it gets an answer.
    pub fn a_slip_in_the_tree_is_never_answered(&self) {
        for text in cases::<P>(150, 12).chain([P::STATEMENT.sample().to_owned()]) {
            let lines = text.lines().collect_vec();
            let row = lines.iter().position(|line| line.contains(' ')).unwrap();
            let words = lines[row].split(' ').collect_vec();
            for at in 0..=words.len() {
                let added = ["0", "1", "2", "3", "77"]
                    .map(|extra| [&words[..at], &[extra], &words[at..]].concat());
                let lost = words
                    .get(at + 1..)
                    .map(|rest| [&words[..at], rest].concat());
                for slipped in added.into_iter().chain(lost) {
                    let line = slipped.join(" ");
                    let mut lines = lines.clone();
                    lines[row] = &line;
                    let text = lines.join("\n");
                    // With one number on each line, the lines say nothing about where a list ends.
                    let has_a_layout = text.contains(' ');
                    let is_answered = P::read(&Source::new("case", &text)).is_ok();
                    assert!(!(has_a_layout && is_answered), "{text}");
                }
            }
        }
    }

    /// One line, one number a line, and lines of a fixed width in numbers or columns.
    pub fn wrapping_keeps_the_answer(&self) {
        for text in cases::<P>(300, 20) {
            let solved = |text: &str| {
                P::read(&Source::new("case", text))
                    .map(|input| answer::<P>(&input))
                    .ok()
            };
            let words = text.split_whitespace().collect_vec();
            let by_count = (1..=words.len())
                .map(|count| words.chunks(count).map(|line| line.join(" ")).join("\n"));
            let by_columns = (12..=80).map(|width| {
                TextStyle {
                    width,
                    ..TextStyle::PLAIN
                }
                .wrap(&words.join(" "))
            });
            for wrapped in by_count.chain(by_columns) {
                assert_eq!(solved(&wrapped), solved(&text), "{}", wrapped);
            }
        }
    }

    /// A property can be put to the test only if small composed cases fall on both sides of it.
    pub fn composed_cases_have_and_lack_each_property(&self) {
        let mut composer = Composer::new(1, &[]);
        let sizes = (0..1000).map(|round| P::STATEMENT.nearest_size(1 + round % 12));
        let texts = sizes.map(|nodes| P::compose(&mut composer.recipe(nodes)));
        let inputs = texts
            .map(|text| fair_input::<P>(&text).unwrap())
            .collect_vec();
        for property in P::PROPERTIES {
            let having = inputs
                .iter()
                .filter(|input| (property.holds)(input))
                .count();
            assert!(
                (5..=900).contains(&having),
                "{having} of 1,000: {}",
                property.clause
            );
            let sentences = property.advice.matches(". ").count() + 1;
            assert!((2..=3).contains(&sentences), "{}", property.advice);
        }
    }

    /// A composed case is valid, leaves no doubt, and has its size, whatever numbers a source has.
    pub fn composed_cases_are_fair(&self) {
        let own_numbers = [
            9,
            50,
            -99_999,
            0x3f3f_3f3f,
            i32::MIN.into(),
            i32::MAX.into(),
        ];
        for (nodes, text) in composed_cases::<P>(&own_numbers).take(3000) {
            let input = fair_input::<P>(&text).expect(&text);
            assert_eq!(tree_of::<P>(&input).len(), nodes, "{text}");
        }
    }

    /// A program's own number is a value of one of the first cases, whatever its size.
    pub fn a_sources_number_turns_up_in_composed_cases(&self) {
        for number in [9, -9, 99_999, 0x3f3f_3f3f, -2_000_000_000] {
            let mut texts = composed_cases::<P>(&[number])
                .take(30)
                .map(|(_, text)| text);
            assert!(
                texts.any(|text| P::values(&fair_input::<P>(&text).unwrap()).contains(&number))
            );
        }
    }

    /// Within the judge's sizes, a generated case is valid and leaves no doubt.
    pub fn generated_cases_are_fair(&self) {
        for text in cases::<P>(1000, *P::STATEMENT.nodes.end()) {
            assert!(fair_input::<P>(&text).is_ok(), "{text}");
        }
    }
}
