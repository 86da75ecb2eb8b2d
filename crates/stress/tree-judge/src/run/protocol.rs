//! What a judge and its supervisor say to each other: one message each way for a run.

use std::io::{self, BufRead, Write};
use std::process::ExitStatus;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::verdict::Verdict;

/// How the name of the temporary folder starts.
pub(crate) const FOLDER_PREFIX: &str = "tree-judge-";
/// Where this is set, we are the shell that `system` calls on Windows, and do nothing.
pub(crate) const NO_SHELL: &str = "TREE_JUDGE_NO_SHELL";

/// The files in a supervisor's folder. Files, unlike pipes, never block either side.
pub(crate) const INPUT: &str = "input";
pub(crate) const OUTPUT: &str = "output";
pub(crate) const ERRORS: &str = "errors";
/// If this folder is there too, the program runs in it.
pub(crate) const WORK: &str = "work";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) milliseconds: u64,
    pub(crate) megabytes: u64,
    pub(crate) output_bytes: u64,
    /// How much of the program's memory is known to be files that others share.
    pub(crate) shared_bytes: u64,
    /// Whether to sample the memory so often that the shared part is measured anew. That takes a core.
    pub(crate) samples_finely: bool,
    /// Unless it is 0, the program finds this in its environment.
    pub(crate) setting: u64,
}

/// How a run ended.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Exit {
    /// The limit that the program exceeded.
    pub(crate) exceeded: Option<Verdict>,
    /// The exit status, as the system gives it.
    pub(crate) raw_status: i32,
    pub(crate) milliseconds: u64,
    pub(crate) bytes: u64,
    pub(crate) shared_bytes: u64,
    pub(crate) has_read: bool,
}

/// How a run ended, or else the reason why the program did not start.
pub(crate) type Reply = Result<Exit, String>;

impl Exit {
    pub(crate) fn status(&self) -> ExitStatus {
        #[cfg(unix)]
        return std::os::unix::process::ExitStatusExt::from_raw(self.raw_status);
        #[cfg(windows)]
        return std::os::windows::process::ExitStatusExt::from_raw(self.raw_status.cast_unsigned());
    }
}

pub(crate) fn raw_status(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::into_raw(status);
    #[cfg(windows)]
    return status.code().unwrap_or(1);
}

/// Writes a message in a frame that ends with its only zero byte.
pub(crate) fn send(mut pipe: impl Write, message: &impl Serialize) -> io::Result<()> {
    pipe.write_all(&postcard::to_stdvec_cobs(message).map_err(io::Error::other)?)?;
    pipe.flush()
}

pub(crate) fn receive<T: DeserializeOwned>(mut pipe: impl BufRead) -> io::Result<T> {
    let mut frame = Vec::new();
    pipe.read_until(0, &mut frame)?;
    postcard::from_bytes_cobs(&mut frame).map_err(|_| io::ErrorKind::UnexpectedEof.into())
}
