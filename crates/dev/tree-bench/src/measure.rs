//! Measures one whole process, from its start to its exit.
//!
//! A child's peak memory starts at its parent's, and the benchmark holds large inputs. So a fresh
//! copy of this executable starts the child and holds the stopwatch.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use wait4::Wait4;

const FLAG: &str = "--measure";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Measure {
    pub(crate) seconds: f64,
    pub(crate) peak_bytes: u64,
}

/// Runs `command` with standard input from one file, and standard output into a new one.
pub(crate) fn once(command: &[OsString], input: &Path, output: &Path) -> Result<Measure> {
    // Overwriting a file would make the file system flush it, at the contender's cost.
    _ = fs::remove_file(output);
    let done = Command::new(env::current_exe()?)
        .arg(FLAG)
        .args([input, output])
        .args(command)
        .output()?;
    postcard::from_bytes(&done.stdout)
        .with_context(|| format!("{command:?}: {}", String::from_utf8_lossy(&done.stderr)))
}

/// If this process is that fresh copy, measures the child and returns true.
pub(crate) fn serve_if_asked() -> Result<bool> {
    let arguments = env::args_os().collect_vec();
    let [_, flag, input, output, program, arguments @ ..] = &arguments[..] else {
        return Ok(false);
    };
    if flag != FLAG {
        return Ok(false);
    }
    let mut command = Command::new(program);
    // Cargo's library path would make every contender search for its shared libraries.
    command.args(arguments).env_remove("LD_LIBRARY_PATH");
    command
        .stdin(File::open(input)?)
        .stdout(File::create_new(output)?);
    let start = Instant::now();
    let end = command.spawn()?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(end.status.success(), "it ended with {}", end.status);
    let measure = Measure {
        seconds,
        peak_bytes: end.rusage.maxrss,
    };
    postcard::to_io(&measure, io::stdout())?;
    Ok(true)
}
