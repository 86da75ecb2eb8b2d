//! The properties of an input that a failure may need, each with advice for the student.

use itertools::Itertools;
use tree_commands::Property;
use tree_core::{GeneralVisit, NodeId, Side};

use crate::input::Input;
use crate::solver::{matches, path_sums};

const STOP_AT_THE_FIRST: &str = "Of several matching paths the leftmost is wanted, whatever its \
    length and its values. Search depth first, a node's children before its next sibling. Stop the \
    whole search at the first leaf that matches.";
const GO_BACK_UP: &str = "When a path does not match, the search goes on at the next sibling of \
    the nearest node that has one, which may be several levels up. The path and its sum must then \
    be those of that sibling's parent again. A recursive depth-first search does this by itself, if \
    each call gets the sum and the depth as arguments.";
const NO_EARLY_END: &str = "Values may be negative, so a sum that has reached or passed the target \
    can come back to it. Follow every path down to its leaf, and compare the sum only there.";
const EVERY_CHILD: &str = "A node's children are its first child and that child's whole chain of next \
    siblings, and there may be any number of them. Follow the chain to its end, and \
    give each child the sum down to their common parent.";
const ANY_TARGET: &str = "Values may be negative, so the target may be any integer. Follow every \
    path down to its leaf, and only there ask whether its sum equals the target.";

pub(crate) const ALL: &[Property<Input>] = &[
    Property {
        clause: "no path matches",
        advice: "If no path from the root to a leaf adds up to the target, the answer is a bare 0 \
                 with no space after it. That is known only once the whole search has ended, so let \
                 the search tell its caller whether it found a path.",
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
                 the sum decides nothing, even if it equals the target, and the search goes on \
                 below it.",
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
                 may be negative. Follow every path down to its leaf.",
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
        advice: "Only a path from the root to a leaf counts. Start one search at the root with a \
                 sum of 0, and hand the sum down from each node to its children.",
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
                 not tell which node or path is meant. Visit every node once, and keep the current \
                 path on a stack.",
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
