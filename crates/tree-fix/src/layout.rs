//! Adds and deletes statements in the source's own layout.

use tree_judge::{Kind, Node, SourceFile};

use crate::Patch;
use crate::language::{Dialect, dialect};
use crate::nodes::holder;
use crate::sites::{Site, SiteKind};

/// What stands before a node on its line, if that is only space.
fn indent<'a>(source: &'a SourceFile, node: Node) -> Option<&'a str> {
    source.text[..node.start()].rsplit('\n').next().filter(|before| before.trim().is_empty())
}

/// The end of a node's line, if it has that line to itself but for a comment.
fn line_end(source: &SourceFile, node: Node) -> Option<usize> {
    indent(source, node)?;
    let rest = source.text[node.end()..].lines().next().unwrap_or_default();
    let end = node.end() + rest.len();
    let is_free = source.syntax.code[node.end()..end].trim().is_empty();
    (is_free && rest.contains("/*") == rest.contains("*/")).then_some(end)
}

/// The comment after a statement that has a line to itself.
pub(crate) fn comment<'a>(source: &'a SourceFile, node: Node) -> &'a str {
    line_end(source, node).map_or("", |end| source.text[node.end()..end].trim_end())
}

/// What goes between two statements, of which `node` is one.
pub(crate) fn separator(source: &SourceFile, node: Node) -> String {
    let line_end = if source.text.contains("\r\n") { "\r\n" } else { "\n" };
    let on_one_line = dialect(source).between_statements.to_owned();
    indent(source, node).map_or(on_one_line, |indent| format!("{line_end}{indent}"))
}

/// Whether a statement that is put at a site gets a line to itself.
pub(crate) fn has_own_line(source: &SourceFile, site: Site) -> bool {
    insertion(source, site, "").text.contains('\n')
}

/// Puts a statement before a site, or at the end of its block.
pub(crate) fn insertion(source: &SourceFile, site: Site, statement: &str) -> Patch {
    let (node, gap) = (site.neighbour(), separator(source, site.neighbour()));
    match (site.kind, line_end(source, node)) {
        (SiteKind::End, Some(end)) => Patch::at(end, gap + statement),
        (SiteKind::End, None) => {
            Patch::after(node, format!("{}{statement}", dialect(source).between_statements))
        }
        _ => Patch::before(node, format!("{statement}{gap}")),
    }
}

/// Takes a statement away, with its line and its comment if it has one to itself.
pub(crate) fn deletion(source: &SourceFile, node: Node) -> Patch {
    let Dialect { empty_block, between_statements: gap, .. } = *dialect(source);
    if holder(node).parts().count() == 1 && !empty_block.is_empty() {
        Patch::new(node.span(), empty_block)
    } else if !node.is_in(Kind::Block) {
        Patch::new(node.span(), "{}")
    } else if let Some(end) = line_end(source, node) {
        let before = source.text[..node.start()].rsplit_once('\n').unwrap_or_default().0;
        Patch::new(before.trim_end_matches('\r').len()..end, "")
    } else {
        // What separates it from a statement on the same line goes too.
        let more = if source.text[node.end()..].starts_with(gap) { gap.len() } else { 0 };
        Patch::new(node.start()..node.end() + more, "")
    }
}
