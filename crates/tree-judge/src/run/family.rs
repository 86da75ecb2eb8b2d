//! A program and every process that it starts: what they use, and how to end them all.

#[cfg_attr(unix, path = "family/unix.rs")]
#[cfg_attr(windows, path = "family/windows.rs")]
mod system;

use std::time::Duration;

pub(crate) use self::system::{Family, can_set_stack, set_apart};

/// The stack that the judge gives a program.
pub(crate) const STACK_BYTES: u64 = 8 << 20;

#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    /// Of one member. A sum would count the pages that a child shares with its parent twice.
    pub(crate) bytes: u64,
    /// Whether some process is computing, or would be if it had a core. Windows does not tell.
    pub(crate) is_runnable: bool,
}
