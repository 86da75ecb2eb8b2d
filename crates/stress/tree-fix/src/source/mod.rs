//! Reading a source.
//!
//! Its syntax goes in. Its names, scopes, habits of spelling, and the sites at which it can be edited come out.

pub(crate) mod dialect;
pub(crate) mod layout;
pub(crate) mod loops;
pub(crate) mod names;
pub(crate) mod nodes;
pub(crate) mod patch;
pub(crate) mod scope;
pub(crate) mod sites;
pub(crate) mod spelling;
pub(crate) mod tokens;
pub(crate) mod twins;
pub(crate) mod usage;
