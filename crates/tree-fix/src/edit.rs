//! An edit, as data.

use std::ops::Range;

use itertools::Itertools;
use tree_judge::Node;

use crate::rank::Rank;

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
    /// The function returns only if the call of `old` succeeds, and else goes on.
    ResultTested,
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

    pub(crate) fn before(node: Node, text: impl Into<String>) -> Self {
        Self::at(node.start(), text)
    }

    pub(crate) fn after(node: Node, text: impl Into<String>) -> Self {
        Self::at(node.end(), text)
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.span.start < other.span.end && other.span.start < self.span.end
    }
}

/// One small change to a source, at one place or at several that are alike.
#[derive(Clone, Debug)]
pub struct Edit {
    /// What it does, at its first place.
    pub change: Change,
    /// How it does that. They do not overlap.
    pub patches: Vec<Patch>,
    pub(crate) rank: Rank,
    pub(crate) places: Vec<Place>,
    /// Whether it only switches a condition off, to see if that is enough. It is never shown.
    pub(crate) is_probe: bool,
}

/// One of the places of an edit.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// From its first byte to its last.
    pub(crate) span: Range<usize>,
    /// The site at which it can be switched on.
    pub(crate) site: Option<usize>,
    /// The counter that shows whether it ran.
    pub(crate) counter: Option<usize>,
    /// The statement, if it only adds one before that site.
    pub(crate) added: Option<String>,
}

impl Edit {
    /// The edited text.
    pub fn apply(&self, text: &str) -> String {
        Self::apply_all([self], text)
    }

    /// The text with several edits, which do not overlap.
    pub fn apply_all<'a>(edits: impl IntoIterator<Item = &'a Self>, text: &str) -> String {
        splice(text, 0..text.len(), edits.into_iter().flat_map(|edit| &edit.patches))
    }

    /// At how many places it makes its change.
    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// This edit was made to `text` with the `earlier` edits. Gives the same edit to `text` itself,
    /// unless it changes what they wrote.
    pub fn before(&self, earlier: &[&Self], text: &str) -> Option<Self> {
        let patches = in_order(earlier.iter().flat_map(|edit| &edit.patches));
        let original = |mut at: usize, is_end: bool| {
            for Patch { span, text } in &patches {
                if at < span.start || at == span.start && (is_end || !text.is_empty()) {
                    break;
                }
                at = (at - span.start).checked_sub(text.len())? + span.end;
            }
            Some(at)
        };
        let moved = self.patches.iter().map(|Patch { span, text }| {
            let start = original(span.start, span.is_empty())?;
            Some(Patch::new(start..original(span.end, true)?.max(start), text))
        });
        let edit = Self { patches: moved.collect::<Option<_>>()?, ..self.clone() };
        let expected = self.apply(&Self::apply_all(earlier.iter().copied(), text));
        let undoes = |own: &Patch| patches.iter().any(|old| own.overlaps(old));
        let together = Self::apply_all(earlier.iter().copied().chain([&edit]), text);
        (!edit.patches.iter().any(undoes) && together == expected).then_some(edit)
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
    for Patch { span, text: new } in in_order(patches) {
        if at <= span.start && span.end <= part.end {
            result += &text[at..span.start];
            result += new;
            at = span.end;
        }
    }
    result + &text[at..part.end]
}

fn in_order<'a>(patches: impl IntoIterator<Item = &'a Patch>) -> Vec<&'a Patch> {
    patches.into_iter().sorted_by_key(|patch| (patch.span.start, patch.span.end)).collect()
}
