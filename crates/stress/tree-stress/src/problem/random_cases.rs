//! The one source of random cases: the composer's recipes, as a problem's inputs.

use std::iter;

use itertools::{Itertools, chain};
use tree_cases::Composer;

use crate::problem::any::AnyProblem;
use crate::problem::case::Case;
use crate::problem::features::Features;

/// A varied case is the one of this many that differs most from the earlier ones.
const CANDIDATES: usize = 4;
/// The features of a larger case take too long to work out, so it has no rivals.
const MOST_NODES_WITH_RIVALS: usize = 128;
/// There are no more small cases than this, so that a filter on them cannot hang.
const MOST_SMALL_CASES: usize = 20_000;
/// A random example has no more nodes than this.
const EXAMPLE_NODES: usize = 12;

/// Endless cases of one problem, the same for each seed.
pub struct RandomCases<'a> {
    problem: &'a dyn AnyProblem,
    composer: Composer,
    /// The features of the varied cases so far.
    varied: Vec<Features>,
}

impl<'a> RandomCases<'a> {
    /// `own_numbers` are those of the source that is tested.
    pub fn new(problem: &'a dyn AnyProblem, seed: u64, own_numbers: &[i64]) -> Self {
        Self {
            problem,
            composer: Composer::new(seed, own_numbers),
            varied: Vec::new(),
        }
    }

    /// Cases of up to `most` nodes. Most are far smaller than that.
    pub fn up_to(mut self, most: usize) -> impl Iterator<Item = String> + Send + 'a {
        iter::repeat_with(move || {
            let nodes = self.composer.size(most);
            self.of_size(nodes)
        })
    }

    /// A case of the legal size that is nearest to `nodes`.
    pub(crate) fn of_size(&mut self, nodes: usize) -> String {
        let nodes = self.problem.statement().nearest_size(nodes);
        self.problem.compose(&mut self.composer.recipe(nodes))
    }

    /// A case of any size that is unlike the varied cases before it. Making a case costs far less than
    /// running one, so several are made for each that is run.
    pub(crate) fn varied(&mut self) -> String {
        let nodes = self.composer.size(*self.problem.statement().nodes.end());
        let first = self.of_size(nodes);
        if nodes > MOST_NODES_WITH_RIVALS {
            return first;
        }
        let rivals = Vec::from_iter((1..CANDIDATES).map(|_| self.of_size(nodes)));
        let described = chain([first.clone()], rivals).filter_map(|text| {
            let features = Features::of(&*self.problem.fair_input(&text).ok()?);
            Some((text, features))
        });
        let novelty =
            |features: &Features| self.varied.iter().map(|it| it.difference(features)).min();
        let Some((text, features)) = described.max_by_key(|(_, features)| novelty(features)) else {
            return first;
        };
        self.varied.push(features);
        text
    }
}

/// Cases of up to `most_nodes` on which to test a hypothesis.
pub(crate) fn small_cases(
    problem: &dyn AnyProblem,
    seed: u64,
    most_nodes: usize,
) -> impl Iterator<Item = Case> {
    let mut cases = RandomCases::new(problem, seed, &[]);
    let sizes = (*problem.statement().nodes.start()..=most_nodes).cycle();
    let texts = sizes
        .take(MOST_SMALL_CASES)
        .map(move |nodes| cases.of_size(nodes));
    texts.filter_map(|text| Case::fair(problem, text).ok())
}

/// The samples and the corner cases in turn with small random cases, none of them twice.
pub(crate) fn examples(problem: &dyn AnyProblem, seed: u64) -> impl Iterator<Item = Case> {
    let written = chain(
        problem.statement().samples.iter().copied(),
        problem.corner_cases(),
    );
    written
        .filter_map(|text| Case::fair(problem, text.to_owned()).ok())
        .interleave(small_cases(problem, seed, EXAMPLE_NODES))
        .unique_by(|case| case.text.clone())
}
