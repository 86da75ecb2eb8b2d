//! A command that runs a solution. No shell is involved.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;
use std::{env, io};

use tempfile::TempDir;

use crate::run::protocol::{FOLDER_PREFIX, NO_SHELL};

/// A command that solves a problem.
#[derive(Clone)]
pub struct Program {
    pub(crate) command: Vec<OsString>,
    pub(crate) environment: Vec<(&'static str, OsString)>,
    /// The folder that holds the program, if we built it. Such a program runs in a private, empty folder.
    pub(crate) folder: Option<Arc<TempDir>>,
    /// No run starts after this.
    pub(crate) deadline: Option<Instant>,
}

/// The one temporary folder that holds all of a program's files.
pub(crate) fn new_folder() -> io::Result<Arc<TempDir>> {
    TempDir::with_prefix(FOLDER_PREFIX).map(Arc::new)
}

impl Program {
    /// A program that is ready to run: an executable and its arguments. One that is not on the
    /// path is looked for in the current folder.
    pub fn from_command(mut command: Vec<OsString>) -> Self {
        if let Some(name) = command.first_mut()
            && which::which(&*name).is_err()
            && which::which(Path::new(".").join(&*name)).is_ok()
        {
            *name = Path::new(".").join(&*name).into();
        }
        // A command with arguments may be a script that needs its shell.
        let mut environment = vec![as_on_the_judge()];
        if command.len() == 1 {
            environment.extend(without_a_shell());
        }
        Self {
            command,
            environment,
            folder: None,
            deadline: None,
        }
    }

    pub(crate) fn built(command: Vec<OsString>, folder: &Arc<TempDir>) -> Self {
        // With `FORCE_COLOR` set, Python would colour the traceback that we read.
        let mut environment = vec![as_on_the_judge(), ("NO_COLOR", "1".into())];
        environment.extend(without_a_shell());
        Self {
            command,
            environment,
            folder: Some(folder.clone()),
            deadline: None,
        }
    }
}

/// The judge sets this variable for every language.
fn as_on_the_judge() -> (&'static str, OsString) {
    ("ONLINE_JUDGE", "1".into())
}

/// On the judge, `system("pause")` does nothing. Windows takes the shell for it from `COMSPEC`.
fn without_a_shell() -> Vec<(&'static str, OsString)> {
    let ourselves = env::current_exe().ok().filter(|_| cfg!(windows));
    ourselves.map_or(Vec::new(), |path| {
        vec![("COMSPEC", path.into()), (NO_SHELL, "1".into())]
    })
}
