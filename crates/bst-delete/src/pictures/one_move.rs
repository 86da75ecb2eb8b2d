//! The picture of one move of a key.

use tree_draw::{Mark, Sketch};

use crate::structures::cascade::{SearchTree, Step};

/// The tree just before one step of a cascade, when the keys of the earlier steps have moved up.
pub(crate) fn one_move(tree: &SearchTree, cascade: &[Step], step: usize) -> Sketch {
    Sketch::binary(tree.links.preorder(), |node| {
        match cascade.binary_search_by_key(&node, |step| step.visit.node) {
            Ok(index) if index < step => (tree.key(cascade[index + 1].visit.node), Mark::None),
            Ok(index) if index == step => (tree.key(node), Mark::Removed),
            Ok(index) if index == step + 1 => (tree.key(node), Mark::Moved),
            _ => (tree.key(node), Mark::None),
        }
    })
}
