//! Which cases are tried, and in what order.

use std::iter;

use itertools::{Itertools, chain};
use tree_cases::{Random, Shape, UnfairCase};
use tree_judge::Constant;

use crate::{AnyProblem, Case, own_numbers};

/// How many tiny cases there are of each number of nodes.
const TINY_PER_SIZE: usize = 12;
const MOST_TINY: usize = 7 * TINY_PER_SIZE;
/// Besides the sample, at least this many cases have no final line end.
const UNENDED_CASES: usize = 3;
/// A `float` cannot tell this value from its neighbours.
const LARGE_VALUE: i64 = 100_000_000;

/// Tiny cases first, since a failure there needs little shrinking; then the suite; then random
/// ones. A short run has fewer tiny cases, so that it still gets to the suite.
pub(crate) fn cases(
    problem: &dyn AnyProblem,
    seed: u64,
    count: usize,
) -> impl Iterator<Item = String> + Send {
    let statement = problem.statement();
    let tiny_count = tiny_count(count);
    let mut random = Random::new(seed);
    let tiny = (0..tiny_count).map(move |index| {
        let nodes = statement.nodes.start() + index * MOST_TINY / tiny_count / TINY_PER_SIZE;
        random_case(
            problem,
            Shape::Random,
            statement.nearest_size(nodes),
            &mut random,
        )
    });
    let suite = iter::once_with(move || problem.suite(seed)).flatten();
    let random = random_cases(problem, !seed, *statement.nodes.end());
    chain!(tiny, suite, random).take(count)
}

/// The cases that follow all others: those that are made from the program's own numbers, a few for
/// narrow types, and a few with no final line end. They are about a seventh of `count`.
pub(crate) fn last_cases(
    problem: &dyn AnyProblem,
    seed: u64,
    count: usize,
    constants: &[Constant],
) -> Vec<String> {
    let small = random_cases(problem, seed, 8).take(UNENDED_CASES.max(count / 100));
    let ended = chain([problem.statement().sample().to_owned()], small);
    let unended = ended.map(|text| text.trim_end().to_owned());
    let own = own_numbers::cases(problem, constants, count / 8);
    chain!(own, narrow_type_cases(problem, seed, count / 100), unended).collect()
}

/// Cases whose numbers differ only in bits that a `short` or a `float` loses. There are up to `count` of each kind.
fn narrow_type_cases(problem: &dyn AnyProblem, seed: u64, count: usize) -> Vec<String> {
    let crowded = |text: String| {
        let input = problem.fair_input(&text).ok()?;
        let values = input.values().into_iter().sorted().dedup();
        Some(input.renamed(&values.zip(LARGE_VALUE..).collect()))
    };
    let for_floats = random_cases(problem, seed, 12)
        .take(count)
        .filter_map(crowded);
    let for_shorts = problem.cases_with(1 << 16).into_iter().take(count);
    chain(for_shorts, for_floats)
        .filter(|text| problem.fair_input(text).is_ok())
        .collect()
}

fn tiny_count(count: usize) -> usize {
    MOST_TINY.min(count / 4)
}

/// How many of `count` cases are tiny ones or the suite.
pub(crate) fn chosen_count(problem: &dyn AnyProblem, seed: u64, count: usize) -> usize {
    count.min(tiny_count(count) + problem.suite(seed).len())
}

pub(crate) fn sample(problem: &dyn AnyProblem) -> Result<Case, UnfairCase> {
    Case::fair(problem, problem.statement().sample().to_owned())
}

/// The samples, the corner cases, and then small random cases, none of them twice.
pub(crate) fn small_cases(problem: &dyn AnyProblem, seed: u64) -> impl Iterator<Item = Case> {
    let written = chain(
        problem.statement().samples.iter().copied(),
        problem.corner_cases(),
    );
    written
        .filter_map(|text| Case::fair(problem, text.to_owned()).ok())
        .interleave(small_random_cases(problem, seed, 12))
        .unique_by(|case| case.text.clone())
}

/// Small cases on which to test a hypothesis. There are at most 20,000, so that a filter cannot hang.
pub(crate) fn small_random_cases(
    problem: &dyn AnyProblem,
    seed: u64,
    most_nodes: usize,
) -> impl Iterator<Item = Case> {
    random_cases(problem, seed, most_nodes)
        .take(20_000)
        .filter_map(|text| Case::fair(problem, text).ok())
}

/// Endless cases of every shape, with up to `most` nodes. Most are far smaller than that.
pub(crate) fn random_cases(
    problem: &dyn AnyProblem,
    seed: u64,
    most: usize,
) -> impl Iterator<Item = String> + Send {
    let statement = problem.statement();
    let least = *statement.nodes.start();
    let mut random = Random::new(seed);
    iter::repeat_with(move || {
        let bound = most.min(random.pick(&[8, 8, 12, 12, 20, 20, 50, 50, 200, most]));
        let bound = statement.nearest_size(bound);
        let nodes = least + random.below(bound - least + 1);
        let shape = if random.one_in(2) {
            Shape::Random
        } else {
            random.pick(statement.shapes)
        };
        random_case(problem, shape, nodes, &mut random)
    })
}

fn random_case(
    problem: &dyn AnyProblem,
    shape: Shape,
    nodes: usize,
    random: &mut Random,
) -> String {
    let grow = |nodes, random: &mut Random| shape.tree(nodes, random);
    problem
        .generate(&grow, nodes, None, random)
        .unwrap_or_default()
}
