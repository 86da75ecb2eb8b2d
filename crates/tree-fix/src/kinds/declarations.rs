//! Edits to types and sizes. Most of these need a build of their own.

use tree_judge::{Kind, Node};

use super::Editor;
use crate::ChangeKind::{Enlarged, Retyped};
use crate::rank::Rank;
use crate::sites::{bare, operator};

/// Types that are too narrow for the values of a problem.
const NARROW: [&str; 7] = ["short", "char", "byte", "unsigned", "unsigned int", "float", "size_t"];

/// Whether a node is part of the size of an array or an allocation.
fn is_in_size(node: Node) -> bool {
    let allocates = |name: Node| ["malloc", "calloc", "fgets"].contains(&name.text());
    node.upwards().take(4).any(|outer| ["size", "dimensions", "length"].contains(&outer.role()))
        || node.within(Kind::Call).and_then(Node::callee).is_some_and(allocates)
        || node
            .upwards()
            .take(3)
            .any(|outer| operator(outer) == "*" && outer.text().starts_with('['))
}

impl<'a> Editor<'a> {
    pub(super) fn declarations(&mut self, node: Node<'a>) {
        use Kind::{Declaration, Field, Function, Parameter, Typedef};
        let Some(parent) = node.parent() else { return };
        if node.role() == "type"
            && matches!(parent.kind(), Declaration | Field | Parameter | Typedef | Function)
        {
            if NARROW.contains(&node.text()) {
                self.replace(Retyped, Rank::Common, node, "int");
            } else if node.text() == "int" && parent.kind() == Declaration {
                self.replace(Retyped, Rank::Remote, node, self.dialect.wide_type);
            }
        }
        if let Some(kind) = parent
            .part("type")
            .filter(|kind| node.text() == "static" && node.span().end <= kind.span().start)
            && parent.kind() == Declaration
            && parent.within(Function).is_some()
        {
            self.shorten(Rank::Common, node.span().start..kind.span().start);
        }
        if node.kind() == Kind::Number && self.is_size(node) {
            self.enlarge(node);
        }
    }

    /// Whether a number is a size: where it stands, by the name that it is given, or as the same
    /// number as a size, as in `% 100`.
    fn is_size(&self, number: Node) -> bool {
        let value = number.upwards().take(4).find(|outer| {
            outer.role() == "value"
                || outer.role() == "right"
                    && outer.parent().is_some_and(|whole| whole.kind() == Kind::Assignment)
        });
        let name = value.and_then(Node::parent).and_then(|whole| {
            whole.part("name").or(whole.part("declarator")).or(whole.part("left"))
        });
        let is_bound = number.parent().is_some_and(|parent| parent.kind() == Kind::Binary);
        let mut uses = self.source.syntax.nodes().filter(|used| {
            name.is_some_and(|name| name.text() == used.text())
                || is_bound && used.text() == number.text()
        });
        is_in_size(number) || uses.any(is_in_size)
    }

    /// A size with room to spare for every input, and ten times that.
    pub(crate) fn larger(&self, size: u64) -> [u64; 2] {
        let first = if size < self.room { self.room } else { size.saturating_mul(10) };
        [first, first.saturating_mul(10)]
    }

    pub(crate) fn enlarge(&mut self, size: Node<'a>) {
        let size = bare(size);
        // In `1e4 + 5`, it is the first number that grows.
        let is_margin = size.role() == "right"
            && size.parent().is_some_and(|sum| ["+", "-"].contains(&operator(sum)));
        if let Ok(old @ 3.0..) = size.text().parse::<f64>()
            && !is_margin
        {
            self.larger(old as u64)
                .into_iter()
                .for_each(|new| self.replace(Enlarged, Rank::Remote, size, &new.to_string()));
        }
    }
}
