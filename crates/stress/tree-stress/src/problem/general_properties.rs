//! The properties that the inputs of any problem may have.

use itertools::Itertools;
use tree_cases::{Property, Test, fits_32_bits};

use crate::problem::facts::Facts;

const NO_SPARE_VALUE: &str = "The statement allows this value like any other, so it cannot also mean \
    \"none\", \"deleted\" or \"not found\". Look for a place where it is treated apart from other values.";

pub(super) const ALL: &[Property<Test<Facts>>] = &[
    Property {
        clause: "a value is negative",
        advice: "Values may be below zero. Follow the negative value of the input below through your \
                 program, and check that it keeps its sign and is treated like any other.",
        holds: |facts| facts.any(|value| value < 0),
    },
    Property {
        clause: "a value does not fit 16 bits",
        advice: "The statement does not keep values small. A value needs at least 32 bits wherever it is \
                 read, kept or printed.",
        holds: |facts| facts.any(|value| i16::try_from(value).is_err()),
    },
    Property {
        clause: "a value is -1",
        advice: NO_SPARE_VALUE,
        holds: |facts| facts.contain(-1),
    },
    Property {
        clause: "a value is 0",
        advice: NO_SPARE_VALUE,
        holds: |facts| facts.contain(0),
    },
    Property {
        clause: "the difference of two values does not fit 32 bits",
        advice: "Two values that each fit an `int` may lie further apart than an `int` can hold. Compare \
                 values with `<` and `>`, or work out a difference in 64 bits.",
        holds: |facts| !fits_32_bits(facts.spread()),
    },
    Property {
        clause: "the difference of two values does not fit 16 bits",
        advice: "Two values may lie further apart than a `short` can hold. Compare values with `<` and \
                 `>`, or work out a difference in 64 bits.",
        holds: |facts| i16::try_from(facts.spread()).is_err(),
    },
    Property {
        clause: "the sum of two values does not fit 32 bits",
        advice: "Two values that each fit an `int` may add up to more than an `int` can hold. Work out \
                 such a sum in 64 bits.",
        holds: |facts| {
            facts
                .values
                .iter()
                .tuple_windows()
                .any(|(one, next)| !fits_32_bits(one + next))
        },
    },
    Property {
        clause: "a value is the largest or the smallest 32-bit integer",
        advice: "The statement does not rule these values out. No 32-bit number lies beyond them, \
                 so neither can stand for infinity, and adding to one or negating it may overflow.",
        holds: |facts| facts.contain(i32::MIN.into()) || facts.contain(i32::MAX.into()),
    },
    Property {
        clause: "a value has more than one character",
        advice: "A value may have many digits and a minus sign, and only a space or a line end ends it. \
                 Check that each is read, kept and printed as one whole number.",
        holds: |facts| facts.any(|value| !(0..=9).contains(&value)),
    },
    Property {
        clause: "the values have another order as text than as numbers",
        advice: "Values are compared as numbers. As text, 10 comes before 9 and -1 before -2, so \
                 check that each value is an integer by the time it is compared.",
        holds: |facts| !facts.values.iter().map(i64::to_string).is_sorted(),
    },
    Property {
        clause: "two values differ only in their sign",
        advice: "A value and its negative are two values, and an input may have both. The sign is \
                 part of the value, so it cannot be dropped, or used as a mark.",
        holds: |facts| facts.any(|value| value > 0 && facts.contain(-value)),
    },
    Property {
        clause: "a value is repeated",
        advice: "Two nodes may hold the same value, so a value does not tell which node is meant. Look \
                 for a place where a node is found, marked or compared by its value alone.",
        holds: |facts| !facts.tree.values().iter().all_unique(),
    },
    Property {
        clause: "the tree has only one node",
        advice: "A tree may be its root alone. That node is then the root and a leaf at once, and \
                 the rules for both apply to it.",
        holds: |facts| facts.tree.len() == 1,
    },
];

impl Facts {
    fn contain(&self, value: i64) -> bool {
        self.values.binary_search(&value).is_ok()
    }

    fn any(&self, test: impl Fn(i64) -> bool) -> bool {
        self.values.iter().copied().any(test)
    }

    /// The largest value less the smallest.
    fn spread(&self) -> i64 {
        self.values.last().unwrap_or(&0) - self.values.first().unwrap_or(&0)
    }
}
