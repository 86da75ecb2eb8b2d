//! Raw material for test cases: seeded shapes and values, and the ways to make a case smaller.
//! This crate knows no problem.
//!
//! ```
//! use tree_cases::{Random, Shape};
//!
//! let tree = Shape::Zigzag.tree(3, &mut Random::new(1));
//! assert_eq!(tree.to_marked_text(), "1 2 0 3 0 0 0");
//! ```

mod cuts;
mod random;
mod shape;
mod simpler;
mod values;

pub use cuts::{Cut, cuts, shorter_lists};
pub use random::Random;
pub use shape::Shape;
pub use simpler::{Renaming, renamings, renumberings, smaller_numbers};
pub use values::{distinct_values, distinct_within, fits_32_bits, long_values};
