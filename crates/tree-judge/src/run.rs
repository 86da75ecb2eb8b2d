//! Starting a program, measuring it and stopping it.

pub(crate) mod family;
pub(crate) mod lifeline;
mod memory;
pub(crate) mod protocol;
pub(crate) mod supervisor;
mod watch;
pub(crate) mod worker;
