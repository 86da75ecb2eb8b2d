//! Tries small edits to a wrong program. This crate has no code for any particular problem: it takes
//! a source and [`Example`]s, and what it finds is data.
//!
//! One rewriting of the source counts its steps and holds many edits as variants. A source is first
//! [`Watched`], which shows a loop that does not end. A [`Round`] then tries the edits, and gives
//! those that improve it. [`Search`] does both, for a fix of one edit.

mod alike;
mod edit;
mod kinds;
mod language;
mod layout;
mod loops;
mod names;
mod nodes;
mod pool;
mod proof;
mod rank;
mod rewrite;
mod round;
mod runner;
mod search;
mod sites;
mod spelling;
mod trace;
mod watch;

pub use edit::{Change, ChangeKind, Edit, Patch};
pub use language::most_batches;
pub use round::{Improvement, Round};
pub use runner::{Example, Grade};
pub use search::{Brief, Ending, Search};
pub use trace::{StuckLoop, Suspicion};
pub use watch::{Setup, Target, Unsearchable, Watched};

#[cfg(test)]
#[path = "../tests/unit/listing.rs"]
mod listing;
