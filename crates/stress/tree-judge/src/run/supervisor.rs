//! The small process that starts a program for case after case, and cleans up after each.
//!
//! Why a process of its own: the peak memory that the system reports for a child starts at its
//! parent's peak. The judge may have held many megabytes of cases; a supervisor has not.
//!
//! One thread starts the program and waits for it, so that a quick run costs no polling. A second
//! watches the limits, and a third the [shutdown pipe](super::interrupt).

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::{self, Command};
use std::{env, thread};

use parking_lot::Mutex;

use super::process_tree::ProcessTree;
use crate::run::monitor::{FINE_SAMPLE_INTERVAL, Monitor, SAMPLE_INTERVAL};
use crate::run::protocol::{
    ERRORS, Exit, FOLDER_PREFIX, INPUT, Job, NO_SHELL, OUTPUT, Reply, WORK, receive, send,
};

/// The first argument of a supervisor. It is no part of the command line that users see.
pub(super) const FLAG: &str = "--internal-supervisor";
/// Standard error has no limit, so past this size its start is thrown away.
const MOST_ERROR_BYTES: u64 = 16 << 20;

/// If this process was started by a judge, does that work and returns true.
pub fn supervise_if_asked() -> bool {
    let mut arguments = env::args_os().skip(1);
    let first = arguments.next().unwrap_or_default();
    if first != FLAG {
        return first.eq_ignore_ascii_case("/c") && env::var_os(NO_SHELL).is_some();
    }
    let folder = PathBuf::from(arguments.next().unwrap_or_default());
    match Supervisor::new(folder) {
        Ok(supervisor) => supervisor.serve(&arguments.collect::<Vec<_>>()),
        Err(error) => reply(Err(error)),
    }
    true
}

/// If the judge is gone, there is nobody left to tell.
fn reply(ending: io::Result<Exit>) {
    let reply: Reply = ending.map_err(|error| error.to_string());
    _ = send(io::stdout(), &reply);
}

struct Supervisor {
    folder: PathBuf,
    /// The program's standard input, output and error. It shares our position in each.
    streams: [File; 3],
    state: Mutex<State>,
}

struct State {
    processes: ProcessTree,
    /// The monitor of the program, while one runs.
    monitor: Option<Monitor>,
}

impl Supervisor {
    fn new(folder: PathBuf) -> io::Result<Self> {
        let writable = |name| File::options().write(true).open(folder.join(name));
        let streams = [
            File::open(folder.join(INPUT))?,
            writable(OUTPUT)?,
            writable(ERRORS)?,
        ];
        let state = State {
            processes: ProcessTree::new(),
            monitor: None,
        };
        Ok(Self {
            folder,
            streams,
            state: Mutex::new(state),
        })
    }

    fn serve(&self, command: &[OsString]) {
        thread::scope(|scope| {
            let watcher = scope.spawn(|| self.watch());
            scope.spawn(|| {
                _ = shutdown_pipe().and_then(|mut pipe| pipe.read(&mut [0]));
                self.abandon()
            });
            while let Ok(job) = receive(io::stdin().lock()) {
                reply(self.run(command, job, watcher.thread()));
            }
            // Only the closing of the shutdown pipe ends us, since others may still need the folder.
        });
    }

    fn run(&self, command: &[OsString], job: Job, watcher: &thread::Thread) -> io::Result<Exit> {
        let [mut input, output, errors] = self.streams.each_ref();
        input.rewind()?;
        empty(output)?;
        empty(errors)?;
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(input.try_clone()?);
        command
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?);
        if job.setting != 0 {
            command.env("TREE_JUDGE_SETTING", job.setting.to_string());
        }
        let work = self.folder.join(WORK);
        if work.is_dir() {
            command.current_dir(work);
        }

        let mut state = self.state.lock();
        let wait = state.processes.start(&mut command)?;
        state.monitor = Some(Monitor::new(job));
        drop(state);
        if job.samples_finely {
            watcher.unpark();
        }
        let end = wait();
        let State { processes, monitor } = &mut *self.state.lock();
        processes.clear();
        let monitor = monitor.take().ok_or(io::ErrorKind::Interrupted)?;
        let has_read = input.stream_position()? > 0;
        let (status, usage) = end?;
        Ok(Exit {
            has_read,
            ..monitor.finish(status, &usage, output.metadata()?.len())
        })
    }

    fn watch(&self) {
        let [_, output, errors] = &self.streams;
        let length = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
        loop {
            let mut pause = SAMPLE_INTERVAL;
            if let State {
                processes,
                monitor: Some(monitor),
            } = &mut *self.state.lock()
            {
                if monitor.job.samples_finely {
                    pause = FINE_SAMPLE_INTERVAL;
                }
                // If a sample fails, the next one makes up for it.
                _ = monitor.sample(processes, length(output));
                if length(errors) > MOST_ERROR_BYTES {
                    _ = empty(errors);
                }
            }
            thread::park_timeout(pause);
        }
    }

    /// The judge was interrupted or killed, so its temporary folder, which holds ours, is left to us.
    fn abandon(&self) -> ! {
        let mut state = self.state.lock();
        state.processes.stop();
        state.processes.clear();
        let is_ours = |name: &OsStr| {
            name.as_encoded_bytes()
                .starts_with(FOLDER_PREFIX.as_bytes())
        };
        if let Some(root) = self.folder.parent()
            && root.file_name().is_some_and(is_ours)
        {
            _ = fs::remove_dir_all(root);
        }
        process::exit(0)
    }
}

fn empty(mut file: &File) -> io::Result<()> {
    if file.metadata()?.len() > 0 {
        file.set_len(0)?;
    }
    file.rewind()
}

/// The pipe comes as our standard error, which we have no other use for.
fn shutdown_pipe() -> io::Result<File> {
    #[cfg(unix)]
    return Ok(std::os::fd::AsFd::as_fd(&io::stderr())
        .try_clone_to_owned()?
        .into());
    #[cfg(windows)]
    return Ok(std::os::windows::io::AsHandle::as_handle(&io::stderr())
        .try_clone_to_owned()?
        .into());
}
