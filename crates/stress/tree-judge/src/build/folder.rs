//! A private folder in which one text is built, and the tools that run there.

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs};

use tempfile::TempDir;
use tree_core::{escape, tr};
use wait_timeout::ChildExt;

use crate::program::{self, Program};
use crate::run::{interrupt, process_tree};

/// A compiler or another tool is stopped after this long, whatever the folder's deadline is.
const TOOL_LIMIT: Duration = Duration::from_secs(180);
/// A program that does nothing is taken to hang after this long.
const START_LIMIT: Duration = Duration::from_secs(5);

/// While a tool runs, an interrupt and the deadline are looked for this often.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);

pub(crate) struct Folder {
    /// The one temporary folder that holds every folder.
    root: Arc<TempDir>,
    pub(crate) path: PathBuf,
    /// Whether what is built here must be [disarmed](super::disarm).
    pub(crate) is_disarmed: bool,
    pub(super) deadline: Option<Instant>,
}

impl Folder {
    pub(super) fn root() -> io::Result<Self> {
        let root = program::new_folder()?;
        Ok(Self {
            path: root.path().to_owned(),
            root,
            is_disarmed: false,
            deadline: None,
        })
    }

    /// A new folder just below the root, which holds these files alone.
    pub(crate) fn inner(&self, files: &[(&str, &str)]) -> io::Result<Self> {
        let path = TempDir::with_prefix_in("build", self.root.path())?.keep();
        let folder = Self {
            root: self.root.clone(),
            path,
            is_disarmed: false,
            deadline: None,
        };
        files
            .iter()
            .try_for_each(|(name, text)| folder.write(name, text))?;
        Ok(folder)
    }

    /// Marks this folder as one for a text that the user did not write.
    pub(super) fn disarmed(self, deadline: Option<Instant>) -> Self {
        Self {
            is_disarmed: true,
            deadline,
            ..self
        }
    }

    pub(crate) fn write(&self, name: &str, text: &str) -> io::Result<()> {
        fs::write(self.path.join(name), text)
    }

    /// Runs a tool here, until it ends, the deadline comes or we are interrupted. Its messages are
    /// plain English, since we read some of them.
    pub(crate) fn run(&self, command: &mut Command) -> io::Result<Output> {
        self.run_within(command, TOOL_LIMIT)
    }

    /// Whether a program that does nothing starts, and ends well.
    pub(crate) fn starts(&self, program: &mut Command) -> bool {
        succeeded(self.run_within(program, START_LIMIT)).is_some()
    }

    fn run_within(&self, command: &mut Command, limit: Duration) -> io::Result<Output> {
        let name = escape(command.get_program().as_encoded_bytes());
        let started = Instant::now();
        let go_on = || {
            if started.elapsed() > limit {
                let seconds = limit.as_secs();
                return Err(io::Error::other(tr!(
                    "`{name}` had not ended after {seconds} seconds",
                    name,
                    seconds
                )));
            }
            interrupt::check_until(self.deadline).map_err(io::Error::other)
        };
        go_on()?;
        command.current_dir(&self.path);
        command.envs([("LANGUAGE", "C"), ("LC_MESSAGES", "C"), ("NO_COLOR", "1")]);
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &self.path)));
        let new_file = || tempfile::tempfile_in(&self.path);
        let output = new_file()?;
        let errors = new_file()?;
        command
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?);
        let mut tool = process_tree::RunningTool::start(command)?;
        let status = loop {
            go_on().inspect_err(|_| tool.end())?;
            if let Some(status) = tool.child.wait_timeout(CHECK_INTERVAL)? {
                break status;
            }
        };
        Ok(Output {
            status,
            stdout: contents(output)?,
            stderr: contents(errors)?,
        })
    }

    /// The output of a tool that succeeds.
    pub(crate) fn output_of(&self, command: &mut Command) -> Option<String> {
        String::from_utf8(succeeded(self.run(command))?.stdout).ok()
    }

    /// The executable that was built under this name.
    pub(crate) fn executable(&self, name: &str) -> Program {
        let path = self.path.join(format!("{name}{}", env::consts::EXE_SUFFIX));
        self.program(vec![path.into()])
    }

    pub(crate) fn program(&self, command: Vec<OsString>) -> Program {
        Program {
            deadline: self.deadline,
            ..Program::built(command, &self.root)
        }
    }
}

fn contents(mut file: fs::File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The result of a tool that ran and succeeded.
pub(crate) fn succeeded(done: io::Result<Output>) -> Option<Output> {
    done.ok().filter(|done| done.status.success())
}
