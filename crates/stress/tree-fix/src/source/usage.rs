//! How a source uses its names and expressions.

use tree_judge::{Kind, Node};

use crate::source::names::Names;
use crate::source::nodes::{bare, holder, is_whole_value, is_written};

impl<'a> Names<'a> {
    /// The pieces of the source that have this text.
    pub(crate) fn uses(&self, text: &str) -> impl Iterator<Item = Node<'a>> {
        self.source
            .syntax
            .nodes()
            .filter(move |node| node.text() == text)
    }

    /// Whether a variable is only ever given constants.
    pub(crate) fn is_flag(&self, name: &str) -> bool {
        let is_literal = |value: Node| matches!(bare(value).kind(), Kind::Number | Kind::Boolean);
        let sets_a_literal =
            |write: Node| write.sign() == "=" && write.parts().last().is_some_and(is_literal);
        let mut writes = self
            .uses(name)
            .filter(|&node| is_written(node))
            .map(holder)
            .peekable();
        writes.peek().is_some() && writes.all(sets_a_literal)
    }

    /// Whether evaluating a node changes nothing.
    pub(crate) fn is_pure(&self, node: Node) -> bool {
        node.downwards().all(|inner| match inner.kind() {
            Kind::Call => inner.calls(self.dialect.readers) || self.is_accessor(inner),
            Kind::Token => ![">>", "new", ":="].contains(&inner.text()),
            kind => !matches!(kind, Kind::Update | Kind::Assignment),
        })
    }

    /// Whether a node is a constant, a variable, or a part of one, and is not being declared.
    pub(crate) fn is_value(&self, node: Node) -> bool {
        use Kind::{ArrayOf, Boolean, Member, Name, Null, Parameter, Subscript};
        let has_the_form = match node.kind() {
            Kind::Unary => node.sign() == "*" || node.text().parse::<i64>().is_ok(),
            Kind::Number => !node.is_in(Kind::Unary),
            Kind::Call => self.is_accessor(node),
            kind => matches!(kind, Name | Member | Subscript | Boolean | Null),
        };
        let is_in_a_type = node
            .upwards()
            .take(4)
            .any(|it| it.is(ArrayOf) || it.is(Parameter));
        let is_being_named = ["declarator", "name", "function", "parameters"]
            .contains(&node.role())
            || holder(node).role() == "parameters"
            || node.is_in(Kind::ReferenceOf);
        has_the_form && !is_being_named && !is_in_a_type
    }

    /// Whether a node is a field, an item, or what a pointer leads to.
    pub(crate) fn is_part_of_a_value(&self, node: Node) -> bool {
        let is_part = matches!(node.kind(), Kind::Member | Kind::Subscript | Kind::Call);
        self.is_value(node) && (is_part || node.sign() == "*")
    }

    /// Whether a node names a list that is kept or handed on, and so may need to be copied.
    pub(crate) fn is_shared_list(&self, node: Node) -> bool {
        let may_be_a_list = |of_type: String| of_type.is_empty() || of_type.ends_with("[]");
        let is_kept = is_whole_value(node) || node.is_in(Kind::Arguments);
        node.is(Kind::Name) && is_kept && may_be_a_list(self.type_of(node))
    }
}
