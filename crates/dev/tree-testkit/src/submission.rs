//! `examples/submission.rs`, which is the solver's independent check.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use tempfile::TempDir;
use tree_cases::{Problem, Random, answer, random_case};
use tree_core::Source;

use crate::{Outcome, Subject, lacks};

/// Compiles one file in the judge's edition, and returns the executable in `folder`. Optimising it would
/// take longer than all its runs.
pub fn compile_rust(source: &Path, folder: &Path) -> PathBuf {
    let executable = folder.join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let mut rustc = Command::new("rustc");
    rustc
        .args([
            "--edition=2018",
            "-Cstrip=debuginfo",
            "-Coverflow-checks=off",
            "-o",
        ])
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
        let executable = self.compiled_submission();
        let checked = cases.into_iter().inspect(|text| {
            let solved = answer::<P>(&P::read(&Source::new("case", text)).expect(text));
            assert_eq!(
                Outcome::of(&mut Command::new(executable), text).output,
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
            random_case::<P>(random.pick(P::STATEMENT.shapes), nodes, &mut random)
        }));
    }

    /// The path of the source.
    pub fn submission(&self) -> PathBuf {
        self.crate_folder().join("examples/submission.rs")
    }

    /// A test executable has one problem, so its tests share one build, which stands beside it.
    fn compiled_submission(&self) -> &'static Path {
        static EXECUTABLE: OnceLock<PathBuf> = OnceLock::new();
        EXECUTABLE.get_or_init(|| {
            let ourselves = std::env::current_exe().unwrap();
            let folder = TempDir::new_in(ourselves.parent().unwrap()).unwrap();
            let executable = ourselves.with_extension("submission.exe");
            fs::rename(compile_rust(&self.submission(), folder.path()), &executable).unwrap();
            executable
        })
    }
}
