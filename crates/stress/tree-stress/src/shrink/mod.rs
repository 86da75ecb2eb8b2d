//! Shrinking a failure.
//!
//! A failing case goes in. The smallest one that fails in the same way comes out.

pub(crate) mod simplify;
pub(crate) mod smallest;
pub(crate) mod steadiness;
