//! The marked-preorder parser: values and nulls in, a tree out.

use crate::Tree;
use crate::numbers::BATCH;

/// Builds a [`Tree`] from its marked preorder, one step at a time.
///
/// A value fills one open place and opens two; a null fills one. So a counter of open places is
/// all the state there is, and a new node's level is that counter less one.
///
/// ```
/// let mut builder = tree_core::TreeBuilder::with_capacity(2);
/// builder.node(0); // Unlike in text, 0 can be a value here.
/// builder.null();
/// builder.node(7);
/// let tree = builder.finish();
/// assert!(tree.marked().eq([Some(0), None, Some(7), None, None]));
/// ```
#[derive(Debug)]
pub struct TreeBuilder {
    tree: Tree,
    open: u32,
}

impl TreeBuilder {
    /// A builder with room for this many nodes.
    pub fn with_capacity(nodes: usize) -> Self {
        let tree = Tree {
            values: Vec::with_capacity(nodes),
            levels: Vec::with_capacity(nodes),
        };
        Self { tree, open: 1 }
    }

    /// Puts a node in the next open place.
    ///
    /// # Panics
    /// If the tree is already complete.
    #[inline]
    pub fn node(&mut self, value: i64) {
        assert!(self.open > 0, "the tree is already complete");
        self.tree.values.push(value);
        self.tree.levels.push(self.open - 1);
        self.open += 1;
    }

    /// Leaves the next open place empty.
    #[inline]
    pub fn null(&mut self) {
        self.open = self.open.saturating_sub(1);
    }

    /// The tree, with every place that is still open left empty.
    pub fn finish(self) -> Tree {
        self.tree
    }

    pub(crate) fn open_places(&self) -> usize {
        self.open as usize
    }

    pub(crate) fn len(&self) -> usize {
        self.tree.len()
    }

    /// Takes numbers, 0 for a null, until the tree is complete or a batch is full. Returns how
    /// many it took.
    pub(crate) fn extend_marked(&mut self, numbers: &[i64]) -> usize {
        let mut values = [0; BATCH];
        let mut levels = [0; BATCH];
        let mut open = self.open;
        let mut nodes = 0;
        let mut taken = 0;
        // Values and nulls mix at random, so a branch on which is which would often be
        // mispredicted. Write every number, and let the next one overwrite a null.
        for &number in numbers.iter().take(BATCH) {
            if open == 0 {
                break;
            }
            values[nodes % BATCH] = number;
            levels[nodes % BATCH] = open - 1;
            nodes += usize::from(number != 0);
            open = open - 1 + 2 * u32::from(number != 0);
            taken += 1;
        }
        self.tree.values.extend_from_slice(&values[..nodes]);
        self.tree.levels.extend_from_slice(&levels[..nodes]);
        self.open = open;
        taken
    }
}

impl Tree {
    /// The tree that a marked preorder starts with, for trees written in code. Nulls at the end
    /// may be left out. A user's text goes through [`Reader::tree`](crate::Reader::tree).
    pub fn from_marked(numbers: &[i64]) -> Self {
        let mut builder = TreeBuilder::with_capacity(numbers.len() / 2);
        for batch in numbers.chunks(BATCH) {
            builder.extend_marked(batch);
        }
        builder.finish()
    }
}
