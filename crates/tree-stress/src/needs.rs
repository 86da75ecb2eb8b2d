//! What a failure needs, found by trying cases without it.

use itertools::Itertools;
use tree_cases::{Case, Problem, Random, numbers, suite};
use tree_judge::Verdict;

use crate::outcome::Result;
use crate::{Candidate, Failure, Slip, plan, search};

/// Below this, a size says more about the shape that a bug needs than about a bound.
const NOTABLE_SIZE: usize = 10;

pub(crate) fn of<P: Problem>(
    candidate: &Candidate,
    failure: &Failure<P>,
    seed: u64,
) -> Result<Vec<Slip>> {
    let case = &failure.case;
    let is_checked = failure.finding.as_ref().is_some_and(|finding| finding.is_certain());
    let all_pass = |cases: Vec<Case<P>>| {
        search::nearly_all(cases, 0, |case| {
            let verdict = candidate.trial(&case)?.run.verdict;
            let is_same = verdict == failure.verdict || crate::candidate::is_grave(&verdict);
            Ok((verdict == Verdict::Accepted || !is_same)
                && !(is_checked && candidate.objection(&case)?.is_some()))
        })
    };
    let simpler = |is_wanted: &dyn Fn(&Case<P>) -> bool| {
        let fair = P::simpler_cases(&case.input).take(400).filter_map(|text| Case::fair(text).ok());
        fair.filter(is_wanted).take(4).collect_vec()
    };

    let mut needs = Vec::new();
    type Test = fn(i64) -> bool;
    let kinds: [(_, Test); 2] = [
        (Slip::NeedsNegative, |number| number < 0),
        (Slip::NeedsWideValue, |number| i16::try_from(number).is_err()),
    ];
    for (need, is_of_kind) in kinds {
        let lacks = |other: &Case<P>| !numbers(&other.text).any(is_of_kind);
        let is_twin = |other: &Case<P>| {
            lacks(other) && numbers(&other.text).count() == numbers(&case.text).count()
        };
        let others = || plan::probes::<P>(seed, 20).filter(lacks).take(40).collect();
        if !lacks(case) && all_pass(simpler(&is_twin))? && all_pass(others())? {
            needs.push(need);
        }
    }

    let (nodes, levels) = (case.tree().len(), case.levels());
    if nodes < NOTABLE_SIZE {
        return Ok(needs);
    }
    let shallower = suite::<P>(seed).into_iter().filter_map(|(_, text)| Case::<P>::fair(text).ok());
    let shallower = shallower.filter(|other| other.levels() < levels).collect_vec();
    let has_larger = shallower.iter().any(|other| other.tree().len() >= nodes);
    let mut random = Random::new(seed);
    let smaller = P::STATEMENT
        .shapes
        .iter()
        .map(|&shape| P::generate(shape, P::STATEMENT.nearest_size(nodes - 1), &mut random));
    let smaller = smaller.filter_map(|text| Case::fair(text).ok()).collect();
    if levels == nodes
        && has_larger
        && all_pass(simpler(&|other| other.levels() == levels - 1))?
        && all_pass(shallower)?
    {
        needs.push(Slip::NeedsLevels(levels));
    } else if all_pass(simpler(&|other| other.tree().len() == nodes - 1))? && all_pass(smaller)? {
        needs.push(Slip::NeedsNodes(nodes));
    }
    Ok(needs)
}
