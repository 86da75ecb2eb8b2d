//! What a compiler says.

use itertools::Itertools;
use tree_core::{escape, tr};

/// The first errors are the ones that matter.
const MOST_LINES: usize = 24;

/// The warnings that point at real bugs, by the start of their flags in gcc and clang.
const TELLING: [&str; 12] = [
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
];
const NOISE: [&str; 4] =
    ["format-overflow", "format-truncation", "format-security", "format-zero-length"];

/// A compiler's warning that points at a real bug.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line of the source.
    pub line: usize,
    /// The compiler's words, escaped.
    pub message: String,
    /// Whether right programs often get it too.
    pub is_doubtful: bool,
    pub(crate) is_about_a_format: bool,
}

/// Each message of the kind `level` about `file`: its line and its text.
pub(super) fn located<'a>(
    messages: &'a str,
    file: &str,
    level: &str,
) -> impl Iterator<Item = (usize, &'a str)> {
    messages.lines().filter_map(move |message| {
        let (line, rest) = message.strip_prefix(file)?.strip_prefix(':')?.split_once(':')?;
        Some((line.parse().ok()?, rest.split_once(level)?.1.strip_prefix(": ")?))
    })
}

pub(super) fn warnings(messages: &str, file: &str) -> Vec<Warning> {
    let telling = located(messages, file, "warning").filter_map(|(line, text)| {
        let (message, flag) = text.rsplit_once(" [-W")?;
        let is_among = |flags: &[&str]| flags.iter().any(|known| flag.starts_with(known));
        (is_among(&TELLING) && !is_among(&NOISE)).then(|| Warning {
            line,
            message: escape(message.replace(['‘', '’'], "'").as_bytes()),
            is_doubtful: is_among(&["maybe", "sometimes", "use-after-free"]),
            is_about_a_format: is_among(&["format"]),
        })
    });
    telling.unique_by(|warning| (warning.line, warning.message.clone())).collect()
}

/// The start of the messages, escaped, with the user's `name` for the file that was called `alias`.
pub(super) fn first_lines(messages: &str, alias: &str, name: &str) -> String {
    let mut lines = messages.trim_end().lines().map(|line| {
        let line = escape(line.replace('\t', " ").as_bytes());
        line.strip_prefix(alias).map_or(line.clone(), |rest| format!("{name}{rest}"))
    });
    let mut shown = lines.by_ref().take(MOST_LINES).collect_vec();
    shown.extend(lines.next().map(|_| tr!("(and {count} more lines)", count = 1 + lines.count())));
    shown.join("\n")
}
