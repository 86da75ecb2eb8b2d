//! Varied cases that no program has to run. They show how common a condition is, and they are a store of
//! inputs with rare properties.

use itertools::{Itertools, chain, iproduct};
use tree_cases::{Grower, Random, Shape, complete_tree};

use super::Described;
use crate::{AnyProblem, Condition};

/// How many small cases there are.
const SMALL_CASES: usize = 1000;
/// The most nodes of a small case are picked from these, and the bound on its values too.
const SMALL_NODES: [usize; 4] = [4, 6, 8, 12];
const BOUNDS: [Option<i64>; 8] = [
    None,
    None,
    None,
    None,
    Some(9),
    Some(99),
    Some(30_000),
    Some(i32::MAX as i64),
];
/// Large cases are added for a failure with this many nodes.
const LEAST_LARGE: usize = 8;
/// One condition is taken to imply another only if this many cases meet it.
const LEAST_WITNESSES: usize = 10;

pub(super) struct Sample {
    pub(super) small: Vec<Described>,
    /// Cases of every shape that are about as large as the failing one.
    pub(super) large: Vec<Described>,
}

impl Sample {
    /// `nodes` is the size of the failing case.
    pub(super) fn new(problem: &dyn AnyProblem, nodes: usize, seed: u64) -> Self {
        let random = &mut Random::new(seed);
        let describe = |texts: Vec<String>| {
            texts
                .into_iter()
                .unique()
                .filter_map(|text| Described::of(problem, text))
                .collect()
        };
        let small = (0..SMALL_CASES)
            .filter_map(|_| small_case(problem, random))
            .collect();
        let large = if nodes < LEAST_LARGE {
            Vec::new()
        } else {
            large_cases(problem, nodes, random)
        };
        Self {
            small: describe(small),
            large: describe(large),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Described> {
        chain(&self.small, &self.large)
    }

    /// The share of the cases that meet any of these conditions.
    pub(super) fn share(&self, conditions: &[Condition]) -> f64 {
        let meeting = self.all().filter(|case| case.features.meet_any(conditions));
        meeting.count() as f64 / self.all().count().max(1) as f64
    }

    /// Whether every case that meets one condition meets the other.
    pub(super) fn implies(&self, one: Condition, other: Condition) -> bool {
        let witnesses = self
            .all()
            .filter(|case| case.features.meet(one))
            .collect_vec();
        let is_known = witnesses.len() >= LEAST_WITNESSES;
        one == other || is_known && witnesses.iter().all(|case| case.features.meet(other))
    }
}

fn small_case(problem: &dyn AnyProblem, random: &mut Random) -> Option<String> {
    let most_nodes = random.pick(&SMALL_NODES);
    let nodes = problem
        .statement()
        .nearest_size(most_nodes - random.below(4));
    let bound = random.pick(&BOUNDS);
    let grow = |nodes, random: &mut Random| Shape::Random.tree(nodes, random);
    let text = problem.generate(&grow, nodes, bound, random)?;
    if !random.one_in(4) {
        return Some(text);
    }
    // The boldest simplification gives values that count up from 1, as people's own tests have.
    problem.fair_input(&text).ok()?.simpler_cases().next()
}

/// Each shape at a few sizes, with the shortest values and with the longest.
fn large_cases(problem: &dyn AnyProblem, nodes: usize, random: &mut Random) -> Vec<String> {
    let statement = problem.statement();
    let sizes = [
        nodes / 4,
        nodes / 2,
        nodes / 4 * 3,
        nodes - 1,
        nodes + 2,
        nodes * 2,
    ];
    let sizes = sizes
        .map(|size| statement.nearest_size(size))
        .into_iter()
        .dedup();
    let shapes = chain(statement.shapes.iter().copied().map(Some), [None]);
    let case = |(size, shape, is_long): (usize, Option<Shape>, bool)| {
        let bound = if is_long {
            i32::MAX.into()
        } else {
            size as i64 / 2 + 2
        };
        let grow: Grower = &|nodes, random| {
            shape.map_or_else(|| complete_tree(nodes), |it| it.tree(nodes, random))
        };
        problem.generate(grow, size, Some(bound), random)
    };
    iproduct!(sizes, shapes, [false, true])
        .filter_map(case)
        .collect()
}
