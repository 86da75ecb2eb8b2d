//! The command line of every problem, written once. This crate has no code for any particular
//! problem.
//!
//! A problem implements [`Problem`], and its `main` calls [`run`].

mod arguments;
mod block_writer;
mod case_files;
mod contents;
mod draw;
mod error;
mod explain;
mod generate;
mod help;
mod input;
mod language;
mod mistyped;
mod new_files;
mod output;
mod run;
mod shell;
#[cfg(feature = "stress")]
mod stress;
mod terminal;
mod validate;

pub use run::run;
pub use tree_cases::{Mistake, Problem, Property, Statement, answer, fair_input, in_memory};
pub use tree_core::Limits;
