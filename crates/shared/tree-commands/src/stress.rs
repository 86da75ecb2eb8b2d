//! The `stress` command, which hands its work over to the program `tree-stress`. That keeps the compilers'
//! parsers, and all else that testing a source needs, out of a problem's own program.

use std::env;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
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
    let mut command = Command::new(beside_us().unwrap_or(PROGRAM.into()));
    command
        .args(["--as-subcommand", statement.name])
        .args(words);
    let failure = become_program(&mut command);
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
