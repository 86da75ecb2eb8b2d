//! A program and every process that it starts: what they use, and how to end them all.

#[cfg_attr(unix, path = "family/unix.rs")]
#[cfg_attr(windows, path = "family/windows.rs")]
mod system;

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

pub(crate) use self::system::{Family, can_set_stack, set_apart};

/// The stack that the judge gives a program.
pub(crate) const STACK_BYTES: u64 = 8 << 20;

/// A compiler, with the processes that it starts.
pub(crate) struct Tool {
    pub(crate) child: Child,
}

impl Tool {
    /// On Windows it stays in our group, so that the console's Ctrl-C reaches all its processes.
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { child: if cfg!(unix) { set_apart(command) } else { command }.spawn()? })
    }

    pub(crate) fn end(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    /// Of one member. A sum would count the pages that a child shares with its parent twice.
    pub(crate) bytes: u64,
    /// Whether some process is computing, or would be if it had a core. Windows does not tell.
    pub(crate) is_runnable: bool,
}
