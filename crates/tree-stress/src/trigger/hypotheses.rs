//! Chooses the most specific hypothesis that all known failures agree with.

use itertools::{Itertools, chain};
use tree_cases::{Condition, Features, Measure, NamedProperty, Problem};

use super::inputs::Sample;

/// A condition that more of the sample meets says too little to be told.
const MOST_SHARE_OF_ONE: f64 = 0.85;
/// Two conditions that are joined by "or" may hold for at most this share of the sample.
const MOST_SHARE_OF_TWO: f64 = 0.75;
/// Below these thresholds, a measure says more about the shape that a fault needs than about a bound.
const LEAST_THRESHOLDS: [(Measure, usize); 3] = [
    (Measure::Levels, 5),
    (Measure::Nodes, 10),
    (Measure::Digits, 2),
];
/// A higher threshold is rounded down, since it may vary a little from one input to the next.
const MOST_EXACT_THRESHOLD: usize = 128;

pub(super) struct Hypotheses<'a> {
    sample: &'a Sample,
    properties: Vec<NamedProperty>,
    /// The shrunk case comes first.
    failures: Vec<Features>,
    /// Whether the program meets a limit of time or memory, which has no sharp threshold.
    is_at_a_limit: bool,
}

impl<'a> Hypotheses<'a> {
    pub(super) fn new<P: Problem>(
        sample: &'a Sample,
        shrunk: Features,
        is_at_a_limit: bool,
    ) -> Self {
        let properties = NamedProperty::all::<P>().collect();
        Self {
            sample,
            properties,
            failures: vec![shrunk],
            is_at_a_limit,
        }
    }

    pub(super) fn add_failure(&mut self, features: Features) {
        self.failures.push(features);
    }

    /// One condition if one will do, and else two. The shrunk case meets the first.
    ///
    /// A large tree has nearly every property, so one condition may hold of it by chance. That one
    /// gives way to a rarer pair that names the size.
    pub(super) fn best(&self) -> Option<Vec<Condition>> {
        let Some(single) = self.most_specific(&self.failures.iter().collect_vec()) else {
            return self.rarest(self.pairs());
        };
        let share = self.sample.share(&[single]);
        let is_better = |pair: &Vec<_>| pair.iter().any(is_size) && self.sample.share(pair) < share;
        let pair = self.rarest(
            self.pairs()
                .filter(|pair| !is_size(&single) && is_better(pair)),
        );
        pair.or(Some(vec![single]))
    }

    /// Each property, with the best condition for the failures that lack it.
    fn pairs(&self) -> impl Iterator<Item = Vec<Condition>> {
        self.properties.iter().filter_map(|&property| {
            let first = Condition::Has(property);
            let others = self
                .failures
                .iter()
                .filter(|it| !it.meet(first))
                .collect_vec();
            let is_needed = !others.is_empty() && others.len() < self.failures.len();
            let second = self.most_specific(&others).filter(|_| is_needed)?;
            Some(if self.failures[0].meet(first) {
                vec![first, second]
            } else {
                vec![second, first]
            })
        })
    }

    fn rarest(&self, pairs: impl Iterator<Item = Vec<Condition>>) -> Option<Vec<Condition>> {
        let shares = pairs.map(|pair| (self.sample.share(&pair), pair));
        let (share, pair) = shares.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
        (share <= MOST_SHARE_OF_TWO).then_some(pair)
    }

    /// The condition to tell, of those that all these failures meet.
    ///
    /// A program has no reason to depend on the size or on the values of an input, so such a
    /// dependence is the point wherever there is one. It gives way only to a property that implies it.
    fn most_specific(&self, failures: &[&Features]) -> Option<Condition> {
        let share = |condition: &Condition| self.sample.share(&[*condition]);
        let mut shared = self.shared_conditions(failures);
        shared.retain(|condition| share(condition) <= MOST_SHARE_OF_ONE);
        if let Some(&size) = shared.iter().find(|it| is_size(it)) {
            return Some(size);
        }
        shared.sort_by(|one, other| share(one).total_cmp(&share(other)));
        let is_declared = |it: &Condition| matches!(it, Condition::Has(it) if it.is_declared());
        match shared.iter().find(|condition| !is_declared(condition)) {
            Some(&general) => shared
                .into_iter()
                .find(|&it| self.sample.implies(it, general)),
            None => shared.first().copied(),
        }
    }

    /// Levels come before nodes, since a deep tree has many nodes too.
    fn shared_conditions(&self, failures: &[&Features]) -> Vec<Condition> {
        let named = self
            .properties
            .iter()
            .map(|&property| Condition::Has(property));
        let named = named.filter(|&it| failures.iter().all(|failure| failure.meet(it)));
        let thresholds = LEAST_THRESHOLDS.into_iter().filter_map(|(measure, least)| {
            let threshold = self
                .threshold(measure, failures)
                .filter(|&it| it >= least)?;
            Some(Condition::AtLeast(measure, threshold))
        });
        chain(named, thresholds).collect()
    }

    fn threshold(&self, measure: Measure, failures: &[&Features]) -> Option<usize> {
        let least = |measure| {
            failures
                .iter()
                .map(|failure| failure.measure(measure))
                .min()
        };
        let exact = least(measure)?;
        let threshold = match measure {
            Measure::Digits => exact,
            _ if self.is_at_a_limit && exact > MOST_EXACT_THRESHOLD / 4 => round_down(exact / 2),
            _ if exact > MOST_EXACT_THRESHOLD => round_down(exact / 4 * 3),
            _ => exact,
        };
        // So many nodes may need so many levels, and then the depth is not the point.
        let needed_levels = least(Measure::Nodes)?.checked_ilog2()? as usize + 1;
        (measure != Measure::Levels || threshold > needed_levels).then_some(threshold)
    }
}

fn is_size(condition: &Condition) -> bool {
    matches!(
        condition,
        Condition::AtLeast(Measure::Levels | Measure::Nodes, _)
    )
}

/// Keeps the first digit of a number, with zeros after it.
fn round_down(number: usize) -> usize {
    let unit = 10usize.pow(number.checked_ilog10().unwrap_or(0));
    number / unit * unit
}
