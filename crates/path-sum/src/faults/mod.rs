//! What serves only `stress` and `validate` in telling why a program fails.
//!
//! An input goes in. Its properties and measures come out, and the answer of each known mistake.

pub(crate) mod measures;
pub(crate) mod mistakes;
pub(crate) mod properties;
