//! What `tree-fix` is told about a program and its problem.

use tree_cases::{Random, numbers};
use tree_fix::{Example, FailingInput, Settings};
use tree_judge::{Cause, Finding, Run, Verdict};

use crate::cause::inquiry::Editing;
use crate::problem::any::AnyProblem;
use crate::problem::case::Case;
use crate::problem::random_cases;
use crate::search::plan::Plan;

/// How many small cases an edit must pass before it gets a whole run.
const EXAMPLES: usize = 120;
/// A failure that needs this many nodes may come from an array that is too small.
const MANY_NODES: usize = 10;

/// The edited programs get the limit of memory that `run` had.
pub(crate) fn settings(plan: &Plan, editing: &Editing, run: &Run) -> Settings {
    let cases = random_cases::examples(plan.problem, plan.seed).take(EXAMPLES);
    let examples = cases.map(|case| example(&case)).collect();
    let mut settings = Settings::new(examples, run.limits.megabytes, editing.deadline);
    settings.array_capacity = array_capacity(plan.problem);
    settings.wants_a_fix = editing.wants_a_fix;
    settings
}

/// Twice the numbers of the largest input, rounded up to one digit and zeros.
fn array_capacity(problem: &dyn AnyProblem) -> u64 {
    let largest = problem.largest_case(&mut Random::new(1));
    let needed = 2 * numbers(&largest).count().max(1) as u64;
    needed.next_multiple_of(10u64.pow(needed.ilog10()))
}

pub(crate) fn example(case: &Case) -> Example {
    Example {
        input: case.text.clone(),
        expected: case.expected.clone(),
    }
}

/// `verdict` is that of the judge's build.
pub(crate) fn failing_input(
    case: &Case,
    verdict: &Verdict,
    finding: Option<&Finding>,
) -> FailingInput {
    let mut failing = FailingInput::new(example(case));
    failing.needs_checks = *verdict == Verdict::Accepted;
    failing.may_need_larger_array = case.nodes() >= MANY_NODES;
    if let Some(finding) = finding {
        // A missing `return` seldom shows in a build that is not optimised.
        failing.needs_checks |= finding.cause == Cause::MissingReturn;
        failing.may_need_larger_array |= matches!(finding.cause, Cause::Index { index: 1.., .. });
        failing.frees_twice = finding.frees_twice();
        let places = finding.frames.first().into_iter().chain(&finding.freed);
        failing.lines = places.map(|frame| frame.line).collect();
    }
    failing
}
