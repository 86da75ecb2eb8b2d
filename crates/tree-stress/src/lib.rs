//! The engine of `stress`: it searches for an input on which a program goes wrong, shrinks it, finds
//! the cause by further runs, and looks for a fix. What it finds is data; it prints nothing.

mod candidate;
mod chain;
mod diagnosis;
mod evidence;
mod growth;
mod investigate;
mod mistake;
mod outcome;
mod overflow;
mod plan;
mod recursion;
mod repair;
mod shrink;
mod slips;
mod sweep;
mod trigger;
mod watching;
mod whole_run;

pub use candidate::{Candidate, Suspect};
pub use growth::Growth;
pub use outcome::{Attempt, Charge, Diagnosis, Failure, Note, Outcome, Slip, Stage, StressError};
pub use plan::small_cases;
pub use repair::{Effort, Repair, RepairStage, RepairTerms, Step, Stop, most_seconds};
pub use trigger::Trigger;
