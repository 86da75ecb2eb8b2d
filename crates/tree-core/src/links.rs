//! Child links, for walks that jump about or cut the tree.

use std::collections::VecDeque;
use std::iter;

use crate::{NodeId, Tree, Visit};

/// Which child of its parent a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The left child.
    Left,
    /// The right child.
    Right,
}

impl Side {
    /// The opposite side.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// The root and the children of each node of a [`Tree`]. Changing them leaves the tree as it is.
///
/// ```
/// use tree_core::{Side, Tree};
///
/// let tree = Tree::from_marked(&[1, 5, 8, 0, 0, 0, 6, 0, 0]);
/// let mut links = tree.links();
/// assert!(links.level_order().map(|(node, _)| tree.value(node)).eq([1, 5, 6, 8]));
/// links.set(tree.root().map(|root| (root, Side::Left)), None);
/// assert!(links.preorder().map(|visit| tree.value(visit.node)).eq([1, 6]));
/// ```
#[derive(Clone, Debug)]
pub struct Links {
    root: Option<NodeId>,
    children: Vec<[Option<NodeId>; 2]>,
}

impl Tree {
    /// Works out every node's children, in O(n).
    pub fn links(&self) -> Links {
        let mut links = Links {
            root: None,
            children: vec![[None; 2]; self.len()],
        };
        for visit in self.preorder() {
            links.set(visit.parent, Some(visit.node));
        }
        links
    }
}

impl Links {
    /// The root, unless nothing is left.
    pub fn root(&self) -> Option<NodeId> {
        self.root
    }

    /// A node's child on one side.
    pub fn child(&self, node: NodeId, side: Side) -> Option<NodeId> {
        self.children[node.index()][side as usize]
    }

    /// Whether some node has a child on this side, and none on the other.
    pub fn has_an_only_child_on(&self, side: Side) -> bool {
        let has_child = |node, side| self.child(node, side).is_some();
        let mut nodes = self.preorder().map(|visit| visit.node);
        nodes.any(|node| has_child(node, side) && !has_child(node, side.other()))
    }

    /// Hangs `child` under `parent`, or makes it the root, in place of what was there.
    pub fn set(&mut self, parent: Option<(NodeId, Side)>, child: Option<NodeId>) {
        match parent {
            Some((parent, side)) => self.children[parent.index()][side as usize] = child,
            None => self.root = child,
        }
    }

    /// The nodes that still hang from the root, in preorder.
    pub fn preorder(&self) -> impl Iterator<Item = Visit> {
        let mut waiting = Vec::from_iter(self.root.map(|node| Visit { node, parent: None }));
        iter::from_fn(move || {
            let visit = waiting.pop()?;
            for side in [Side::Right, Side::Left] {
                let parent = Some((visit.node, side));
                waiting.extend(
                    self.child(visit.node, side)
                        .map(|node| Visit { node, parent }),
                );
            }
            Some(visit)
        })
    }

    /// The nodes that still hang from the root, row by row, each with its depth.
    pub fn level_order(&self) -> impl Iterator<Item = (NodeId, usize)> {
        let mut waiting = VecDeque::from_iter(self.root.map(|root| (root, 0)));
        iter::from_fn(move || {
            let (node, depth) = waiting.pop_front()?;
            let children = self.children[node.index()].into_iter().flatten();
            waiting.extend(children.map(|child| (child, depth + 1)));
            Some((node, depth))
        })
    }
}
