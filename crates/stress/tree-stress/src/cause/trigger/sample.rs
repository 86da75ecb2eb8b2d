//! Varied cases that no program has to run. They show how common a condition is, and they are a store of
//! inputs with rare properties.

use itertools::{Itertools, chain};

use crate::cause::trigger::described::Described;
use crate::problem::condition::Condition;
use crate::search::plan::{Plan, Stream};

const SMALL_CASES: usize = 1000;
/// The small cases have these numbers of nodes in turn.
const SMALL_SIZES: [usize; 16] = [1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 11, 12];
/// One small case in this many gets values that count up from 1, as people's own tests have.
const CASES_PER_PLAIN_CASE: usize = 4;
/// Cases of about the failing size are added for a failure with this many nodes.
const LEAST_LARGE: usize = 8;
const CASES_PER_LARGE_SIZE: usize = 12;
/// How many cases there are of any size up to [`MOST_MEDIUM_NODES`].
const MEDIUM_CASES: usize = 400;
const MOST_MEDIUM_NODES: usize = 128;
/// One condition is taken to imply another only if this many cases meet it.
const LEAST_WITNESSES: usize = 10;

pub(super) struct Sample {
    pub(super) small: Vec<Described>,
    /// Cases that are about as large as the failing one.
    pub(super) large: Vec<Described>,
    /// Cases of any size that is quick to run. They only serve as inputs.
    pub(super) medium: Vec<Described>,
}

impl Sample {
    /// `nodes` is the size of the failing case.
    pub(super) fn new(plan: &Plan, nodes: usize) -> Self {
        let describe = |texts: Vec<String>| {
            let texts = texts.into_iter().unique();
            texts
                .filter_map(|text| Described::of(plan.problem, text))
                .collect()
        };
        let most_nodes = MOST_MEDIUM_NODES.min(*plan.problem.statement().nodes.end());
        let medium = plan
            .random_cases(Stream::MediumSample)
            .up_to(most_nodes)
            .take(MEDIUM_CASES);
        Self {
            small: describe(small_cases(plan)),
            large: describe(large_cases(plan, nodes)),
            medium: describe(medium.collect()),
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

fn small_cases(plan: &Plan) -> Vec<String> {
    let mut cases = plan.random_cases(Stream::SmallSample);
    let sizes = SMALL_SIZES.into_iter().cycle().take(SMALL_CASES);
    let mut texts = sizes.map(|nodes| cases.of_size(nodes)).collect_vec();
    for text in &mut texts[..SMALL_CASES / CASES_PER_PLAIN_CASE] {
        // The boldest simplification renumbers the values.
        let plain = plan
            .problem
            .fair_input(text)
            .ok()
            .and_then(|input| input.simpler_cases().next());
        *text = plain.unwrap_or_default();
    }
    texts
}

fn large_cases(plan: &Plan, nodes: usize) -> Vec<String> {
    if nodes < LEAST_LARGE {
        return Vec::new();
    }
    let mut cases = plan.random_cases(Stream::LargeSample);
    let sizes = [
        nodes / 4,
        nodes / 2,
        nodes / 4 * 3,
        nodes - 1,
        nodes + 2,
        nodes * 2,
    ];
    let sizes = sizes
        .into_iter()
        .flat_map(|size| [size; CASES_PER_LARGE_SIZE]);
    sizes.map(|size| cases.of_size(size)).collect()
}
