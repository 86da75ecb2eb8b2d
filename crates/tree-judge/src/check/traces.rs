//! Takes the line and the exception from the traces of Python, Java and Rust.

use tree_core::escape;

use super::{Cause, Finding, Frame};
use crate::source::decode_lines;
use crate::{Language, SourceFile, Trial};

impl SourceFile {
    /// What this program's own trace says about a run that crashed.
    pub fn trace(&self, trial: &Trial) -> Option<Finding> {
        trial.crash?;
        let (log, file) = (decode_lines(&trial.log), self.language.file());
        let (exception, frames) = match self.language {
            Language::Python => python(&log, file)?,
            Language::Java => java(&log)?,
            Language::Rust => rust(&log, file)?,
            Language::C | Language::Cpp => return None,
        };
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

fn frame(line: &str, function: &str) -> Option<Frame> {
    Some(Frame { line: line.parse().ok()?, function: escape(function.as_bytes()) })
}

/// `  File "/home/a.py", line 3, in walk`, the innermost last, and then the exception.
fn python<'a>(log: &'a str, file: &str) -> Option<(&'a str, Vec<Frame>)> {
    let trace = log.rsplit_once("Traceback (most recent call last):\n")?.1;
    let frames = trace.lines().rev().filter_map(|line| {
        let (path, place) = line.split_once("\", line ")?;
        let (line, function) = place.split_once(", in ")?;
        frame(line, function.trim_start_matches("<module>"))
            .filter(|_| path.rsplit(['/', '\\']).next() == Some(file))
    });
    Some((trace.lines().find(|line| !line.starts_with(' '))?, frames.collect()))
}

/// The exception, and then `at Main.drop(Main.java:7)`, the innermost first.
fn java(log: &str) -> Option<(&str, Vec<Frame>)> {
    let mut lines = log.rsplit_once("Exception in thread ")?.1.lines();
    let exception = lines.next()?.split_once("\" ")?.1;
    let frames = lines.filter_map(|line| {
        let (method, line) = line.strip_suffix(')')?.split_once("(Main.java:")?;
        frame(line, method.rsplit('.').next()?)
    });
    Some((exception, frames.collect()))
}

/// `panicked at /home/a.rs:7:5:`, and the message on the next line.
fn rust<'a>(log: &'a str, file: &str) -> Option<(&'a str, Vec<Frame>)> {
    let Some((_, panic)) = log.rsplit_once("panicked at ") else {
        return Some((
            log.lines().find(|line| line.contains("has overflowed its stack"))?,
            Vec::new(),
        ));
    };
    let mut lines = panic.lines();
    let place =
        lines.next()?.rsplit_once(file).and_then(|(_, place)| frame(place.split(':').nth(1)?, ""));
    Some((lines.next()?, place.into_iter().collect()))
}
