//! The engine of `stress`: it searches for an input on which a program goes wrong, shrinks it, and
//! finds the cause by further runs. What it finds is data; it prints nothing.

mod candidate;
mod diagnosis;
mod investigate;
mod mistake;
mod needs;
mod outcome;
mod plan;
mod shrink;
mod slips;
mod sweep;

pub use candidate::{Candidate, Suspect};
pub use outcome::{Attempt, Charge, Diagnosis, Failure, Note, Outcome, Slip, Stage, StressError};
pub use plan::small_cases;
