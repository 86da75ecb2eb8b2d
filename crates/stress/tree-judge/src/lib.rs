//! Runs a user's program as an online judge would. This crate has no code for any particular
//! problem, and is no sandbox.
//!
//! A source becomes a [`Build`]: a [`Program`], which a [`Judge`] runs on case after case, and for
//! C and C++ a [`Checker`], which finds the line of a memory error. Programs are started by
//! supervisors: copies of the calling executable, whose `main` must therefore start with
//! [`supervise_if_asked`].

mod build;
mod check;
mod constants;
mod crash;
mod error;
mod judge;
mod language;
mod parallel;
mod program;

mod run;
mod saved;

mod source;
mod syntax;
mod verdict;

pub use build::{
    Build, DraftFault, DraftKit, Hint, Leniency, Obstacle, Refusal, Remark, SourceBuilder, Warning,
};
pub use check::{Cause, Checked, Checker, Finding, Frame};
pub use constants::Constant;
pub use crash::Crash;
pub use error::JudgeError;
pub use judge::{ExtraAllowance, Judge, Run};
pub use language::Language;
pub use parallel::par_find_first;
pub use program::Program;

pub use run::interrupt::check_until;
pub use run::supervisor::supervise_if_asked;
pub use source::SourceFile;

pub use syntax::library::Library;
pub use syntax::{Kind, Node, Syntax};
pub use tree_core::Limits;
pub use verdict::Verdict;
