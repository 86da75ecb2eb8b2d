//! Our own trouble, which is never a verdict.

use tree_cases::UnfairCase;
use tree_judge::JudgeError;

/// Why a program could not be tested.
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

impl StressError {
    pub(crate) fn is_an_interrupt(&self) -> bool {
        matches!(self, Self::Judge(JudgeError::Interrupted))
    }

    /// Whether it only says that the deadline has come.
    pub(crate) fn is_late(&self) -> bool {
        matches!(self, Self::Judge(error) if error.is_late())
    }
}
