//! The command line of every problem, written once. This crate knows no problem.
//!
//! A problem implements [`Problem`], and its `main` calls [`run`].

mod arguments;
mod block_writer;
mod contents;
mod draw;
mod explain;
mod failure;
mod generate;
mod input;
mod new_files;
mod output;
mod problem;
mod run;
mod stress;
mod suite;
mod validate;

pub use problem::{Mistake, Problem, Statement, answer, in_memory};
pub use run::run;
pub use tree_judge::Limits;
pub use validate::fair_input;
