//! What the runs of a program have added up to.

use std::collections::HashSet;

use tree_judge::{Run, Verdict};

/// The builds that a case goes through.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Builds {
    /// The judge's build alone.
    Judges,
    /// The judge's build, and the checked one.
    Both,
}

#[derive(Default)]
pub(super) struct Record {
    /// The inputs that the program has passed, which need not run again.
    pub(super) passed: HashSet<(String, Builds)>,
    /// The most that a passing run has used.
    pub(super) milliseconds: u64,
    pub(super) megabytes: u64,
    /// The input of the passing run that took longest.
    pub(super) slowest_input: String,
    /// The name of the first file that a passing run has written.
    pub(super) written_file: Option<String>,
}

impl Record {
    /// Takes in a run of the judge's build, if the program has passed it.
    pub(super) fn add(&mut self, input: &str, run: &Run) {
        if run.verdict != Verdict::Accepted {
            return;
        }
        self.passed.insert((input.to_owned(), Builds::Judges));
        if run.used.milliseconds > self.milliseconds {
            self.milliseconds = run.used.milliseconds;
            input.clone_into(&mut self.slowest_input);
        }
        self.megabytes = self.megabytes.max(run.used.megabytes);
        if let Some((name, _)) = &run.written {
            self.written_file.get_or_insert_with(|| name.clone());
        }
    }
}
