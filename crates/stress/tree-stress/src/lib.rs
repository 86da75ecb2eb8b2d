//! Tests a student's program on one of the problems: finds an input on which it goes wrong, shrinks
//! that, finds the cause by further runs, and looks for a fix.
//!
//! [`run`] is the whole program. The engine behind it returns what it finds as data, and `report` puts
//! that into words. The engine's types are public for the tests and the benchmark.

// The problems, and their inputs.
mod case;
mod features;
mod own_numbers;
mod plan;
mod problem;
mod random_cases;

// The search for a failure.
mod candidate;
mod given;
mod notes;
mod outcome;
mod sweep;

// Shrinking it.
mod shrink;
mod smallest;

// Its cause.
mod diagnosis;
mod evidence;
mod growth;
mod investigate;
mod lost_assignment;
mod mistake;
mod overflow;
mod recursion;
mod slips;
mod trigger;

// The search for a fix.
mod context;
mod repair;
mod tracing;
mod verifier;

// The command line, and the words.
mod command;
mod report;

pub use candidate::{Candidate, FailingCase};
pub use case::Case;
pub use command::run;
pub use features::{Condition, Features, NamedMeasure, NamedProperty};
pub use given::{GivenCase, Score};
pub use growth::Growth;
pub use lost_assignment::LostAssignment;
pub use notes::Note;
pub use outcome::{Diagnosis, Failure, FailureKind, Outcome, Stage, StressError};
pub use plan::Plan;
pub use problem::{AnyInput, AnyProblem, any_problem};
pub use random_cases::RandomCases;
pub use repair::{Repair, RepairStage, RepairTerms};
pub use trigger::Trigger;

/// The problems that a program can be tested on.
pub const PROBLEMS: &[&dyn AnyProblem] = &[
    any_problem::<delete_subtree::DeleteSubtree>(),
    any_problem::<bst_delete::BstDelete>(),
    any_problem::<path_sum::PathSum>(),
];
