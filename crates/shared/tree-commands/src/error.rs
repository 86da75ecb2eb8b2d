//! The ways in which a command fails, and their exit statuses.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use tree_cases::UnfairCase;
use tree_core::{InputError, Source, escape, system_words, tr};

/// Why a command has failed.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    /// A fault in the input, rendered with its place.
    #[error("{0}")]
    Input(String),
    /// The file of this name cannot be read.
    #[error("{}", error(tr!("cannot read {name}: {cause}", name = .0, cause = system_words(.1))))]
    Read(String, io::Error),
    /// The file of this name cannot be written.
    #[error("{}", error(tr!("cannot write {name}: {cause}", name = .0, cause = system_words(.1))))]
    Write(String, io::Error),
    /// Any other cause, as a sentence.
    #[error("{}", error(.0))]
    Plain(String),
    /// A generated case is invalid.
    #[error("{}", error(.0))]
    Unfair(#[from] UnfairCase),
    /// The user pressed Ctrl-C.
    #[error("{}", error(tr!("interrupted")))]
    Interrupted,
    /// Why a command cannot start its work, in full.
    #[error("{0}")]
    Refused(String),
    /// The command has found a fault in what it examined, and has said so itself.
    #[error("")]
    Found,
}

impl CommandError {
    /// A fault in an input, with its place in the source.
    pub fn input(error: &InputError, source: &Source) -> Self {
        let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        Self::Input(error.render(source, colour))
    }

    pub(crate) fn status(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Interrupted => 130,
            Self::Unfair(_) | Self::Refused(_) => 2,
            _ => 1,
        })
    }
}

/// A cause, after the word for an error.
pub fn error(cause: impl Display) -> String {
    tr!("error: {cause}", cause)
}

/// A path as messages show it.
pub fn shown(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}
