//! Describing an edit.
//!
//! A rule and some patches go in. An `Edit` comes out, which knows its rank and its sites.

pub(crate) mod description;
pub(crate) mod editor;
pub(crate) mod rules;
