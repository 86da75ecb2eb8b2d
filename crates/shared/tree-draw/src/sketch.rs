//! A whole tree with its marks, however large.

use tree_core::{NodeId, Side, Tree, Visit};

use crate::figure::{Figure, Mark};

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) value: i64,
    pub(crate) mark: Mark,
    pub(crate) side: Option<Side>,
    /// The index of its node in the user's tree.
    pub(crate) place: u32,
    /// How far back the parent is; 0 for a root.
    distance_to_parent: u32,
}

/// A labelled tree or forest of any size.
pub struct Sketch {
    /// The nodes in preorder.
    pub(crate) entries: Vec<Entry>,
}

impl Sketch {
    /// A binary tree from its preorder. `label` gives each node's value and mark.
    pub fn binary(
        preorder: impl Iterator<Item = Visit>,
        label: impl Fn(NodeId) -> (i64, Mark),
    ) -> Self {
        let mut ancestors: Vec<(NodeId, u32)> = Vec::new();
        let entries = preorder.zip(0..).map(|(Visit { node, parent }, index)| {
            let (parent, side) = parent.unzip();
            while ancestors
                .pop_if(|(ancestor, _)| Some(*ancestor) != parent)
                .is_some()
            {}
            let distance_to_parent = ancestors.last().map_or(0, |&(_, parent)| index - parent);
            ancestors.push((node, index));
            let (value, mark) = label(node);
            Entry {
                value,
                mark,
                side,
                place: node.index() as u32,
                distance_to_parent,
            }
        });
        Self {
            entries: entries.collect(),
        }
    }

    /// The general tree or forest that `tree` encodes.
    pub fn general(tree: &Tree, mark: impl Fn(NodeId) -> Mark) -> Self {
        let mut ancestors: Vec<u32> = Vec::new();
        let entries = tree.general().zip(0..).map(|(visit, index)| {
            ancestors.truncate(visit.depth);
            let distance_to_parent = ancestors.last().map_or(0, |parent| index - parent);
            ancestors.push(index);
            Entry {
                value: visit.value,
                mark: mark(visit.node),
                side: None,
                place: index,
                distance_to_parent,
            }
        });
        Self {
            entries: entries.collect(),
        }
    }

    /// A figure that stands alone: whole up to 250 nodes, and cropped beyond.
    pub fn overview(&self) -> Figure {
        self.crop(250)
    }

    /// A figure for one step among many: whole up to 40 nodes, and cropped around its marks beyond.
    pub fn close_up(&self) -> Figure {
        self.crop(40)
    }

    /// How many nodes the longest path from a root has.
    pub fn levels(&self) -> usize {
        let mut levels: Vec<usize> = Vec::with_capacity(self.entries.len());
        for index in 0..self.entries.len() {
            levels.push(1 + self.parent(index).map_or(0, |parent| levels[parent]));
        }
        levels.into_iter().max().unwrap_or(0)
    }

    pub(crate) fn parent(&self, index: usize) -> Option<usize> {
        let distance = self.entries[index].distance_to_parent as usize;
        (distance > 0).then(|| index - distance)
    }
}
