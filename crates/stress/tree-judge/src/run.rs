//! Starting a program, measuring it and stopping it.

pub(crate) mod interrupt;
mod memory;
mod monitor;
pub(crate) mod process_tree;
pub(crate) mod protocol;
pub(crate) mod supervisor;
pub(crate) mod worker;
