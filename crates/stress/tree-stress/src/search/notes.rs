//! What there is to say about a program that has passed. A note is given only where we cannot know
//! what the judge does.

use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use tree_core::Limits;
use tree_judge::{Kind, Language, Node, Run, SourceFile};

use crate::outcome::Result;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;

/// The calls that open a file in C, C++, Java and Python.
const OPENING_CALLS: [&str; 4] = ["fopen", "freopen", "open", "creat"];

/// Something to know about a program that passed.
#[derive(Clone, Debug)]
pub enum Note {
    /// It has an allowance for its language. It used this much, which is over the problem's own limits.
    NeededRoom(Limits),
    /// It took this many milliseconds, and passed only by the extra time for printing a long answer.
    NeededPrintingTime(u64),
    /// It wrote a file in its folder, which the judge may forbid.
    WritesAFile {
        /// The name of the file, escaped.
        name: String,
        /// The line that names or opens it.
        line: Option<usize>,
    },
    /// There is no checked build to find memory errors with.
    Unchecked,
    /// The checked build has no sanitizers.
    PartlyChecked,
    /// The checked build did not get through every case.
    ChecksUnfinished,
}

/// What the runs that a program has passed add up to.
#[derive(Default)]
pub(crate) struct Usage {
    milliseconds: u64,
    megabytes: u64,
    /// The input of the run that took longest.
    slowest_input: String,
    written_file: Option<String>,
}

impl Usage {
    pub(crate) fn count(&mut self, input: &str, run: &Run) {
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

impl Candidate {
    /// The notes on all the runs so far.
    pub fn notes(&self) -> Result<Vec<Note>> {
        let usage = std::mem::take(&mut *self.usage.lock());
        let written_file = usage.written_file.clone().map(|name| Note::WritesAFile {
            line: self
                .source
                .as_ref()
                .and_then(|source| line_that_opens(source, &name)),
            name,
        });
        let notes = [
            self.needed_allowance(usage)?,
            written_file,
            self.gap_in_checks(),
        ];
        Ok(notes.into_iter().flatten().collect())
    }

    fn needed_allowance(&self, usage: Usage) -> Result<Option<Note>> {
        let Usage {
            milliseconds,
            megabytes,
            ..
        } = usage;
        if milliseconds <= self.limits.milliseconds && megabytes <= self.limits.megabytes {
            return Ok(None);
        } else if self.has_allowance() {
            return Ok(Some(Note::NeededRoom(Limits {
                milliseconds,
                megabytes,
            })));
        }
        // The slowest run may have been slowed by the others beside it.
        let Ok(case) = Case::fair(self.problem, usage.slowest_input) else {
            return Ok(None);
        };
        let alone = self
            .judge
            .run_alone(&case.text, &case.expected)?
            .used
            .milliseconds;
        Ok((alone > self.limits.milliseconds).then_some(Note::NeededPrintingTime(alone)))
    }

    /// What the runs so far could not check.
    fn gap_in_checks(&self) -> Option<Note> {
        let language = self.source.as_ref().map(|source| source.language);
        match &self.checker {
            None => language
                .is_some_and(Language::is_native)
                .then_some(Note::Unchecked),
            Some(_) if self.unfinished_checks.load(Relaxed) > 0 => Some(Note::ChecksUnfinished),
            Some(checker) => (!checker.has_sanitizers).then_some(Note::PartlyChecked),
        }
    }
}

/// The line of a string that names the file, or else of the only call that opens one.
fn line_that_opens(source: &SourceFile, name: &str) -> Option<usize> {
    let mut strings = source.syntax.all(Kind::Text);
    let naming = strings.find(|string| string.text().contains(name));
    let opening = || source.syntax.calls(&OPENING_CALLS).exactly_one().ok();
    naming.or_else(opening).map(Node::line)
}
