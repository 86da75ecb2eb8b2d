//! Shrinks a failure: takes the first simpler case that fails the same way, until none does.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use tree_cases::{Case, Problem, numbers};

use crate::outcome::Result;

/// Only a program that is slow on every case meets this bound first.
const MOST_TIME: Duration = Duration::from_secs(20);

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
pub(crate) struct Shrunk<P: Problem, T> {
    pub(crate) case: Case<P>,
    pub(crate) evidence: T,
    /// Whether shrinking ended within its bounds.
    pub(crate) is_minimal: bool,
}

pub(crate) fn shrink<P: Problem, T: Send>(
    start: (Case<P>, T),
    budget: Budget,
    fails: impl Fn(&Case<P>) -> Result<Option<T>> + Sync,
) -> Result<Shrunk<P, T>> {
    let attempt = |text| -> Result<_> {
        let Ok(case) = Case::fair(text) else {
            return Ok(None);
        };
        Ok(fails(&case)?.map(|evidence| (case, evidence)))
    };
    shrink_by(start, budget, |texts| {
        tree_judge::par_find_first(texts, attempt)
    })
}

/// `first_failing` gives the first of some texts that fails, with its index among them.
pub(crate) fn shrink_by<P: Problem, T>(
    (mut case, mut evidence): (Case<P>, T),
    mut budget: Budget,
    first_failing: impl Fn(
        &mut (dyn Iterator<Item = String> + Send),
    ) -> Result<Option<(usize, (Case<P>, T))>>,
) -> Result<Shrunk<P, T>> {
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
        let size_to_beat = size(&case.text);
        let mut round = Vec::new();
        let most = budget.cases.min(budget.patience);
        let texts = P::simpler_cases(&case.input)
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
            let clearer = P::clearer_cases(&case.input)
                .into_iter()
                .map(ending_alike)
                .take_while(|_| Instant::now() < deadline);
            if let Some((_, found)) = first_failing(&mut { clearer })? {
                (case, evidence) = found;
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
            let case = Case::<CountBetween>::fair(CountBetween::STATEMENT.sample.into()).unwrap();
            let shrunk = shrink((case, ()), budget, |_| Ok(Some(()))).unwrap();
            (shrunk.case.tree().len(), shrunk.is_minimal)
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
