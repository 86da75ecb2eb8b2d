//! The places of a source at which steps are counted and variants are chosen.

use std::ops::Range;

use tree_judge::{Kind, Node, SourceFile};

use crate::source::nodes::{is_exit, is_loop, is_statement, is_test};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SiteKind {
    /// A statement, which may be a block.
    Statement,
    /// A declaration, before which a statement can stand.
    Declaration,
    /// A condition, or one of the operands that make it up.
    Test,
    /// The first value of a local variable.
    Initialiser,
    /// The end of a block.
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) kind: SiteKind,
    pub(crate) node: Node<'a>,
    /// The number under which its steps are counted.
    pub(crate) counter: usize,
}

impl<'a> Site<'a> {
    pub(crate) fn as_loop(self) -> Option<Node<'a>> {
        let node = without_label(self.node);
        (self.kind == SiteKind::Statement && is_loop(node)).then_some(node)
    }

    /// The code beside which a statement would be added. For the end of a block, that is the block's
    /// last statement.
    pub(crate) fn neighbour(self) -> Node<'a> {
        self.node
            .parts()
            .last()
            .filter(|_| self.kind == SiteKind::End)
            .unwrap_or(self.node)
    }
}

/// The sites of a source that will be rewritten, but for those within a closed node. Each is counted
/// under its index, and comes before the sites that it holds.
pub(crate) fn to_rewrite(source: &SourceFile, is_closed: fn(Node) -> bool) -> Vec<Site<'_>> {
    let is_open = |node: &Node| {
        let is_in_a_body = node
            .within(Kind::Function)
            .or(node.within(Kind::Lambda))
            .is_some();
        is_in_a_body
            && !node
                .upwards()
                .any(|outer| outer.is(Kind::Define) || is_closed(outer))
    };
    let mut sites = Vec::new();
    for node in source.syntax.nodes().filter(is_open) {
        for kind in kinds(node, can_be_wrapped(node)) {
            sites.push(Site {
                kind,
                node,
                counter: sites.len(),
            });
        }
    }
    sites
}

/// The sites of a source whose interpreter counts the steps. Each is counted under its line.
pub(crate) fn by_line(source: &SourceFile) -> Vec<Site<'_>> {
    let mut sites = Vec::new();
    for node in source.syntax.nodes() {
        for kind in kinds(node, true) {
            let site = Site {
                kind,
                node,
                counter: 0,
            };
            sites.push(Site {
                counter: site.neighbour().line(),
                ..site
            });
        }
    }
    sites
}

/// The index of the smallest site of a wanted kind that holds these bytes.
pub(crate) fn holding(sites: &[Site], span: &Range<usize>, wanted: [SiteKind; 3]) -> Option<usize> {
    let started = &sites[..sites.partition_point(|site| site.node.start() <= span.start)];
    started
        .iter()
        .rposition(|site| wanted.contains(&site.kind) && span.end <= site.node.end())
}

/// The kinds of site that a node is. A block has two: it is a statement, and it has an end.
fn kinds(node: Node, can_be_wrapped: bool) -> impl Iterator<Item = SiteKind> {
    let is_a_statement = is_statement(without_label(node)) && node.parent().is_some();
    let start = match node.kind() {
        Kind::Token => None,
        _ if is_a_statement && can_be_wrapped => Some(SiteKind::Statement),
        Kind::Declaration if node.is_in(Kind::Block) => Some(SiteKind::Declaration),
        _ if is_test(node) => Some(SiteKind::Test),
        _ => is_initialiser(node).then_some(SiteKind::Initialiser),
    };
    let has_end = node.is(Kind::Block) && node.parts().last().is_some_and(|last| !is_exit(last));
    start.into_iter().chain(has_end.then_some(SiteKind::End))
}

/// Whether a statement may be put into a block of ours.
fn can_be_wrapped(statement: Node) -> bool {
    // The body of a `switch` or a `try` must stay that statement's own block.
    let is_a_fixed_body = statement.role() == "body" && statement.is_in(Kind::Other);
    let has_a_label = is_loop(statement) && statement.is_in(Kind::Labelled);
    // A macro such as `rep(i, n)` that heads a loop looks like a statement without its `;`.
    let heads_a_loop = statement.is(Kind::Simple) && !statement.text().ends_with(';');
    !is_a_fixed_body && !has_a_label && !heads_a_loop
}

/// Whether a node is a variable's first value, and could be any other expression as well.
fn is_initialiser(node: Node) -> bool {
    node.role() == "value"
        && node
            .parent()
            .is_some_and(|parent| parent.role() == "declarator")
        && !node.text().starts_with(['{', '(', '"'])
        && !node.is(Kind::Lambda)
        && node
            .within(Kind::Declaration)
            .is_some_and(|whole| !whole.text().starts_with("static"))
}

/// The loop under a label, or else the node itself.
fn without_label(node: Node<'_>) -> Node<'_> {
    node.parts()
        .last()
        .filter(|&inner| node.is(Kind::Labelled) && is_loop(inner))
        .unwrap_or(node)
}
