//! Chooses the most specific hypothesis that all known failures agree with.
//!
//! The true cause implies every other condition that the failures need, so it is the rarest of them.

use itertools::{Itertools, chain, iproduct};
use tree_cases::{Measure, Unit};
use tree_judge::Constant;

use crate::cause::trigger::described::Described;
use crate::cause::trigger::sample::Sample;
use crate::problem::any::AnyProblem;
use crate::problem::column::{self, Column};
use crate::problem::condition::Condition;
use crate::problem::features::Features;
use crate::search::own_numbers;

/// A condition that more of the sample meets says too little to be told.
const MOST_SHARE_OF_ONE: f64 = 0.85;
/// Two conditions that are joined by "or" may hold for at most this share of the sample.
const MOST_SHARE_OF_TWO: f64 = 0.75;
/// A count that more of the sample reaches says more about the shape that a fault needs than about a bound.
const MOST_SHARE_OF_A_LARGE_COUNT: f64 = 0.15;
/// Nothing that is nearer to 0 than this is called large.
const LEAST_LARGE: u64 = 6;
/// A higher threshold is lowered, since it may vary a little from one input to the next.
const MOST_EXACT_THRESHOLD: u64 = 128;
/// Among more values than this, two may well have the same remainder by chance.
const MOST_VALUES_OF_A_COLLISION: usize = 12;

pub(super) struct Hypotheses<'a> {
    pub(super) problem: &'a dyn AnyProblem,
    pub(super) sample: &'a Sample,
    pub(super) own_numbers: &'a [Constant],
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
        let firsts = chain(self.named(), self.of_own_numbers(all));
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
        let shared = chain!(self.of_own_numbers(failures), thresholds, self.named())
            .filter(|&it| !failures.is_empty() && failures.iter().all(|failure| failure.meet(it)));
        let shared = shared
            .map(|condition| (self.sample.share(&[condition]), condition))
            .filter(|&(share, _)| share <= MOST_SHARE_OF_ONE)
            .sorted_by(|(one, _), (other, _)| one.total_cmp(other))
            .map(|(_, condition)| condition)
            .collect_vec();
        let has_an_own_number =
            |it: &&Condition| !matches!(it, Condition::Has(_) | Condition::Large { .. });
        let with_own_numbers = shared.iter().filter(has_an_own_number);
        if let Some(&condition) = with_own_numbers.min_by_key(|&&it| self.turn(it)) {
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

    /// Of the conditions that have a number of the source, those with the least turn are tested first.
    fn turn(&self, condition: Condition) -> usize {
        match condition {
            // The very number that the source has goes before its neighbours.
            Condition::Equals { number, .. } => {
                usize::from(self.own_numbers.iter().all(|own| own.value != number))
            }
            // A sum goes before a value. If the value is to blame, the simplest inputs show that.
            Condition::AtLeast { measure, .. } if !measure.unit.is_a_count() => {
                usize::MAX - self.position(measure)
            }
            // A buffer that is too short for the input spoils the answer too, so the input goes first.
            Condition::AtLeast { measure, .. } if measure.unit == Unit::Characters => {
                self.position(measure)
            }
            _ => 0,
        }
    }

    fn position(&self, measure: Measure<Column>) -> usize {
        self.problem
            .measures()
            .iter()
            .take_while(|it| **it != measure)
            .count()
    }

    fn named(&self) -> impl Iterator<Item = Condition> + use<> {
        self.problem.properties().into_iter().map(Condition::Has)
    }

    /// The conditions that say that an input has one of the program's numbers.
    fn of_own_numbers(&self, failures: &[&Features]) -> Vec<Condition> {
        let numbers = own_numbers::values(self.own_numbers);
        let equalities =
            iproduct!(self.problem.measures(), &numbers).flat_map(|(measure, &number)| {
                let alike = own_numbers::alike(number, measure.unit.is_a_count()).into_iter();
                alike.map(move |number| Condition::Equals { measure, number })
            });
        let fewest_values = failures.iter().map(|it| it.values().len()).min();
        let may_collide = |&modulus: &i64| {
            fewest_values.is_some_and(|count| {
                count <= MOST_VALUES_OF_A_COLLISION && (count as i64) < modulus
            })
        };
        let collisions = numbers
            .iter()
            .copied()
            .filter(may_collide)
            .map(|modulus| Condition::Congruent { modulus });
        chain(equalities, collisions).collect()
    }

    /// The highest threshold on a measure that all these failures reach.
    fn threshold(&self, measure: Measure<Column>, failures: &[&Features]) -> Option<Condition> {
        let least_failing = failures.iter().map(|it| it.most(measure)).min()?;
        let bound = Condition::AtLeast {
            measure,
            bound: least_failing,
        };
        if !self.is_at_a_limit && !own_numbers::lines_of(self.own_numbers, bound).is_empty() {
            return Some(bound);
        }
        let threshold = match least_failing {
            least if self.is_at_a_limit && least > MOST_EXACT_THRESHOLD / 4 => least / 2,
            least if least > MOST_EXACT_THRESHOLD => least / 4 * 3,
            least => least,
        };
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
