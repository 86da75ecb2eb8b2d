//! The traversals, as iterators. Each takes O(n) time and keeps its stack on the heap.

use std::iter;

use itertools::Itertools;

use crate::{NodeId, Side, Tree};

/// A node, and where it hangs in the binary tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The node.
    pub node: NodeId,
    /// Its parent and the side of it that it is on; `None` for the root.
    pub parent: Option<(NodeId, Side)>,
}

/// A node of the general tree that a binary tree encodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GeneralVisit {
    /// The node.
    pub node: NodeId,
    /// Its value.
    pub value: i64,
    /// How many ancestors it has. Every root of a forest has none.
    pub depth: usize,
    /// Whether it has no first child. It may have siblings.
    pub is_leaf: bool,
}

impl Tree {
    /// Each node before its left subtree, and that before its right one.
    pub fn preorder(&self) -> impl Iterator<Item = Visit> {
        let mut latest_by_level = vec![0; self.len()];
        let mut previous_level = 0;
        self.nodes().map(move |node| {
            let level = self.level(node);
            let is_left = level > std::mem::replace(&mut previous_level, level);
            let parent = NodeId::new(latest_by_level[level - usize::from(is_left)] as usize);
            latest_by_level[level] = node.index() as u32;
            let side = if is_left { Side::Left } else { Side::Right };
            Visit {
                node,
                parent: (node.index() > 0).then_some((parent, side)),
            }
        })
    }

    /// Each node between its left subtree and its right one.
    pub fn inorder(&self) -> impl Iterator<Item = NodeId> {
        // The nodes whose left subtree we are in.
        let mut open = Vec::new();
        let mut nodes = self.nodes().peekable();
        iter::from_fn(move || {
            while let Some(node) = nodes.next_if(|&node| self.level(node) == open.len()) {
                open.push(node);
            }
            open.pop()
        })
    }

    /// The marked preorder: each value, and `None` for each missing child.
    pub fn marked(&self) -> impl Iterator<Item = Option<i64>> {
        let next_levels = self.levels.iter().skip(1).chain([&0]);
        let nodes = itertools::izip!(&self.values, &self.levels, next_levels);
        let tokens = nodes.flat_map(|(&value, &level, &next_level)| {
            iter::once(Some(value)).chain(iter::repeat_n(None, (level + 1 - next_level) as usize))
        });
        tokens.chain([None])
    }

    /// The marked preorder as the judge writes it, with 0 for a null and no line end.
    pub fn to_marked_text(&self) -> String {
        self.marked().map(|value| value.unwrap_or(0)).join(" ")
    }

    /// The preorder of the general tree or forest in which a left child is a first child, and a
    /// right child is a next sibling.
    ///
    /// ```
    /// let tree = tree_core::Tree::from_marked(&[1, 2, 0, 3, 0, 4, 0, 0, 0]);
    /// let leaves = tree.general().filter(|visit| visit.is_leaf).map(|visit| visit.value);
    /// assert!(leaves.eq([2, 3, 4]));
    /// ```
    pub fn general(&self) -> impl Iterator<Item = GeneralVisit> {
        let nodes = self.values.iter().zip(&self.levels).enumerate();
        nodes.map(|(index, (&value, &level))| GeneralVisit {
            node: NodeId::new(index),
            value,
            depth: level as usize,
            is_leaf: self.levels.get(index + 1).is_none_or(|&next| next <= level),
        })
    }

    /// The path from its root down to `node` in the general tree.
    pub fn general_path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path = vec![node; self.level(node) + 1];
        // An ancestor is the latest node on its level.
        for earlier in self.nodes().take(node.index() + 1) {
            if let Some(step) = path.get_mut(self.level(earlier)) {
                *step = earlier;
            }
        }
        path
    }
}
