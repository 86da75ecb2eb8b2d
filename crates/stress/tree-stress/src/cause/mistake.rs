//! Recognises a known wrong approach by its outputs.

use itertools::Itertools;
use tree_judge::{Run, Verdict};

use crate::cause::explanation::Explanation;
use crate::cause::slips::numbers_in;
use crate::error::Result;
use crate::problem::case::Case;
use crate::problem::random_cases;
use crate::search::candidate::Candidate;

/// A mistake must be confirmed on this many cases where it is wrong, and on this many others.
const FURTHER_CASES: usize = 20;
const FURTHER_NODES: usize = 16;

/// The first mistake that prints what the program prints, on the failing case and on all further ones.
pub(crate) fn recognise(
    candidate: &Candidate,
    case: &Case,
    run: &Run,
    seed: u64,
) -> Result<Option<Explanation>> {
    let small_cases = |seed| random_cases::small_cases(candidate.problem, seed, FURTHER_NODES);
    for (mistake, description) in candidate.problem.mistakes().into_iter().enumerate() {
        let shows = |case: &Case| case.input.mistaken_answer(mistake) != case.expected;
        // Only numbers are compared: what stands between them may be a further slip.
        let agrees = |case: &Case, run: &Run| {
            numbers_in(case.input.mistaken_answer(mistake).as_bytes()) == numbers_in(&run.output)
        };
        if run.verdict != Verdict::WrongAnswer || !shows(case) || !agrees(case, run) {
            continue;
        }
        let where_wrong = small_cases(seed).filter(shows).take(FURTHER_CASES);
        let further = where_wrong
            .chain(small_cases(!seed).take(FURTHER_CASES))
            .collect_vec();
        if candidate.on_all(&further, |case, run| Ok(agrees(case, &run)))? {
            return Ok(Some(Explanation::Mistake {
                description,
                index: mistake,
            }));
        }
    }
    Ok(None)
}
