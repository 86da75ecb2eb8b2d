//! What the engine finds.

use tree_cases::{Case, Problem, UnfairCase};
use tree_core::Limits;
use tree_judge::{Crash, Finding, JudgeError, Trial, Verdict};

/// Our own trouble, which is never a verdict.
#[derive(Debug, thiserror::Error)]
pub enum StressError {
    /// The program could not be run.
    #[error(transparent)]
    Judge(#[from] JudgeError),
    /// The problem made a case that it should not have.
    #[error(transparent)]
    Unfair(#[from] UnfairCase),
}

pub(crate) type Result<T> = std::result::Result<T, StressError>;

/// What the engine is busy with.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    /// It has handed out this many cases.
    Judging(usize),
    /// It runs the checked build.
    Checking,
    /// It has found a failure.
    Shrinking,
}

/// The result of a search.
pub enum Outcome<P: Problem> {
    /// Every case passed.
    Passed(Vec<Note>),
    /// One did not.
    Failed(Box<Failure<P>>),
}

/// Something to know about a program that passed.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    /// It was given room, and at most used this much, which passes the problem's own limits.
    NeededRoom(Limits),
    /// It fails if the input has no final line end.
    NeedsFinalNewline,
    /// There is no checked build to find memory errors with.
    Unchecked,
    /// The checked build has no sanitizers.
    PartlyChecked,
    /// The checked build did not get through every case.
    ChecksUnfinished,
}

/// A failure, shrunk and examined.
#[non_exhaustive]
pub struct Failure<P: Problem> {
    /// The number of the case that first showed it, from 1.
    pub number: usize,
    /// What the judge said there. It is `Accepted` if only the checked build objects.
    pub verdict: Verdict,
    /// The kind of that runtime error.
    pub crash: Option<Crash>,
    /// The smallest case found.
    pub case: Case<P>,
    /// Whether shrinking ended within its bounds.
    pub is_minimal: bool,
    /// The judge's build on that case.
    pub trial: Trial,
    /// The line at fault.
    pub finding: Option<Finding>,
    /// What further runs bear out, the most telling first.
    pub slips: Vec<Slip>,
    /// If the case does not always fail: in how many runs it did, and of how many.
    pub frequency: Option<(usize, usize)>,
    /// An earlier case with a presentation error, which is the lesser fault.
    pub presentation_error: Option<usize>,
}

/// A cause, or a condition of a failure. A line is one of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    /// It prints what this known mistake prints.
    Mistake(&'static str),
    /// It makes this known mistake, and another besides.
    OneOfTwoMistakes(&'static str),
    /// It reads none of its input, perhaps for a `freopen` on this line.
    ReadsNothing(Option<usize>),
    /// Its answer went to the file of this name.
    WritesAFile(String, Option<usize>),
    /// Its answer is right, and `main`, on this line, gives a status other than 0.
    NonZeroExit(Option<usize>),
    /// Its answer is right but for this text, which is escaped.
    ExtraText(String),
    /// It prints numbers with nothing between them.
    RunTogether,
    /// It fails when memory that it never set holds rubbish.
    NeedsCleanMemory,
    /// It passes when it is not optimised.
    PassesUnoptimised,
    /// It passes when no number is negative.
    NeedsNegative,
    /// It passes when all numbers fit 16 bits.
    NeedsWideValue,
    /// It fails with this many nodes, and passes with one fewer.
    NeedsNodes(usize),
    /// It fails with this many levels, and passes with one fewer.
    NeedsLevels(usize),
}
