//! Judges a program on cases that the user gives, in place of generated ones.

use crate::error::StressError;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;
use crate::search::failing::{FailingCase, FailureKind};

/// A case that the user gives.
pub struct GivenCase {
    /// The input and its answer.
    pub case: Case,
    /// Whether it keeps the statement's guarantees. A failure on any other case does not count.
    pub is_fair: bool,
}

/// How a program did on some given cases.
pub struct Score {
    /// How many cases it passed.
    pub passed: usize,
    /// How many cases count: those that it passed, and the fair ones that it failed.
    pub counted: usize,
    /// The fair cases that it failed, each with its index.
    pub failures: Vec<(usize, FailingCase)>,
}

/// Runs the cases in order. After each, `tell` gets its index, and the kind of its failure if it failed.
pub fn judge_given<E: From<StressError>>(
    candidate: &Candidate,
    cases: Vec<GivenCase>,
    mut tell: impl FnMut(usize, Option<FailureKind>) -> Result<(), E>,
) -> Result<Score, E> {
    let mut score = Score {
        passed: 0,
        counted: 0,
        failures: Vec::new(),
    };
    for (index, GivenCase { case, is_fair }) in cases.into_iter().enumerate() {
        let unended = Case::fair(candidate.problem, case.text.trim_end().to_owned());
        let mut failing = candidate.try_case(case)?;
        // The judge's own copy of the input may have no final line end.
        if let (None, Ok(unended)) = (&failing, unended) {
            failing = candidate.try_case(unended)?;
        }
        tell(index, failing.as_ref().map(FailingCase::kind))?;
        match failing {
            None => {
                score.passed += 1;
                score.counted += 1;
            }
            Some(failing) if is_fair => {
                score.counted += 1;
                score.failures.push((index, failing));
            }
            Some(_) => {}
        }
    }
    Ok(score)
}
