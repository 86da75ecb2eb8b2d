//! Makes inputs that do not meet a hypothesis, and that are as likely as can be to fail all the same.

use std::cmp::Reverse;
use std::iter;
use std::marker::PhantomData;

use itertools::{Itertools, chain};
use tree_cases::{
    Case, Condition, Features, Measure, NamedProperty, Problem, Random, Shape, complete_tree,
    extreme_trees, fair_input, numbers, suite,
};
use tree_core::Tree;

use crate::plan;

/// How many cases the sample has.
const SAMPLE_SIZE: usize = 1500;
/// The most nodes of a case of the sample are picked from these, and the bound on its values too.
const SAMPLE_NODES: [usize; 4] = [4, 6, 8, 12];
const SAMPLE_BOUNDS: [Option<i64>; 6] = [None, None, None, None, Some(9), Some(99)];
/// One property is taken to imply another only if this many cases of the sample have it.
const LEAST_WITNESSES: usize = 10;
/// How often an input is cut down in the search for one that does not meet a hypothesis.
const MOST_CUTS: usize = 16;
/// Where fewer inputs than this are wanted, runs take long, so half of the suite is left out.
const FEW_INPUTS: usize = 50;

/// Small and varied cases. They show how common a condition is, and include inputs with rare properties.
pub(super) struct Sample(Vec<(String, Features)>);

impl Sample {
    pub(super) fn new<P: Problem>(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let texts = (0..SAMPLE_SIZE).filter_map(|_| {
            let most_nodes = random.pick(&SAMPLE_NODES);
            let nodes = P::STATEMENT.nearest_size(most_nodes - random.below(4));
            let bound = random.pick(&SAMPLE_BOUNDS);
            let grow = |nodes, random: &mut Random| Shape::Random.tree(nodes, random);
            let text = P::generate_within(&grow, nodes, bound, &mut random)?;
            if !random.one_in(4) {
                return Some(text);
            }
            // The boldest simplification gives values that count up from 1, as people's own tests have.
            P::simpler_cases(&fair_input::<P>(&text)?).next()
        });
        let with_features = |text: String| {
            let features = Features::of::<P>(&fair_input::<P>(&text)?);
            Some((text, features))
        };
        Self(texts.unique().filter_map(with_features).collect())
    }

    /// The share of the cases that meet any of these conditions.
    pub(super) fn share(&self, conditions: &[Condition]) -> f64 {
        1.0 - self.without(conditions).count() as f64 / self.0.len().max(1) as f64
    }

    /// Whether every case that meets one condition meets the other.
    pub(super) fn implies(&self, one: Condition, other: Condition) -> bool {
        let witnesses = self
            .0
            .iter()
            .filter(|(_, features)| features.meet(one))
            .collect_vec();
        let is_known = witnesses.len() >= LEAST_WITNESSES;
        one == other || is_known && witnesses.iter().all(|(_, features)| features.meet(other))
    }

    fn without(&self, conditions: &[Condition]) -> impl Iterator<Item = &(String, Features)> {
        self.0
            .iter()
            .filter(|(_, features)| !conditions.iter().any(|&it| features.meet(it)))
    }
}

/// A text from which an input is made. It may still meet the hypothesis.
pub(super) struct Start(String);

impl Start {
    /// This very input if it meets none of the conditions, and else a simpler one that meets none.
    pub(super) fn case_without<P: Problem>(self, conditions: &[Condition]) -> Option<Case<P>> {
        let lacks = |input: &P::Input| !conditions.iter().any(|it| it.holds::<P>(input));
        let mut input = fair_input::<P>(&self.0)?;
        for _ in 0..MOST_CUTS {
            if lacks(&input) {
                return Some(Case::of(input));
            }
            input = simplified::<P>(&input, lacks)?;
        }
        None
    }
}

