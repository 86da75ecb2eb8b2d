//! An edit, as data.

use std::ops::Range;

use itertools::Itertools;

/// The kinds of edit. In their descriptions, `old` and `new` are those of the [`Change`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// The operator `old` becomes `new`.
    Operator,
    /// The condition `old` is turned round.
    Negated,
    /// The value, name or method `old` becomes `new`.
    Replaced,
    /// `old` becomes its mirror image `new`, such as the other child.
    Mirrored,
    /// `new` is added to an expression.
    Extended,
    /// `old` is dropped from an expression or a statement.
    Shortened,
    /// The arguments or operands `old` and `new` change places.
    Swapped,
    /// The statement `old` is deleted.
    Deleted,
    /// The statement `new` is added.
    Added,
    /// A statement runs only if `new` holds.
    Guarded,
    /// The statement `old` is moved.
    Moved,
    /// The result of the function `old` is used.
    ResultUsed,
    /// An `if` becomes a `while`.
    Repeated,
    /// The string `old` becomes `new`.
    Text,
    /// The format `old` becomes `new` wherever it occurs.
    Format,
    /// Two objects are compared by value.
    Equals,
    /// The list `old` is copied.
    Copied,
    /// The parameter `old` becomes a reference.
    ByReference,
    /// The size `old` becomes `new`.
    Enlarged,
    /// The type `old` becomes `new`.
    Retyped,
}

/// What an edit does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Its kind.
    pub kind: ChangeKind,
    /// A piece of the source before it, or nothing.
    pub old: String,
    /// A piece of the source after it, or nothing.
    pub new: String,
}

/// Text in place of some bytes of the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Patch {
    /// The bytes that go.
    pub span: Range<usize>,
    /// What comes.
    pub text: String,
}

impl Patch {
    pub(crate) fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub(crate) fn at(offset: usize, text: impl Into<String>) -> Self {
        Self::new(offset..offset, text)
    }
}

/// One small change to a source.
#[derive(Clone, Debug)]
pub struct Edit {
    /// What it does.
    pub change: Change,
    /// How it does that. They do not overlap.
    pub patches: Vec<Patch>,
    /// The lower, the sooner a teacher would think of it.
    pub(crate) cost: i32,
    /// If it only adds a statement at a site: that site.
    pub(crate) added_at: Option<usize>,
}

impl Edit {
    /// The edited text.
    pub fn apply(&self, text: &str) -> String {
        splice(text, 0..text.len(), &self.patches)
    }

    /// From its first byte to its last.
    pub(crate) fn span(&self) -> Range<usize> {
        let spans = || self.patches.iter().map(|patch| &patch.span);
        spans().map(|span| span.start).min().unwrap_or(0)
            ..spans().map(|span| span.end).max().unwrap_or(0)
    }
}

/// A part of `text` with the patches that lie in it. Insertions at one place keep their order, and
/// one that lies in replaced text is left out.
pub(crate) fn splice<'a>(
    text: &str,
    part: Range<usize>,
    patches: impl IntoIterator<Item = &'a Patch>,
) -> String {
    let (mut result, mut at) = (String::new(), part.start);
    for Patch { span, text: new } in
        patches.into_iter().sorted_by_key(|patch| (patch.span.start, patch.span.end))
    {
        if at <= span.start && span.end <= part.end {
            result += &text[at..span.start];
            result += new;
            at = span.end;
        }
    }
    result + &text[at..part.end]
}
