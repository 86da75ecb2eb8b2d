//! Moves a statement past a few neighbours, out of its block, or into a neighbour's.

use tree_judge::{Kind, Node};

use super::Editor;
use crate::ChangeKind::Moved;
use crate::nodes::{covers, is_exit, is_loop};
use crate::rank::Rank::{self, Likely};
use crate::sites::{Site, SiteKind};
use crate::spelling::one_line;
use crate::{Patch, layout};

/// How many neighbours a statement may pass.
const MOST_PASSED: usize = 4;
/// Sites that are more bytes away are not looked at.
const REACH: usize = 1500;

/// The statement of an outer block that holds a block.
fn owner(block: Node<'_>) -> Option<Node<'_>> {
    let statement = block.upwards().skip(1).find(|outer| outer.is_in(Kind::Block))?;
    Some(statement).filter(|statement| !statement.is(Kind::Function))
}

/// The rank of moving a statement to the offset `at` of the block `to`, if that is near enough.
fn rank(node: Node, to: Node, at: usize) -> Option<Rank> {
    let (block, way) = (node.parent()?, at.min(node.end())..at.max(node.start()));
    let is_passed = |other: &Node| *other != node && covers(&way, &other.span());
    let passed = |outer: Node| outer.parts().filter(is_passed).take(MOST_PASSED + 1).count();
    if to == block {
        (1..=MOST_PASSED).contains(&passed(block)).then(|| Likely.later(passed(block) / 2))
    } else if let Some(owner) = owner(block).filter(|owner| owner.parent() == Some(to)) {
        (passed(to) == 0).then_some(Likely.later_if(!is_loop(owner)))
    } else {
        let is_neighbour = owner(to).is_some_and(|it| it.parent() == Some(block) && it != node);
        (is_neighbour && passed(block) + passed(to) == 0).then_some(Likely)
    }
}

impl<'a> Editor<'a> {
    pub(super) fn moves(&mut self, node: Node<'a>) {
        // Where blocks are made by indenting, one of several lines cannot be written on one.
        let has_block = node.all(Kind::Block).next().is_some();
        if has_block && node.text().contains('\n') && !self.dialect.empty_block.is_empty() {
            return;
        }
        for &site in self.sites {
            let (to, at) = match (site.kind, site.node.parent()) {
                (SiteKind::End, _) => (site.node, site.node.end()),
                (SiteKind::Test, _) => continue,
                (_, Some(to)) if to.is(Kind::Block) && !is_exit(node) => (to, site.node.start()),
                _ => continue,
            };
            if at.abs_diff(node.start()) <= REACH
                && let patch = self.arrival(node, site, Some(to) == node.parent())
                && let Some(rank) = rank(node, to, patch.span.start)
                && self.names.fits(node, patch.span.start)
            {
                let rank = rank.later(if is_loop(node) { 2 } else { 0 });
                self.add(
                    Moved,
                    rank,
                    [node.text(), ""],
                    &[layout::deletion(self.source, node), patch],
                );
            }
        }
    }

    /// A statement keeps its lines where it keeps its indentation, and its comment where it has a line.
    fn arrival(&self, node: Node, site: Site, stays_in_its_block: bool) -> Patch {
        let (source, text) = (self.source, node.text());
        let keeps_its_lines = stays_in_its_block && source.text[node.span()] == *text;
        let code = if keeps_its_lines { text.to_owned() } else { one_line(text) };
        let has_own_line = layout::has_own_line(source, site);
        let comment = if has_own_line { layout::comment(source, node) } else { "" };
        layout::insertion(source, site, &(code + comment))
    }
}
