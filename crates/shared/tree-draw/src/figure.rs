//! A tree that is small enough to draw.

use tree_core::{Side, grouped, tr};
use unicode_width::UnicodeWidthStr;

/// How a node stands out. Each mark has its own brackets, so none needs colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `7`
    None,
    /// `[7]`: it is about to go.
    Removed,
    /// `(7)`: it is about to move.
    Moved,
    /// `*7*`: it is part of the answer.
    Chosen,
    /// `<7>`: it is being talked about.
    Current,
}

impl Mark {
    /// This mark if a condition holds, and else none.
    #[must_use]
    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::None }
    }
    /// A value as pictures show it with this mark.
    pub(crate) fn label(self, value: i64) -> String {
        match self {
            Self::None => value.to_string(),
            Self::Removed => format!("[{value}]"),
            Self::Moved => format!("({value})"),
            Self::Chosen => format!("*{value}*"),
            Self::Current => format!("<{value}>"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Value(i64),
    /// A stand-in for this many nodes that are left out.
    LeftOut(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) content: Content,
    pub(crate) mark: Mark,
    /// A node has no side if it is a root, is in a general tree, or is below a stand-in.
    pub(crate) side: Option<Side>,
    pub(crate) children: Vec<usize>,
    /// Which node of the user's tree this is, or which is the first that it stands in for.
    pub(crate) place: u32,
}

impl Node {
    pub(crate) fn label(&self) -> String {
        match self.content {
            Content::Value(value) => self.mark.label(value),
            Content::LeftOut(count) => tr!("+{count} more", count = grouped(count)),
        }
    }

    /// The label without the brackets of its mark.
    pub(crate) fn plain_label(&self) -> String {
        match self.content {
            Content::Value(value) => value.to_string(),
            Content::LeftOut(_) => self.label(),
        }
    }

    /// The columns that its label takes.
    pub(crate) fn width(&self) -> usize {
        self.label().width()
    }

    pub(crate) fn is_stand_in(&self) -> bool {
        matches!(self.content, Content::LeftOut(_))
    }
}

/// A tree or forest of at most a few hundred nodes, ready to draw.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    /// Every node comes before its children.
    pub(crate) nodes: Vec<Node>,
    pub(crate) roots: Vec<usize>,
    /// Whether its marks show a path that is only being tried.
    pub(crate) is_tentative: bool,
}

impl Figure {
    /// The same figure, with the [`Mark::Chosen`] nodes shown on a slide as a path that is being
    /// tried, and not as the answer.
    #[must_use]
    pub fn tentative(mut self) -> Self {
        let chosen = self
            .nodes
            .iter_mut()
            .filter(|node| node.mark == Mark::Chosen);
        chosen.for_each(|node| node.mark = Mark::Moved);
        Self {
            is_tentative: true,
            ..self
        }
    }

    /// What a reader must be told beside the picture.
    pub(crate) fn caption(&self) -> Option<String> {
        let mut shown = 0;
        let mut left_out = 0;
        for node in &self.nodes {
            match node.content {
                Content::Value(_) => shown += 1,
                Content::LeftOut(count) => left_out += count,
            }
        }
        match (shown, left_out) {
            (0, _) => Some(tr!("(the tree is empty)")),
            (_, 0) => None,
            _ => Some(tr!(
                "({count} of {total} nodes left out)",
                count = grouped(left_out),
                total = grouped(shown + left_out)
            )),
        }
    }
}
