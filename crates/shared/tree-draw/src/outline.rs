//! The indented outline, for trees too wide to draw top-down.

use std::collections::VecDeque;

use tree_core::{Side, tr};

use crate::figure::Figure;
use crate::text::TextStyle;

const INDENT: usize = 4;
/// The columns for ` see #123`, which ends a line whose subtree is too deep to indent further.
const POINTER: usize = 9;

struct Line {
    node: usize,
    /// What stands before this node's label, and before the lines of its descendants.
    branch: String,
    trunk: String,
}

impl Figure {
    pub(crate) fn outline(&self, style: TextStyle) -> String {
        let widest = self
            .nodes
            .iter()
            .map(|node| node.width())
            .max()
            .unwrap_or(0);
        let deepest = (style.width.saturating_sub(widest + POINTER) / INDENT).max(1);
        let mut text = String::new();
        let mut parts: VecDeque<_> = self.roots.iter().map(|&root| (root, None)).collect();
        let mut continued = 0;
        while let Some((node, part)) = parts.pop_front() {
            text.extend(
                part.map(|part: usize| format!("\n{}\n", tr!("#{part}, continued:", part))),
            );
            let mut lines = vec![Line {
                node,
                branch: String::new(),
                trunk: String::new(),
            }];
            while let Some(Line {
                node: index,
                branch,
                trunk,
            }) = lines.pop()
            {
                let node = &self.nodes[index];
                text += &(branch + &style.label(node));
                if trunk.chars().count() < deepest * INDENT {
                    let children = node.children.iter().rev().enumerate();
                    lines.extend(children.map(|(later, &child)| self.line(child, &trunk, later)));
                } else if !node.children.is_empty() {
                    continued += 1;
                    text += &format!(" {}", tr!("see #{part}", part = continued));
                    parts.push_back((index, Some(continued)));
                }
                text.push('\n');
            }
        }
        text
    }

    /// The line of a child that has `later` siblings after it.
    fn line(&self, node: usize, trunk: &str, later: usize) -> Line {
        let (corner, rail) = if later == 0 {
            ('└', ' ')
        } else {
            ('├', '│')
        };
        let side = match self.nodes[node].side {
            Some(Side::Left) => 'L',
            Some(Side::Right) => 'R',
            None => '─',
        };
        Line {
            node,
            branch: format!("{trunk}{corner}─{side} "),
            trunk: format!("{trunk}{rail}   "),
        }
    }
}
