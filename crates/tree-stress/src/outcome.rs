//! What the engine finds.

use tree_cases::{Case, Problem, UnfairCase};

use tree_fix::StuckLoop;
use tree_judge::{Crash, Finding, JudgeError, Trial, Verdict};

use crate::{Growth, LostAssignment, Note, Trigger};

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

/// What a failure is called.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureKind {
    /// The judge's verdict, and the kind of a runtime error.
    Verdict(Verdict, Option<Crash>),
    /// Only the checked build fails, at a use of memory.
    MemoryError,
    /// Only the checked build fails, at a missing `return` or a division by zero.
    UndefinedBehaviour,
}

/// The one cause that the evidence shows. Each line number is one of the user's source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Diagnosis {
    /// The evidence shows no cause.
    Unknown,
    /// An error at a line.
    Fault(Finding),
    /// Java finds no class `Main` outside a package. The field is the line of a `package` statement.
    NoMain(Option<usize>),
    /// The answer is right but for some text. The fields are that text, escaped, and the line that has it.
    ExtraText(String, Option<usize>),
    /// Any other cause.
    Slip(Slip),
    /// The judge's version of Java does not start this form of `main`. The field is its line.
    UnfitMain(Option<usize>),
    /// A loop had not ended when the program was stopped. The second field is the line of a `scanf` that
    /// had read nothing.
    Stuck(StuckLoop, Option<usize>),
    /// The `scanf` on this line read nothing.
    IdleScanf(usize),
    /// The program ends, but too late. Most of its time goes to the loop or function on this line.
    Slow(Option<usize>),
    /// This is never given, since different methods print the same on small inputs.
    #[deprecated = "use `Failure::trigger`"]
    Resembles {
        /// The mistake's description.
        mistake: &'static str,
        /// On how many further inputs the outputs agreed.
        agreed: usize,
        /// How many were tried.
        tried: usize,
    },
    /// The program is not known to end. Until it was stopped, most of its time went to the loop or function on
    /// this line.
    HotSpot(usize),
    /// The answer is right but for a space at the end of a line. The field is the line that prints a space,
    /// if there is just one.
    TrailingSpace(Option<usize>),
    /// The program prints this many lines more than the answer has, on every input that was tried.
    ExtraLines(usize),
}

impl Diagnosis {
    pub(crate) fn finding(&self) -> Option<&Finding> {
        if let Self::Fault(finding) = self {
            Some(finding)
        } else {
            None
        }
    }

    /// Whether this cause says all that there is to say about which inputs fail.
    pub(crate) fn is_complete(&self) -> bool {
        match self {
            Self::Slip(slip) => !matches!(slip, Slip::NeedsCleanMemory | Slip::PassesUnoptimised),
            Self::NoMain(_) | Self::UnfitMain(_) | Self::ExtraText(..) => true,
            _ => false,
        }
    }

    /// Whether a small change could help. None helps a program that does not start or is only slow.
    pub(crate) fn may_have_a_fix(&self) -> bool {
        !matches!(self, Self::NoMain(_) | Self::UnfitMain(_) | Self::Slow(_))
    }

    /// The same cause as a slip, if it can be told as one.
    pub(crate) fn slip(&self) -> Option<Slip> {
        match self {
            Self::ExtraText(text, _) => Some(Slip::ExtraText(text.clone())),
            Self::Slip(slip) => Some(slip.clone()),
            _ => None,
        }
    }
}

/// An input as a program was run on it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// What it read.
    pub input: String,
    /// What it had to write.
    pub expected: String,
    /// What it wrote.
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
}

/// A failure, shrunk and examined.
#[non_exhaustive]
pub struct Failure<P: Problem> {
    /// The number of the case that first showed it, from 1.
    pub number: usize,
    /// That case, and what the program did with it.
    pub first: Attempt,
    /// What the failure is called.
    pub charge: FailureKind,
    /// The judge's verdict. It is `Accepted` if only the checked build fails.
    pub verdict: Verdict,
    /// The kind of that runtime error.
    pub crash: Option<Crash>,
    /// The smallest case found.
    pub case: Case<P>,
    /// Whether every simpler case was tried to its end.
    pub is_minimal: bool,
    /// The run of the judge's build on the smallest case.
    pub trial: Trial,
    /// The cause.
    pub diagnosis: Diagnosis,
    /// What an input must have for the program to fail, unless that would only repeat the cause.
    pub trigger: Option<Trigger>,
    /// The trigger as a slip, if there is one for it, with how many inputs without it passed.
    #[deprecated = "use `trigger`"]
    pub needs: Vec<(Slip, usize)>,
    /// Whether the case has no final line end, and passes with one.
    pub needs_final_newline: bool,
    /// What the index or the depth of the fault goes with.
    pub growth: Option<Growth>,
    /// An assignment to a pointer parameter, which the caller never sees.
    pub lost_assignment: Option<LostAssignment>,
    /// The first sample of the statement that the program fails, counted from 1.
    pub failed_sample: Option<usize>,
    /// The finding of the diagnosis, if it has one.
    #[deprecated = "use `diagnosis`"]
    pub finding: Option<Finding>,
    /// The slip of the diagnosis, or else the needs.
    #[deprecated = "use `diagnosis` and `trigger`"]
    pub slips: Vec<Slip>,
    /// The number of failures and of runs, if the case does not always fail.
    pub frequency: Option<(usize, usize)>,
    /// An earlier case with a presentation error, which is the lesser fault.
    pub presentation_error: Option<usize>,
}

/// A cause, or a condition of a failure. Each line number is one of the user's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    /// It prints what this known mistake prints.
    Mistake(&'static str),
    /// This is never given, since two mistakes at once cannot be told from a third.
    OneOfTwoMistakes(&'static str),
    /// It reads none of its input. The field is the line of a `freopen` of standard input.
    ReadsNothing(Option<usize>),
    /// Its answer went to a file. The fields are the file's name, and the line of a `freopen`.
    WritesAFile(String, Option<usize>),
    /// Its answer is right, and it ends with a status other than 0. The field is the line that ends it.
    NonZeroExit(Option<usize>),
    /// Its answer is right but for this text, which is escaped.
    ExtraText(String),
    /// It prints numbers with nothing between them.
    RunTogether,
    /// It fails when memory that it never set holds rubbish.
    NeedsCleanMemory,
    /// It passes when it is not optimised.
    PassesUnoptimised,
    /// The cases that were tried with no negative number passed.
    NeedsNegative,
    /// The cases that were tried with 16-bit numbers passed.
    NeedsWideValue,
    /// It fails with this many nodes, and passes with one fewer.
    NeedsNodes(usize),
    /// It fails with this many levels, and passes with one fewer.
    NeedsLevels(usize),
}
