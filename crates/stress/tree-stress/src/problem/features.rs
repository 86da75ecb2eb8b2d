//! All that can be said of an input: its properties and its measures, the general ones and then those
//! that its problem declares.

use std::iter;

use itertools::{Itertools, chain};
use tree_cases::{Measure, Property, Unit};
use tree_core::Tree;

use crate::problem::any::AnyInput;
use crate::problem::{general_measures, general_properties};

/// The index of the measure "a value".
const VALUES: usize = 0;

/// A [`Property`] of any problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedProperty {
    /// See [`Property::clause`].
    pub clause: &'static str,
    /// See [`Property::advice`].
    pub advice: &'static str,
    index: usize,
}

/// A [`Measure`] of any problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedMeasure {
    /// See [`Measure::name`].
    pub name: &'static str,
    /// See [`Measure::large`].
    pub large: &'static str,
    /// See [`Measure::advice`].
    pub advice: &'static str,
    /// See [`Measure::unit`].
    pub unit: Unit,
    index: usize,
}

/// A statement about an input that is either true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The input has this property.
    Has(NamedProperty),
    /// A measure is one of the program's own numbers.
    Equals(NamedMeasure, i64),
    /// Two values are equal modulo one of the program's own numbers.
    Congruent(i64),
    /// A measure reaches this bound, which one of the program's own numbers confirms.
    AtLeast(NamedMeasure, u64),
    /// A measure is large, and its bound is not known.
    Large {
        /// The measure.
        measure: NamedMeasure,
        /// The least that it was on a failing input.
        least_failing: u64,
        /// An input meets the condition from this on. It may be lower, to leave room for chance.
        threshold: u64,
    },
}

/// What a general property or measure may look at.
pub(super) struct Facts {
    pub(super) text: String,
    pub(super) answer: String,
    pub(super) tree: Tree,
    pub(super) levels: usize,
    /// Each of the input's values once, in rising order.
    pub(super) values: Vec<i64>,
}

/// All the properties and measures of one input, worked out once.
#[derive(Clone)]
pub struct Features {
    properties: Vec<bool>,
    measures: Vec<Vec<i64>>,
    /// For each measure, how far it gets from 0.
    distances: Vec<u64>,
}

impl NamedProperty {
    pub(crate) fn all<Input>(declared: &[Property<Input>]) -> Vec<Self> {
        let general = general_properties::ALL
            .iter()
            .map(|it| (it.clause, it.advice));
        let declared = declared.iter().map(|it| (it.clause, it.advice));
        let named = |(index, (clause, advice))| Self {
            clause,
            advice,
            index,
        };
        chain(general, declared).enumerate().map(named).collect()
    }

    /// Whether the problem declares it, or else every problem has it.
    pub fn is_declared(self) -> bool {
        self.index >= general_properties::ALL.len()
    }
}

impl NamedMeasure {
    pub(crate) fn all<Input>(declared: &[Measure<Input>]) -> Vec<Self> {
        let general = general_measures::ALL;
        let declared = declared.iter().zip(general.len()..).map(Self::of);
        chain(general.iter().zip(0..).map(Self::of), declared).collect()
    }

    fn of<Input>((measure, index): (&Measure<Input>, usize)) -> Self {
        let Measure {
            name,
            large,
            advice,
            unit,
            ..
        } = *measure;
        Self {
            name,
            large,
            advice,
            unit,
            index,
        }
    }

    pub(crate) fn is_a_count(self) -> bool {
        self.unit != Unit::Value
    }

    /// A measure that is worked out from others comes after them.
    pub(crate) fn position(self) -> usize {
        self.index
    }
}

impl Condition {
    /// The measure and its threshold, if the condition has one.
    pub(crate) fn threshold(self) -> Option<(NamedMeasure, u64)> {
        match self {
            Self::AtLeast(measure, threshold)
            | Self::Large {
                measure, threshold, ..
            } => Some((measure, threshold)),
            _ => None,
        }
    }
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
    pub(crate) fn most(&self, measure: NamedMeasure) -> u64 {
        self.distances[measure.index]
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
            Condition::Has(property) => self.properties[property.index],
            Condition::Equals(measure, number) => self.measures[measure.index].contains(&number),
            Condition::Congruent(modulus) => !self
                .values()
                .iter()
                .map(|it| it.rem_euclid(modulus))
                .all_unique(),
            Condition::AtLeast(measure, threshold)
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
