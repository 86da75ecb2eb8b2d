//! The ways in which a command fails, and their exit statuses.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use tree_cases::UnfairCase;
use tree_core::{InputError, Source, escape, system_words, tr};

#[derive(Debug, thiserror::Error)]
pub(crate) enum CommandError {
    /// A fault in the input, rendered with its place.
    #[error("{0}")]
    Input(String),
    #[error("{}", error(tr!("cannot read {name}: {cause}", name = .0, cause = system_words(.1))))]
    Read(String, io::Error),
    #[error("{}", error(tr!("cannot write {name}: {cause}", name = .0, cause = system_words(.1))))]
    Write(String, io::Error),
    /// Any other cause, as a sentence.
    #[error("{}", error(.0))]
    Plain(String),
    #[error("{}", error(.0))]
    Unfair(#[from] UnfairCase),
    /// The user pressed Ctrl-C.
    #[cfg(feature = "stress")]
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
    pub(crate) fn input(error: &InputError, source: &Source) -> Self {
        let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        Self::Input(error.render(source, colour))
    }

    pub(crate) fn status(&self) -> ExitCode {
        ExitCode::from(match self {
            #[cfg(feature = "stress")]
            Self::Interrupted => 130,
            Self::Unfair(_) | Self::Refused(_) => 2,
            _ => 1,
        })
    }
}

pub(crate) fn error(cause: impl Display) -> String {
    tr!("error: {cause}", cause)
}

/// A path as messages show it.
pub(crate) fn shown(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}
