//! Replacements of bytes in a text.

use std::ops::Range;

use itertools::Itertools;
use tree_judge::Node;

/// Text in place of some bytes of the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Patch {
    /// The bytes that are replaced. The range is empty for an insertion.
    pub span: Range<usize>,
    /// The text that replaces them.
    pub text: String,
}

impl Patch {
    pub(crate) fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
        }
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

/// A part of `text` with the patches that lie in it. Insertions at one place keep their order, and an
/// insertion that lies in replaced text is left out.
pub(crate) fn splice<'a>(
    text: &str,
    part: Range<usize>,
    patches: impl IntoIterator<Item = &'a Patch>,
) -> String {
    let mut result = String::new();
    let mut copied_to = part.start;
    for patch in in_order(patches) {
        if copied_to <= patch.span.start && patch.span.end <= part.end {
            result += &text[copied_to..patch.span.start];
            result += &patch.text;
            copied_to = patch.span.end;
        }
    }
    result + &text[copied_to..part.end]
}

pub(crate) fn in_order<'a>(patches: impl IntoIterator<Item = &'a Patch>) -> Vec<&'a Patch> {
    patches
        .into_iter()
        .sorted_by_key(|patch| (patch.span.start, patch.span.end))
        .collect()
}
