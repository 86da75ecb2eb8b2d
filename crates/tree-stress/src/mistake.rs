//! Recognises a known wrong approach by its outputs.

use itertools::Itertools;
use tree_cases::{Case, Problem};
use tree_judge::{Run, Verdict};

use crate::outcome::Result;
use crate::slips::numbers_in;
use crate::{Candidate, plan};

/// A mistake must be confirmed on this many cases where it is wrong, and on this many others.
const FURTHER_CASES: usize = 20;

/// The first mistake that prints what the program prints, on the failing case and on all further
/// ones. Only numbers are compared: what stands between them may be a further slip.
pub(crate) fn recognise<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    run: &Run,
    seed: u64,
) -> Result<Option<&'static str>> {
    for mistake in P::MISTAKES.iter().filter(|_| run.verdict == Verdict::WrongAnswer) {
        let prints = |case: &Case<P>| (mistake.output)(&case.input);
        let agrees = |case: &Case<P>, run: &Run| {
            numbers_in(prints(case).as_bytes()) == numbers_in(&run.output)
        };
        if prints(case) == case.expected || !agrees(case, run) {
            continue;
        }
        let telling = plan::probes::<P>(seed, 16).filter(|case| prints(case) != case.expected);
        let further =
            telling.take(FURTHER_CASES).chain(plan::probes(!seed, 16).take(FURTHER_CASES));
        if candidate.on_all(&further.collect_vec(), |case, trial| Ok(agrees(case, &trial.run)))? {
            return Ok(Some(mistake.description));
        }
    }
    Ok(None)
}
