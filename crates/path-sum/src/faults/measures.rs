//! The numbers of an input on which a program may have a bound.

use itertools::Itertools;
use tree_cases::{Measure, Numbers, Unit};
use tree_core::Tree;
use tree_draw::{Mark, Sketch};

use crate::input::Input;
use crate::solver::path_sums;

const ANY_SUM: &str = "The statement keeps neither the sums nor the target small, so any 32-bit integer \
    may come. Follow the sums and the target of the input below, and check that each is worked out, \
    kept and compared exactly.";

pub(crate) const ALL: &[Measure<Numbers<Input>>] = &[
    Measure {
        name: "the number of children of a node",
        large: "a node has many children",
        advice: "A node may have any number of children, up to all 48 other nodes. Whatever is kept for \
                 the children of one node needs room for that many.",
        unit: Unit::Items,
        numbers: |Input { tree, .. }| {
            // Each node is known by its depth and by how many nodes of that depth have come so far.
            let mut seen = vec![0; tree.len() + 1];
            let parents = tree.general().map(|visit| {
                seen[visit.depth + 1] += 1;
                (visit.depth, seen[visit.depth])
            });
            parents
                .counts()
                .into_values()
                .map(|count| count as i64)
                .collect()
        },
    },
    Measure {
        name: "the number of levels of the binary form",
        large: "the binary form of the tree is deep",
        advice: "In the binary form, each next sibling lies one level lower, so even a flat tree may have \
                 {nodes} levels there. Whatever is kept for each link that is followed needs room for that many.",
        unit: Unit::Levels,
        numbers: |Input { tree, .. }| {
            let binary = Sketch::binary(tree.preorder(), |node| (tree.value(node), Mark::None));
            vec![binary.levels() as i64]
        },
    },
    Measure {
        name: "the number of paths",
        large: "the tree has many paths",
        advice: "Each leaf ends a path, and a tree may have 48 leaves. Whatever is kept for each path \
                 needs room for that many.",
        unit: Unit::Items,
        numbers: |input| vec![input.tree.general().filter(|visit| visit.is_leaf).count() as i64],
    },
    Measure {
        name: "the target",
        large: "the target is far from 0",
        advice: ANY_SUM,
        unit: Unit::Value,
        numbers: |input| vec![input.target],
    },
    Measure {
        name: "the sum down to a node",
        large: "the sum down to a node is far from 0",
        advice: ANY_SUM,
        unit: Unit::Value,
        numbers: |input| sums_of(&input.tree).collect(),
    },
    Measure {
        name: "the target less the sum down to a node",
        large: "the sum down to a node is far from the target",
        advice: ANY_SUM,
        unit: Unit::Value,
        numbers: |input| sums_of(&input.tree).map(|sum| input.target - sum).collect(),
    },
];

/// The sum down to each node. In a fair case each fits 32 bits.
pub(crate) fn sums_of(tree: &Tree) -> impl Iterator<Item = i64> {
    path_sums(tree).map(|(_, sum)| sum as i64)
}
