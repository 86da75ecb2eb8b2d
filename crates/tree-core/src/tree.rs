//! The node arena.

use std::num::NonZeroU32;

/// A node of a [`Tree`]: its position in the preorder. An `Option` of it takes four bytes too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// Trees are limited to far fewer nodes than 32 bits can count.
    pub(crate) fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The position in the preorder, from 0: an index for tables with an entry per node.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A binary tree of integers, in twelve bytes a node.
///
/// The nodes lie in preorder. Each holds its value and its *level*: the number of left edges
/// between it and the root, which is also its depth when left means first child and right means
/// next sibling. That fixes the shape. A node one level deeper than the node before it is that
/// node's left child; any other is the right child of the latest node on its own level.
///
/// ```text
///     1          preorder  1  5  8  6
///   ┌─┴─┐        level     0  1  2  0
///   5   6
/// ┌─┘
/// 8
/// ```
///
/// Traversals read the arena from front to back. To walk about freely, use [`Tree::links`].
///
/// ```
/// let tree = tree_core::Tree::from_marked(&[1, 5, 8, 0, 0, 0, 6, 0, 0]);
/// assert_eq!(tree.values(), [1, 5, 8, 6]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    pub(crate) values: Vec<i64>,
    /// Starts at 0 and rises by at most 1 from a node to the next.
    pub(crate) levels: Vec<u32>,
}

impl Tree {
    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether the tree has no root.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The root, unless the tree is empty.
    pub fn root(&self) -> Option<NodeId> {
        self.nodes().next()
    }

    /// Every node, in preorder.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + use<> {
        (0..self.len()).map(NodeId::new)
    }

    /// The value at a node of this tree.
    pub fn value(&self, node: NodeId) -> i64 {
        self.values[node.index()]
    }

    /// Every value, in preorder.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// Every value, in preorder, to change. The shape stays.
    pub fn values_mut(&mut self) -> &mut [i64] {
        &mut self.values
    }

    /// Where the node stands in the marked preorder, from 0: after the earlier values, and after
    /// a null for each of those that is not one of the `level` nodes still open above it.
    pub fn token_index(&self, node: NodeId) -> usize {
        2 * node.index() - self.level(node)
    }

    pub(crate) fn level(&self, node: NodeId) -> usize {
        self.levels[node.index()] as usize
    }
}
