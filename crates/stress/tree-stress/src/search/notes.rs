//! What there is to say about a program that has passed. A note is given only where we cannot know
//! what the judge does.

use std::mem;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use tree_core::Limits;
use tree_judge::{Kind, Language, Node, SourceFile};

use crate::error::Result;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;
use crate::search::record::Record;

/// Something to know about a program that passed.
#[derive(Clone, Debug)]
pub enum Note {
    /// It has an allowance for its language, and has used this much, which is over the problem's own limits.
    NeededRoom(Limits),
    /// It passed only by the extra time for printing a long answer.
    NeededPrintingTime {
        /// How long it took.
        milliseconds: u64,
    },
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

/// The notes on all the runs of a program so far.
pub(crate) fn notes(candidate: &Candidate) -> Result<Vec<Note>> {
    let record = mem::take(&mut *candidate.record.lock());
    let source = candidate.build.source.as_ref();
    let written_file = record.written_file.clone().map(|name| Note::WritesAFile {
        line: source.and_then(|source| line_that_opens(source, &name)),
        name,
    });
    let notes = [
        needed_allowance(candidate, record)?,
        written_file,
        gap_in_checks(candidate),
    ];
    Ok(notes.into_iter().flatten().collect())
}

fn needed_allowance(candidate: &Candidate, record: Record) -> Result<Option<Note>> {
    let used = Limits {
        milliseconds: record.milliseconds,
        megabytes: record.megabytes,
    };
    let limits = candidate.limits;
    if used.milliseconds <= limits.milliseconds && used.megabytes <= limits.megabytes {
        return Ok(None);
    } else if candidate.allowance.is_for_a_language() {
        return Ok(Some(Note::NeededRoom(used)));
    }
    // The slowest run may have been slowed by the others beside it.
    let Ok(case) = Case::fair(candidate.problem, record.slowest_input) else {
        return Ok(None);
    };
    let milliseconds = candidate.run_alone(&case)?.used.milliseconds;
    Ok((milliseconds > limits.milliseconds).then_some(Note::NeededPrintingTime { milliseconds }))
}

/// What the runs so far could not check.
fn gap_in_checks(candidate: &Candidate) -> Option<Note> {
    let language = candidate
        .build
        .source
        .as_ref()
        .map(|source| source.language);
    match &candidate.build.checker {
        None => language
            .is_some_and(Language::is_native)
            .then_some(Note::Unchecked),
        Some(_) if candidate.unfinished_checks.load(Relaxed) > 0 => Some(Note::ChecksUnfinished),
        Some(checker) => (!checker.has_sanitizers).then_some(Note::PartlyChecked),
    }
}

/// The line of a string that names the file, or else of the only call that opens one.
fn line_that_opens(source: &SourceFile, name: &str) -> Option<usize> {
    let mut strings = source.syntax.all(Kind::Text);
    let naming = strings.find(|string| string.text().contains(name));
    let opening = || {
        source
            .syntax
            .calls(source.syntax.library.opening)
            .exactly_one()
            .ok()
    };
    naming.or_else(opening).map(Node::line)
}
