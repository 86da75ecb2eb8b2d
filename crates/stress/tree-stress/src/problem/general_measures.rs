//! The measures that the inputs of any problem have.

use tree_cases::{Measure, Numbers, Unit};

use crate::problem::facts::Facts;

/// The first must be that of the values. Of two that explain a failure equally well, the earlier is told.
pub(super) const ALL: &[Measure<Numbers<Facts>>] = &[
    Measure {
        name: "a value",
        large: "a value is far from 0",
        advice: "The statement does not keep values small, so any 32-bit integer may come. Follow the value \
            of the input below that is furthest from 0, and check that \
            it is read, kept, compared and printed exactly.",
        unit: Unit::Value,
        numbers: |facts| facts.values.clone(),
    },
    Measure {
        name: "the number of levels",
        large: "the tree is deep",
        advice: "The tree need not be balanced: it may be one chain of {nodes} nodes, each below the one \
                 before. Whatever is kept for each level needs room for that many, and the work for one \
                 node must not grow with its depth.",
        unit: Unit::Levels,
        numbers: |facts| vec![facts.levels as i64],
    },
    Measure {
        name: "the number of nodes",
        large: "the tree is large",
        advice: "The statement allows {nodes} nodes. Whatever is kept for each node needs room for that \
                 many, and the work for one node must not grow with their number.",
        unit: Unit::Items,
        numbers: |facts| vec![facts.tree.len() as i64],
    },
    Measure {
        name: "the count of numbers on a line",
        large: "a line of the input has many numbers",
        advice: "The statement allows {nodes} nodes, and a line that also marks each missing child has \
                 twice as many numbers and one more. Whatever is kept for each number needs room for them all.",
        unit: Unit::Items,
        numbers: |facts| facts.for_each_line(|line| line.split(' ').count()),
    },
    Measure {
        name: "the number of characters of a number",
        large: "a number of the input is long",
        advice: "A number may take 11 characters with its sign. Read it as a number, or leave room for those \
                 and for the mark that ends a string.",
        unit: Unit::Characters,
        numbers: |facts| {
            let words = facts.text.split_ascii_whitespace();
            words.map(|word| word.len() as i64).collect()
        },
    },
    Measure {
        name: "the number of characters on a line",
        large: "a line of the input is long",
        advice: "The statement allows {nodes} nodes on one line, and a value may take 11 characters. Read \
                 the numbers one at a time, or leave room for 14 characters for each node.",
        unit: Unit::Characters,
        numbers: |facts| facts.for_each_line(str::len),
    },
    Measure {
        name: "the number of characters on a line of the answer",
        large: "a line of the answer is long",
        advice: "A line of the answer may have nearly all of the {nodes} values, and each may take 12 characters \
                 with its space. Print the values one at a time, or leave room for them all.",
        unit: Unit::Characters,
        numbers: |facts| facts.answer.lines().map(|line| line.len() as i64).collect(),
    },
];

impl Facts {
    fn for_each_line(&self, count: fn(&str) -> usize) -> Vec<i64> {
        self.text.lines().map(|line| count(line) as i64).collect()
    }
}
