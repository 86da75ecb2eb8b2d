//! The whole way from a plan of cases to a pass or an examined failure.

use crate::cause::inquiry::Inquiry;
use crate::cause::investigate::{Failure, investigate};
use crate::cause::tracing::Tracing;
use crate::error::Result;
use crate::search::notes::{Note, notes};
use crate::search::sweep::{Found, Stage, sweep};
use crate::shrink::steadiness::steadiest;

/// What testing a program has shown.
pub enum Outcome {
    /// Every case passed.
    Passed(Vec<Note>),
    /// One did not.
    Failed {
        /// The failure and its cause.
        failure: Box<Failure>,
        /// The search for a fix can go on from this.
        tracing: Option<Box<Tracing>>,
    },
}

impl Outcome {
    pub(crate) fn of_failure(inquiry: Inquiry, found: Found, others: Vec<String>) -> Result<Self> {
        let (failure, tracing) = investigate(inquiry, found, others)?;
        Ok(Self::Failed {
            failure: Box::new(failure),
            tracing: tracing.map(Box::new),
        })
    }
}

/// Tries the cases of the plan, and examines the first failure.
pub fn stress(inquiry: Inquiry, progress: &(dyn Fn(Stage) + Sync)) -> Result<Outcome> {
    let Inquiry {
        candidate, plan, ..
    } = inquiry;
    let Some(found) = sweep(candidate, plan, progress)? else {
        return Ok(Outcome::Passed(notes(candidate)?));
    };
    progress(Stage::Shrinking);
    Outcome::of_failure(inquiry, steadiest(candidate, plan, found)?, Vec::new())
}
