//! Named properties of an input. `stress` tells a student the one that a failure needs.

mod general;

use itertools::{Itertools, chain};

use self::general::{GENERAL, Values};
use crate::Problem;
use crate::problem::tree_of;

/// Something that an input has or lacks, in the problem's own terms.
pub struct Property<Input> {
    /// The words that complete "It fails only when", such as "a leaf is deleted".
    pub clause: &'static str,
    /// Two or three sentences: what the statement demands of such an input, and a sound way to think
    /// about it. They name no mistake, since the program was not shown to make any particular one.
    pub advice: &'static str,
    /// Whether an input has the property.
    pub holds: fn(&Input) -> bool,
}

/// A number that says how large an input is in one respect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The levels of its tree.
    Levels,
    /// The nodes of its tree.
    Nodes,
    /// The digits of its longest value.
    Digits,
}

/// One of the properties that a problem has, whether it is declared or general.
#[derive(Clone, Copy, Debug)]
pub struct NamedProperty {
    /// See [`Property::clause`].
    pub clause: &'static str,
    /// See [`Property::advice`].
    pub advice: &'static str,
    /// The general properties are counted first, and then the declared ones.
    index: usize,
}

/// A statement about an input that is either true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The input has this property.
    Has(NamedProperty),
    /// The input reaches this threshold.
    AtLeast(Measure, usize),
}

/// All the properties and measures of one input, worked out once.
#[derive(Clone, Debug)]
pub struct Features {
    /// One entry for each of [`NamedProperty::all`].
    properties: Vec<bool>,
    levels: usize,
    nodes: usize,
    digits: usize,
}

impl NamedProperty {
    /// The general property "a value is negative".
    pub const NEGATIVE_VALUE: Self = Self::general(0);
    /// The general property "a value does not fit 16 bits".
    pub const WIDE_VALUE: Self = Self::general(1);

    const fn general(index: usize) -> Self {
        Self {
            clause: GENERAL[index].clause,
            advice: GENERAL[index].advice,
            index,
        }
    }

    /// The general properties, and then those that the problem declares.
    pub fn all<P: Problem>() -> impl Iterator<Item = Self> {
        let general = (0..GENERAL.len()).map(Self::general);
        let declared = P::PROPERTIES
            .iter()
            .zip(GENERAL.len()..)
            .map(|(property, index)| Self {
                clause: property.clause,
                advice: property.advice,
                index,
            });
        general.chain(declared)
    }

    /// Whether the problem declares it, or else every problem has it.
    pub fn is_declared(self) -> bool {
        self.index >= GENERAL.len()
    }
}

impl PartialEq for NamedProperty {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for NamedProperty {}

impl Measure {
    /// Measures an input.
    pub fn of<P: Problem>(self, input: &P::Input) -> usize {
        match self {
            Self::Levels => P::sketch(&tree_of::<P>(input)).levels(),
            Self::Nodes => tree_of::<P>(input).len(),
            Self::Digits => {
                let largest = P::values(input).into_iter().map(i64::unsigned_abs).max();
                largest
                    .and_then(u64::checked_ilog10)
                    .map_or(1, |power| power as usize + 1)
            }
        }
    }
}

impl Condition {
    /// Whether an input meets it. To ask many conditions of one input, use [`Features`].
    pub fn holds<P: Problem>(self, input: &P::Input) -> bool {
        match self {
            Self::AtLeast(measure, threshold) => measure.of::<P>(input) >= threshold,
            Self::Has(property) => match GENERAL.get(property.index) {
                Some(general) => (general.holds)(&Values::of::<P>(input)),
                None => (P::PROPERTIES[property.index - GENERAL.len()].holds)(input),
            },
        }
    }
}

impl Features {
    /// The features of an input.
    pub fn of<P: Problem>(input: &P::Input) -> Self {
        let values = Values::of::<P>(input);
        let general = GENERAL.iter().map(|property| (property.holds)(&values));
        let declared = P::PROPERTIES.iter().map(|property| (property.holds)(input));
        Self {
            properties: chain(general, declared).collect_vec(),
            levels: P::sketch(&values.tree).levels(),
            nodes: values.tree.len(),
            digits: Measure::Digits.of::<P>(input),
        }
    }

    /// How large the input is in one respect.
    pub fn measure(&self, measure: Measure) -> usize {
        match measure {
            Measure::Levels => self.levels,
            Measure::Nodes => self.nodes,
            Measure::Digits => self.digits,
        }
    }

    /// Whether the input meets a condition.
    pub fn meet(&self, condition: Condition) -> bool {
        match condition {
            Condition::Has(property) => self.properties[property.index],
            Condition::AtLeast(measure, threshold) => self.measure(measure) >= threshold,
        }
    }
}
