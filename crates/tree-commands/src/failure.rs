//! The ways in which a command fails, and their exit statuses.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use tree_cases::UnfairCase;
use tree_core::{InputError, Source, escape, tr};
use tree_judge::JudgeError;
use tree_stress::StressError;

use crate::output;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// A fault in the input, rendered with its place.
    #[error("{0}")]
    Input(String),
    #[error("{}", error(tr!("cannot read {name}: {cause}", name = .0, cause = .1)))]
    Read(String, io::Error),
    #[error("{}", error(tr!("cannot write {name}: {cause}", name = .0, cause = .1)))]
    Write(String, io::Error),
    /// Any other cause, as a sentence.
    #[error("{}", error(.0))]
    Plain(String),
    #[error("{}", error(.0))]
    Unfair(#[from] UnfairCase),
    #[error("{}", error(.0))]
    Judge(#[from] JudgeError),
    /// A source that does not compile, with the causes that we know.
    #[error("{0}")]
    Refused(String),
    /// The command has found a fault in what it examined, and has said so itself.
    #[error("")]
    Found,
}

impl From<StressError> for Failure {
    fn from(error: StressError) -> Self {
        match error {
            StressError::Judge(error) => error.into(),
            StressError::Unfair(error) => error.into(),
        }
    }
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
            Self::Judge(_) | Self::Unfair(_) | Self::Refused(_) => 2,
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
