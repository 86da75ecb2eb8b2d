//! Shrinks a failure: takes the first simpler case that fails the same way, until none does.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use tree_judge::{Judge, JudgeError, Verdict};

use super::search::{self, Finding};
use crate::Problem;

/// The bound is a count of cases, so that a seed gives the same report on any machine.
const MOST_CASES: usize = 2000;
/// A case that exceeds the time limit counts as this many.
const TIMEOUT_COST: usize = 250;
/// Only a program that is slow on every case meets this bound first.
const MOST_TIME: Duration = Duration::from_secs(20);

/// The smallest failure found, and whether shrinking ended within its bounds.
pub(super) fn shrink<P: Problem>(
    judge: &Judge,
    mut best: Finding<P>,
) -> Result<(Finding<P>, bool), JudgeError> {
    let deadline = Instant::now() + MOST_TIME;
    let verdict = best.run.verdict.clone();
    let (mut budget, mut tried) = (MOST_CASES, HashSet::<u64>::new());
    loop {
        let (size_to_beat, mut round) = (size(&best.case.text), Vec::new());
        let cases = P::simpler_cases(&best.case.input)
            .take_while(|_| Instant::now() < deadline)
            .filter(|text| size(text) < size_to_beat)
            .filter(|text| {
                let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(text);
                let is_new = !tried.contains(&hash) && !round.contains(&hash);
                round.extend(is_new.then_some(hash));
                is_new
            })
            .take(budget);
        let Some((index, smaller)) = search::first(judge, cases, |_, run| run.verdict == verdict)?
        else {
            return Ok((best, round.len() < budget && Instant::now() < deadline));
        };
        // How far other cores ran ahead is chance, so those cases leave no trace.
        tried.extend(&round[..=index]);
        let extra = if matches!(verdict, Verdict::TimeLimit { .. }) { TIMEOUT_COST } else { 0 };
        budget = budget.saturating_sub(index + 1 + extra);
        best = smaller;
    }
}

/// Fewer numbers are simpler, and then smaller ones. A minus sign weighs a little, so that 2 is
/// simpler than -1.
fn size(text: &str) -> (usize, u128) {
    let numbers = text.split_ascii_whitespace().filter_map(|word| word.parse::<i64>().ok());
    numbers.fold((0, 0), |(count, sum), number| {
        (count + 1, sum + u128::from(number.unsigned_abs()) + 3 * u128::from(number < 0))
    })
}
