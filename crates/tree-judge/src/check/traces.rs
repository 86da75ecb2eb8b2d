//! Takes the line and the exception from the traces of Python, Java and Rust.

use tree_core::escape;

use super::{Cause, Finding, Frame};
use crate::source::decode_lines;
use crate::{SourceFile, Trial};

impl SourceFile {
    /// What this program's own trace says about a run that crashed.
    pub fn trace(&self, trial: &Trial) -> Option<Finding> {
        trial.crash?;
        let log = decode_lines(&trial.log);
        let (exception, frames) = (self.language.profile().traceback)(&log)?;
        let is_recursion = ["StackOverflowError", "has overflowed its stack"];
        let cause = match is_recursion.iter().any(|words| exception.contains(words)) {
            true => Cause::Recursion,
            false => {
                Cause::Exception(escape(exception.chars().take(200).collect::<String>().as_bytes()))
            }
        };
        Some(Finding::new(cause, frames))
    }
}

impl Frame {
    pub(crate) fn read(line: &str, function: &str) -> Option<Self> {
        Some(Self { line: line.parse().ok()?, function: escape(function.as_bytes()) })
    }
}
