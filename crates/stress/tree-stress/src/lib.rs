//! Tests a student's program on one of the problems: finds an input on which it goes wrong, shrinks
//! that, finds the cause by further runs, and looks for a fix.
//!
//! [`run`] is the whole program. The engine behind it returns what it finds as data, and `report` puts
//! that into words. The engine's types are public for the tests and the benchmark.

mod error;

// The stages, in the order of a run. Each uses only those above it.
mod problem;

mod search;

mod shrink;

mod cause;

mod fix;

mod report;

mod command;

pub use cause::explanation::Explanation;
pub use cause::inquiry::{Editing, Inquiry, usual_trigger_inputs};
pub use cause::investigate::Failure;
pub use cause::outcome::{Outcome, stress};

pub use command::run;
pub use error::StressError;
pub use fix::partial::{PartialFix, partial_fix};
pub use fix::repair::{Repair, RepairTerms, repair};
pub use problem::any::{AnyProblem, any_problem};
pub use problem::case::Case;
pub use problem::condition::Condition;
pub use problem::features::Features;
pub use problem::random_cases::RandomCases;
pub use search::candidate::Candidate;
pub use search::given::{GivenCase, judge_given};
pub use search::plan::Plan;
pub use shrink::steadiness::Frequency;

/// The problems that a program can be tested on.
pub const PROBLEMS: &[&dyn AnyProblem] = &[
    any_problem::<delete_subtree::DeleteSubtree>(),
    any_problem::<bst_delete::BstDelete>(),
    any_problem::<path_sum::PathSum>(),
];
