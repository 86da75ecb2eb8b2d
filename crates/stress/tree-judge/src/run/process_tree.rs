//! A program and every process that it starts: what they use, and how to end them all.

#[cfg_attr(unix, path = "process_tree/unix.rs")]
#[cfg_attr(windows, path = "process_tree/windows.rs")]
mod system;

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

pub(crate) use self::system::{ProcessTree, can_set_stack, in_own_group};

/// The stack that the judge gives a program.
pub(crate) const STACK_BYTES: u64 = 8 << 20;

/// A compiler, with the processes that it starts.
pub(crate) struct RunningTool {
    pub(crate) child: Child,
}

impl RunningTool {
    /// On Windows the tool stays in our group, so that the console's Ctrl-C reaches all its processes.
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        if cfg!(unix) {
            in_own_group(command);
        }
        Ok(Self {
            child: command.spawn()?,
        })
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
    /// The memory of the largest process. A sum would count the pages that a child shares with its parent twice.
    pub(crate) bytes: u64,
    /// Whether some process is computing, or would be if it had a core. Windows does not tell.
    pub(crate) is_runnable: bool,
}
