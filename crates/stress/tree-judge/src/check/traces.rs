//! Takes the line and the exception from the traces of Python, Java and Rust.

use tree_core::escape;

use crate::check::finding::{Cause, Finding, Frame};
use crate::judge::Run;
use crate::source::{SourceFile, decode_log};

impl SourceFile {
    /// What this program's own trace says about a run that crashed.
    pub fn trace(&self, run: &Run) -> Option<Finding> {
        // A program that ended well may print anything to its standard error.
        run.crash?;
        let log = decode_log(&run.errors);
        let (exception, frames) = (self.language.profile().traceback)(&log)?;
        let is_recursion = exception.contains("StackOverflowError")
            || exception.contains("has overflowed its stack");
        let start: String = exception.chars().take(200).collect();
        let cause = if is_recursion {
            Cause::Recursion
        } else {
            Cause::Exception(escape(start.as_bytes()))
        };
        Some(Finding::new(cause, frames))
    }
}

impl Frame {
    pub(crate) fn read(line: &str, function: &str) -> Option<Self> {
        Some(Self {
            line: line.parse().ok()?,
            function: escape(function.as_bytes()),
        })
    }
}
