//! Searching among the edits, in rounds and chains.
//!
//! A traced program goes in. The chain of edits that fixes it comes out, if one is found.

pub(crate) mod chain;
pub(crate) mod round;
