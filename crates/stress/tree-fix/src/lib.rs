//! Looks for small edits that fix a wrong program. This crate has no code for any particular problem:
//! it takes a source and [`Example`]s, and what it finds is data.
//!
//! There are two steps:
//!
//! 1. [`TracedProgram::trace`] runs a rewritten copy of the source on a [`FailingInput`]. That shows
//!    which code runs, which loop does not end, and where the time goes.
//! 2. A [`FixSearch`] tries [`Edit`]s to that code, and joins up to three of them into a fix. The
//!    caller's [`Verifier`] has the last word on each.

// The stages, in the order of a search. Each uses only those above it.
mod source;

mod edit;

mod list;

mod language;

mod run;

mod search;

pub use edit::description::{Description, Edit};
pub use edit::rules::ChangeKind;
pub use run::settings::{Example, FailingInput, Settings, Unsearchable};
pub use run::trace::Grade;
pub use run::traced::{LongLoop, TracedProgram};
pub use search::chain::leads::Lead;
pub use search::chain::{FixSearch, Link, Progress, Verifier, WholeRun};
pub use source::patch::Patch;

#[cfg(test)]
#[path = "../tests/unit/kinds.rs"]
mod kinds_tests;
#[cfg(test)]
#[path = "../tests/unit/listing.rs"]
mod listing_tests;
