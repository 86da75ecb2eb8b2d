//! On Unix, a process tree is a process group, and whatever else descends from the supervisor.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{self, Resource, Rlimit, Signal, WaitOptions};
use sysinfo::ProcessStatus::{Run, UninterruptibleDiskSleep};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::Wait4;

use crate::run::memory::Resident;
use crate::run::process_tree::{STACK_BYTES, Usage};

#[derive(Default)]
pub(crate) struct ProcessTree {
    head: Option<process::Pid>,
    /// The system's table of processes. It is read on first use, which quick runs never get to.
    system: Option<System>,
    known: Vec<Pid>,
}

/// Whether a supervisor can give the judge's stack to any program.
pub(crate) fn can_set_stack() -> bool {
    process::getrlimit(Resource::Stack)
        .maximum
        .is_none_or(|bytes| bytes >= STACK_BYTES)
}

/// Gives a command a process group of its own, which the terminal's Ctrl-C does not reach.
pub(crate) fn in_own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

impl ProcessTree {
    /// Sets what programs inherit from this process. A system that refuses some of it is no error.
    pub(crate) fn new() -> Self {
        _ = process::setrlimit(
            Resource::Core,
            Rlimit {
                current: Some(0),
                maximum: Some(0),
            },
        );
        let maximum = process::getrlimit(Resource::Stack).maximum;
        let current = Some(maximum.unwrap_or(u64::MAX).min(STACK_BYTES));
        _ = process::setrlimit(Resource::Stack, Rlimit { current, maximum });
        // Orphans become our children rather than init's, so that we can still find them.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self::default()
    }

    /// Starts the program. The closure waits for its end, and tells its time and peak memory.
    pub(crate) fn start(
        &mut self,
        command: &mut Command,
    ) -> io::Result<impl FnOnce() -> io::Result<(ExitStatus, Usage)> + use<>> {
        let child: Child = in_own_group(command).spawn()?;
        self.head = Some(process::Pid::from_child(&child));
        self.known = vec![Pid::from_u32(child.id())];
        Ok(|| {
            let wait4::ResUse { status, rusage } = child.wait4()?;
            let cpu = rusage.utime + rusage.stime;
            Ok((
                status,
                Usage {
                    cpu,
                    bytes: rusage.maxrss,
                    is_runnable: false,
                },
            ))
        })
    }

    pub(crate) fn head(&self) -> Option<Resident> {
        Resident::of(self.head?.as_raw_pid().cast_unsigned())
    }

    /// Finding new members means reading every process of the system, so it is done only if asked.
    pub(crate) fn usage(&mut self, looks_for_more: bool) -> io::Result<Usage> {
        let mut usage = Usage::default();
        for member in self.members(looks_for_more)? {
            let resident = Resident::of(member.pid().as_u32()).unwrap_or_default();
            usage.cpu += Duration::from_millis(member.accumulated_cpu_time());
            let bytes = if cfg!(target_os = "linux") {
                resident.own
            } else {
                member.memory()
            };
            usage.bytes = usage.bytes.max(bytes);
            usage.is_runnable |= matches!(member.status(), Run | UninterruptibleDiskSleep);
        }
        Ok(usage)
    }

    /// Ends the program's first process, which is still being waited for.
    pub(crate) fn stop(&mut self) {
        if let Some(head) = self.head {
            _ = process::kill_process(head, Signal::KILL);
        }
    }

    /// Ends every member.
    pub(crate) fn clear(&mut self) {
        if let Some(group) = self.head.take() {
            _ = process::kill_process_group(group, Signal::KILL);
        }
        // Some may have left the group, and they may start others while we look.
        for _ in (0..100).take_while(|_| reap()) {
            for member in self.members(true).unwrap_or_default() {
                _ = member.kill();
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The descendants of this supervisor.
    fn members(&mut self, looks_for_more: bool) -> io::Result<Vec<&Process>> {
        let system = match &mut self.system {
            Some(system) => system,
            unset => unset.insert(System::new().map_err(io::Error::other)?),
        };
        let wanted = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_cpu()
            .with_memory();
        let which = if looks_for_more {
            ProcessesToUpdate::All
        } else {
            ProcessesToUpdate::Some(&self.known)
        };
        system.refresh_processes_specifics(which, true, wanted);
        let mut others: Vec<_> = system.processes().values().collect();
        others.retain(|other| looks_for_more || self.known.contains(&other.pid()));
        let mut parents = vec![Pid::from_u32(std::process::id())];
        let mut members = Vec::new();
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |other| other.parent() == Some(parent)) {
                parents.push(child.pid());
                members.push(child);
            }
        }
        self.known = members.iter().map(|member| member.pid()).collect();
        Ok(members)
    }
}

/// Collects the children that have ended, and tells whether any are left.
fn reap() -> bool {
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            left => return left.is_ok(),
        }
    }
}
