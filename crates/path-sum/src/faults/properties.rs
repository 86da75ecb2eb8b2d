//! The properties of an input that a failure may need, each with advice for the student.

use itertools::{Itertools, chain};
use tree_cases::{Property, Test};
use tree_core::{GeneralVisit, NodeId, Side};

use crate::faults::measures::sums_of;
use crate::input::Input;
use crate::solver::{matches, path_sums};

const STOP_AT_THE_FIRST: &str = "Of several matching paths the leftmost is wanted, whatever its \
    length and its values. Check that a later match is neither printed nor kept in its place.";
const GO_BACK_UP: &str = "When a path does not match, the next one branches off at the nearest node \
    that has a further child, which may be several levels up. Print your program's path and sum at each \
    leaf of the input below, and check that nothing of an earlier path is left in them.";
const NO_EARLY_END: &str = "Values may be negative, so a sum that has reached or passed the target \
    can come back to it. Only the sum at a leaf decides.";
const EVERY_CHILD: &str = "A node's children are its first child and that child's whole chain of next \
    siblings, and there may be any number of them. Check that each of them is reached, and that no \
    sibling's value is added to another's path.";
const ANY_TARGET: &str = "Values may be negative, so the target may be any integer. Check that \
    nothing depends on its sign, or on its being 0.";

