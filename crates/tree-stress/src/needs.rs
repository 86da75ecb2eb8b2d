//! What a failure needs, found by trying cases without it.

use itertools::{Itertools, chain};
use tree_cases::{Case, Problem, Random, numbers, suite};
use tree_judge::{Checker, Trial, Verdict};

use crate::outcome::Result;
use crate::{Candidate, Slip, plan};

/// Below this, a size says more about the shape that a bug needs than about a bound.
const NOTABLE_SIZE: usize = 10;
/// How many random cases must pass.
const PROBES: usize = 40;

/// A need, the nearest cases that lack it, and further ones.
type Guess<P> = (Slip, Vec<Case<P>>, Vec<Case<P>>);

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
    let passes = |case: &Case<P>, trial: Trial| {
        let is_accepted = trial.run.verdict == Verdict::Accepted;
        Ok(is_accepted && !(is_checked && candidate.objection(case)?.is_some()))
    };
    // The cases that are nearest to the failing one must be among those that pass.
    let confirm = |(need, nearest, others): Guess<P>| -> Result<_> {
        let is_testable = !nearest.is_empty();
        let cases = chain(nearest, others).unique_by(|case| case.text.clone()).collect_vec();
        Ok((is_testable && candidate.on_all(&cases, passes)?).then_some((need, cases.len())))
    };
    let mut needs: Vec<_> = of_values(case, seed).map(confirm).flatten_ok().try_collect()?;
    // A chain has as many nodes as levels, so only the first of these is told.
    let mut sizes = chain(of_levels(case, seed), of_nodes(case, seed)).map(confirm).flatten_ok();
    needs.extend(sizes.next().transpose()?);
    Ok(needs)
}

fn of_values<P: Problem>(case: &Case<P>, seed: u64) -> impl Iterator<Item = Guess<P>> {
    type Test = fn(i64) -> bool;
    let kinds: [(_, Test); 2] = [
        (Slip::NeedsNegative, |number| number < 0),
        (Slip::NeedsWideValue, |number| i16::try_from(number).is_err()),
    ];
    kinds.into_iter().filter(|&(_, test)| numbers(&case.text).any(test)).map(move |(need, test)| {
        let lacks = |other: &Case<P>| !numbers(&other.text).any(test);
        let twins = simpler(case, |other| lacks(other) && are_twins(case, other));
        (need, twins, plan::probes(seed, 20).filter(lacks).take(PROBES).collect())
    })
}

fn of_levels<P: Problem>(case: &Case<P>, seed: u64) -> Option<Guess<P>> {
    let levels = Some(case.levels()).filter(|&it| it >= NOTABLE_SIZE && it == case.tree().len())?;
    let suite = suite::<P>(seed).into_iter().filter_map(|(_, text)| Case::<P>::fair(text).ok());
    let shallower = suite.filter(|other| other.levels() < levels).collect_vec();
    shallower.iter().find(|other| other.tree().len() >= levels)?;
    Some((Slip::NeedsLevels(levels), simpler(case, |cut| cut.levels() == levels - 1), shallower))
}

fn of_nodes<P: Problem>(case: &Case<P>, seed: u64) -> Option<Guess<P>> {
    let nodes = Some(case.tree().len()).filter(|&nodes| nodes >= NOTABLE_SIZE)?;
    let (size, mut random) = (P::STATEMENT.nearest_size(nodes - 1), Random::new(seed));
    let smaller = P::STATEMENT.shapes.iter().map(|&shape| P::generate(shape, size, &mut random));
    let smaller = smaller.filter_map(|text| Case::fair(text).ok()).collect();
    Some((Slip::NeedsNodes(nodes), simpler(case, |cut| cut.tree().len() == nodes - 1), smaller))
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
