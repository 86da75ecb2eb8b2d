//! Chooses the most specific hypothesis that all known failures agree with.
//!
//! The true cause implies every other condition that the failures need, so it is the rarest of them.

use itertools::{Itertools, chain, iproduct};
use tree_cases::Measure;

use crate::cause::trigger::described::Described;
use crate::cause::trigger::sample::Sample;
use crate::problem::any::AnyProblem;
use crate::problem::column::{self, Column};
use crate::problem::condition::Condition;
use crate::problem::features::Features;

/// A condition that more of the sample meets says too little to be told.
const MOST_SHARE_OF_ONE: f64 = 0.85;
/// Two conditions that are joined by "or" may hold for at most this share of the sample.
const MOST_SHARE_OF_TWO: f64 = 0.75;
/// A count that more of the sample reaches says more about the shape that a fault needs than about a bound.
const MOST_SHARE_OF_A_LARGE_COUNT: f64 = 0.15;
/// Nothing that is nearer to 0 than this is called large.
const LEAST_LARGE: u64 = 6;
/// A threshold from this on is lowered to a share of itself, since it may vary from one input to the next.
const LEAST_BLURRED: u64 = 129;
const SHARE_OF_A_HIGH_THRESHOLD: f64 = 0.75;
/// A limit of time or memory blurs a threshold sooner, and more.
const LEAST_BLURRED_BY_A_LIMIT: u64 = 33;
const SHARE_AT_A_LIMIT: f64 = 0.5;
/// An array may lose this many places, since it starts at 1 or needs a mark at its end.
const MOST_SPARE_PLACES: u64 = 2;
/// Among more values than this, two may well have the same remainder by chance.
const MOST_VALUES_OF_A_COLLISION: usize = 12;

pub(super) struct Hypotheses<'a> {
    pub(super) problem: &'a dyn AnyProblem,
    pub(super) sample: &'a Sample,
    /// The number of the source that the shrunk case is known to depend on.
    pub(super) own_number: Option<i64>,
    /// The shrunk case comes first.
    pub(super) failures: &'a [Described],
    /// Whether the program meets a limit of time or memory, which has no sharp threshold.
    pub(super) is_at_a_limit: bool,
}

