//! The place of each property and measure among all those of a problem.

use itertools::chain;
use tree_cases::{Measure, Property};

use crate::problem::{general_measures, general_properties};

/// Where the features of an input hold a property or a measure. The general ones come first, and then
/// those that the problem declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column(pub(super) usize);

/// The general properties and then the `declared` ones, each with its column.
pub(super) fn properties<T>(declared: &[Property<T>]) -> Vec<Property<Column>> {
    let general = general_properties::ALL
        .iter()
        .map(|it| (it.clause, it.advice));
    let declared = declared.iter().map(|it| (it.clause, it.advice));
    let property = |(index, (clause, advice))| Property {
        clause,
        advice,
        holds: Column(index),
    };
    chain(general, declared).enumerate().map(property).collect()
}

/// The general measures and then the `declared` ones, each with its column.
pub(super) fn measures<T>(declared: &[Measure<T>]) -> Vec<Measure<Column>> {
    let general = general_measures::ALL;
    let declared = declared.iter().zip(general.len()..).map(in_column);
    chain(general.iter().zip(0..).map(in_column), declared).collect()
}

fn in_column<T>((measure, index): (&Measure<T>, usize)) -> Measure<Column> {
    Measure {
        name: measure.name,
        large: measure.large,
        advice: measure.advice,
        unit: measure.unit,
        numbers: Column(index),
    }
}

/// Whether the problem declares a property, or else every problem has it.
pub(crate) fn is_declared(property: Property<Column>) -> bool {
    property.holds.0 >= general_properties::ALL.len()
}
