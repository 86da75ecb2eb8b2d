//! Looks for small edits that fix a wrong program. This crate has no code for any particular problem:
//! it takes a source and [`Example`]s, and what it finds is data.
//!
//! There are two steps:
//!
//! 1. [`TracedProgram::trace`] runs a rewritten copy of the source on a [`FailingInput`]. That shows
//!    which code runs, which loop does not end, and where the time goes.
//! 2. A [`FixSearch`] tries [`Edit`]s to that code, and joins up to three of them into a fix. The
//!    caller's [`Verifier`] has the last word on each.

// Each module uses only those of its own group and of the groups above it.

// Reading a source.
mod dialect;
mod layout;
mod loops;
mod names;
mod nodes;
mod patch;
mod scope;
mod sites;
mod spelling;
mod tokens;
mod twins;
mod usage;

// Describing an edit.
mod edit;
mod editor;
mod rules;

// Listing the edits.
mod alike;
mod kinds;
mod language;
mod listing;
mod rewrite;

// Running them.
mod instrument;
mod order;
mod pool;
mod runner;
mod settings;
mod trace;
mod traced;

// Searching among them.
mod chain;
mod round;

pub use chain::{FixSearch, Link, Progress, Verifier, WholeRun};
pub use edit::{Change, Edit};
pub use patch::Patch;
pub use rules::ChangeKind;
pub use settings::{Example, FailingInput, Settings, Unsearchable};
pub use trace::Grade;
pub use traced::{StuckLoop, TracedProgram};

#[cfg(test)]
#[path = "../tests/unit/kinds.rs"]
mod kinds_tests;
#[cfg(test)]
#[path = "../tests/unit/listing.rs"]
mod listing_tests;
