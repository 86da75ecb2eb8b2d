//! Runs a user's program as an online judge would. This crate knows no problem, and is no sandbox.
//!
//! A [`Program`] is compiled once, and a [`Judge`] runs it on case after case. Each run has its
//! own supervisor: a fresh copy of the calling executable, whose `main` must therefore start with
//! [`supervise_if_asked`].

mod ending;
mod error;
mod family;
mod judge;
mod lifeline;
mod program;
mod supervisor;
mod verdict;

pub use error::JudgeError;
pub use judge::{Judge, Run};
pub use program::Program;
pub use supervisor::supervise_if_asked;
pub use tree_core::Limits;
pub use verdict::Verdict;
