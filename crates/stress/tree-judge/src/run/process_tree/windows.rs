//! On Windows, a process tree is a job object. Closing it ends every member, also if we are killed.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Weak};
use std::time::Duration;

use wait_timeout::ChildExt;
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use crate::run::memory::Resident;
use crate::run::process_tree::Usage;

pub(crate) struct ProcessTree(Option<Arc<Members>>);

struct Members {
    job: Job,
    head: OwnedHandle,
}

/// The size of the stack is in the executable, so the build must set it.
pub(crate) fn can_set_stack() -> bool {
    false
}

/// Gives a command a process group of its own, which the console's Ctrl-C does not reach.
pub(crate) fn in_own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

impl ProcessTree {
    pub(crate) fn new() -> Self {
        // Programs inherit this. A dialog about a crash or a missing library would hold up the run.
        _ = os_memlock::suppress_windows_error_dialogs_for_process();
        Self(None)
    }

    /// Starts the program. The closure waits for its end, and tells its time and peak memory.
    pub(crate) fn start(
        &mut self,
        command: &mut Command,
    ) -> io::Result<impl FnOnce() -> io::Result<(ExitStatus, Usage)> + use<>> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // Under wine, one start in some thousands fails for no lasting reason.
        let mut child = in_own_group(command).spawn().or_else(|_| command.spawn())?;
        // A quick program may be ending already, and then cannot join.
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && !ends_soon(&mut child)
        {
            child.kill()?;
            return Err(error.into());
        }
        let members = Arc::new(Members {
            job,
            head: child.as_handle().try_clone_to_owned()?,
        });
        // Dropping the members ends them, so the closure must not keep them alive.
        let members: Weak<_> = Arc::downgrade(self.0.insert(members));
        Ok(move || {
            let status = child.wait()?;
            let usage = members
                .upgrade()
                .map(|members| members.usage())
                .transpose()?;
            Ok((status, usage.unwrap_or_default()))
        })
    }

    pub(crate) fn head(&self) -> Option<Resident> {
        None
    }

    pub(crate) fn usage(&mut self, _looks_for_more: bool) -> io::Result<Usage> {
        self.0
            .as_ref()
            .map_or(Ok(Usage::default()), |members| members.usage())
    }

    pub(crate) fn stop(&mut self) {
        self.0 = None;
    }

    pub(crate) fn clear(&mut self) {
        self.stop();
    }
}

fn ends_soon(child: &mut Child) -> bool {
    child
        .wait_timeout(Duration::from_secs(1))
        .is_ok_and(|status| status.is_some())
}

impl Members {
    /// The working set holds libraries, and the private bytes hold pages that were never touched.
    /// The program's own memory is at most the less of the two.
    fn usage(&self) -> io::Result<Usage> {
        // Wine keeps no account, so there a loop is stopped as a sleeper is.
        let account = self.job.query_basic_and_io_accounting_info();
        let cpu = account.map(|account| account.total_user_time + account.total_kernel_time);
        let memory = win32job::utils::get_process_memory_info(self.head.as_raw_handle() as isize)?;
        let bytes = memory.peak_working_set_size.min(memory.peak_pagefile_usage) as u64;
        Ok(Usage {
            cpu: cpu.unwrap_or_default(),
            bytes,
            is_runnable: false,
        })
    }
}
