//! The traversals on one small tree, and on chains too deep for any call stack.

use itertools::Itertools;
use tree_core::{Side, Tree};

/// ```text
///   as a binary tree     as a forest
///         1                1     5
///      ┌──┴──┐           ┌─┴─┐   │
///      2     5           2   3   6
///      └─┐ ┌─┘               │
///        3 6                 4
///      ┌─┘
///      4
/// ```
const MARKED: [i64; 13] = [1, 2, 0, 3, 4, 0, 0, 0, 5, 6, 0, 0, 0];

#[test]
fn binary_traversals() {
    use Side::{Left, Right};
    let tree = Tree::from_marked(&MARKED);
    let parents = tree.preorder().filter_map(|visit| visit.parent);
    let parents = parents
        .map(|(parent, side)| (tree.value(parent), side))
        .collect_vec();
    assert_eq!(
        parents,
        [(1, Left), (2, Right), (3, Left), (1, Right), (5, Left)]
    );
    assert_eq!(
        tree.inorder().map(|node| tree.value(node)).collect_vec(),
        [2, 4, 3, 1, 6, 5]
    );
    assert_eq!(
        tree.marked().map(|value| value.unwrap_or(0)).collect_vec(),
        MARKED
    );
    assert_eq!(tree.subtree_sizes(), [6, 3, 2, 1, 2, 1]);
    assert!(
        tree.nodes()
            .map(|node| tree.inorder_start(node))
            .eq([0, 0, 1, 1, 4, 4])
    );
    assert_eq!(tree.inorder_ranks(), [3, 0, 2, 1, 5, 4]);
    assert!(tree.links().preorder().eq(tree.preorder()));
    assert!(
        tree.nodes()
            .all(|node| MARKED[tree.token_index(node)] == tree.value(node))
    );
}

#[test]
fn general_traversals() {
    let tree = Tree::from_marked(&MARKED);
    let path = |leaf| {
        tree.general_path(leaf)
            .iter()
            .map(|&node| tree.value(node))
            .join("-")
    };
    let paths = tree
        .general()
        .filter(|visit| visit.is_leaf)
        .map(|leaf| path(leaf.node));
    assert_eq!(paths.collect_vec(), ["1-2", "1-3-4", "5-6"]);
}

#[test]
fn the_empty_tree_is_one_null() {
    let tree = Tree::from_marked(&[0]);
    assert_eq!(tree.marked().collect_vec(), [None]);
    assert_eq!(
        tree.inorder().count() + tree.general().count() + tree.preorder().count(),
        0
    );
}

#[test]
fn deep_chains_need_no_stack() {
    let nodes = 1_000_000;
    for marked in [vec![7; nodes], [7, 0].repeat(nodes)] {
        let tree = Tree::from_marked(&marked);
        assert_eq!(tree.inorder().count(), nodes);
        assert_eq!(tree.marked().count(), 2 * nodes + 1);
        assert_eq!(
            tree.links().level_order().last().map(|(_, depth)| depth),
            Some(nodes - 1)
        );
    }
}
