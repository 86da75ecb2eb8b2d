//! What one slide holds.

use crate::figure::Figure;
use crate::typed::TypedLine;

/// A caption, and under it some lines of the input, one or more figures, or both.
pub struct Slide {
    /// The first sentence is the title.
    pub(crate) caption: Vec<String>,
    pub(crate) typed_lines: Vec<TypedLine>,
    pub(crate) panels: Vec<Panel>,
}

/// One of the figures that stand side by side.
#[derive(Clone)]
pub struct Panel {
    /// The words above the figure. They may be empty.
    pub label: String,
    /// The figure.
    pub figure: Figure,
}

impl Slide {
    /// A slide with one figure. The caption's first sentence is its title.
    pub fn new(caption: impl IntoIterator<Item = String>, figure: Figure) -> Self {
        let label = String::new();
        Self::side_by_side(caption, [Panel { label, figure }])
    }

    /// A slide whose figures share its width.
    pub fn side_by_side(
        caption: impl IntoIterator<Item = String>,
        panels: impl IntoIterator<Item = Panel>,
    ) -> Self {
        Self {
            caption: caption.into_iter().collect(),
            typed_lines: Vec::new(),
            panels: panels.into_iter().collect(),
        }
    }
}
