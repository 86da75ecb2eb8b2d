//! What the engine finds.

use tree_cases::UnfairCase;
use tree_fix::StuckLoop;
use tree_judge::{Crash, Finding, JudgeError, Verdict};

use crate::cause::growth::Growth;
use crate::cause::lost_assignment::LostAssignment;
use crate::cause::trigger::Trigger;
use crate::search::candidate::FailingCase;
use crate::search::notes::Note;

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
pub enum Outcome {
    /// Every case passed.
    Passed(Vec<Note>),
    /// One did not.
    Failed(Box<Failure>),
}

/// What a failure is called.
#[derive(Clone, Debug, PartialEq, Eq)]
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
pub enum Diagnosis {
    /// The evidence shows no cause.
    Unknown,
    /// An error at a line.
    Fault(Finding),
    /// Java finds no class `Main` outside a package. The field is the line of a `package` statement.
    NoMain(Option<usize>),
    /// The answer is right but for some text. The fields are that text, escaped, and the line that has it.
    ExtraText(String, Option<usize>),
    /// It prints what this known mistake prints.
    Mistake(&'static str),
    /// It reads none of its input. The field is the line of a `freopen` of standard input.
    ReadsNothing(Option<usize>),
    /// Its answer went to a file. The fields are the file's name, and the line of a `freopen`.
    WritesAFile(String, Option<usize>),
    /// Its answer is right, and it ends with a status other than 0. The field is the line that ends it.
    NonZeroExit(Option<usize>),
    /// It prints numbers with nothing between them.
    RunTogether,
    /// It fails when memory that it never set holds rubbish.
    UnsetMemory,
    /// It passes when it is not optimised.
    PassesUnoptimised,
    /// The judge's version of Java does not start this form of `main`. The field is its line.
    UnfitMain(Option<usize>),
    /// A loop had not ended when the program was stopped. The second field is the line of a `scanf` that
    /// had read nothing.
    Stuck(StuckLoop, Option<usize>),
    /// The `scanf` on this line read nothing.
    IdleScanf(usize),
    /// The program ends, but too late. Most of its time goes to the loop or function on this line.
    Slow(Option<usize>),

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
    pub fn is_complete(&self) -> bool {
        matches!(
            self,
            Self::NoMain(_)
                | Self::UnfitMain(_)
                | Self::ExtraText(..)
                | Self::Mistake(_)
                | Self::ReadsNothing(_)
                | Self::WritesAFile(..)
                | Self::NonZeroExit(_)
                | Self::RunTogether
        )
    }

    /// Whether a small change could help. None helps a program that does not start or is only slow.
    pub(crate) fn may_have_a_fix(&self) -> bool {
        !matches!(self, Self::NoMain(_) | Self::UnfitMain(_) | Self::Slow(_))
    }
}

/// A failure, shrunk and examined.
pub struct Failure {
    /// The number of the case that first showed it, from 1.
    pub number: usize,
    /// That case, and what the program did with it.
    pub first: FailingCase,
    /// The smallest case found.
    pub smallest: FailingCase,
    /// Whether every simpler case was tried to its end.
    pub is_minimal: bool,

    /// The cause.
    pub diagnosis: Diagnosis,
    /// What an input must have for the program to fail, unless that would only repeat the cause.
    pub trigger: Option<Trigger>,

    /// Whether the case has no final line end, and passes with one.
    pub needs_final_newline: bool,
    /// What the index or the depth of the fault goes with.
    pub growth: Option<Growth>,
    /// An assignment to a pointer parameter, which the caller never sees.
    pub lost_assignment: Option<LostAssignment>,
    /// The first sample of the statement that the program fails, counted from 1.
    pub failed_sample: Option<usize>,

    /// The number of failures and of runs, if the case does not always fail.
    pub frequency: Option<(usize, usize)>,
    /// An earlier case with a presentation error, which is the lesser fault.
    pub presentation_error: Option<usize>,
}
