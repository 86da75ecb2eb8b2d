//! Smaller trees and shorter lists, the largest cuts first.

use std::iter;
use std::ops::Range;

use itertools::Itertools;
use tree_core::{NodeId, Tree, TreeBuilder};

/// A tree with some nodes taken out.
pub struct Cut {
    /// What is left. Both its preorder and its inorder keep their order, so a search tree stays one.
    pub tree: Tree,
    /// The node of the original that each of its nodes was.
    pub kept: Vec<NodeId>,
}

/// Smaller trees, none of them empty. Runs of the preorder go first, since they halve a large tree
/// quickly. Then, for each node: keep only its subtree, drop its subtree, lift its left or right
/// child into its place, or drop the node alone.
pub fn cuts(tree: &Tree) -> impl Iterator<Item = Cut> {
    let sizes = tree.subtree_sizes();
    let count = tree.len();
    let links = tree.links();
    let by_structure = tree.nodes().flat_map(move |node| {
        let top = node.index();
        let end = node.index() + sizes[node.index()] as usize;
        let right = links
            .child(node, tree_core::Side::Right)
            .map_or(end, NodeId::index);
        let none = 0..0;
        [
            [0..top, end..count],
            [top..end, none.clone()],
            [top..top + 1, right..end],
            [top..right, none.clone()],
            [top..top + 1, none],
        ]
    });
    let by_runs = runs(count).map(|run| [run, 0..0]);
    let cuts = by_runs
        .chain(by_structure)
        .map(|dropped| without(tree, &dropped));
    cuts.filter(move |cut| (1..count).contains(&cut.tree.len()))
}

/// Shorter copies of a list: without long runs at first, and in the end without each single item.
pub fn shorter_lists(items: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    let singles = (0..items.len()).map(|index| index..index + 1);
    let dropped = runs(items.len()).chain(singles);
    dropped.map(|run| [&items[..run.start], &items[run.end..]].concat())
}

/// Halves, then quarters, and so on. Of many short runs it takes a few, from the last backwards.
fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = iter::successors(Some(count / 2), |length| Some(length / 2));
    lengths
        .take_while(|&length| length > 1)
        .flat_map(move |length| {
            let ends = (length..=count).rev().step_by(length.max(count / 8));
            ends.map(move |end| end - length..end)
        })
}

/// In a marked preorder, each null closes the latest value that is still open. Taking out a value
/// together with its null leaves a marked preorder.
fn without(tree: &Tree, dropped: &[Range<usize>]) -> Cut {
    let is_kept = |node: &NodeId| !dropped.iter().any(|run| run.contains(&node.index()));
    let mut builder = TreeBuilder::with_capacity(tree.len());
    let mut nodes = tree.nodes();
    let mut open = Vec::new();
    for token in tree.marked() {
        if let Some(value) = token {
            let stays = nodes.next().is_some_and(|node| is_kept(&node));
            if stays {
                builder.node(value);
            }
            open.push(stays);
        } else if open.pop() == Some(true) {
            builder.null();
        }
    }
    Cut {
        tree: builder.finish(),
        kept: tree.nodes().filter(is_kept).collect_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_drop_subtrees_and_lift_children() {
        let tree = Tree::from_marked(&[1, 2, 3, 0, 0, 4, 0, 0, 5, 0, 0]);
        let cuts = cuts(&tree)
            .map(|cut| cut.tree.to_marked_text())
            .collect_vec();
        for expected in [
            "1 0 5 0 0",
            "2 3 0 0 4 0 0",
            "1 3 0 0 5 0 0",
            "1 4 0 0 5 0 0",
        ] {
            assert!(
                cuts.contains(&expected.to_owned()),
                "{expected} is not among {cuts:?}"
            );
        }
    }

    #[test]
    fn a_cut_knows_where_its_nodes_came_from() {
        let tree = crate::Shape::Random.tree(30, &mut crate::Random::new(1));
        for cut in cuts(&tree) {
            assert!(
                cut.kept
                    .iter()
                    .map(|&node| tree.value(node))
                    .eq(cut.tree.values().to_vec())
            );
            let inorder = cut.tree.inorder().map(|node| cut.kept[node.index()]);
            assert!(inorder.eq(tree.inorder().filter(|node| cut.kept.contains(node))));
        }
    }
}
