//! Composes test cases. Each case draws a [`Recipe`] of its own, so what is rare over all cases is
//! common within some. Any part of a recipe can meet any other.
//!
//! A size, the numbers of a source and a seed go in. A problem turns each recipe into its legal input.

pub(crate) mod fixed;
mod operations;
mod parts;
pub(crate) mod recipe;
mod telling;
mod values;

pub use self::recipe::{Composer, Recipe};
