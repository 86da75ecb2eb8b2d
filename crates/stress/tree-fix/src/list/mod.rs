//! Listing the edits that apply.
//!
//! A source that has been read goes in. Every edit to it comes out, the likeliest first.

pub(crate) mod alike;
pub(crate) mod kinds;
pub(crate) mod listing;
