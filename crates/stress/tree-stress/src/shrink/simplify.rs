//! Shrinks a failure: takes the first simpler case that fails the same way, until none does.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;
use tree_cases::{Random, Shape, complete_tree, numbers};
use tree_core::Tree;

use crate::error::Result;
use crate::problem::any::{AnyInput, AnyProblem};
use crate::problem::case::Case;

/// Only a program that is slow on every case meets this bound first.
const MOST_TIME: Duration = Duration::from_secs(20);

/// A tree of one of these sizes is also tried in other shapes, each with this many cuts.
const RESHAPED_NODES: RangeInclusive<usize> = 12..=200;
const RESHAPED_CUTS: usize = 24;
/// Those cuts are picked from this many of its simpler forms.
const MOST_RESHAPED_FORMS: usize = 480;

/// The bounds are counts of cases, so that a seed gives the same report on any machine.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    cases: usize,
    /// How many cases may pass in a row.
    patience: usize,
    /// The extra cost of a failing run, in cases.
    failure_cost: usize,
}

impl Budget {
    pub(crate) const USUAL: Self = Self {
        cases: 2000,
        patience: 2000,
        failure_cost: 0,
    };
    pub(crate) const TIMEOUTS: Self = Self {
        failure_cost: 250,
        ..Self::USUAL
    };
    /// Tiny cases are stopped early, so more of them may fail.
    pub(crate) const SHORT_TIMEOUTS: Self = Self {
        failure_cost: 100,
        ..Self::USUAL
    };
    /// A checked run takes twenty times as long as a plain one.
    pub(crate) const CHECKED: Self = Self {
        cases: 1000,
        patience: 120,
        failure_cost: 0,
    };
    /// The search for a fix waits for the input of each further slip, so that is shrunk briefly.
    pub(crate) const BRIEF: Self = Self {
        cases: 200,
        patience: 48,
        failure_cost: 0,
    };
    /// A failure that only a huge input shows stays huge, and each of its runs takes long.
    pub(crate) const BRIEF_HUGE: Self = Self {
        cases: 8,
        patience: 8,
        failure_cost: 0,
    };
    pub(crate) const BRIEF_TIMEOUTS: Self = Self {
        failure_cost: 50,
        ..Self::BRIEF
    };
}

/// A failing case, with what `fails` said about it.
pub(crate) struct Shrunk<T> {
    pub(crate) case: Case,
    pub(crate) evidence: T,
    /// Whether shrinking ended within its bounds.
    pub(crate) is_minimal: bool,
}

pub(crate) fn shrink<T: Send>(
    problem: &dyn AnyProblem,
    start: (Case, T),
    budget: Budget,
    fails: impl Fn(&Case) -> Result<Option<T>> + Sync,
) -> Result<Shrunk<T>> {
    let attempt = |text| -> Result<_> {
        let Ok(case) = Case::fair(problem, text) else {
            return Ok(None);
        };
        Ok(fails(&case)?.map(|evidence| (case, evidence)))
    };
    shrink_by(problem, start, budget, |texts| {
        tree_judge::par_find_first(texts, attempt)
    })
}

