//! The node arena.

use std::num::NonZeroU32;

/// A node of a [`Tree`]: its position in the preorder. An `Option` of it takes four bytes too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// Trees are limited to far fewer nodes than 32 bits can count.
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Self(NonZeroU32::new(index as u32 + 1).unwrap_or(NonZeroU32::MAX))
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
    /// The level starts at 0, and rises by at most 1 from a node to the next.
    pub(crate) levels: Vec<u32>,
}

impl Tree {
    /// The tree with these values and levels, both in preorder.
    ///
    /// # Panics
    /// If the lengths differ, or the levels do not start at 0 and rise by at most 1 at a time.
    pub fn from_levels(values: Vec<i64>, levels: Vec<u32>) -> Self {
        let steps = levels.iter().zip(levels.iter().skip(1));
        let rises_gently = steps.fold(true, |so_far, (&level, &next)| so_far & (next <= level + 1));
        assert!(values.len() == levels.len() && levels.first() <= Some(&0) && rises_gently);
        Self { values, levels }
    }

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

    /// The node at a position of the preorder, below [`len`](Self::len).
    pub fn node(&self, index: usize) -> NodeId {
        debug_assert!(index < self.len());
        NodeId::new(index)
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

    /// The size of each node's subtree, by [`NodeId::index`]. In the preorder, a subtree is that
    /// many nodes from its top on.
    pub fn subtree_sizes(&self) -> Vec<u32> {
        self.by_child_sizes(|_, left, right| left + 1 + right)
    }

    /// Each node's position in the inorder, by [`NodeId::index`].
    pub fn inorder_ranks(&self) -> Vec<u32> {
        self.by_child_sizes(|node, left, _| self.inorder_start(node) as u32 + left)
    }

    /// A table of what `entry` makes of each node and the sizes of its two subtrees.
    fn by_child_sizes(&self, entry: impl Fn(NodeId, u32, u32) -> u32) -> Vec<u32> {
        // Backwards, children come before parents. On each level waits the size of the subtree
        // that has not met its parent yet: a left child one level down, a right child on the same.
        let mut waiting = vec![0; self.len() + 1];
        let mut table = vec![0; self.len()];
        for node in self.nodes().rev() {
            let level = self.level(node);
            let left = std::mem::take(&mut waiting[level + 1]);
            let right = waiting[level];
            waiting[level] = left + 1 + right;
            table[node.index()] = entry(node, left, right);
        }
        table
    }

    /// Where a node's subtree starts in the inorder. Every earlier node of the preorder comes
    /// before it, except the `level` ancestors that have it on their left.
    pub fn inorder_start(&self, node: NodeId) -> usize {
        node.index() - self.level(node)
    }

    /// Where a node stands in the marked preorder: after the earlier values, and after one null
    /// for each node that the inorder has passed by then.
    pub fn token_index(&self, node: NodeId) -> usize {
        node.index() + self.inorder_start(node)
    }

    pub(crate) fn level(&self, node: NodeId) -> usize {
        self.levels[node.index()] as usize
    }
}
