//! Wrong approaches that `stress` can name.

use std::iter;

use itertools::Itertools;
use tree_cases::Mistake;
use tree_core::{NodeId, Side, Tree};

use crate::input::Input;
use crate::solver::{matches, path_sums, write_path};

const PRUNING: &str = "it gives up on a path once the sum reaches or passes the target. Values may \
                       be negative, so a path that overshoots can come back.";

pub(crate) const ALL: &[Mistake<Input>] = &[
    Mistake {
        description: "it takes a leaf that has a sibling for an inner node. A right link is the \
                      next sibling, not a child: a node is a leaf when its left link is null.",
        output: |input| {
            let links = input.tree.links();
            let is_last = |&leaf: &NodeId| links.child(leaf, Side::Right).is_none();
            general(input, matches(input).find(is_last))
        },
    },
    Mistake {
        description: PRUNING,
        output: |input| pruning(input, |sum, target| sum > target),
    },
    Mistake {
        description: PRUNING,
        output: |input| pruning(input, |sum, target| sum >= target),
    },
    Mistake {
        description: "it stops at an inner node whose sum is the target. A path must end at a \
                      leaf, which is a node with no first child.",
        output: |input| {
            let found = path_sums(&input.tree).find(|&(_, sum)| sum == input.target.into());
            general(input, found.map(|(visit, _)| visit.node))
        },
    },
    Mistake {
        description: "it prints the rightmost matching path. The leftmost is wanted, so stop at \
                      the first match, and search a node's children before its next sibling.",
        output: |input| general(input, matches(input).last()),
    },
    Mistake {
        description: "it reads the tree as a binary tree. A right link is the next sibling: it \
                      has the same parent, so the node before it is not on its path.",
        output: as_binary,
    },
];

fn pruning(input: &Input, gives_up: fn(i128, i128) -> bool) -> String {
    let sums = path_sums(&input.tree).map(|(_, sum)| sum).collect_vec();
    let is_reached = |&leaf: &NodeId| {
        let mut above = input.tree.general_path(leaf).into_iter().dropping_back(1);
        !above.any(|node| gives_up(sums[node.index()], input.target.into()))
    };
    general(input, matches(input).find(is_reached))
}

fn as_binary(Input { tree, target }: &Input) -> String {
    let parents = tree
        .preorder()
        .map(|visit| visit.parent.map(|(node, _)| node))
        .collect_vec();
    let sizes = tree.subtree_sizes();
    let mut paths = tree
        .nodes()
        .filter(|node| sizes[node.index()] == 1)
        .map(|leaf| {
            iter::successors(Some(leaf), |node| parents[node.index()])
                .sorted()
                .collect_vec()
        });
    let sum = |path: &[NodeId]| {
        path.iter()
            .map(|&node| i128::from(tree.value(node)))
            .sum::<i128>()
    };
    printed(tree, paths.find(|path| sum(path) == (*target).into()))
}

fn general(Input { tree, .. }: &Input, end: Option<NodeId>) -> String {
    printed(tree, end.map(|node| tree.general_path(node)))
}

fn printed(tree: &Tree, path: Option<Vec<NodeId>>) -> String {
    tree_cases::in_memory(|output| write_path(tree, path, output))
}
