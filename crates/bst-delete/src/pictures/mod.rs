//! What serves only `draw` and `explain`.
//!
//! An input goes in. The story of its solution comes out.

pub(crate) mod explanation;
pub(crate) mod introduction;
mod one_move;
