//! Adds and deletes statements in the source's own layout.

use tree_judge::{Kind, Node, SourceFile};

use crate::Patch;
use crate::language::dialect;
use crate::sites::{Site, SiteKind, is_in_block};

fn line_start(source: &SourceFile, at: usize) -> usize {
    source.text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// What stands before a node on its line, if that is only space.
fn indent<'a>(source: &'a SourceFile, node: Node) -> Option<&'a str> {
    let before = &source.text[line_start(source, node.span().start)..node.span().start];
    before.trim().is_empty().then_some(before)
}

/// The end of a node's line, if only space and a comment follow the node there.
fn line_end(source: &SourceFile, node: Node) -> Option<usize> {
    let end = node.span().end;
    let rest = source.text[end..].lines().next().unwrap_or_default();
    let is_free = source.syntax.code[end..end + rest.len()].trim().is_empty();
    (is_free && rest.contains("/*") == rest.contains("*/")).then_some(end + rest.len())
}

/// The comment after a statement that has a line to itself.
pub(crate) fn comment<'a>(source: &'a SourceFile, node: Node) -> &'a str {
    indent(source, node)
        .and(line_end(source, node))
        .map_or("", |end| source.text[node.span().end..end].trim_end())
}

/// What goes between two statements, of which `node` is one.
pub(crate) fn separator(source: &SourceFile, node: Node) -> String {
    match indent(source, node) {
        Some(indent) => {
            format!("{}{indent}", if source.text.contains("\r\n") { "\r\n" } else { "\n" })
        }
        None => dialect(source).between_statements.to_owned(),
    }
}

/// Whether a statement that is put at a site gets a line to itself.
pub(crate) fn has_own_line(source: &SourceFile, site: Site) -> bool {
    match site.node.parts().last().filter(|_| site.kind == SiteKind::End) {
        Some(last) => indent(source, last).and(line_end(source, last)).is_some(),
        None => indent(source, site.node).is_some(),
    }
}

/// Puts a statement before a site, or at the end of its block.
pub(crate) fn insertion(source: &SourceFile, site: Site, statement: &str) -> Option<Patch> {
    if site.kind != SiteKind::End {
        return Some(Patch::at(
            site.node.span().start,
            statement.to_owned() + &separator(source, site.node),
        ));
    }
    let last = site.node.parts().last()?;
    Some(match line_end(source, last).filter(|_| indent(source, last).is_some()) {
        Some(end) => Patch::at(end, separator(source, last) + statement),
        None => {
            Patch::at(last.span().end, format!("{}{statement}", dialect(source).between_statements))
        }
    })
}

/// Takes a statement away, with its line and its comment if it has one to itself.
pub(crate) fn deletion(source: &SourceFile, node: Node) -> Patch {
    let is_alone = node.parent().is_some_and(|block| block.parts().count() == 1);
    let span = node.span();
    match indent(source, node).zip(line_end(source, node)) {
        _ if is_alone && !dialect(source).empty_block.is_empty() => {
            Patch::new(span, dialect(source).empty_block)
        }
        _ if !is_in_block(node) && node.kind() != Kind::Other => Patch::new(span, "{}"),
        Some((indent, end)) => {
            let before = &source.text[..span.start - indent.len()];
            let before =
                before.strip_suffix("\r\n").or(before.strip_suffix('\n')).unwrap_or(before);
            Patch::new(before.len()..end, "")
        }
        // What separates it from a statement on the same line goes too.
        _ => {
            let gap = dialect(source).between_statements;
            Patch::new(
                span.start
                    ..span.end
                        + if source.text[span.end..].starts_with(gap) { gap.len() } else { 0 },
                "",
            )
        }
    }
}
