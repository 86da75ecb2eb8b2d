//! The places of a source at which steps are counted and variants are chosen.

use std::ops::Range;

use tree_judge::{Kind, Node, SourceFile};

use crate::language::dialect;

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
}

fn unlabelled(node: Node<'_>) -> Node<'_> {
    node.parts()
        .last()
        .filter(|&inner| node.kind() == Kind::Labelled && is_loop(inner))
        .unwrap_or(node)
}

pub(crate) fn is_statement(node: Node) -> bool {
    use Kind::{Block, For, ForEach, If, Jump, Return, Simple, While};
    matches!(node.kind(), Block | If | While | For | ForEach | Return | Jump | Simple)
}

pub(crate) fn is_loop(node: Node) -> bool {
    matches!(node.kind(), Kind::While | Kind::For | Kind::ForEach)
}

pub(crate) fn is_in_block(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.kind() == Kind::Block)
}

pub(crate) fn operator(node: Node<'_>) -> &str {
    node.operator().map_or("", Node::text)
}

/// The expression without the brackets around it.
pub(crate) fn bare(mut node: Node<'_>) -> Node<'_> {
    while let Some(inner) = node.parts().last().filter(|_| node.kind() == Kind::Brackets) {
        node = inner;
    }
    node
}

/// What holds a node, beyond any brackets around it.
pub(crate) fn holder(node: Node<'_>) -> Option<Node<'_>> {
    node.upwards().skip(1).find(|outer| outer.kind() != Kind::Brackets)
}

/// The condition of an `if`, a loop or a `?:`.
pub(crate) fn condition(node: Node<'_>) -> Option<Node<'_>> {
    let has_one =
        matches!(node.kind(), Kind::If | Kind::Else | Kind::While | Kind::For | Kind::Conditional);
    Some(bare(node.part("condition").filter(|_| has_one)?))
        .filter(|test| test.kind() != Kind::Declaration)
}

pub(crate) fn is_junction(node: Node) -> bool {
    node.kind() == Kind::Binary && ["&&", "||", "and", "or"].contains(&operator(node))
}

/// Whether a node is a condition, or one of the operands that make it up.
pub(crate) fn is_test(node: Node) -> bool {
    !matches!(node.kind(), Kind::Brackets | Kind::Token)
        && holder(node).is_some_and(|outer| is_junction(outer) || condition(outer) == Some(node))
}

/// The function that holds a node, or else the whole source.
pub(crate) fn function_of(node: Node<'_>) -> Node<'_> {
    node.within(Kind::Function).or_else(|| node.upwards().last()).unwrap_or(node)
}

/// The kinds of site that a node is.
fn kinds(node: Node, is_rewritten: bool) -> impl Iterator<Item = SiteKind> {
    let parent = node.parent();
    let parent_is = |kind| parent.is_some_and(|parent| parent.kind() == kind);
    // The body of a `switch` or a `try` must stay a block, and a label must stay on its loop. A macro
    // such as `rep(i, n)` that heads a loop looks like a statement without its `;`.
    let must_stay = node.role() == "body" && parent_is(Kind::Other)
        || is_loop(node) && parent_is(Kind::Labelled)
        || node.kind() == Kind::Simple && !node.text().ends_with(';');
    let is_initialiser = node.role() == "value"
        && parent.is_some_and(|parent| parent.role() == "declarator")
        && !node.text().starts_with(['{', '(', '"'])
        && node.kind() != Kind::Lambda
        && node.within(Kind::Declaration).is_some_and(|whole| !whole.text().starts_with("static"));
    let start = match () {
        () if is_statement(unlabelled(node))
            && parent.is_some()
            && !(must_stay && is_rewritten) =>
        {
            Some(SiteKind::Statement)
        }
        () if node.kind() == Kind::Declaration && is_in_block(node) => Some(SiteKind::Declaration),
        () if is_test(node) => Some(SiteKind::Test),
        () => is_initialiser.then_some(SiteKind::Initialiser),
    };
    let goes_on = |last: Node| !matches!(last.kind(), Kind::Return | Kind::Jump);
    let has_end = node.kind() == Kind::Block && node.parts().last().is_some_and(goes_on);
    start.into_iter().chain(has_end.then_some(SiteKind::End))
}

/// All sites, each before those that it holds, but for the end of a block.
pub(crate) fn of(source: &SourceFile) -> Vec<Site<'_>> {
    let (rewriting, mut sites) = (dialect(source).rewriting, Vec::new());
    let is_open = |node: &Node| {
        let is_closed = |outer: Node| {
            outer.kind() == Kind::Define || rewriting.is_some_and(|how| (how.is_closed)(outer))
        };
        (rewriting.is_none() || node.within(Kind::Function).is_some())
            && !node.upwards().any(is_closed)
    };
    for node in source.syntax.nodes().filter(|node| node.kind() != Kind::Token).filter(is_open) {
        for kind in kinds(node, rewriting.is_some()) {
            let last = node.parts().last().filter(|_| kind == SiteKind::End);
            let counter =
                if rewriting.is_some() { sites.len() } else { last.unwrap_or(node).line() };
            sites.push(Site { kind, node, counter });
        }
    }
    sites
}

/// The index of the smallest site of a wanted kind that holds these bytes.
pub(crate) fn holding(sites: &[Site], span: &Range<usize>, wanted: &[SiteKind]) -> Option<usize> {
    let started = sites.partition_point(|site| site.node.span().start <= span.start);
    sites[..started]
        .iter()
        .rposition(|site| wanted.contains(&site.kind) && span.end <= site.node.span().end)
}
