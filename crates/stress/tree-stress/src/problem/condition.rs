//! What can be true or false of an input.

use tree_cases::{Measure, Property};

use crate::problem::column::Column;

/// A statement about an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The input has this property.
    Has(Property<Column>),
    /// A measure is one of the program's own numbers.
    Equals {
        /// The measure.
        measure: Measure<Column>,
        /// What it is.
        number: i64,
    },
    /// Two values have the same remainder.
    Congruent {
        /// One of the program's own numbers, by which they are divided.
        modulus: i64,
    },
    /// A measure reaches a bound that one of the program's own numbers sets.
    AtLeast {
        /// The measure.
        measure: Measure<Column>,
        /// The least that it is on a failing input.
        bound: u64,
    },
    /// A measure is large, and its bound is not known.
    Large {
        /// The measure.
        measure: Measure<Column>,
        /// The least that it was on a failing input.
        least_failing: u64,
        /// An input meets the condition from this on. It may be lower, to leave room for chance.
        threshold: u64,
    },
}

impl Condition {
    /// Whether the condition has a number of the source.
    pub(crate) fn has_an_own_number(self) -> bool {
        !matches!(self, Self::Has(_) | Self::Large { .. })
    }

    /// The measure and its threshold, if the condition has one.
    pub(crate) fn threshold(self) -> Option<(Measure<Column>, u64)> {
        match self {
            Self::AtLeast { measure, bound } => Some((measure, bound)),
            Self::Large {
                measure, threshold, ..
            } => Some((measure, threshold)),
            _ => None,
        }
    }
}
