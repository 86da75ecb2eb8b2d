//! Which cases are tried, and in what order.

use std::iter;

use itertools::{Itertools, chain};
use tree_cases::{Case, Problem, Random, Shape, UnfairCase, suite};

use crate::own_numbers;

/// How many tiny cases there are of each number of nodes.
const TINY_PER_SIZE: usize = 12;
const MOST_TINY: usize = 7 * TINY_PER_SIZE;
/// Besides the sample, at least this many cases have no final line end.
const UNENDED_CASES: usize = 3;

/// Tiny cases first, since a failure there needs little shrinking; then the suite; then random
/// ones. A short run has fewer tiny cases, so that it still gets to the suite.
pub(crate) fn cases<P: Problem>(seed: u64, count: usize) -> impl Iterator<Item = String> + Send {
    let tiny_count = tiny_count(count);
    let mut random = Random::new(seed);
    let tiny = (0..tiny_count).map(move |index| {
        let nodes = P::STATEMENT.nodes.start() + index * MOST_TINY / tiny_count / TINY_PER_SIZE;
        P::generate(Shape::Random, P::STATEMENT.nearest_size(nodes), &mut random)
    });
    let suite = iter::once_with(move || suite::<P>(seed))
        .flatten()
        .map(|(_, text)| text);
    tiny.chain(suite)
        .chain(random_cases::<P>(!seed, *P::STATEMENT.nodes.end()))
        .take(count)
}

/// The cases that follow all others: those that are made from the program's own numbers, and then a few
/// with no final line end. They are about an eighth of `count`.
pub(crate) fn last_cases<P: Problem>(seed: u64, count: usize, numbers: &[i64]) -> Vec<String> {
    let small = random_cases::<P>(seed, 8).take(UNENDED_CASES.max(count / 100));
    let unended =
        chain([P::STATEMENT.sample.to_owned()], small).map(|text| text.trim_end().to_owned());
    chain(own_numbers::cases::<P>(numbers, count / 8), unended).collect()
}

fn tiny_count(count: usize) -> usize {
    MOST_TINY.min(count / 4)
}

/// How many of `count` cases are tiny ones or the suite.
pub(crate) fn chosen_count<P: Problem>(seed: u64, count: usize) -> usize {
    count.min(tiny_count(count) + suite::<P>(seed).len())
}

/// The statement's samples, in its order.
pub(crate) fn samples<P: Problem>() -> impl Iterator<Item = &'static str> + Send {
    iter::once(P::STATEMENT.sample).chain(P::MORE_SAMPLES.iter().copied())
}

pub(crate) fn sample<P: Problem>() -> Result<Case<P>, UnfairCase> {
    Case::fair(P::STATEMENT.sample.to_owned())
}

/// The samples, the corner cases, and then small random cases, none of them twice.
pub fn small_cases<P: Problem>(seed: u64) -> impl Iterator<Item = Case<P>> {
    let corners = P::CORNER_CASES.iter().map(|&(_, text)| text);
    let written = samples::<P>().chain(corners);
    let written = Vec::from_iter(written.filter_map(|text| Case::fair(text.to_owned()).ok()));
    written
        .into_iter()
        .interleave(small_random_cases(seed, 12))
        .unique_by(|case| case.text.clone())
}

/// Small cases on which to test a hypothesis. There are at most 20,000, so that a filter cannot hang.
pub(crate) fn small_random_cases<P: Problem>(
    seed: u64,
    most_nodes: usize,
) -> impl Iterator<Item = Case<P>> {
    random_cases::<P>(seed, most_nodes)
        .take(20_000)
        .filter_map(|text| Case::fair(text).ok())
}

/// Endless cases of every shape, with up to `most` nodes. Most are far smaller than that.
pub(crate) fn random_cases<P: Problem>(
    seed: u64,
    most: usize,
) -> impl Iterator<Item = String> + Send {
    let least = *P::STATEMENT.nodes.start();
    let mut random = Random::new(seed);
    iter::repeat_with(move || {
        let bound = most.min(random.pick(&[8, 8, 12, 12, 20, 20, 50, 50, 200, most]));
        let bound = P::STATEMENT.nearest_size(bound);
        let nodes = least + random.below(bound - least + 1);
        let shape = if random.one_in(2) {
            Shape::Random
        } else {
            random.pick(P::STATEMENT.shapes)
        };
        P::generate(shape, nodes, &mut random)
    })
}
