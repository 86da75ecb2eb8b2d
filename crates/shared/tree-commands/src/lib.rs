//! The command line of every problem, written once. This crate has no code for any particular
//! problem.
//!
//! A problem implements [`Problem`](tree_cases::Problem), and its `main` calls [`run`]. All else that is
//! public is what `tree-stress` shares with those programs.

pub mod case_files;
pub mod error;
pub mod help;
pub mod input;
pub mod language;
pub mod new_files;
pub mod output;
pub mod shell;

mod arguments;
mod block_writer;
mod contents;
mod draw;
mod explain;
mod generate;
mod mistyped;
mod run;
mod stress;
mod stress_options;
mod terminal;
mod validate;

pub use generate::new_seed;
pub use run::{exit_status, run, tell_usage, words};
pub use stress_options::StressOptions;
