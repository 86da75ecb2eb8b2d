//! What serves only the making and checking of test data.
//!
//! A seed or a recipe goes in, and a legal input comes out.

pub(crate) mod cases;
pub(crate) mod compose;
pub(crate) mod guarantees;
