//! What a failure needs, found by trying cases without it.

use itertools::{Itertools, chain};
use tree_cases::{Case, Problem, Random, numbers, suite};
use tree_judge::{Checker, Verdict};

use crate::outcome::Result;
use crate::{Candidate, Slip, plan};

/// Below this, a size says more about the shape that a bug needs than about a bound.
const NOTABLE_SIZE: usize = 10;
/// How many random cases must pass.
const PROBES: usize = 40;

/// A few simpler cases of a wanted kind.
fn simpler<P: Problem>(case: &Case<P>, is_wanted: impl Fn(&Case<P>) -> bool) -> Vec<Case<P>> {
    let fair = P::simpler_cases(&case.input).take(400).filter_map(|text| Case::fair(text).ok());
    fair.filter(is_wanted).take(4).collect()
}

/// Whether two cases differ at most in their values.
fn are_twins<P: Problem>(case: &Case<P>, other: &Case<P>) -> bool {
    numbers(&other.text).count() == numbers(&case.text).count()
}

/// Each need, with how many cases passed that lack it. With `is_checked` they must pass the
/// checked build too.
pub(crate) fn of<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    is_checked: bool,
    seed: u64,
) -> Result<Vec<(Slip, usize)>> {
    let mut needs = Vec::new();
    // The cases that are nearest to the failing one must be among those that pass.
    let mut confirm = |need, nearest: Vec<Case<P>>, others: &mut dyn Iterator<Item = Case<P>>| {
        let cases = match nearest.is_empty() {
            true => Vec::new(),
            false => chain(nearest, others).unique_by(|case| case.text.clone()).collect(),
        };
        let is_so = candidate.on_all(&cases, |case, trial| {
            Ok(trial.run.verdict == Verdict::Accepted
                && !(is_checked && candidate.objection(case)?.is_some()))
        })?;
        needs.extend(is_so.then_some((need, cases.len())));
        Result::Ok(is_so)
    };

    type Test = fn(i64) -> bool;
    let kinds: [(_, Test); 2] = [
        (Slip::NeedsNegative, |number| number < 0),
        (Slip::NeedsWideValue, |number| i16::try_from(number).is_err()),
    ];
    for (need, is_of_kind) in kinds {
        let lacks = |other: &Case<P>| !numbers(&other.text).any(is_of_kind);
        if !lacks(case) {
            let twins = simpler(case, |other| lacks(other) && are_twins(case, other));
            confirm(need, twins, &mut plan::probes(seed, 20).filter(lacks).take(PROBES))?;
        }
    }

    let (nodes, levels) = (case.tree().len(), case.levels());
    if nodes < NOTABLE_SIZE {
        return Ok(needs);
    }
    let shallower = suite::<P>(seed).into_iter().filter_map(|(_, text)| Case::<P>::fair(text).ok());
    let shallower = shallower.filter(|other| other.levels() < levels).collect_vec();
    let is_depth =
        levels == nodes && shallower.iter().any(|other| other.tree().len() >= nodes) && {
            let cuts = simpler(case, |other| other.levels() == levels - 1);
            confirm(Slip::NeedsLevels(levels), cuts, &mut shallower.into_iter())?
        };
    if !is_depth {
        let (size, mut random) = (P::STATEMENT.nearest_size(nodes - 1), Random::new(seed));
        let smaller =
            P::STATEMENT.shapes.iter().map(|&shape| P::generate(shape, size, &mut random));
        let cuts = simpler(case, |other| other.tree().len() == nodes - 1);
        confirm(
            Slip::NeedsNodes(nodes),
            cuts,
            &mut smaller.filter_map(|text| Case::fair(text).ok()),
        )?;
    }
    Ok(needs)
}

/// Whether the failure goes when its overflow goes: the same case with smaller values does not
/// overflow, and every case that does not overflow passes.
pub(crate) fn goes_with_overflow<P: Problem>(
    candidate: &Candidate,
    checker: &Checker,
    case: &Case<P>,
    seed: u64,
) -> Result<bool> {
    let overflows =
        |case: &Case<P>| Result::Ok(checker.run(&case.text, &case.expected)?.overflow.is_some());
    let twins = simpler(case, |other| are_twins(case, other) && other.text != case.text);
    if candidate.on_all(&twins, |twin, _| overflows(twin))? || twins.is_empty() {
        return Ok(false);
    }
    let cases = chain(twins, plan::probes(seed, 20).take(PROBES)).collect_vec();
    candidate.on_all(&cases, |case, trial| {
        Ok(trial.run.verdict == Verdict::Accepted || overflows(case)?)
    })
}
