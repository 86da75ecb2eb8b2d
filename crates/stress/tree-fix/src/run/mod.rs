//! Tracing a program, and trying edits.
//!
//! A source and its examples go in. A `TracedProgram` comes out, which can build and run the variant of any edit.

pub(crate) mod instrument;
pub(crate) mod order;
pub(crate) mod pool;
pub(crate) mod rewrite;
pub(crate) mod runner;
pub(crate) mod settings;
pub(crate) mod trace;
pub(crate) mod traced;
