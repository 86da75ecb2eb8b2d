//! The search for a failure.
//!
//! A built program and a plan of cases go in. The first case that fails comes out, or else the notes on a pass.

pub(crate) mod candidate;
pub(crate) mod failing;
pub(crate) mod given;
pub(crate) mod notes;
pub(crate) mod own_numbers;
pub(crate) mod plan;
pub(crate) mod record;
pub(crate) mod sweep;
