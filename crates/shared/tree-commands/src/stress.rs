//! The `stress` command, which hands its work over to the program `tree-stress`. That keeps the compilers'
//! parsers, and all else that testing a source needs, out of a problem's own program.

use std::env;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use tree_cases::Statement;
use tree_core::{system_words, tr};

use crate::error::{CommandError, error};

const PROGRAM: &str = "tree-stress";

/// Returns only if `tree-stress` cannot be started. `words` is our own command line.
pub(crate) fn run(statement: &Statement, words: &[OsString]) -> Result<(), CommandError> {
    let mut words = words[1..].to_vec();
    if let Some(command) = words.iter().position(|word| word == "stress") {
        words.remove(command);
    }
    let start = |program: &Path| {
        let mut command = Command::new(program);
        command
            .args(["--as-subcommand", statement.name])
            .args(&words);
        become_program(&mut command)
    };
    // A file beside us that cannot be run must not hide the program on the path.
    let failure_beside_us = beside_us().map(|program| start(&program));
    let failure_on_the_path = start(&on_the_path());
    let failure = failure_beside_us.unwrap_or(failure_on_the_path);
    let cause = if failure.kind() == io::ErrorKind::NotFound {
        tr!(
            "`stress` needs the program `tree-stress`, which is neither beside this one nor on the path. To install it, run this in the repository's folder:\n  cargo install --locked --path crates/stress/tree-stress"
        )
    } else {
        tr!(
            "cannot start `tree-stress`: {cause}",
            cause = system_words(&failure)
        )
    };
    Err(CommandError::Refused(error(cause)))
}

fn beside_us() -> Option<PathBuf> {
    let name = format!("{PROGRAM}{}", env::consts::EXE_SUFFIX);
    Some(env::current_exe().ok()?.with_file_name(name)).filter(|path| path.is_file())
}

/// Windows looks beside us first for a bare name, so there the path is searched here.
fn on_the_path() -> PathBuf {
    let folders = env::var_os("PATH")
        .filter(|_| cfg!(windows))
        .unwrap_or_default();
    let mut files =
        env::split_paths(&folders).map(|folder| folder.join(PROGRAM).with_extension("exe"));
    let is_another =
        |file: &PathBuf| file.is_absolute() && file.is_file() && Some(file) != beside_us().as_ref();
    files.find(is_another).unwrap_or(PROGRAM.into())
}

/// The program takes over this process, with its terminal and its signals.
#[cfg(unix)]
fn become_program(command: &mut Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(command)
}

/// Windows cannot replace a process. Ctrl-C reaches both, and this one must outlive it to pass the status on.
#[cfg(windows)]
fn become_program(command: &mut Command) -> io::Error {
    _ = ctrlc::set_handler(|| {});
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(2)),
        Err(failure) => failure,
    }
}
