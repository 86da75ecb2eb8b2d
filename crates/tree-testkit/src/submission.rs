//! `examples/submission.rs`: as the solver's independent check, and as a program for `stress`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use tree_cases::Random;
use tree_commands::{Problem, answer, fair_input};
use tree_core::Source;

use crate::{Outcome, Subject, edited, lacks};

/// Compiles one file as the judge does, and returns the executable in `folder`.
pub fn compile_rust(source: &Path, folder: &Path) -> PathBuf {
    let executable = folder.join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2018", "-O", "-o"])
        .arg(&executable)
        .arg(source);
    let outcome = Outcome::of(&mut rustc, "");
    assert_eq!(outcome.status, Some(0), "{}", outcome.errors);
    executable
}

impl<P: Problem> Subject<P> {
    /// Checks that the submission and the solver print the same bytes for each case.
    pub fn assert_submission_agrees(&self, cases: impl IntoIterator<Item = String>) {
        if lacks("rustc") {
            return;
        }
        assert!(fs::metadata(self.submission()).unwrap().len() < 16_000);
        let folder = TempDir::new().unwrap();
        let executable = compile_rust(&self.submission(), folder.path());
        let checked = cases.into_iter().inspect(|text| {
            let solved = answer::<P>(&P::read(&Source::new("case", text)).expect(text));
            assert_eq!(
                Outcome::of(&mut Command::new(&executable), text).output,
                solved,
                "{text}"
            );
        });
        assert_ne!(checked.count(), 0);
    }

    /// All shapes and styles of value, past the judge's sizes too.
    pub fn the_submission_agrees_on_random_cases(&self) {
        let mut random = Random::new(1);
        self.assert_submission_agrees((0..600).map(|round| {
            let nodes =
                P::STATEMENT.nodes.start() + random.below(if round % 20 == 0 { 2000 } else { 40 });
            P::generate(random.pick(P::STATEMENT.shapes), nodes, &mut random)
        }));
    }

    /// A correct program is not blamed, under the judge's own limits.
    pub fn the_submission_passes_stress(&self) {
        if lacks("rustc") {
            return;
        }
        let source = self.submission();
        let report = self.output(
            &[
                "stress",
                source.to_str().unwrap(),
                "--seed=1",
                "--cases=300",
            ],
            "",
        );
        assert!(
            report.ends_with("Accepted: 300 cases passed.\n"),
            "{report}"
        );
    }

    /// The submission with some of its text replaced, as a file in `folder`.
    pub fn edited_submission(&self, edits: &[(&str, &str)], folder: &Path) -> String {
        let source = edited(&fs::read_to_string(self.submission()).unwrap(), edits);
        let path = folder.join("wrong.rs");
        fs::write(&path, source).unwrap();
        path.to_str().unwrap().to_owned()
    }

    /// Checks that `stress` catches an edited submission, shrinks the failure to a fair case of at
    /// most `numbers` numbers, and names a mistake in these words or, for `None`, names none.
    pub fn assert_caught(&self, edits: &[(&str, &str)], numbers: usize, mistake: Option<&str>) {
        if lacks("rustc") {
            return;
        }
        let folder = TempDir::new().unwrap();
        let source = self.edited_submission(edits, folder.path());
        let save = folder.path().to_str().unwrap();
        let Outcome {
            status,
            output: report,
            errors,
        } = self.run(
            &["stress", &source, "--seed=1", "--cases=300", "--save", save],
            "",
        );
        assert_eq!(status, Some(1), "{report}{errors}");

        let saved = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let failing = saved("failing.in");
        assert_eq!(
            answer::<P>(&fair_input::<P>(&failing).unwrap()),
            saved("expected.out")
        );
        assert_ne!(saved("expected.out"), saved("actual.out"));
        assert!(failing.split_whitespace().count() <= numbers, "{report}");
        let unwrapped = report.replace('\n', " ");
        let named = unwrapped
            .split_once("Likely mistake: ")
            .map(|(_, named)| named);
        assert_eq!(named.is_some(), mistake.is_some(), "{report}");
        assert!(
            named.unwrap_or("").starts_with(mistake.unwrap_or("")),
            "{report}"
        );
    }

    fn submission(&self) -> PathBuf {
        self.crate_folder.join("examples/submission.rs")
    }
}
