//! What a [`Problem`] provides, and its test cases: the [`Composer`], the [`suite`], and
//! the ways to make a case smaller. This crate has no code for any particular problem.
//!
//! ```
//! use tree_cases::{Random, Shape};
//!
//! let tree = Shape::Zigzag.tree(3, &mut Random::new(1));
//! assert_eq!(tree.to_marked_text(), "1 2 0 3 0 0 0");
//! ```

mod compose;
mod cuts;
mod defaults;
mod problem;
mod property;
mod random;
mod shape;
mod simpler;
mod strict;
mod suite;
mod values;

pub use compose::{Composer, Recipe};
pub use cuts::{Cut, cuts, shorter_lists};
pub use problem::{Mistake, Problem, Statement, answer, in_memory, random_case, tree_of};
pub use property::{Measure, Numbers, Property, Test, Unit};
pub use random::Random;
pub use shape::{Grower, Shape, complete_tree, extreme_trees};
pub use simpler::{Renaming, renamings, renumberings, smaller_numbers};
pub use strict::{UnfairCase, check_layout, fair_input};
pub use suite::suite;
pub use values::{
    distinct_values, distinct_within, fits_32_bits, long_values, numbers, values_within,
};
