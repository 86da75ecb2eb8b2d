//! The words.
//!
//! A failure with its diagnosis, a fix, or the notes on a pass go in. Text comes out. Nothing is weighed
//! here, and no timing is told.

mod case;
mod causes;
mod diff;
mod difference;
mod excerpt;
pub(crate) mod failure;
mod findings;
pub(crate) mod fix;
mod mention;
pub(crate) mod notes;
mod trigger;
pub(crate) mod verdict;

#[cfg(test)]
#[path = "../../tests/unit/wording.rs"]
mod wording_tests;
