//! Tests a student's program on one of the problems: finds an input on which it goes wrong, shrinks
//! that, finds the cause by further runs, and looks for a fix.
//!
//! [`run`] is the whole program. The engine behind it returns what it finds as data, and `report` puts
//! that into words. The engine's types are public for the tests and the benchmark.

// The stages, in the order of a run. Each uses only those above it.
mod problem;

mod search;

mod shrink;

mod cause;

mod fix;

mod report;

mod command;

mod outcome;

pub use cause::growth::Growth;
pub use cause::lost_assignment::LostAssignment;
pub use cause::trigger::Trigger;
pub use command::run;
pub use fix::repair::{Repair, RepairStage, RepairTerms};
pub use outcome::{Diagnosis, Failure, FailureKind, Outcome, Stage, StressError};
pub use problem::any::{AnyInput, AnyProblem, any_problem};
pub use problem::case::Case;
pub use problem::features::{Condition, Features, NamedMeasure, NamedProperty};
pub use problem::random_cases::RandomCases;
pub use search::candidate::{Candidate, FailingCase};
pub use search::given::{GivenCase, Score};
pub use search::notes::Note;
pub use search::plan::Plan;

/// The problems that a program can be tested on.
pub const PROBLEMS: &[&dyn AnyProblem] = &[
    any_problem::<delete_subtree::DeleteSubtree>(),
    any_problem::<bst_delete::BstDelete>(),
    any_problem::<path_sum::PathSum>(),
];
