//! The cause of a failure.
//!
//! A failing case goes in. Further runs give the evidence, and one function ranks that into the diagnosis that
//! comes out. `investigate` is the whole stage, and `outcome` puts the search before it.

pub(crate) mod briefing;
pub(crate) mod dangling;
pub(crate) mod diagnosis;
pub(crate) mod evidence;
pub(crate) mod explanation;
pub(crate) mod gather;
pub(crate) mod growth;
pub(crate) mod inquiry;
pub(crate) mod investigate;
pub(crate) mod lost_assignment;
pub(crate) mod mistake;
pub(crate) mod number;
pub(crate) mod outcome;
pub(crate) mod overflow;
pub(crate) mod overrun;
pub(crate) mod recursion;
pub(crate) mod slips;
pub(crate) mod tracing;
pub(crate) mod trigger;
