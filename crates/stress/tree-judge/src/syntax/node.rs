//! A node of a parsed source, and the ways from it to others.

use std::iter;
use std::ops::Range;

use crate::syntax::kind::Kind;
use crate::syntax::library::Library;
use crate::syntax::{Entry, Syntax};

/// A piece of a parsed source.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) syntax: &'a Syntax,
    pub(super) index: usize,
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.syntax.entries[self.index]
    }

    /// What it is.
    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    /// Whether it is of this kind.
    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    /// Whether its parent is of this kind.
    pub fn is_in(self, kind: Kind) -> bool {
        self.parent().is_some_and(|parent| parent.is(kind))
    }

    /// What it is to its parent, such as `condition` or `body`. This may be empty.
    pub fn role(self) -> &'a str {
        &self.entry().role
    }

    /// Its bytes in the source's text.
    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    /// The offset of its first byte.
    pub fn start(self) -> usize {
        self.span().start
    }

    /// The offset after its last byte.
    pub fn end(self) -> usize {
        self.span().end
    }

    /// The line on which it starts, from 1.
    pub fn line(self) -> usize {
        self.entry().line
    }

    /// Its text, with spaces for comments.
    pub fn text(self) -> &'a str {
        self.syntax.code.get(self.span()).unwrap_or_default()
    }

    /// The node that holds it.
    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| Self { index, ..self })
    }

    /// Itself, and then each node that holds it.
    pub fn upwards(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// Itself or the nearest node that holds it, of this kind.
    pub fn within(self, kind: Kind) -> Option<Self> {
        self.upwards().find(|node| node.kind() == kind)
    }

    /// Itself, and all that it holds.
    pub fn downwards(self) -> impl Iterator<Item = Self> + Clone {
        (self.index..self.entry().end).map(move |index| Self { index, ..self })
    }

    /// The nodes of one kind among itself and all that it holds.
    pub fn all(self, kind: Kind) -> impl Iterator<Item = Self> + Clone {
        self.downwards().filter(move |node| node.is(kind))
    }

    /// Its children, with the tokens.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let at = move |index| (index < self.entry().end).then_some(Self { index, ..self });
        iter::successors(at(self.index + 1), move |child| at(child.entry().end))
    }

    /// Its children, without the tokens.
    pub fn parts(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|child| child.kind() != Kind::Token)
    }

    /// Its first child with this role.
    pub fn part(self, role: &str) -> Option<Self> {
        self.children().find(|child| child.role() == role)
    }

    /// The first of its own tokens, which in an expression is the operator.
    pub fn operator(self) -> Option<Self> {
        self.children().find(|child| child.is(Kind::Token))
    }

    /// The text of its operator, or an empty text.
    pub fn sign(self) -> &'a str {
        self.operator().map_or("", Self::text)
    }

    /// For a call, the bare name of the function or method.
    pub fn callee(self) -> Option<Self> {
        let whole = self.part("name").or(self.part("function"));
        whole.filter(|_| self.is(Kind::Call))?.downwards().last()
    }

    /// The text of its callee, or an empty text.
    pub fn called(self) -> &'a str {
        self.callee().map_or("", Self::text)
    }

    /// The names of its language's library.
    pub fn library(self) -> &'static Library {
        self.syntax.library
    }

    /// Whether it is a call of one of these functions or methods.
    pub fn calls(self, names: &[&str]) -> bool {
        names.contains(&self.called())
    }

    /// Whether it is a call or a `new` that allocates memory.
    pub fn allocates(self) -> bool {
        self.calls(self.library().allocating) || self.sign() == "new"
    }

    /// Whether it is a call or a `delete` that frees memory.
    pub fn frees(self) -> bool {
        self.calls(self.library().freeing) || self.sign() == "delete"
    }

    /// For a call, its arguments.
    pub fn arguments(self) -> impl Iterator<Item = Self> + Clone {
        self.part("arguments").into_iter().flat_map(Self::parts)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}
