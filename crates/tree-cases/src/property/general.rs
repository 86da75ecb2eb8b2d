//! The properties that the inputs of any problem may have.

use itertools::Itertools;
use tree_core::Tree;

use super::Property;
use crate::Problem;
use crate::problem::tree_of;

/// What a general property may look at.
pub(super) struct Values {
    pub(super) tree: Tree,
    /// Each of [`Problem::values`] once, in rising order.
    sorted: Vec<i64>,
}

impl Values {
    pub(super) fn of<P: Problem>(input: &P::Input) -> Self {
        let sorted = P::values(input)
            .into_iter()
            .sorted_unstable()
            .dedup()
            .collect();
        Self {
            tree: tree_of::<P>(input),
            sorted,
        }
    }

    fn contain(&self, value: i64) -> bool {
        self.sorted.binary_search(&value).is_ok()
    }

    fn any(&self, test: impl Fn(i64) -> bool) -> bool {
        self.sorted.iter().copied().any(test)
    }
}

const NO_SPARE_VALUE: &str = "The statement allows this value like any other, so it cannot also \
    mean \"none\", \"deleted\" or \"not found\". Keep such a fact apart from the values, in a flag \
    or a null pointer.";

/// The constants of [`NamedProperty`](super::NamedProperty) rely on the places of the first two.
pub(super) const GENERAL: &[Property<Values>] = &[
    Property {
        clause: "a value is negative",
        advice: "Values may be below zero, and such a value is as real as any other. Read and keep \
                 it with its sign. It is no array index, and a search for the largest value cannot \
                 start from 0.",
        holds: |values| values.any(|value| value < 0),
    },
    Property {
        clause: "a value does not fit 16 bits",
        advice: "The statement does not keep values small. Give every value and every sum at least \
                 32 bits, wherever it is read, kept or printed.",
        holds: |values| values.any(|value| i16::try_from(value).is_err()),
    },
    Property {
        clause: "a value is -1",
        advice: NO_SPARE_VALUE,
        holds: |values| values.contain(-1),
    },
    Property {
        clause: "a value is 0",
        advice: NO_SPARE_VALUE,
        holds: |values| values.contain(0),
    },
    Property {
        clause: "a value is the largest or the smallest 32-bit integer",
        advice: "The statement does not rule these values out. No 32-bit number lies beyond them, \
                 so neither can stand for infinity, and adding to one or negating it may overflow.",
        holds: |values| values.contain(i32::MIN.into()) || values.contain(i32::MAX.into()),
    },
    Property {
        clause: "a value has more than one character",
        advice: "Values are whole numbers with spaces between them. One may have many digits and a \
                 minus sign, so read, keep and print each as an integer.",
        holds: |values| values.any(|value| !(0..=9).contains(&value)),
    },
    Property {
        clause: "the values have another order as text than as numbers",
        advice: "Values are compared as numbers. As text, 10 comes before 9 and -1 before -2, so \
                 turn each value into an integer as it is read.",
        holds: |values| !values.sorted.iter().map(i64::to_string).is_sorted(),
    },
    Property {
        clause: "two values differ only in their sign",
        advice: "A value and its negative are two values, and an input may have both. The sign is \
                 part of the value, so it cannot be dropped, or used as a mark.",
        holds: |values| values.any(|value| value > 0 && values.contain(-value)),
    },
    Property {
        clause: "a value is repeated",
        advice: "Two nodes may hold the same value, so a value does not tell which node is meant. \
                 Number the nodes as they are read, and let every link, table and mark use those \
                 numbers.",
        holds: |values| !values.tree.values().iter().all_unique(),
    },
    Property {
        clause: "the tree has only one node",
        advice: "A tree may be its root alone. That node is then the root and a leaf at once, and \
                 the rules for both apply to it.",
        holds: |values| values.tree.len() == 1,
    },
];
