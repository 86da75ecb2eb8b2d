//! Adds and deletes statements in the source's own layout.

use tree_judge::{Kind, Node, SourceFile};

use crate::source::dialect::Dialect;
use crate::source::nodes::holder;
use crate::source::patch::Patch;
use crate::source::sites::{Site, SiteKind};

#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub(crate) source: &'a SourceFile,
    pub(crate) dialect: &'static Dialect,
}

impl<'a> Layout<'a> {
    /// The text before a node on its line, if that is only space.
    pub(crate) fn indent(self, node: Node) -> Option<&'a str> {
        let before = self.source.text[..node.start()].rsplit('\n').next()?;
        before.trim().is_empty().then_some(before)
    }

    /// The offset at which a node's last line ends, if only a comment shares the node's lines.
    fn line_end(self, node: Node) -> Option<usize> {
        self.indent(node)?;
        let rest = self.source.text[node.end()..]
            .lines()
            .next()
            .unwrap_or_default();
        let end = node.end() + rest.len();
        let has_no_code = self.source.syntax.code[node.end()..end].trim().is_empty();
        let closes_its_comment = rest.contains("/*") == rest.contains("*/");
        (has_no_code && closes_its_comment).then_some(end)
    }

    /// The comment after a statement that has a line to itself.
    pub(crate) fn comment(self, node: Node) -> &'a str {
        self.line_end(node)
            .map_or("", |end| self.source.text[node.end()..end].trim_end())
    }

    /// What goes between two statements, of which `node` is one.
    pub(crate) fn separator(self, node: Node) -> String {
        match self.indent(node) {
            Some(indent) => format!("{}{indent}", self.newline()),
            None => self.dialect.between_statements.to_owned(),
        }
    }

    fn newline(self) -> &'static str {
        if self.source.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// The space at the start of the line on which a node starts.
    fn margin(self, node: Node) -> &'a str {
        let line = self.source.text[..node.start()]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    /// Puts braces around a body that has none, and around the statements after it up to `last`.
    pub(crate) fn braces(self, body: Node, last: Node) -> [Patch; 2] {
        let head = holder(body)
            .children()
            .take_while(|part| *part != body)
            .last();
        match (head, self.indent(body), self.line_end(last)) {
            (Some(head), Some(_), Some(end)) => {
                let closing = format!("{}{}}}", self.newline(), self.margin(head));
                [Patch::after(head, " {"), Patch::at(end, closing)]
            }
            _ => [Patch::before(body, "{ "), Patch::after(last, " }")],
        }
    }

    /// Gives the lines from `first` to `last` the indentation of `model`. This gives `None` if `first`
    /// or `model` does not start its line.
    pub(crate) fn reindentation(self, first: Node, last: Node, model: Node) -> Option<Vec<Patch>> {
        let old = self.indent(first)?;
        let new = self.indent(model)?;
        let mut start = first.start() - old.len();
        let mut patches = Vec::new();
        for line in self.source.text[start..last.end()].split_inclusive('\n') {
            if old != new && line.starts_with(old) && !line.trim().is_empty() {
                patches.push(Patch::new(start..start + old.len(), new));
            }
            start += line.len();
        }
        Some(patches)
    }

    /// Whether a statement that is put at a site gets a line to itself.
    pub(crate) fn has_own_line(self, site: Site) -> bool {
        self.insertion(site, "").text.contains('\n')
    }

    /// Puts a statement before a site, or at the end of its block.
    pub(crate) fn insertion(self, site: Site, statement: &str) -> Patch {
        let neighbour = site.neighbour();
        let separator = self.separator(neighbour);
        if site.kind != SiteKind::End {
            return Patch::before(neighbour, format!("{statement}{separator}"));
        }
        match self.line_end(neighbour) {
            Some(end) => Patch::at(end, separator + statement),
            None => Patch::after(
                neighbour,
                format!("{}{statement}", self.dialect.between_statements),
            ),
        }
    }

    /// Takes a statement away, with its line and its comment if it has a line to itself.
    pub(crate) fn deletion(self, node: Node) -> Patch {
        let text = &self.source.text;
        let is_alone = holder(node).parts().count() == 1;
        if let Some(placeholder) = self.dialect.empty_statement.filter(|_| is_alone) {
            Patch::new(node.span(), placeholder)
        } else if !node.is_in(Kind::Block) {
            Patch::new(node.span(), "{}")
        } else if let Some(end) = self.line_end(node) {
            let (earlier_lines, _) = text[..node.start()].rsplit_once('\n').unwrap_or_default();
            Patch::new(earlier_lines.trim_end_matches('\r').len()..end, "")
        } else {
            // The separator from the next statement on the line goes too.
            let separator = self.dialect.between_statements;
            let extra = if text[node.end()..].starts_with(separator) {
                separator.len()
            } else {
                0
            };
            Patch::new(node.start()..node.end() + extra, "")
        }
    }
}
