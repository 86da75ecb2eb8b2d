//! A program and every process that it starts: what they use, and how to end them all.

use std::io;
use std::process::{self, Child, Command};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    pub(crate) bytes: u64,
    /// Whether some process is computing, or would be if it had a core. Windows does not tell.
    pub(crate) is_runnable: bool,
}

pub(crate) struct Family {
    head: u32,
    /// Set up on first use, which a quick run never gets to.
    system: Option<System>,
}

/// Gives a command a process group of its own, which the terminal's Ctrl-C does not reach.
pub(crate) fn set_apart(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(command, 0x200); // NEW_PROCESS_GROUP
    command
}

impl Family {
    pub(crate) fn start(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(unix)]
        unix::prepare();
        let child = set_apart(command).spawn()?;
        let head = child.id();
        Ok((child, Self { head, system: None }))
    }

    pub(crate) fn usage(&mut self) -> io::Result<Usage> {
        let mut usage = Usage::default();
        for member in self.members()? {
            usage.cpu += Duration::from_millis(member.accumulated_cpu_time());
            usage.bytes += member.memory();
            usage.is_runnable |= cfg!(unix)
                && matches!(
                    member.status(),
                    ProcessStatus::Run | ProcessStatus::UninterruptibleDiskSleep
                );
        }
        Ok(usage)
    }

    pub(crate) fn kill(&mut self) {
        #[cfg(unix)]
        unix::kill_group(self.head);
        // Some may have left the group, and they may start others while we look.
        for _ in 0..100 {
            #[cfg(unix)]
            if !unix::reap() {
                return;
            }
            if self.members().into_iter().flatten().filter(|member| member.kill()).count() == 0 {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The descendants of this supervisor and of the program, which may have ended.
    fn members(&mut self) -> io::Result<Vec<&Process>> {
        let system = match &mut self.system {
            Some(system) => system,
            unset => unset.insert(System::new().map_err(io::Error::other)?),
        };
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let supervisor = Pid::from_u32(process::id());
        // An older process that names one of us as its parent had a parent with the same number.
        let start = system.process(supervisor).map_or(0, Process::start_time);
        let mut others: Vec<_> = system.processes().values().collect();
        others.retain(|other| other.start_time() >= start);
        let (mut parents, mut members) = (vec![Pid::from_u32(self.head), supervisor], Vec::new());
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |other| other.parent() == Some(parent)) {
                parents.push(child.pid());
                members.push(child);
            }
        }
        Ok(members)
    }
}

#[cfg(unix)]
mod unix {
    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

    /// Both settings are conveniences, so a system that refuses them is no error.
    pub(super) fn prepare() {
        _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        // Orphans become our children rather than init's, so that we can still find them.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    pub(super) fn kill_group(head: u32) {
        if let Some(group) = i32::try_from(head).ok().and_then(Pid::from_raw) {
            // This fails when the group is empty already.
            _ = process::kill_process_group(group, Signal::KILL);
        }
    }

    /// Collects the children that have ended, and tells whether any are left.
    pub(super) fn reap() -> bool {
        loop {
            match process::wait(WaitOptions::NOHANG) {
                Ok(Some(_)) => {}
                left => return left.is_ok(),
            }
        }
    }
}