impl Hypotheses<'_> {
    /// One condition if one will do, and else two. The shrunk case meets the first.
    ///
    /// A large tree has nearly every property, so one condition may hold of it by chance. That one
    /// gives way to a rarer pair that names the size.
    pub(super) fn best(&self) -> Option<Vec<Condition>> {
        let all = self.failures.iter().map(|it| &it.features).collect_vec();
        let Some(single) = self.most_specific(&all) else {
            return self.rarest(self.pairs(&all));
        };
        if !matches!(single, Condition::Has(_)) {
            return Some(vec![single]);
        }
        let share = self.sample.share(&[single]);
        let is_better =
            |pair: &Vec<_>| pair.iter().any(is_about_a_count) && self.sample.share(pair) < share;
        self.rarest(self.pairs(&all).filter(is_better))
            .or(Some(vec![single]))
    }

    /// Each condition that has no threshold, with the best one for the failures that lack it. Each of the two
    /// must have a failure that lacks the other.
    fn pairs(&self, all: &[&Features]) -> impl Iterator<Item = Vec<Condition>> {
        let firsts = chain(self.named(), self.of_its_own_number(all));
        firsts.filter_map(|first| {
            let (having, lacking): (Vec<&Features>, Vec<_>) =
                all.iter().partition(|it| it.meet(first));
            if having.is_empty() {
                return None;
            }
            let second = self.most_specific(&lacking)?;
            let is_first_needed = having.iter().any(|it| !it.meet(second));
            let pair = if all[0].meet(first) {
                [first, second]
            } else {
                [second, first]
            };
            is_first_needed.then(|| pair.into())
        })
    }

    fn rarest(&self, pairs: impl Iterator<Item = Vec<Condition>>) -> Option<Vec<Condition>> {
        let shares = pairs.map(|pair| (self.sample.share(&pair), pair));
        let (share, pair) = shares.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
        (share <= MOST_SHARE_OF_TWO).then_some(pair)
    }

    /// The condition to tell, of those that all these failures meet.
    ///
    /// One that has a number of the source comes first. A program has no reason to depend on the size or on
    /// the values of an input either, so such a dependence gives way only to a property that implies it.
    fn most_specific(&self, failures: &[&Features]) -> Option<Condition> {
        let measures = self.problem.measures().into_iter();
        let thresholds = measures.filter_map(|measure| self.threshold(measure, failures));
        let shared = chain!(self.of_its_own_number(failures), thresholds, self.named())
            .filter(|&it| !failures.is_empty() && failures.iter().all(|failure| failure.meet(it)));
        let shared = shared
            .map(|condition| (self.sample.share(&[condition]), condition))
            .filter(|&(share, _)| share <= MOST_SHARE_OF_ONE)
            .sorted_by(|(one, _), (other, _)| one.total_cmp(other))
            .map(|(_, condition)| condition)
            .collect_vec();
        if let Some(&condition) = shared.iter().find(|it| it.has_an_own_number()) {
            return Some(condition);
        }
        let is_declared =
            |it: &Condition| matches!(it, Condition::Has(it) if column::is_declared(*it));
        match shared.iter().find(|condition| !is_declared(condition)) {
            Some(&general) => shared
                .into_iter()
                .find(|&it| self.sample.implies(it, general)),
            None => shared.first().copied(),
        }
    }

    fn named(&self) -> impl Iterator<Item = Condition> + use<> {
        self.problem.properties().into_iter().map(Condition::Has)
    }

    /// The conditions that say that an input has the program's number, or two values that differ by a multiple of it.
    fn of_its_own_number(&self, failures: &[&Features]) -> Vec<Condition> {
        let Some(own) = self.own_number else {
            return Vec::new();
        };
        let equalities = iproduct!(self.problem.measures(), [own, -own]);
        let equalities = equalities.map(|(measure, number)| Condition::Equals { measure, number });
        let fewest_values = failures.iter().map(|it| it.values().len()).min();
        let may_collide = fewest_values
            .is_some_and(|count| count <= MOST_VALUES_OF_A_COLLISION && (count as i64) < own);
        chain(
            equalities,
            may_collide.then_some(Condition::Congruent { modulus: own }),
        )
        .collect()
    }

    /// The highest threshold on a measure that all these failures reach.
    fn threshold(&self, measure: Measure<Column>, failures: &[&Features]) -> Option<Condition> {
        let least_failing = failures.iter().map(|it| it.most(measure)).min()?;
        let is_the_bound =
            |own: i64| own.unsigned_abs().abs_diff(least_failing) <= MOST_SPARE_PLACES;
        if self.own_number.is_some_and(is_the_bound) {
            return Some(Condition::AtLeast {
                measure,
                bound: least_failing,
            });
        }
        let share = match least_failing {
            LEAST_BLURRED_BY_A_LIMIT.. if self.is_at_a_limit => SHARE_AT_A_LIMIT,
            LEAST_BLURRED.. => SHARE_OF_A_HIGH_THRESHOLD,
            _ => 1.0,
        };
        let threshold = (share * least_failing as f64) as u64;
        let large = Condition::Large {
            measure,
            least_failing,
            threshold,
        };
        let is_usual =
            measure.unit.is_a_count() && self.sample.share(&[large]) > MOST_SHARE_OF_A_LARGE_COUNT;
        (least_failing >= LEAST_LARGE && !is_usual).then_some(large)
    }
}

fn is_about_a_count(condition: &Condition) -> bool {
    condition
        .threshold()
        .is_some_and(|(measure, _)| measure.unit.is_a_count())
}
