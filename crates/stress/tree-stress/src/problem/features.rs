//! All that can be said of an input: its properties and its measures, the general ones and then those
//! that its problem declares.

use std::iter;

use itertools::{Itertools, chain};
use tree_cases::Measure;

use crate::problem::any::AnyInput;
use crate::problem::column::Column;
use crate::problem::condition::Condition;
use crate::problem::facts::Facts;
use crate::problem::{general_measures, general_properties};

/// The index of the measure "a value".
const VALUES: usize = 0;

/// All the properties and measures of one input, worked out once.
#[derive(Clone)]
pub struct Features {
    properties: Vec<bool>,
    measures: Vec<Vec<i64>>,
    /// For each measure, how far it gets from 0.
    distances: Vec<u64>,
}

impl Features {
    /// The features of an input.
    pub fn of(input: &dyn AnyInput) -> Self {
        let facts = Facts {
            text: input.to_text(),
            answer: input.answer(),
            tree: input.tree(),
            levels: input.levels(),
            values: input
                .values()
                .into_iter()
                .sorted_unstable()
                .dedup()
                .collect(),
        };
        let properties = general_properties::ALL.iter().map(|it| (it.holds)(&facts));
        let measures = general_measures::ALL.iter().map(|it| (it.numbers)(&facts));
        let measures = chain(measures, input.measures()).collect_vec();
        let distance = |numbers: &Vec<i64>| numbers.iter().map(|it| it.unsigned_abs()).max();
        Self {
            properties: chain(properties, input.properties()).collect(),
            distances: measures
                .iter()
                .map(|it| distance(it).unwrap_or(0))
                .collect(),
            measures,
        }
    }

    /// Each of the input's values once, in rising order.
    pub(crate) fn values(&self) -> &[i64] {
        &self.measures[VALUES]
    }

    /// The furthest from 0 that a measure gets on the input.
    pub(crate) fn most(&self, measure: Measure<Column>) -> u64 {
        self.distances[measure.numbers.0]
    }

    /// The furthest from 0 that any measure gets on the input.
    pub(crate) fn furthest(&self) -> u64 {
        self.distances.iter().copied().max().unwrap_or(0)
    }

    /// In how many properties and measures two inputs differ. Measures of about one size count as the same.
    pub(crate) fn difference(&self, other: &Self) -> usize {
        let properties = iter::zip(&self.properties, &other.properties);
        let measures = iter::zip(&self.distances, &other.distances);
        let is_unlike = |(one, other): &(&u64, &u64)| *one.min(other) * 2 < **one.max(other);
        properties.filter(|(one, other)| one != other).count() + measures.filter(is_unlike).count()
    }

    /// Whether the input meets a condition.
    pub(crate) fn meet(&self, condition: Condition) -> bool {
        match condition {
            Condition::Has(property) => self.properties[property.holds.0],
            Condition::Equals { measure, number } => {
                self.measures[measure.numbers.0].contains(&number)
            }
            Condition::Congruent { modulus } => !self
                .values()
                .iter()
                .map(|it| it.rem_euclid(modulus))
                .all_unique(),
            Condition::AtLeast {
                measure,
                bound: threshold,
            }
            | Condition::Large {
                measure, threshold, ..
            } => self.most(measure) >= threshold,
        }
    }

    /// Whether the input meets one of these conditions.
    pub fn meet_any(&self, conditions: &[Condition]) -> bool {
        conditions.iter().any(|&condition| self.meet(condition))
    }
}
