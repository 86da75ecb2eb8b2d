//! The places at which a statement can be added, and a statement that may be missing there.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use crate::edit::rules::{self, Rule};
use crate::source::nodes::{condition, is_loop, is_printed, is_written, previous};
use crate::source::sites::{Site, SiteKind};

/// A place at which a statement can be added.
pub(crate) struct Gap<'a> {
    /// The index of the site that the gap belongs to.
    pub(super) site: usize,
    /// The node of that site.
    pub(crate) node: Node<'a>,
    /// An offset that sees the same names as the gap.
    pub(super) at: usize,
    /// The statement before the gap in its block.
    pub(crate) before: Option<Node<'a>>,
    /// The statement after the gap in its block.
    pub(super) after: Option<Node<'a>>,
}

/// A statement that may be missing.
#[derive(Clone)]
pub(crate) struct Missing<'a> {
    pub(super) text: String,
    pub(super) rule: Rule,
    /// The statement whose mirror image this one is.
    pub(super) mirror_of: Option<Node<'a>>,
    /// The value that this statement assigns to or steps.
    pub(super) target: Option<String>,
}

impl Missing<'_> {
    pub(crate) fn new(text: impl Into<String>, rule: Rule) -> Self {
        Self {
            text: text.into(),
            rule,
            mirror_of: None,
            target: None,
        }
    }
}

pub(crate) fn all<'a>(sites: &[Site<'a>]) -> Vec<Gap<'a>> {
    let mut gaps = Vec::new();
    for (site, &Site { kind, node, .. }) in sites.iter().enumerate() {
        let before_it = Gap {
            site,
            node,
            at: node.start(),
            before: previous(node),
            after: Some(node),
        };
        match kind {
            SiteKind::Test | SiteKind::Initialiser => {}
            SiteKind::End => {
                let before = node.parts().last();
                gaps.push(Gap {
                    site,
                    node,
                    at: node.end() - 1,
                    before,
                    after: None,
                });
            }
            _ if node.is_in(Kind::Block) || node.is(Kind::Return) => gaps.push(before_it),
            // A body that has no braces has a gap on either side.
            _ if node.is(Kind::Simple) && node.text() != ";" => {
                let after_it = Gap {
                    before: Some(node),
                    after: None,
                    ..before_it
                };
                gaps.extend([before_it, after_it]);
            }
            _ => {}
        }
    }
    gaps
}

impl<'a> Gap<'a> {
    pub(super) fn neighbours(&self) -> impl Iterator<Item = Node<'a>> {
        chain(self.before, self.after)
    }

    /// A statement that ends a line of output, ranked for this gap.
    pub(crate) fn line_end(&self, statement: &str) -> Missing<'a> {
        let follows_output = self
            .before
            .is_some_and(|before| before.downwards().any(is_printed));
        let rule = if follows_output {
            rules::LINE_END
        } else {
            rules::LINE_END_ELSEWHERE
        };
        Missing::new(statement, rule)
    }

    /// If the gap ends a block in a loop that writes to none of the names in its condition: those names.
    pub(super) fn names_its_loop_waits_for(&self) -> Option<Vec<&'a str>> {
        let around = self.node.upwards().skip(1).find(|&outer| is_loop(outer))?;
        let names = condition(around)?
            .all(Kind::Name)
            .map(Node::text)
            .collect_vec();
        let changes_one = |inner: Node| names.contains(&inner.text()) && is_written(inner);
        (self.after.is_none() && !around.downwards().any(changes_one)).then_some(names)
    }
}
