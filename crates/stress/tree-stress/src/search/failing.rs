//! A case that a program has failed, and what such a failure is called.

use tree_judge::{Cause, Crash, Finding, Run, Verdict};

use crate::problem::case::Case;

/// A case that a program has failed.
#[derive(Clone)]
pub struct FailingCase {
    /// The input and its answer.
    pub case: Case,
    /// What the judge's build did with it.
    pub run: Run,
    pub(crate) check_failure: Option<CheckFailure>,
}

/// How the checked build fails a case, which the judge's build may well pass.
#[derive(Clone)]
pub(crate) enum CheckFailure {
    Finding(Finding),
    /// The checked build gives a wrong answer each time.
    WrongAnswer,
}

/// What a failure is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// The judge's build fails.
    Judged {
        /// What the judge says.
        verdict: Verdict,
        /// The kind of a runtime error.
        crash: Option<Crash>,
    },
    /// Only the checked build fails, at a use of memory.
    MemoryError,
    /// Only the checked build fails, at a missing `return` or a division by zero.
    UndefinedBehaviour,
}

impl FailingCase {
    /// A case that the judge's build has failed in this run.
    pub(crate) fn judged(case: Case, run: Run) -> Self {
        Self {
            case,
            run,
            check_failure: None,
        }
    }

    /// The run of the judge's build, unless the failure is one of the checked build.
    pub(crate) fn failed_run(&self) -> Option<&Run> {
        self.check_failure.is_none().then_some(&self.run)
    }

    /// The error at which the checked build stopped, if the failure is that.
    pub(crate) fn finding(&self) -> Option<&Finding> {
        self.check_failure.as_ref()?.finding()
    }

    /// What every report calls this failure.
    pub fn kind(&self) -> FailureKind {
        if let Some(run) = self.failed_run() {
            return FailureKind::Judged {
                verdict: run.verdict.clone(),
                crash: run.crash,
            };
        }
        match self.finding().map(|finding| &finding.cause) {
            Some(Cause::MissingReturn | Cause::DivisionByZero) => FailureKind::UndefinedBehaviour,
            _ => FailureKind::MemoryError,
        }
    }

    /// The verdict is `Accepted` if the failure is one of the checked build.
    pub fn verdict(&self) -> Verdict {
        self.failed_run()
            .map_or(Verdict::Accepted, |run| run.verdict.clone())
    }
}

impl CheckFailure {
    pub(crate) fn finding(&self) -> Option<&Finding> {
        match self {
            Self::Finding(finding) => Some(finding),
            Self::WrongAnswer => None,
        }
    }
}

/// Whether a verdict is a failure that is about more than whitespace.
pub(crate) fn is_worse_than_spacing(verdict: &Verdict) -> bool {
    !matches!(verdict, Verdict::Accepted | Verdict::PresentationError)
}

pub(crate) fn is_timeout(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit { .. })
}
