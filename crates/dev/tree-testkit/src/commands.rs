//! Help, spellings, strict layout, and generated files.

use std::fs;

use itertools::Itertools;
use tempfile::TempDir;
use tree_cases::{Problem, answer, fair_input, tree_of};

use crate::Subject;

impl<P: Problem> Subject<P> {
    /// `--help` and `--version`; and there are completions.
    pub fn help(&self) -> String {
        assert!(
            self.output(&["completions", "bash"], "")
                .contains("--time-limit")
        );
        let pages: [&[&str]; 4] = [
            &["--version"],
            &["--help"],
            &["generate", "--help"],
            &["stress", "--help"],
        ];
        pages
            .map(|arguments| self.run(arguments, "").transcript())
            .join("\n")
    }

    /// Generated cases, so that a seed keeps its meaning, and the suite's listing.
    pub fn generate(&self) -> String {
        let cases = P::STATEMENT
            .shapes
            .iter()
            .cartesian_product(["1", "2"])
            .map(|(shape, seed)| {
                let arguments = [
                    "generate",
                    "--nodes",
                    "7",
                    "--shape",
                    shape.name(),
                    "--seed",
                    seed,
                ];
                format!("{}\n{}", arguments.join(" "), self.output(&arguments, ""))
            });
        let folder = TempDir::new().unwrap();
        let folder = folder.path().to_str().unwrap();
        let listing = self
            .output(&["generate", "--suite", folder], "")
            .replace(folder, "DIR");
        cases.chain([listing]).join("\n")
    }