/// The first simpler input that is wanted or has fewer numbers. Other values are tried before any cut.
fn simplified<P: Problem>(
    input: &P::Input,
    is_wanted: impl Fn(&P::Input) -> bool,
) -> Option<P::Input> {
    let count = numbers(&P::to_text(input)).count();
    P::simpler_cases(input).take(20).find_map(|text| {
        let simpler = fair_input::<P>(&text)?;
        (numbers(&text).count() < count || is_wanted(&simpler)).then_some(simpler)
    })
}

/// The sources of inputs for the tests of one failure's hypotheses.
pub(super) struct Inputs<'a, P> {
    sample: &'a Sample,
    /// The features of the shrunk case.
    shrunk: Features,
    /// The failing input, after shrinking and before.
    failing: [&'a str; 2],
    seed: u64,
    problem: PhantomData<fn() -> P>,
}

impl<'a, P: Problem> Inputs<'a, P> {
    pub(super) fn new(
        sample: &'a Sample,
        shrunk: Features,
        failing: [&'a str; 2],
        seed: u64,
    ) -> Self {
        Self {
            sample,
            shrunk,
            failing,
            seed,
            problem: PhantomData,
        }
    }

    /// About `count` texts, and the suite. Those that refute a hypothesis soonest come first.
    pub(super) fn starts(
        &self,
        conditions: &[Condition],
        count: usize,
    ) -> impl Iterator<Item = Start> + Send {
        let seed = self.seed;
        let small = self.most_alike(conditions, count / 4).into_iter();
        let small = small.interleave(self.with_each_property(conditions, count / 3));
        let near = self.failing.into_iter().dedup();
        let near = near.flat_map(move |text| nearest::<P>(text, conditions, count / 16));
        let edges = conditions
            .iter()
            .flat_map(move |&it| below_the_threshold::<P>(it, seed));
        let first_input = self.failing[1];
        let cut = conditions
            .iter()
            .flat_map(move |&it| cut_below::<P>(first_input, it));
        let random = plan::random_cases::<P>(seed, *P::STATEMENT.nodes.end());
        let medium = random.filter(|text| text.len() < 4000).take(count / 4);
        let suite = iter::once_with(move || suite::<P>(seed))
            .flatten()
            .map(|(_, text)| text);
        let suite = suite.step_by(if count < FEW_INPUTS { 2 } else { 1 });
        chain!(small, near, edges, cut, medium, suite)
            .unique()
            .map(Start)
    }

    /// The cases of the sample that share the most, and the rarest, properties with the shrunk case.
    fn most_alike(&self, conditions: &[Condition], count: usize) -> Vec<String> {
        let own = NamedProperty::all::<P>()
            .map(Condition::Has)
            .filter(|&it| self.shrunk.meet(it));
        let rarities = own.map(|it| (it, (100.0 / self.sample.share(&[it]).max(0.01)) as usize));
        let rarities = rarities.collect_vec();
        let likeness = |features: &Features| -> usize {
            rarities
                .iter()
                .filter(|(it, _)| features.meet(*it))
                .map(|(_, rarity)| rarity)
                .sum()
        };
        let mut cases = self.sample.without(conditions).collect_vec();
        cases.sort_by_cached_key(|(_, features)| Reverse(likeness(features)));
        cases
            .into_iter()
            .take(count)
            .map(|(text, _)| text.clone())
            .collect()
    }

    /// Cases of the sample with each other property in turn, since a second fault may need any of them.
    fn with_each_property(&self, conditions: &[Condition], count: usize) -> Vec<String> {
        let with = |property| {
            let cases = self.sample.without(conditions);
            let having = cases.filter(move |(_, it)| it.meet(Condition::Has(property)));
            having.map(|(text, _)| text).take(count).enumerate()
        };
        let in_turns = NamedProperty::all::<P>()
            .flat_map(with)
            .sorted_by_key(|&(turn, _)| turn);
        in_turns
            .map(|(_, text)| text)
            .unique()
            .take(count)
            .cloned()
            .collect()
    }
}

/// Simpler forms of a failing input that meet none of the conditions.
fn nearest<P: Problem>(text: &str, conditions: &[Condition], count: usize) -> Vec<String> {
    let Some(input) = fair_input::<P>(text) else {
        return Vec::new();
    };
    let lacks = |input: P::Input| !conditions.iter().any(|it| it.holds::<P>(&input));
    // Each form of a long input takes long to make and to read.
    let most_forms = (200_000 / text.len()).min(400);
    let forms = chain(P::simpler_cases(&input), P::clearer_cases(&input)).take(most_forms);
    forms
        .filter(|text| fair_input::<P>(text).is_some_and(lacks))
        .take(count)
        .collect()
}

/// A failing input with its tree cut down below a threshold. It keeps the operations that made it
/// costly, which random ones seldom are.
fn cut_below<P: Problem>(text: &str, condition: Condition) -> Vec<String> {
    let Condition::AtLeast(measure @ (Measure::Levels | Measure::Nodes), threshold) = condition
    else {
        return Vec::new();
    };
    let mut cuts = Vec::from_iter(fair_input::<P>(text));
    for _ in 0..MOST_CUTS {
        let Some(input) = cuts.pop_if(|input| measure.of::<P>(input) >= threshold) else {
            break;
        };
        let before = measure.of::<P>(&input);
        let simpler = P::simpler_cases(&input)
            .take(200)
            .filter_map(|text| fair_input::<P>(&text));
        cuts = simpler
            .filter(|cut| measure.of::<P>(cut) < before)
            .take(2)
            .collect();
    }
    cuts.iter().map(P::to_text).collect()
}

/// Cases that come as near to a threshold as they can without reaching it.
fn below_the_threshold<P: Problem>(condition: Condition, seed: u64) -> Vec<String> {
    let Condition::AtLeast(measure, threshold) = condition else {
        return Vec::new();
    };
    let most_nodes = *P::STATEMENT.nodes.end();
    let mut random = Random::new(seed);
    let mut cases = Vec::new();
    let sizes = match measure {
        Measure::Digits => vec![8, 12, 50],
        _ => vec![
            threshold / 2,
            threshold / 4 * 3,
            threshold - 1,
            threshold - 1,
        ],
    };
    let bound = (measure == Measure::Digits).then(|| 10i64.pow(threshold as u32 - 1) - 1);
    for nodes in sizes
        .into_iter()
        .map(|nodes| P::STATEMENT.nearest_size(nodes))
    {
        for shape in P::STATEMENT.shapes {
            let grow = |nodes, random: &mut Random| shape.tree(nodes, random);
            cases.extend(P::generate_within(&grow, nodes, bound, &mut random));
        }
    }
    let mut add = |nodes, grow: &dyn Fn(usize) -> Tree| {
        let nodes = P::STATEMENT.nearest_size(nodes);
        cases.extend(P::generate_within(
            &|nodes, _| grow(nodes),
            nodes,
            None,
            &mut random,
        ));
    };
    match measure {
        Measure::Levels => {
            add(
                2usize.saturating_pow(threshold as u32 - 1) - 1,
                &complete_tree,
            );
            for _ in 0..4 {
                add(most_nodes, &|nodes| bush_on_a_stem(nodes, threshold - 1));
            }
        }
        Measure::Nodes => {
            add(threshold - 1, &complete_tree);
            for index in 0..3 {
                add(threshold - 1, &|nodes| {
                    extreme_trees(nodes)[index].1.clone()
                });
            }
        }
        Measure::Digits => {}
    }
    cases
}

/// A tree of about this many levels whose nodes lie as deep as they can: a complete tree under a chain.
fn bush_on_a_stem(nodes: usize, levels: usize) -> Tree {
    let bush_levels = nodes.checked_ilog2().unwrap_or(0) as usize + 1;
    let stem = levels.saturating_sub(bush_levels).min(nodes);
    let bush = complete_tree(nodes - stem);
    let bush = bush.marked().map(|value| value.unwrap_or(0));
    let marked = chain!(iter::repeat_n(1, stem), bush, iter::repeat_n(0, stem));
    Tree::from_marked(&marked.collect_vec())
}
