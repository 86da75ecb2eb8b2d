//! Recognises a known wrong approach by its outputs.

use itertools::Itertools;
use tree_cases::{Case, Mistake, Problem};
use tree_judge::{Run, Verdict};

use crate::outcome::Result;
use crate::slips::numbers_in;
use crate::{Candidate, Diagnosis, Slip, plan};

/// A mistake must be confirmed on this many cases where it is wrong, and on this many others.
const FURTHER_CASES: usize = 20;
const FURTHER_NODES: usize = 16;

/// Only numbers are compared: what stands between them may be a further slip.
fn agrees<P: Problem>(mistake: &Mistake<P::Input>, case: &Case<P>, run: &Run) -> bool {
    numbers_in((mistake.output)(&case.input).as_bytes()) == numbers_in(&run.output)
}

fn shows<P: Problem>(mistake: &Mistake<P::Input>, case: &Case<P>) -> bool {
    (mistake.output)(&case.input) != case.expected
}

/// The first mistake that prints what the program prints, on the failing case and on all further ones.
pub(crate) fn recognise<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    run: &Run,
    seed: u64,
) -> Result<Option<Diagnosis>> {
    let fits = |mistake: &&Mistake<P::Input>| {
        run.verdict == Verdict::WrongAnswer && shows(mistake, case) && agrees(mistake, case, run)
    };
    for mistake in P::MISTAKES.iter().filter(fits) {
        let where_wrong =
            plan::small_random_cases::<P>(seed, FURTHER_NODES).filter(|case| shows(mistake, case));
        let others = plan::small_random_cases(!seed, FURTHER_NODES).take(FURTHER_CASES);
        let further = where_wrong.take(FURTHER_CASES).chain(others).collect_vec();
        if candidate.on_all(&further, |case, trial| {
            Ok(agrees(mistake, case, &trial.run))
        })? {
            return Ok(Some(Diagnosis::Slip(Slip::Mistake(mistake.description))));
        }
    }
    Ok(None)
}