pub(crate) const ALL: &[Property<Test<Input>>] = &[
    Property {
        clause: "no path matches",
        advice: "If no path from the root to a leaf adds up to the target, the answer is a bare 0 \
                 with no space after it. Check what your program prints once it has tried every path.",
        holds: |input| matches(input).next().is_none(),
    },
    Property {
        clause: "more than one path matches",
        advice: STOP_AT_THE_FIRST,
        holds: |input| matches(input).count() > 1,
    },
    Property {
        clause: "a later match is shorter than the leftmost one",
        advice: STOP_AT_THE_FIRST,
        holds: |input| any_later_match(input, |first, later| later.len() < first.len()),
    },
    Property {
        clause: "a later match is longer than the leftmost one",
        advice: STOP_AT_THE_FIRST,
        holds: |input| any_later_match(input, |first, later| later.len() > first.len()),
    },
    Property {
        clause: "a later match starts with smaller values than the leftmost one",
        advice: STOP_AT_THE_FIRST,
        holds: |input| any_later_match(input, |first, later| later < first),
    },
    Property {
        clause: "a later match starts with larger values than the leftmost one",
        advice: STOP_AT_THE_FIRST,
        holds: |input| any_later_match(input, |first, later| later > first),
    },
    Property {
        clause: "the sum down to an inner node equals the target",
        advice: "A path must end at a leaf, which is a node with no first child. At any other node \
                 the sum decides nothing, even if it equals the target, and the paths below it \
                 still count.",
        holds: |input| {
            path_sums(&input.tree).any(|(visit, sum)| !visit.is_leaf && sum == input.target.into())
        },
    },
    Property {
        clause: "a matching path ends at a leaf that has a next sibling",
        advice: "A right link leads to the next sibling, which is no child. A node is a leaf when \
                 it has no first child, whether or not it has a sibling.",
        holds: |input| {
            let links = input.tree.links();
            matches(input).any(|leaf| links.child(leaf, Side::Right).is_some())
        },
    },
    Property {
        clause: "the sum reaches or passes the target on the way down to the matching leaf",
        advice: NO_EARLY_END,
        holds: |input| {
            let Some(leaf) = matches(input).next() else {
                return false;
            };
            let sums = path_sums(&input.tree).map(|(_, sum)| sum).collect_vec();
            let mut ancestors = input.tree.general_path(leaf).into_iter().dropping_back(1);
            ancestors.any(|node| sums[node.index()] >= input.target.into())
        },
    },
    Property {
        clause: "some sum passes the target before the search gets to the match",
        advice: "A sum that is too large at one node says nothing about that node's siblings, which \
                 are not on its path. It says nothing about the nodes below it either, since values \
                 may be negative.",
        holds: |input| {
            let Some(leaf) = matches(input).next() else {
                return false;
            };
            path_sums(&input.tree)
                .take(leaf.index())
                .any(|(_, sum)| sum > input.target.into())
        },
    },
    Property {
        clause: "the search must go on past the first leaf",
        advice: GO_BACK_UP,
        holds: |input| searched(input).iter().filter(|visit| visit.is_leaf).count() > 1,
    },
    Property {
        clause: "the match is not the first path of the tree",
        advice: GO_BACK_UP,
        holds: |input| {
            let first_leaf = input.tree.general().find(|visit| visit.is_leaf);
            matches(input)
                .next()
                .is_some_and(|leaf| Some(leaf) != first_leaf.map(|it| it.node))
        },
    },
    Property {
        clause: "the search must climb out of a subtree and go on at its next sibling",
        advice: GO_BACK_UP,
        holds: climbs_out,
    },
    Property {
        clause: "the search must climb out of a subtree to get to the match",
        advice: GO_BACK_UP,
        holds: |input| matches(input).next().is_some() && climbs_out(input),
    },
    Property {
        clause: "a node has more than two children",
        advice: EVERY_CHILD,
        holds: |input| {
            let links = input.tree.links();
            let next_sibling = |node| links.child(node, Side::Right);
            input
                .tree
                .nodes()
                .any(|node| next_sibling(node).and_then(next_sibling).is_some())
        },
    },
    Property {
        clause: "a node below the root has more than one child",
        advice: EVERY_CHILD,
        holds: |input| {
            let links = input.tree.links();
            let has_next_sibling = |node| links.child(node, Side::Right).is_some();
            input
                .tree
                .general()
                .any(|visit| visit.depth > 1 && has_next_sibling(visit.node))
        },
    },
    Property {
        clause: "a path that starts below the root adds up to the target",
        advice: "Only a path from the root to a leaf counts. Check that every sum includes the root, \
                 and each node on the way.",
        holds: |input| {
            let sums = path_sums(&input.tree).map(|(_, sum)| sum).collect_vec();
            input
                .tree
                .general()
                .filter(|visit| visit.is_leaf)
                .any(|leaf| {
                    let mut ancestors = input
                        .tree
                        .general_path(leaf.node)
                        .into_iter()
                        .dropping_back(1);
                    ancestors
                        .any(|it| sums[leaf.node.index()] - sums[it.index()] == input.target.into())
                })
        },
    },
    Property {
        clause: "the sums down to two nodes are equal",
        advice: "Different nodes may have the same sum and quite different subtrees, so a sum does \
                 not tell which node or path is meant. Look for a place where a node or a path is found \
                 or skipped by its sum alone.",
        holds: |input| !path_sums(&input.tree).map(|(_, sum)| sum).all_unique(),
    },
    Property {
        clause: "the target is 0",
        advice: ANY_TARGET,
        holds: |input| input.target == 0,
    },
    Property {
        clause: "the target is negative",
        advice: ANY_TARGET,
        holds: |input| input.target < 0,
    },
    Property {
        clause: "a value or the target is negative",
        advice: "Values and the target may be below zero. Check that each keeps its sign as it is read, \
                 and is treated like any other.",
        holds: |input| input.target < 0 || input.tree.values().iter().any(|&value| value < 0),
    },
    Property {
        clause: "a value, a sum or the target does not fit 16 bits",
        advice: "The statement keeps none of them small. Each needs at least 32 bits wherever it is read, \
                 kept or printed.",
        holds: |input| {
            let mut all = chain!(
                sums_of(&input.tree),
                input.tree.values().iter().copied(),
                [input.target]
            );
            all.any(|number| i16::try_from(number).is_err())
        },
    },
];

/// The nodes that a depth-first search visits: up to the first match, or else all of them.
fn searched(input: &Input) -> Vec<GeneralVisit> {
    let count = matches(input)
        .next()
        .map_or(input.tree.len(), |leaf| leaf.index() + 1);
    input.tree.general().take(count).collect()
}

fn climbs_out(input: &Input) -> bool {
    searched(input)
        .iter()
        .tuple_windows()
        .any(|(visit, next)| next.depth < visit.depth)
}

/// `test` gets the values of the leftmost matching path, and those of a later one.
fn any_later_match(input: &Input, test: impl Fn(&[i64], &[i64]) -> bool) -> bool {
    let values_down_to = |leaf: NodeId| {
        let path = input.tree.general_path(leaf);
        path.into_iter()
            .map(|node| input.tree.value(node))
            .collect_vec()
    };
    let mut paths = matches(input).map(values_down_to);
    let Some(first) = paths.next() else {
        return false;
    };
    paths.any(|later| test(&first, &later))
}