/// `first_failing` gives the first of some texts that fails, with its index among them.
pub(crate) fn shrink_by<T>(
    problem: &dyn AnyProblem,
    (mut case, mut evidence): (Case, T),
    mut budget: Budget,
    first_failing: impl Fn(
        &mut (dyn Iterator<Item = String> + Send),
    ) -> Result<Option<(usize, (Case, T))>>,
) -> Result<Shrunk<T>> {
    let deadline = Instant::now() + MOST_TIME;
    let mut tried = HashSet::<u64>::new();
    let has_final_newline = case.has_final_newline();
    let ending_alike = move |mut text: String| {
        if !has_final_newline {
            text.pop();
        }
        text
    };
    loop {
        let input = case.input.clone();
        let size_to_beat = size(&case.text);
        let mut round = Vec::new();
        let most = budget.cases.min(budget.patience);
        let texts = input
            .simpler_cases()
            .chain(cuts_of_other_shapes(problem, input.clone()))
            .take_while(|_| Instant::now() < deadline)
            .filter(|text| size(text) < size_to_beat)
            .filter(|text| {
                let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(text);
                let is_new = !tried.contains(&hash) && !round.contains(&hash);
                if is_new {
                    round.push(hash);
                }
                is_new
            })
            .take(most)
            .map(ending_alike);
        let Some((index, smaller)) = first_failing(&mut { texts })? else {
            let is_minimal = round.len() < most && Instant::now() < deadline;
            let clearer = case
                .input
                .clearer_cases()
                .into_iter()
                .map(ending_alike)
                .take_while(|_| Instant::now() < deadline);
            if let Some((_, found)) = first_failing(&mut { clearer })? {
                (case, evidence) = found;
                // With other values, a cut may fail that passed before.
                let clearer = case.input.clone();
                let cuts = clearer
                    .simpler_cases()
                    .filter(|text| size(text).0 < size_to_beat.0);
                if let Some((_, smaller)) = first_failing(&mut cuts.take(most).map(ending_alike))? {
                    (case, evidence) = smaller;
                    continue;
                }
            }
            return Ok(Shrunk {
                case,
                evidence,
                is_minimal,
            });
        };
        // How far other cores ran ahead is chance, so those cases leave no trace.
        tried.extend(&round[..=index]);
        budget.cases = budget.cases.saturating_sub(index + 1 + budget.failure_cost);
        (case, evidence) = smaller;
    }
}

/// A failure that needs a wide or a deep tree may stop at one from which no node can be cut, although far
/// fewer nodes would do. So a large tree is also made as wide and as deep as can be, and is then cut.
fn cuts_of_other_shapes(
    problem: &dyn AnyProblem,
    input: Arc<dyn AnyInput>,
) -> impl Iterator<Item = String> + Send {
    let cuts = move |shape: fn(usize, &mut Random) -> Tree| {
        if !RESHAPED_NODES.contains(&input.tree().len()) {
            return None;
        }
        let text = input.reshaped(&shape, &mut Random::new(1));
        let reshaped = problem.fair_input(&text).ok()?;
        let count = size(&text).0;
        let cuts = reshaped
            .simpler_cases()
            .take(MOST_RESHAPED_FORMS)
            .filter(|cut| size(cut).0 < count)
            .collect_vec();
        let step = cuts.len().div_ceil(RESHAPED_CUTS).max(1);
        Some(cuts.into_iter().step_by(step))
    };
    let shapes: [fn(usize, &mut Random) -> Tree; 2] = [
        |nodes, _| complete_tree(nodes),
        |nodes, random| Shape::LeftChain.tree(nodes, random),
    ];
    shapes.into_iter().filter_map(cuts).flatten()
}

/// Fewer numbers are simpler, and then smaller ones. A minus sign weighs a little, so that 2 is
/// simpler than -1.
fn size(text: &str) -> (usize, u128) {
    let weight = |number: i64| u128::from(number.unsigned_abs()) + if number < 0 { 3 } else { 0 };
    (numbers(text).count(), numbers(text).map(weight).sum())
}
#[cfg(test)]
mod tests {
    use tree_testkit::CountBetween;

    use super::*;

    #[test]
    fn a_shrink_that_meets_its_bound_is_not_called_minimal() {
        let within = |budget| {
            let problem = crate::problem::any::any_problem::<CountBetween>();
            let case = Case::sample(problem).unwrap();
            let shrunk = shrink(problem, (case, ()), budget, |_| Ok(Some(()))).unwrap();
            (shrunk.case.nodes(), shrunk.is_minimal)
        };
        assert_eq!(within(Budget::USUAL), (1, true));
        assert_eq!(
            within(Budget {
                cases: 1,
                ..Budget::USUAL
            }),
            (3, false)
        );
    }
}
