//! The textbook picture, in box-drawing characters.

use crate::figure::{Figure, Node};
use crate::layout::Spacing;
use crate::text::TextStyle;

/// The roomy spacing, and a tight one that is still better than an outline.
const SPACINGS: [Spacing; 2] = [Spacing { gap: 2, lean: 2 }, Spacing { gap: 1, lean: 1 }];

/// A line that is filled from left to right.
#[derive(Clone, Default)]
struct Row {
    text: String,
    columns: usize,
}

impl Row {
    fn put(&mut self, column: usize, text: &str, width: usize) {
        self.text += &" ".repeat(column - self.columns);
        self.text += text;
        self.columns = column + width;
    }
}

impl Figure {
    /// This gives `None` if the picture is wider than the style allows.
    pub(crate) fn top_down(&self, style: TextStyle) -> Option<String> {
        let mut layouts = SPACINGS
            .into_iter()
            .map(|spacing| self.layout(spacing, Node::width));
        let layout = layouts.find(|layout| layout.width <= style.width)?;
        let mut rows = vec![Row::default(); (2 * layout.levels).saturating_sub(1)];
        let mut nodes: Vec<_> = self.nodes.iter().zip(&layout.positions).collect();
        nodes.sort_by_key(|(_, position)| position.column);
        for (node, position) in nodes {
            let row = 2 * position.depth;
            let width = node.width();
            rows[row].put(position.column - width / 2, &style.label(node), width);
            let children = node
                .children
                .iter()
                .map(|&child| layout.positions[child].column);
            if let Some((first, edges)) = edges(position.column, &children.collect::<Vec<_>>()) {
                rows[row + 1].put(first, &edges, edges.chars().count());
            }
        }
        Some(rows.into_iter().map(|row| row.text + "\n").collect())
    }
}

/// The line that joins a parent to its children, and the column where it starts.
fn edges(parent: usize, children: &[usize]) -> Option<(usize, String)> {
    let first = parent.min(*children.first()?);
    let last = parent.max(*children.last()?);
    let piece = |column| {
        let up = column == parent;
        let down = children.contains(&column);
        match (up, down, column > first, column < last) {
            (true, true, false, false) => '│',
            (true, true, ..) => '┼',
            (true, false, true, false) => '┘',
            (true, false, false, true) => '└',
            (true, false, ..) => '┴',
            (false, true, false, _) => '┌',
            (false, true, _, false) => '┐',
            (false, true, ..) => '┬',
            (false, false, ..) => '─',
        }
    };
    Some((first, (first..=last).map(piece).collect()))
}
