//! From the bytes that a user saved, pasted or typed to a tree.
//!
//! A [`Source`] holds the decoded text, a [`Reader`] takes trees and numbers from it, and an
//! [`InputError`] says what is wrong with it and where. Every program keeps its nodes in a
//! [`Tree`]. Nothing here recurses, and nothing here touches a file.
//!
//! ```
//! use tree_core::{Reader, Source};
//!
//! let source = Source::new("example", "1 5 8 0 0 0 6 0 0\nseven\n");
//! let mut reader = Reader::new(&source);
//! let tree = reader.tree()?;
//! let inorder: Vec<i64> = tree.inorder().map(|node| tree.value(node)).collect();
//! assert_eq!(inorder, [8, 5, 1, 6]);
//! assert_eq!(reader.last_number("target")?, 7);
//! # Ok::<(), tree_core::InputError>(())
//! ```

mod builder;
mod characters;
mod decode;
mod error;
mod escape;
mod labels;
mod language;
mod limits;
mod lines;
mod links;
mod miscount;
mod noun;
mod number_words;
mod numbers;
mod plain_tokens;
mod reader;
mod report;
mod sorted;
mod source;
mod tokens;
mod traversal;
mod tree;
mod unreadable;

pub use builder::TreeBuilder;
pub use characters::{text_cut, to_ascii_twin};
pub use decode::decode;
pub use error::InputError;
pub use escape::escape;
pub use language::{fill, system_words, translated, use_catalogues};
pub use limits::{Limits, MAX_INPUT_BYTES, MAX_NODES};
pub use links::{Links, Side};
pub use noun::{Noun, grouped};
pub use reader::{List, ListPlaces, Reader};
pub use sorted::{Placed, first_repeat, sort_by_value};
pub use source::Source;
pub use traversal::{GeneralVisit, Visit};
pub use tree::{NodeId, Tree};
