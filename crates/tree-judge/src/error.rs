//! Why a program could not be judged at all.

use std::io;

/// Why a program could not be judged at all. Names and messages in it are already escaped.
#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    /// The source file is missing or unreadable.
    #[error("cannot read {0}: {1}")]
    Unreadable(String, io::Error),
    /// The file's extension names no language that we know.
    #[error("{0} is not a .c, .cpp, .rs or .py file; to run a command, put `--` before it")]
    UnknownLanguage(String),
    /// The compiler or interpreter is not there.
    #[error(
        "cannot start `{0}`, which this source needs: {1}\n\
         Install it, or build the program yourself and give the command after `--`."
    )]
    NoCompiler(&'static str, io::Error),
    /// The compiler refused the source, with these messages.
    #[error("{0} does not compile:\n{1}")]
    Compile(String, String),
    /// The program itself would not start.
    #[error("cannot run {0}: {1}")]
    Start(String, String),
    /// The user pressed Ctrl-C.
    #[error("interrupted")]
    Interrupted,
    /// Our own temporary files or processes failed.
    #[error("cannot set up a run: {0}")]
    Io(#[from] io::Error),
}
