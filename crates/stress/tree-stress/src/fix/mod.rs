//! This crate's side of the search for a fix, which `tree-fix` carries out.
//!
//! A failure with its diagnosis goes in. The changes that mend it come out, or the reason why there are none.

pub(crate) mod changes;
pub(crate) mod partial;
pub(crate) mod repair;
pub(crate) mod verifier;
