//! Pictures of trees, and stories told with them. This crate has no code for any particular
//! problem.
//!
//! A [`Sketch`] is a whole tree with marks on it. Cropping it gives a [`Figure`], which is small
//! enough to draw as text, SVG or DOT. A [`Story`] strings figures and sentences together.
//!
//! ```
//! use tree_core::Tree;
//! use tree_draw::{Mark, Sketch, TextStyle};
//!
//! let tree = Tree::from_marked(&[1, 5, 0, 0, 6, 0, 0]);
//! let figure = Sketch::binary(tree.preorder(), |node| (tree.value(node), Mark::None)).overview();
//! assert_eq!(figure.to_text(TextStyle::PLAIN), "  1\n┌─┴─┐\n5   6\n");
//! ```

mod crop;
mod deck;
mod dot;
mod figure;
mod layout;
mod outline;
mod reading;
mod side_by_side;
mod sketch;
mod slide;
mod story;
mod svg;
mod svg_tree;
mod text;
mod top_down;
mod typed;

pub use figure::{Figure, Mark};
pub use reading::{ReadingStep, placement};
pub use sketch::Sketch;
pub use slide::{Panel, Slide};
pub use story::{Story, abridged};
pub use text::TextStyle;
pub use typed::TypedLine;
