//! The engine of `stress`: it searches for an input on which a program goes wrong, shrinks it, and
//! finds the cause by further runs. What it finds is data; it prints nothing.

mod candidate;
mod investigate;
mod mistake;
mod needs;
mod outcome;
mod plan;
mod search;
mod shrink;
mod slips;
mod sweep;

pub use candidate::{Candidate, Suspect};
pub use outcome::{Failure, Note, Outcome, Slip, Stage, StressError};
