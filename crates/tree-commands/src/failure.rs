//! The ways in which a command fails, and their exit statuses.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use tree_core::{InputError, MAX_INPUT_BYTES, Source, escape, grouped};
use tree_judge::JudgeError;

use crate::output;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// A fault in the input, rendered with its place.
    #[error("{0}")]
    Input(String),
    #[error("error: cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("error: {0} is larger than {limit} bytes, the limit", limit = grouped(MAX_INPUT_BYTES))]
    TooLarge(String),
    #[error("error: cannot write {0}: {1}")]
    Write(String, io::Error),
    #[error("error: {0} already exists, so no file was written")]
    Exists(String),
    #[error("error: {0}")]
    Judge(#[from] JudgeError),
    /// The command has found a fault in what it examined, and has said so itself.
    #[error("")]
    Found,
}

impl Failure {
    pub(crate) fn input(error: &InputError, source: &Source) -> Self {
        let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        Self::Input(error.render(source, colour))
    }

    /// Tells the user, and gives the exit status.
    pub(crate) fn report(&self) -> ExitCode {
        if !matches!(self, Self::Found) {
            output::note(&self.to_string());
        }
        ExitCode::from(match self {
            Self::Judge(JudgeError::Interrupted) => 130,
            Self::Judge(_) => 2,
            _ => 1,
        })
    }
}

/// A path as messages show it.
pub(crate) fn shown(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}
