//! The places of a source at which steps are counted and variants are chosen.

use std::ops::Range;

use tree_judge::{Kind, Node, SourceFile};

use crate::language::dialect;
use crate::nodes::{is_exit, is_loop, is_statement, is_test};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SiteKind {
    /// A statement, which may be a block.
    Statement,
    /// A declaration, before which a statement can stand.
    Declaration,
    /// A condition, or one of the operands that make it up.
    Test,
    Initialiser,
    /// The end of a block.
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) kind: SiteKind,
    pub(crate) node: Node<'a>,
    /// What its steps are counted under: its index, or its line if the source is not rewritten.
    pub(crate) counter: usize,
}

impl<'a> Site<'a> {
    pub(crate) fn as_loop(self) -> Option<Node<'a>> {
        Some(unlabelled(self.node))
            .filter(|&node| self.kind == SiteKind::Statement && is_loop(node))
    }

    /// The code beside which a statement would be added: for the end of a block, its last statement.
    pub(crate) fn neighbour(self) -> Node<'a> {
        self.node.parts().last().filter(|_| self.kind == SiteKind::End).unwrap_or(self.node)
    }
}

fn unlabelled(node: Node<'_>) -> Node<'_> {
    node.parts().last().filter(|&inner| node.is(Kind::Labelled) && is_loop(inner)).unwrap_or(node)
}

/// The kinds of site that a node is.
fn kinds(node: Node, is_rewritten: bool) -> impl Iterator<Item = SiteKind> {
    // The body of a `switch` or a `try` must stay a block, and a label must stay on its loop. A macro
    // such as `rep(i, n)` that heads a loop looks like a statement without its `;`.
    let must_stay = node.role() == "body" && node.is_in(Kind::Other)
        || is_loop(node) && node.is_in(Kind::Labelled)
        || node.is(Kind::Simple) && !node.text().ends_with(';');
    let may_be_wrapped = node.parent().is_some() && !(must_stay && is_rewritten);
    let is_initialiser = node.role() == "value"
        && node.parent().is_some_and(|parent| parent.role() == "declarator")
        && !node.text().starts_with(['{', '(', '"'])
        && !node.is(Kind::Lambda)
        && node.within(Kind::Declaration).is_some_and(|whole| !whole.text().starts_with("static"));
    let start = match node.kind() {
        _ if is_statement(unlabelled(node)) && may_be_wrapped => Some(SiteKind::Statement),
        Kind::Declaration if node.is_in(Kind::Block) => Some(SiteKind::Declaration),
        _ if is_test(node) => Some(SiteKind::Test),
        _ => is_initialiser.then_some(SiteKind::Initialiser),
    };
    let has_end = node.is(Kind::Block) && node.parts().last().is_some_and(|last| !is_exit(last));
    start.into_iter().chain(has_end.then_some(SiteKind::End))
}

/// All sites, each before those that it holds, but for the end of a block.
pub(crate) fn of(source: &SourceFile) -> Vec<Site<'_>> {
    let (rewriting, mut sites) = (dialect(source).rewriting, Vec::new());
    let is_open = |node: &Node| {
        let is_closed = |outer: Node| {
            outer.is(Kind::Define) || rewriting.is_some_and(|how| (how.is_closed)(outer))
        };
        (rewriting.is_none() || node.within(Kind::Function).or(node.within(Kind::Lambda)).is_some())
            && !node.upwards().any(is_closed)
    };
    for node in source.syntax.nodes().filter(|node| !node.is(Kind::Token)).filter(is_open) {
        for kind in kinds(node, rewriting.is_some()) {
            let site = Site { kind, node, counter: sites.len() };
            let counter = if rewriting.is_some() { site.counter } else { site.neighbour().line() };
            sites.push(Site { counter, ..site });
        }
    }
    sites
}

/// The index of the smallest site of a wanted kind that holds these bytes.
pub(crate) fn holding(sites: &[Site], span: &Range<usize>, wanted: [SiteKind; 3]) -> Option<usize> {
    let started = &sites[..sites.partition_point(|site| site.node.start() <= span.start)];
    started.iter().rposition(|site| wanted.contains(&site.kind) && span.end <= site.node.end())
}
