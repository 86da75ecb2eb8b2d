//! Reads a compiler's warnings and errors.

use std::io;
use std::process::Output;

use itertools::Itertools;
use tree_core::{escape, tr};

use crate::build::{Refusal, obstacles};
use crate::error::JudgeError;
use crate::source::{SourceFile, decode_log};

/// How many lines of a compiler's errors are shown. The first errors are the ones that matter.
const MOST_LINES: usize = 24;

/// The warnings that point at real bugs, by the start of their flags in gcc and clang.
const BUG_WARNINGS: [&str; 18] = [
    "return-type",
    "format",
    "uninitialized",
    "maybe-uninitialized",
    "sometimes-uninitialized",
    "infinite-recursion",
    "use-after-free",
    "return-local-addr",
    "return-stack-address",
    "sizeof-pointer-memaccess",
    "int-conversion",
    "unsequenced",
    "implicit-function-declaration",
    "implicit-int",
    "incompatible-pointer-types",
    "return-mismatch",
    "main-return-type",
    "misleading-indentation",
];
/// The warnings whose flags start as one of those above, but that point at no bug.
const HARMLESS_WARNINGS: [&str; 4] = [
    "format-overflow",
    "format-truncation",
    "format-security",
    "format-zero-length",
];

/// A compiler's warning that points at a real bug.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The line of the source.
    pub line: usize,
    /// The compiler's words, escaped.
    pub message: String,
    /// Whether right programs often get it too.
    pub is_doubtful: bool,
    /// Whether a comment that ends in a backslash swallows code on the next line.
    pub hides_code: bool,
    /// Whether a pointer is made from an integer, which loses half of it.
    pub(crate) cuts_a_pointer: bool,
    /// Whether a format wants an address where it is given a plain value.
    pub(crate) lacks_an_address: bool,
}

/// Each message of the kind `level` about `file`: its line and its text.
pub(crate) fn located<'a>(
    messages: &'a str,
    file: &str,
    level: &str,
) -> impl Iterator<Item = (usize, &'a str)> {
    messages.lines().filter_map(move |message| {
        let (line, rest) = message
            .strip_prefix(file)?
            .strip_prefix(':')?
            .split_once(':')?;
        Some((
            line.parse().ok()?,
            rest.split_once(level)?.1.strip_prefix(": ")?,
        ))
    })
}

pub(super) fn warnings(messages: &str, source: &SourceFile) -> Vec<Warning> {
    let all = located(messages, source.language.file(), "warning");
    let of_bugs = all.filter_map(|(line, text)| bug_warning(source, line, text));
    of_bugs
        .unique_by(|warning| (warning.line, warning.message.clone()))
        .collect()
}

/// Reads a warning such as `unused variable 'n' [-Wunused-variable]`, if it points at a bug.
fn bug_warning(source: &SourceFile, line: usize, text: &str) -> Option<Warning> {
    let (message, flag) = text.rsplit_once(" [-W")?;
    let is_among = |flags: &[&str]| flags.iter().any(|known| flag.starts_with(known));
    let next_line = source.line(line + 1).unwrap_or_default().trim();
    let is_before_code = !next_line.is_empty() && !next_line.starts_with("//");
    let hides_code = is_among(&["comment"]) && message.contains("multi-line") && is_before_code;
    let is_about_a_bug = is_among(&BUG_WARNINGS) && !is_among(&HARMLESS_WARNINGS);
    if !is_about_a_bug && !hides_code {
        return None;
    }
    let (wanted_type, given_type) = message.split_once("has type").unwrap_or_default();
    Some(Warning {
        line,
        hides_code,
        message: escape(message.replace(['‘', '’'], "'").as_bytes()),
        is_doubtful: is_among(&["maybe", "sometimes", "use-after-free", "misleading"]),
        cuts_a_pointer: is_among(&["int-conversion", "implicit-function-declaration"]),
        lacks_an_address: is_among(&["format"])
            && wanted_type.contains('*')
            && !given_type.contains('*'),
    })
}

/// Fails if a tool says that the disk is full.
pub(super) fn check_disk_space(done: &Output) -> io::Result<()> {
    let is_full = !done.status.success()
        && String::from_utf8_lossy(&done.stderr).contains("No space left on device");
    if is_full {
        Err(io::ErrorKind::StorageFull.into())
    } else {
        Ok(())
    }
}

/// Fails if the compiler of a language other than C and C++ refused a source.
pub(crate) fn accepted(source: &SourceFile, done: &Output) -> Result<(), Refusal> {
    if done.status.success() {
        return Ok(());
    }
    Err(Refusal {
        error: refusal(source, done),
        obstacles: obstacles::wide_punctuation(source),
    })
}

/// The error for a compiler that refused a source: the start of its messages, escaped, and with
/// the user's name for the file.
pub(super) fn refusal(source: &SourceFile, done: &Output) -> JudgeError {
    let messages = decode_log(&done.stderr);
    let name = &source.name;
    if let Err(full) = check_disk_space(done) {
        return full.into();
    }
    // Our own headers stand in for the judge's, and are none of the user's business.
    let mut lines = messages
        .trim_end()
        .lines()
        .filter(|line| !line.contains("from ../judge/"))
        .map(|line| {
            let line = escape(line.replace('\t', " ").as_bytes());
            line.replacen(source.language.file(), name, 1)
        });
    let mut shown = lines.by_ref().take(MOST_LINES).collect_vec();
    let count = lines.count();
    if count > 0 {
        shown.push(tr!("(and {count} more lines)", count));
    }
    JudgeError::Compile(name.clone(), shown.join("\n"))
}
