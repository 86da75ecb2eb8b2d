//! Moves a statement past a few neighbours, out of its block, or into a neighbour's.

use tree_judge::{Kind, Node};

use super::Editor;
use crate::ChangeKind::Moved;
use crate::layout;
use crate::rank::Rank;
use crate::sites::{Site, SiteKind, is_in_block, is_loop};
use crate::spelling::one_line;

/// How many neighbours a statement may pass.
const MOST_PASSED: usize = 4;
/// Sites that are more bytes away are not looked at.
const REACH: usize = 1500;

/// The statement of an outer block that holds a block.
fn owner(block: Node<'_>) -> Option<Node<'_>> {
    block
        .upwards()
        .skip(1)
        .find(|&outer| is_in_block(outer))
        .filter(|outer| outer.kind() != Kind::Function)
}

/// The rank of moving a statement to the offset `at` of the block `to`, if that is near enough.
fn rank(node: Node, to: Node, at: usize) -> Option<Rank> {
    let (block, span) = (node.parent()?, node.span());
    let is_passed = |other: &Node| {
        *other != node
            && at.min(span.end) <= other.span().start
            && other.span().end <= at.max(span.start)
    };
    let passed = |outer: Node| outer.parts().filter(is_passed).take(MOST_PASSED + 1).count();
    if to == block {
        (1..=MOST_PASSED).contains(&passed(block)).then(|| Rank::Likely.later(passed(block) / 2))
    } else if let Some(owner) = owner(block).filter(|owner| owner.parent() == Some(to)) {
        (passed(to) == 0).then_some(Rank::Likely.later_if(!is_loop(owner)))
    } else {
        let is_neighbour =
            owner(to).is_some_and(|owner| owner.parent() == Some(block) && owner != node);
        (is_neighbour && passed(block) + passed(to) == 0).then_some(Rank::Likely)
    }
}

impl<'a> Editor<'a> {
    pub(super) fn moves(&mut self, node: Node<'a>) {
        // Where blocks are made by indenting, one of several lines cannot be written on one.
        let has_block = node.downwards().any(|inner| inner.kind() == Kind::Block);
        if has_block && node.text().contains('\n') && !self.dialect.empty_block.is_empty() {
            return;
        }
        let is_exit = matches!(node.kind(), Kind::Return | Kind::Jump);
        let is_open = |site: &&Site| {
            site.kind == SiteKind::End
                || !is_exit && site.kind != SiteKind::Test && is_in_block(site.node)
        };
        for &site in self.sites.iter().filter(is_open) {
            let (to, at) = match site.kind {
                SiteKind::End => (Some(site.node), site.node.span().end - 1),
                _ => (site.node.parent(), site.node.span().start),
            };
            if at.abs_diff(node.span().start) <= REACH
                && let Some(patch) = layout::insertion(
                    self.source,
                    site,
                    &self.moved_text(node, site, to == node.parent()),
                )
                && let Some(rank) = to.and_then(|to| rank(node, to, patch.span.start))
                && self.names.fits(node, patch.span.start)
            {
                let patches = vec![layout::deletion(self.source, node), patch];
                self.add(
                    Moved,
                    rank.later(2 * usize::from(is_loop(node))),
                    (node.text(), ""),
                    patches,
                );
            }
        }
    }

    /// A statement keeps its lines where it keeps its indentation, and its comment where it has a line.
    fn moved_text(&self, node: Node, site: Site, stays_in_its_block: bool) -> String {
        let has_inner_comment = self.source.text[node.span()] != *node.text();
        let code = if stays_in_its_block && !has_inner_comment {
            node.text().to_owned()
        } else {
            one_line(node.text())
        };
        code + if layout::has_own_line(self.source, site) {
            layout::comment(self.source, node)
        } else {
            ""
        }
    }
}
