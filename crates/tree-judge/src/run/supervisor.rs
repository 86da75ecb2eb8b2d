//! The small process that starts a program for case after case, and cleans up after each.
//!
//! Why a process of its own: the peak memory that the system reports for a child starts at its
//! parent's peak. The judge may have held many megabytes of cases; a supervisor has not.
//!
//! One thread starts the program and waits for it, so that a quick run costs no polling. A second
//! watches the limits, and a third the [lifeline](super::lifeline).

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, thread};

use super::family::Family;
use super::protocol::{ERRORS, Exit, FOLDER_PREFIX, INPUT, Job, NO_SHELL, OUTPUT, WORK};
use super::watch::{CENSUS, GLANCE, Watch};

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
        Err(error) => say(&format!("{error}\n")),
    }
    true
}

/// If the judge is gone, there is nobody left to tell.
fn say(line: &str) {
    _ = io::stdout().write_all(line.as_bytes());
}

struct Supervisor {
    folder: PathBuf,
    /// The program's standard input, output and error. It shares our position in each.
    streams: [File; 3],
    state: Mutex<(Family, Option<Watch>)>,
}

impl Supervisor {
    fn new(folder: PathBuf) -> io::Result<Self> {
        let writable = |name| File::options().write(true).open(folder.join(name));
        let streams = [File::open(folder.join(INPUT))?, writable(OUTPUT)?, writable(ERRORS)?];
        Ok(Self { folder, streams, state: Mutex::new((Family::new(), None)) })
    }

    fn state(&self) -> MutexGuard<'_, (Family, Option<Watch>)> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, command: &[OsString]) {
        thread::scope(|scope| {
            let watcher = scope.spawn(|| self.watch());
            scope.spawn(|| {
                _ = lifeline().and_then(|mut lifeline| lifeline.read(&mut [0]));
                self.abandon()
            });
            for job in io::stdin().lines().map_while(|line| Job::from_line(&line.ok()?)) {
                let ending = self.run(command, job, watcher.thread());
                say(&ending.map_or_else(|error| format!("{error}\n"), |ending| ending.to_line()));
            }
            // Only the end of the lifeline ends us, since others may still need the folder.
        });
    }

    fn run(&self, command: &[OsString], job: Job, watcher: &thread::Thread) -> io::Result<Exit> {
        let [input, output, errors] = &self.streams;
        { input }.rewind()?;
        empty(output).and_then(|()| empty(errors))?;
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(input.try_clone()?);
        command.stdout(output.try_clone()?).stderr(errors.try_clone()?);
        if job.setting != 0 {
            command.env("TREE_JUDGE_SETTING", job.setting.to_string());
        }
        if let Some(work) = Some(self.folder.join(WORK)).filter(|work| work.is_dir()) {
            command.current_dir(work);
        }

        let mut state = self.state();
        let wait = state.0.start(&mut command)?;
        state.1 = Some(Watch::new(job));
        drop(state);
        if job.is_close {
            watcher.unpark();
        }
        let end = wait();
        let (family, watch) = &mut *self.state();
        family.clear();
        let watch = watch.take().ok_or(io::ErrorKind::Interrupted)?;
        let has_read = { input }.stream_position()? > 0;
        Ok(Exit { has_read, ..watch.finish(end?, output.metadata()?.len()) })
    }

    fn watch(&self) {
        let [_, output, errors] = &self.streams;
        let length = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
        loop {
            let mut pause = CENSUS;
            if let (family, Some(watch)) = &mut *self.state() {
                pause = if watch.job.is_close { GLANCE } else { CENSUS };
                // A census that fails is taken again.
                _ = watch.look(family, length(output));
                if length(errors) > MOST_ERROR_BYTES {
                    _ = empty(errors);
                }
            }
            thread::park_timeout(pause);
        }
    }

    /// The judge was interrupted or killed, so its temporary folder, which holds ours, is left to us.
    fn abandon(&self) -> ! {
        let mut state = self.state();
        state.0.stop();
        state.0.clear();
        let name = |path: &&Path| {
            path.file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(FOLDER_PREFIX.as_bytes()))
        };
        self.folder.parent().filter(name).map(fs::remove_dir_all);
        process::exit(0)
    }
}

fn empty(mut file: &File) -> io::Result<()> {
    if file.metadata()?.len() > 0 {
        file.set_len(0)?;
    }
    file.rewind()
}

/// It comes as our standard error, which we have no other use for.
fn lifeline() -> io::Result<File> {
    #[cfg(unix)]
    return Ok(std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned()?.into());
    #[cfg(windows)]
    return Ok(std::os::windows::io::AsHandle::as_handle(&io::stderr())
        .try_clone_to_owned()?
        .into());
}