    /// Each way of saving or pasting the sample gives its answer.
    pub fn any_spelling_gives_the_same_answer(&self) {
        let sample = P::STATEMENT.sample();
        let full_width = |c| {
            char::from_u32(u32::from(c) + 0xFEE0)
                .filter(|_| c > ' ')
                .unwrap_or(c)
        };
        let in_words = |word| match word {
            "0" => "#",
            "3" => "three",
            "13" => "thirteen",
            _ => word,
        };
        let spellings = [
            sample.split_whitespace().join(" ").into_bytes(),
            sample.split_whitespace().join("\r\n\r\n").into_bytes(),
            sample
                .replace(' ', "，")
                .chars()
                .map(|c| if c.is_ascii() { full_width(c) } else { c })
                .join("")
                .into_bytes(),
            sample
                .lines()
                .map(|line| format!("[{}]", line.replace(' ', ", ")))
                .join("\r")
                .into_bytes(),
            sample
                .split_whitespace()
                .map(in_words)
                .join(" ")
                .into_bytes(),
            format!("\u{FEFF}输入样例：\n```in\n{sample}```\n结尾无空行").into_bytes(),
            format!("\u{FEFF}{sample}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect(),
        ];
        for spelling in spellings {
            assert_eq!(
                self.output(&[], &spelling),
                self.output(&[], sample),
                "{}",
                spelling.escape_ascii()
            );
        }
    }

    /// Each departure from the exact layout is named, with its place.
    pub fn validate_is_strict_about_layout(&self) {
        let sample = P::STATEMENT.sample();
        let faults = [
            (sample.replace('\n', "\r\n"), "carriage return"),
            (sample.replacen(' ', "  ", 1), "more than one space"),
            (sample.replacen(' ', "\t", 1), "a tab"),
            (sample.replacen(' ', "\u{A0}", 1), "U+00A0"),
            (sample.replacen(' ', "\n", 1), "ends too early"),
            (sample.replacen('\n', " \n", 1), "a space at the end"),
            (sample.replacen('\n', " ", 1), "should end here"),
            (sample.trim_end().to_owned(), "no line end"),
            (format!("{sample}\n"), "a blank line"),
            (format!(" {sample}"), "a space at the start"),
            (format!("0{sample}"), "leading zero"),
            (format!("\u{FEFF}{sample}"), "byte-order mark"),
        ];
        for (text, cause) in faults {
            let outcome = self.run(&["validate", "-", "sample.in"], text);
            assert_eq!(
                (outcome.status, outcome.output.as_str()),
                (Some(1), "sample.in: valid\n")
            );
            assert!(
                outcome.errors.contains(cause) && outcome.errors.contains("<stdin>:"),
                "{outcome:?}"
            );
        }
    }

    /// Every case is fair and has its answer.
    pub fn a_suite_is_valid(&self) {
        let (_, suite) = self.suite("1");
        assert!(suite.len() > P::CORNER_CASES.len() + P::STATEMENT.shapes.len());
        for (text, expected) in &suite {
            assert_eq!(&answer::<P>(&fair_input::<P>(text).expect(text)), expected);
        }
    }

    /// A second run changes nothing.
    pub fn a_suite_overwrites_nothing(&self) {
        let (folder, _) = self.suite("1");
        let path = |name| folder.path().join(name);
        fs::remove_file(path("1.in")).unwrap();
        fs::write(path("2.out"), "mine").unwrap();
        let outcome = self.run(
            &["generate", "--suite", folder.path().to_str().unwrap()],
            "",
        );
        assert!(
            outcome.status == Some(1) && outcome.errors.contains("already exists"),
            "{outcome:?}"
        );
        assert!(!path("1.in").exists() && fs::read(path("2.out")).unwrap() == b"mine");
    }

    /// With `--max-value`, every shape is fair and within the bound, or is refused.
    pub fn values_stay_within_a_bound(&self) {
        let shapes = P::STATEMENT
            .shapes
            .iter()
            .map(|shape| shape.name())
            .chain(["complete"]);
        for (shape, most) in shapes.cartesian_product([5, 99, 1 << 40]) {
            let text = self.output(
                &[
                    "generate",
                    "--seed=3",
                    "--nodes=10",
                    "--shape",
                    shape,
                    "--max-value",
                    &most.to_string(),
                ],
                "",
            );
            let tree = tree_of::<P>(&fair_input::<P>(&text).expect(&text));
            assert!(
                tree.len() == 10 && tree.values().iter().all(|value| value.abs() <= most),
                "{text}"
            );
        }
        self.run(&["generate", "--max-value=0"], "")
            .assert(1, &["too few values"]);
    }

    /// The hand-made cases do it alone, so that it holds for every seed.
    pub fn the_suite_catches_every_known_mistake(&self) {
        let (_, suite) = self.suite("2");
        for mistake in P::MISTAKES {
            let mut by_hand = suite.iter().take(1 + P::CORNER_CASES.len());
            let is_caught = by_hand.any(|(text, expected)| {
                (mistake.output)(&fair_input::<P>(text).unwrap()) != *expected
            });
            assert!(is_caught, "{}", mistake.description);
        }
    }

    /// The sample alone may be a weak suite, and the inputs that `validate` then shows make it a strong one.
    pub fn validate_names_the_mistakes_that_a_suite_lets_through(&self) {
        let (folder, _) = crate::file_in_a_folder("0.in", P::STATEMENT.sample());
        let validate = || self.run(&["validate", folder.path().to_str().unwrap()], "");
        let weak = validate();
        let remarks = weak
            .assert(0, &[])
            .errors
            .split("This input would catch it:\n")
            .skip(1)
            .collect_vec();
        let sample = fair_input::<P>(P::STATEMENT.sample()).unwrap();
        let passing = P::MISTAKES
            .iter()
            .filter(|it| (it.output)(&sample) == answer::<P>(&sample));
        assert_eq!(
            remarks.len(),
            passing.unique_by(|it| it.description).count(),
            "{weak:?}"
        );
        for (number, remark) in (1..).zip(remarks) {
            let lines = remark.lines().map_while(|line| line.strip_prefix("  "));
            let text = lines.map(|line| format!("{line}\n")).join("");
            fs::write(folder.path().join(format!("{number}.in")), text).unwrap();
        }
        validate().assert(0, &["!with this mistake"]);
    }

    /// The folder, and each case's input and answer.
    fn suite(&self, seed: &str) -> (TempDir, Vec<(String, String)>) {
        let folder = TempDir::new().unwrap();
        self.output(
            &[
                "generate",
                "--seed",
                seed,
                "--suite",
                folder.path().to_str().unwrap(),
            ],
            "",
        );
        let read = |name| fs::read_to_string(folder.path().join(name)).ok();
        let cases = (1..).map_while(|n| read(format!("{n}.in")).zip(read(format!("{n}.out"))));
        let cases = cases.collect();
        (folder, cases)
    }
}
