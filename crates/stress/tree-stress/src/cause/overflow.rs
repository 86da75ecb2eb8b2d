//! Tells a signed overflow that causes a failure from a harmless one.

use itertools::{Itertools, chain};
use tree_cases::numbers;
use tree_judge::{Checker, Verdict};

use crate::error::Result;
use crate::problem::case::Case;
use crate::problem::random_cases;
use crate::search::candidate::Candidate;

/// How many random cases must pass or overflow.
const RANDOM_CASES: usize = 40;

/// Whether the failure goes when its overflow goes: the same case with smaller values does not
/// overflow, and every case that does not overflow passes.
pub(crate) fn causes_the_failure(
    candidate: &Candidate,
    checker: &Checker,
    case: &Case,
    seed: u64,
) -> Result<bool> {
    let overflows =
        |case: &Case| Result::Ok(checker.run(&case.text, &case.expected)?.overflow.is_some());
    let smaller = with_smaller_values(candidate, case);
    if smaller.is_empty() || candidate.on_all(&smaller, |other, _| overflows(other))? {
        return Ok(false);
    }
    let cases = chain(
        smaller,
        random_cases::small_cases(candidate.problem, seed, 20).take(RANDOM_CASES),
    )
    .collect_vec();
    candidate.on_all(&cases, |case, run| {
        Ok(run.verdict == Verdict::Accepted || overflows(case)?)
    })
}

/// A few simpler cases that differ from this one only in their values.
fn with_smaller_values(candidate: &Candidate, case: &Case) -> Vec<Case> {
    let count = numbers(&case.text).count();
    let simpler = case.input.simpler_cases().take(400);
    let alike = simpler.filter(|text| numbers(text).count() == count && *text != case.text);
    alike
        .filter_map(|text| Case::fair(candidate.problem, text).ok())
        .take(4)
        .collect()
}
