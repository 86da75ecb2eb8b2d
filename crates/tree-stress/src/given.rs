//! Judges a program on cases that the user gives, in place of generated ones.

use tree_cases::{Case, Problem};

use crate::{Candidate, FailingCase, FailureKind, StressError};

/// A case that the user gives.
pub struct GivenCase<P: Problem> {
    /// The input and its answer.
    pub case: Case<P>,
    /// Whether it keeps the statement's guarantees. A failure on any other case does not count.
    pub is_fair: bool,
}

/// How a program did on some given cases.
#[non_exhaustive]
pub struct Score<P: Problem> {
    /// How many cases it passed.
    pub passed: usize,
    /// How many cases count: those that it passed, and the fair ones that it failed.
    pub counted: usize,
    /// The first fair case that it failed, with the index of that case.
    pub first_failure: Option<(usize, FailingCase<P>)>,
}

impl Candidate {
    /// Runs the cases in order. After each, `tell` gets its index, and the kind of its failure if it failed.
    pub fn judge_given<P: Problem, E: From<StressError>>(
        &self,
        cases: Vec<GivenCase<P>>,
        mut tell: impl FnMut(usize, Option<FailureKind>) -> Result<(), E>,
    ) -> Result<Score<P>, E> {
        let mut score = Score {
            passed: 0,
            counted: 0,
            first_failure: None,
        };
        for (index, GivenCase { case, is_fair }) in cases.into_iter().enumerate() {
            let unended = Case::fair(case.text.trim_end().to_owned());
            let mut failing = self.try_case(case)?;
            // The judge's own copy of the input may have no final line end.
            if let (None, Ok(unended)) = (&failing, unended) {
                failing = self.try_case(unended)?;
            }
            tell(index, failing.as_ref().map(FailingCase::kind))?;
            match failing {
                None => {
                    score.passed += 1;
                    score.counted += 1;
                }
                Some(failing) if is_fair => {
                    score.counted += 1;
                    score.first_failure.get_or_insert((index, failing));
                }
                Some(_) => {}
            }
        }
        Ok(score)
    }
}
