//! Any problem behind one interface, and what can be said of its inputs.
//!
//! A `Problem` goes in. Its cases come out, with their properties and measures.

pub(crate) mod any;
pub(crate) mod case;
pub(crate) mod column;
pub(crate) mod condition;
mod facts;
pub(crate) mod features;
mod general_measures;
mod general_properties;
pub(crate) mod random_cases;
