//! Tries small edits to a wrong program until one passes everything. This crate knows no problem:
//! it takes a source and [`Example`]s, and what it finds is data.
//!
//! One rewriting of the source counts its steps and holds all its variants. So a [`Search`] first
//! watches the user's own program, which shows a loop that does not end, and then tries the edits.

mod edit;
mod kinds;
mod layout;
mod names;
mod prelude;
mod rewrite;
mod runner;
mod search;
mod sites;
mod trace;

pub use edit::{Change, ChangeKind, Edit, Patch};
pub use runner::Example;
pub use search::{Brief, Ending, Search, Suspicion};
pub use trace::StuckLoop;
