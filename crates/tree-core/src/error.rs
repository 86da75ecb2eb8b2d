//! A fault in the input: its cause, its places and a hint.

use std::ops::Range;

/// What is wrong with an input. `Display` gives the cause; [`render`](Self::render) shows where.
///
/// ```
/// use tree_core::{InputError, Source};
///
/// let source = Source::new("a.in", "4 13\n");
/// let error = InputError::new("13 is unlucky").at(source.token_span(1), "here");
/// assert!(error.render(&source, false).contains("a.in:1:3"));
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct InputError {
    pub(crate) cause: String,
    /// Byte ranges with their labels. The first is where the fault is; the rest explain it.
    pub(crate) places: Vec<(Range<usize>, String)>,
    pub(crate) hint: Option<String>,
    pub(crate) ended_early: bool,
}

impl InputError {
    /// An error with this cause, in the user's terms.
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            places: Vec::new(),
            hint: None,
            ended_early: false,
        }
    }

    /// Adds a labelled place. The first one added is the error's own.
    #[must_use]
    pub fn at(mut self, span: Range<usize>, label: impl Into<String>) -> Self {
        self.places.push((span, label.into()));
        self
    }

    /// Adds advice on how to mend the input.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Whether the input merely stopped too soon, so that more typing could complete it.
    pub fn ended_early(&self) -> bool {
        self.ended_early
    }

    pub(crate) fn early(mut self) -> Self {
        self.ended_early = true;
        self
    }
}
