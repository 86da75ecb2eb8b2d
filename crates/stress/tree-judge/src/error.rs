//! Why a program could not be judged at all.

use std::io;

use tree_core::{system_words, tr};

/// The system's own words for a file that is not there. Unix and Windows share the number.
pub(crate) fn not_found() -> io::Error {
    io::Error::from_raw_os_error(2)
}

/// Why a program could not be judged at all. Names and messages in it are already escaped.
#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    /// The source file is missing or unreadable.
    #[error("{}", tr!("cannot read {name}: {cause}", name = .0, cause = system_words(.1)))]
    Unreadable(String, io::Error),
    /// The file's extension names no language that we know.
    #[error("{}", tr!(
        "{name} is not a .c, .cpp, .java, .py or .rs file; to run a command, put `--` before it",
        name = .0
    ))]
    UnknownLanguage(String),
    /// The compiler or interpreter is not there.
    #[error("{}", tr!(
        "cannot start `{tool}`, which this source needs: {cause}\n\
         Install it and put its folder on PATH, or build the program yourself and give the command after `--`.",
        tool = .0, cause = system_words(.1)
    ))]
    NoCompiler(&'static str, io::Error),
    /// The compiler refused the source, with these messages.
    #[error("{}", tr!("{name} does not compile:\n{messages}", name = .0, messages = .1))]
    Compile(String, String),
    /// The program itself would not start.
    #[error("{}", tr!("cannot run {name}: {cause}", name = .0, cause = .1))]
    Start(String, String),
    /// The user pressed Ctrl-C.
    #[error("{}", tr!("interrupted"))]
    Interrupted,
    /// Our own temporary files or processes failed.
    #[error("{}", tr!("cannot set up a run in the temporary folder: {cause}", cause = system_words(.0)))]
    Io(#[from] io::Error),
}

impl JudgeError {
    /// Whether it only says that a deadline has come.
    pub fn is_late(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::TimedOut)
    }
}
