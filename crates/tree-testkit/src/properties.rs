//! Seeded property tests, run inside the test process.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};
use tree_cases::{Random, Shape};
use tree_commands::{Problem, answer, fair_input};
use tree_core::Source;
use tree_draw::TextStyle;

use crate::Subject;

fn check<S: Strategy>(cases: u32, strategy: &S, test: impl Fn(S::Value) -> TestCaseResult) {
    let rng_seed = RngSeed::Fixed(1);
    let config = ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    if let Err(counterexample) = TestRunner::new(config).run(strategy, test) {
        panic!("{counterexample}");
    }
}

/// Generated cases of every shape, with up to `most` nodes.
fn cases<P: Problem>(most: usize) -> impl Strategy<Value = String> {
    let least = *P::STATEMENT.nodes.start();
    let nodes = prop_oneof![least..=most.min(8).max(least), least..=most.max(least)];
    let choices = (
        prop::sample::select(P::STATEMENT.shapes),
        nodes,
        any::<u64>(),
    );
    choices.prop_map(|(shape, nodes, seed)| P::generate(shape, nodes, &mut Random::new(seed)))
}

impl<P: Problem> Subject<P> {
    /// Random bytes, and valid cases with a few bytes changed, are solved or refused in plain text.
    pub fn arbitrary_bytes_never_panic(&self) {
        let byte = prop_oneof![
            any::<u8>(),
            prop::sample::select(b"0 0 1 9\n\r-#,[`".as_slice())
        ];
        let edits = prop::collection::vec(
            (any::<prop::sample::Index>(), 0..3usize, byte.clone()),
            0..4,
        );
        let damaged = (cases::<P>(30), edits).prop_map(|(text, edits)| {
            let mut bytes = text.into_bytes();
            for (place, length, byte) in edits {
                let start = place.index(bytes.len());
                bytes.splice(start..bytes.len().min(start + length), [byte]);
            }
            bytes
        });
        let inputs = prop_oneof![1 => prop::collection::vec(byte, 0..120), 3 => damaged];
        check(2000, &inputs, |bytes| {
            let source = Source::new("case", &bytes);
            let shown = match P::read(&source) {
                Ok(input) => answer::<P>(&input) + &P::explain(&input).to_text(TextStyle::PLAIN),
                Err(error) => error.render(&source, false),
            };
            prop_assert!(
                !shown.is_empty() && !shown.contains(|c: char| c.is_control() && c != '\n')
            );
            Ok(())
        });
    }

    /// The explanation, which finds its own way, ends with the solver's bytes.
    pub fn explanations_end_with_the_answer(&self) {
        check(250, &prop_oneof![cases::<P>(80), cases::<P>(300)], |text| {
            let input = P::read(&Source::new("case", &text)).unwrap();
            let story = P::explain(&input).to_text(TextStyle::PLAIN);
            let (_, told) = story.rsplit_once("Answer\n──────\n").unwrap();
            let solved = answer::<P>(&input);
            prop_assert_eq!(told.lines().count(), solved.lines().count());
            for (told, solved) in told.split('\n').zip(solved.split('\n')) {
                match told.split_once("(... ").zip(told.split_once(" more ...)")) {
                    Some(((start, _), (_, end))) => {
                        prop_assert!(solved.starts_with(start) && solved.ends_with(end))
                    }
                    None => prop_assert_eq!(told, solved),
                }
            }
            Ok(())
        });
    }

    /// In the judge's layout, no number added to the tree's line or lost from it gets an answer.
    pub fn a_slip_in_the_tree_is_never_answered(&self) {
        check(
            300,
            &prop_oneof![cases::<P>(12), Just(P::STATEMENT.sample.to_owned())],
            |text| {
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
                        prop_assert!(P::read(&Source::new("case", &text)).is_err(), "{text}");
                    }
                }
                Ok(())
            },
        );
    }

    /// One line, one number a line, and lines of a fixed width in numbers or columns.
    pub fn wrapping_keeps_the_answer(&self) {
        check(300, &cases::<P>(20), |text| {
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
                prop_assert_eq!(solved(&wrapped), solved(&text), "{}", wrapped);
            }
            Ok(())
        });
    }

    /// A property can be put to the test only if small generated cases fall on both sides of it.
    pub fn generated_cases_have_and_lack_each_property(&self) {
        let mut random = Random::new(1);
        let texts = (0..1000).map(|round| {
            P::generate(
                Shape::Random,
                P::STATEMENT.nearest_size(1 + round % 12),
                &mut random,
            )
        });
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

    /// A program's own number must turn up in the first case that is made from it, whatever its size.
    pub fn a_number_becomes_a_fair_case(&self) {
        for number in [9, -9, 99_999, 0x3f3f_3f3f, -2_000_000_000] {
            let first = P::cases_with(number).remove(0);
            assert!(P::values(&fair_input::<P>(&first).expect(&first)).contains(&number));
        }
        for text in P::cases_of_size(17) {
            assert!(fair_input::<P>(&text).is_some(), "{text}");
        }
    }

    /// Within the judge's sizes, a generated case is valid and leaves no doubt.
    pub fn generated_cases_are_fair(&self) {
        check(1000, &cases::<P>(*P::STATEMENT.nodes.end()), |text| {
            prop_assert!(fair_input::<P>(&text).is_some());
            Ok(())
        });
    }
}
