//! A private folder in which one text is built, and the tools that run there.

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, thread};

use tempfile::TempDir;

use crate::run::{family, lifeline};
use crate::{Program, program};

pub(crate) struct Site {
    /// The one temporary folder that holds every site.
    root: Arc<TempDir>,
    pub(crate) path: PathBuf,
}

impl Site {
    pub(super) fn root() -> io::Result<Self> {
        program::new_folder().map(|root| Self { path: root.path().to_owned(), root })
    }

    /// A new site just below the root, which holds these files alone.
    pub(crate) fn inner(&self, files: &[(&str, &str)]) -> io::Result<Self> {
        let path = TempDir::with_prefix_in("build", self.root.path())?.keep();
        let site = Self { root: self.root.clone(), path };
        files.iter().try_for_each(|(name, text)| site.write(name, text))?;
        Ok(site)
    }

    pub(crate) fn write(&self, name: &str, text: &str) -> io::Result<()> {
        fs::write(self.path.join(name), text)
    }

    /// Runs a tool here, until it ends or we are interrupted. Its messages are English, since we
    /// read some of them.
    pub(crate) fn run(&self, command: &mut Command) -> io::Result<Output> {
        let go_on = || lifeline::check().map_err(io::Error::other);
        go_on()?;
        command.current_dir(&self.path).env("LANGUAGE", "C").env("LC_MESSAGES", "C");
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &self.path)));
        let new_file = || tempfile::tempfile_in(&self.path);
        let (output, errors) = (new_file()?, new_file()?);
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        let mut tool = family::Tool::start(command)?;
        let status = loop {
            go_on().inspect_err(|_| tool.end())?;
            match tool.child.try_wait()? {
                Some(status) => break status,
                None => thread::sleep(Duration::from_millis(1)),
            }
        };
        let [stdout, stderr] = [output, errors].map(|mut file| {
            let mut bytes = Vec::new();
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| bytes)
        });
        Ok(Output { status, stdout: stdout?, stderr: stderr? })
    }

    /// The executable that was built under this name.
    pub(crate) fn executable(&self, name: &str) -> Program {
        self.program(vec![self.path.join(format!("{name}{}", env::consts::EXE_SUFFIX)).into()])
    }

    pub(crate) fn program(&self, command: Vec<OsString>) -> Program {
        Program::built(command, &self.root)
    }
}

/// The result of a tool that ran and succeeded.
pub(crate) fn worked(done: io::Result<Output>) -> Option<Output> {
    done.ok().filter(|done| done.status.success())
}
