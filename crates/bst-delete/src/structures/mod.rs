//! The data structures that the input and the solver use, and the literal rules that the others follow.

pub(crate) mod build;
pub(crate) mod cascade;
pub(crate) mod neighbour_set;
pub(crate) mod parallel;
pub(crate) mod rank_set;
pub(crate) mod slots;
