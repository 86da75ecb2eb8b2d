//! Recognises a known wrong approach by its outputs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use tree_cases::{Case, Mistake, Problem};
use tree_judge::{Run, Trial, Verdict};

use crate::outcome::Result;
use crate::slips::numbers_in;
use crate::{Candidate, Diagnosis, Slip, plan};

/// A mistake must be confirmed on this many cases where it is wrong, and on this many others.
const FURTHER_CASES: usize = 20;
const FURTHER_NODES: usize = 16;
/// A second slip may spoil those. Then this many cases of each kind are tried that are hardly larger
/// than the failing one, of which one in five may differ.
const NEAR_CASES: usize = 10;
const LEAST_NEAR_CASES: usize = 5;

/// Only numbers are compared: what stands between them may be a further slip.
fn agrees<P: Problem>(mistake: &Mistake<P::Input>, case: &Case<P>, run: &Run) -> bool {
    numbers_in((mistake.output)(&case.input).as_bytes()) == numbers_in(&run.output)
}

fn shows<P: Problem>(mistake: &Mistake<P::Input>, case: &Case<P>) -> bool {
    (mistake.output)(&case.input) != case.expected
}

/// The first mistake that prints what the program prints, on the failing case and on all further
/// ones. Or else the first that does so on the small cases around the failing one.
pub(crate) fn recognise<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    run: &Run,
    seed: u64,
) -> Result<Option<Diagnosis>> {
    let fits = |mistake: &&Mistake<P::Input>| {
        run.verdict == Verdict::WrongAnswer && shows(mistake, case) && agrees(mistake, case, run)
    };
    let fitting = P::MISTAKES.iter().filter(fits).collect_vec();
    for mistake in &fitting {
        let telling = plan::probes::<P>(seed, FURTHER_NODES).filter(|case| shows(mistake, case));
        let others = plan::probes(!seed, FURTHER_NODES).take(FURTHER_CASES);
        let further = telling.take(FURTHER_CASES).chain(others).collect_vec();
        if candidate.on_all(&further, |case, trial| Ok(agrees(mistake, case, &trial.run)))? {
            return Ok(Some(Diagnosis::Slip(Slip::Mistake(mistake.description))));
        }
    }
    let mut resemblances =
        fitting.into_iter().map(|mistake| resemblance(candidate, mistake, case, seed));
    resemblances.find_map(Result::transpose).transpose()
}

fn resemblance<P: Problem>(
    candidate: &Candidate,
    mistake: &Mistake<P::Input>,
    case: &Case<P>,
    seed: u64,
) -> Result<Option<Diagnosis>> {
    let (mut agreed, mut tried) = (0, 0);
    for is_telling in [true, false] {
        let near = plan::probes::<P>(seed, (case.tree().len() + 1).min(FURTHER_NODES))
            .take(2000)
            .filter(|other| other.text != case.text && shows(mistake, other) == is_telling)
            .unique_by(|other| other.text.clone());
        let (near, misses) = (near.take(NEAR_CASES).collect_vec(), AtomicUsize::new(0));
        let is_tolerable = |other: &Case<P>, trial: Trial| {
            Ok(agrees(mistake, other, &trial.run) || misses.fetch_add(1, Relaxed) < near.len() / 5)
        };
        if near.len() < LEAST_NEAR_CASES || !candidate.on_all(&near, is_tolerable)? {
            return Ok(None);
        }
        (agreed, tried) = (agreed + near.len() - misses.into_inner(), tried + near.len());
    }
    Ok(Some(Diagnosis::Resembles { mistake: mistake.description, agreed, tried }))
}
