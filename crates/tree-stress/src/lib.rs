//! The engine of `stress`: it searches for an input on which a program goes wrong, shrinks it, finds
//! the cause by further runs, and looks for a fix. What it finds is data; it prints nothing.

mod candidate;
mod context;
mod diagnosis;
mod evidence;
mod given;
mod growth;
mod investigate;
mod lost_assignment;
mod mistake;
mod notes;
mod outcome;
mod overflow;
mod own_numbers;
mod plan;
mod recursion;
mod released;
mod repair;
mod shrink;
mod slips;
mod smallest;
mod sweep;
mod tracing;
mod trigger;
mod verifier;

pub use candidate::{Candidate, FailingCase};
pub use given::{GivenCase, Score};
pub use growth::Growth;
pub use lost_assignment::LostAssignment;
pub use notes::Note;
pub use outcome::{Attempt, Diagnosis, Failure, FailureKind, Outcome, Slip, Stage, StressError};
pub use plan::small_cases;
pub use released::*;
pub use repair::{Effort, Repair, RepairStage, RepairTerms, Step, Stop, most_seconds};
pub use trigger::Trigger;
