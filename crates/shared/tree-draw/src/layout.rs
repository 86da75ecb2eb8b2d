//! The tidy layout, after Reingold and Tilford.
//!
//! Lay out the children's subtrees, push them together until their outlines are a gap apart on
//! some row, and centre the parent over them. A subtree is as wide as its widest row needs, so
//! the width grows with the nodes and not with the depth.

use itertools::Itertools;
use tree_core::Side;

use crate::figure::{Figure, Node};

/// The room that things take, in columns.
#[derive(Clone, Copy)]
pub(crate) struct Spacing {
    /// The gap between neighbours on a row.
    pub(crate) gap: i32,
    /// How far a lone left or right child stands from under its parent.
    pub(crate) lean: i32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    /// The column of the node's middle.
    pub(crate) column: usize,
    pub(crate) depth: usize,
}

pub(crate) struct Layout {
    pub(crate) positions: Vec<Position>,
    pub(crate) width: usize,
    pub(crate) levels: usize,
}

/// The first and last column that a subtree takes on each row, from the top. Rows of labels and
/// rows of edges alternate.
type Outline = Vec<(i32, i32)>;

impl Figure {
    /// `width` gives the columns that a node takes.
    pub(crate) fn layout(&self, spacing: Spacing, width: impl Fn(&Node) -> usize) -> Layout {
        // Each node's column, relative to its parent's at first.
        let mut columns = vec![0; self.nodes.len()];
        let mut outlines = vec![Outline::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let below = pack(&node.children, &mut outlines, &mut columns, spacing);
            let middle = self.middle(node, &columns, spacing);
            node.children
                .iter()
                .for_each(|&child| columns[child] -= middle);
            let width = width(node) as i32;
            let label = (-(width / 2), width - width / 2 - 1);
            let edges = node
                .children
                .iter()
                .map(|&child| columns[child])
                .chain([0])
                .minmax();
            // An edge that ran straight down under a leaf would seem to belong to it. So in a general tree,
            // a leaf keeps the place under it free.
            let edges = edges
                .into_option()
                .filter(|_| !node.children.is_empty() || node.side.is_none());
            let below = below
                .iter()
                .map(|(first, last)| (first - middle, last - middle));
            outlines[index] = [label].into_iter().chain(edges).chain(below).collect();
        }
        let whole = pack(&self.roots, &mut outlines, &mut columns, spacing);
        let left = whole.iter().map(|row| row.0).min().unwrap_or(0);
        let right = whole.iter().map(|row| row.1).max().unwrap_or(-1);

        let mut positions = vec![Position::default(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            positions[index].column = (columns[index] - left) as usize;
            for &child in &node.children {
                columns[child] += columns[index];
                positions[child].depth = positions[index].depth + 1;
            }
        }
        Layout {
            positions,
            width: (right - left + 1) as usize,
            levels: whole.len().div_ceil(2),
        }
    }

    /// Where a parent stands, in the columns of its packed children.
    fn middle(&self, parent: &Node, columns: &[i32], spacing: Spacing) -> i32 {
        match parent.children[..] {
            [] => 0,
            [only] => match self.nodes[only].side {
                Some(Side::Left) => spacing.lean,
                Some(Side::Right) => -spacing.lean,
                None => 0,
            },
            [_, ref inner @ .., last] => {
                // An edge that is almost straight looks like a mistake, so make it straight.
                let middle = columns[last] / 2;
                let mut inner = inner.iter().map(|&child| columns[child]);
                inner
                    .find(|column| column.abs_diff(middle) <= 1)
                    .unwrap_or(middle)
            }
        }
    }
}

/// Sets subtrees side by side, the first at column 0, and returns their joint outline.
fn pack(
    tops: &[usize],
    outlines: &mut [Outline],
    columns: &mut [i32],
    spacing: Spacing,
) -> Outline {
    let mut joint = Outline::new();
    let mut previous = None;
    for &top in tops {
        let outline = std::mem::take(&mut outlines[top]);
        let clear = joint
            .iter()
            .zip(&outline)
            .map(|(a, b)| a.1 + 1 + spacing.gap - b.0);
        let column = clear
            .chain(previous.map(|column| column + 2 * spacing.lean))
            .max();
        // An even distance gives the parent a column exactly in the middle.
        let column = column.map_or(0, |column| column + column % 2);
        for (row, (first, last)) in outline.into_iter().enumerate() {
            match joint.get_mut(row) {
                Some(joint) => joint.1 = column + last,
                None => joint.push((column + first, column + last)),
            }
        }
        columns[top] = column;
        previous = Some(column);
    }
    joint
}
