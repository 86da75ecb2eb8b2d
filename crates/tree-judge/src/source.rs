//! A user's source file: its language, its text, and where things stand in it.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use encoding_rs::{Encoding, GB18030};
use tree_core::escape;

use crate::JudgeError;

/// No source is this long, and an endless file must end.
const MOST_BYTES: u64 = 64 << 20;

/// A language that the judge takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

/// A source file, read into memory.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as the user gave it, escaped.
    pub name: String,
    /// What its extension says.
    pub language: Language,
    /// Absolute, so that no compiler takes it for an option.
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
    pub(crate) text: String,
    /// The text without its comments and quoted strings, line for line.
    pub(crate) code: String,
}

/// Text from a program or a compiler: UTF-8 or UTF-16, or else GBK, which Chinese Windows writes.
/// What is none of these is left as it is.
///
/// ```
/// assert_eq!(*tree_judge::readable(b"\xc7\xeb: "), *"请: ".as_bytes());
/// ```
pub fn readable(bytes: &[u8]) -> Cow<'_, [u8]> {
    let text = match (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (Some((encoding, _)), _) => Some(encoding.decode(bytes).0),
        // A text that was cut may end inside a character.
        (None, Err(error)) if error.error_len().is_some() => {
            GB18030.decode_without_bom_handling_and_without_replacement(bytes)
        }
        _ => None,
    };
    text.map_or(bytes.into(), |text| text.into_owned().into_bytes().into())
}

/// [`readable`] line by line, since a compiler mixes its own encoding with the source's.
pub(crate) fn readable_lines(bytes: &[u8]) -> String {
    let lines = bytes.split(|&byte| byte == b'\n');
    lines
        .map(|line| String::from_utf8_lossy(&readable(line.trim_ascii_end())).into_owned() + "\n")
        .collect()
}

impl SourceFile {
    pub(crate) fn read(path: &Path) -> Result<Self, JudgeError> {
        let name = escape(path.as_os_str().as_encoded_bytes());
        let language =
            match path.extension().and_then(OsStr::to_str).map(str::to_lowercase).as_deref() {
                Some("c") => Language::C,
                Some("cpp" | "cc" | "cxx") => Language::Cpp,
                Some("java") => Language::Java,
                Some("py") => Language::Python,
                Some("rs") => Language::Rust,
                _ => return Err(JudgeError::UnknownLanguage(name)),
            };
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
        let path = read
            .and_then(|_| path::absolute(path))
            .map_err(|error| JudgeError::Unreadable(name.clone(), error))?;
        let text = String::from_utf8_lossy(&readable(&bytes)).into_owned();
        Ok(Self { name, language, path, bytes, code: only_code(&text), text })
    }

    /// The line with this number, counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    /// The numbers of the lines that have all these words, outside comments and strings.
    pub fn lines_with(&self, words: &[&str]) -> impl Iterator<Item = usize> {
        let is_gap = |character: char| !character.is_ascii_alphanumeric() && character != '_';
        let has_all =
            move |line: &str| words.iter().all(|word| line.split(is_gap).any(|own| own == *word));
        (1..)
            .zip(self.code.lines())
            .filter(move |(_, line)| has_all(line))
            .map(|(number, _)| number)
    }
}

/// Blanks the comments and quotations of C, C++ and Java.
fn only_code(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let mut is_escaped = false;
        let closes = |&(_, character): &(usize, char)| {
            let was_escaped = std::mem::replace(&mut is_escaped, false);
            is_escaped = character == '\\' && !was_escaped;
            character == '\n' || character == first && !was_escaped
        };
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n'),
            [b'/', b'*', ..] => rest[2..].find("*/").map(|end| end + 4),
            [b'"' | b'\'', ..] => rest.char_indices().skip(1).find(closes).map(|(end, _)| end + 1),
            _ => {
                code.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            }
        };
        let skipped;
        (skipped, rest) = rest.split_at(length.unwrap_or(rest.len()));
        code.extend(skipped.chars().map(|character| if character == '\n' { '\n' } else { ' ' }));
    }
    code
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_and_quotations_are_no_code() {
        let text = "a /* b\n*/ c\"d\\\"//\"e'\"' f // g\nh";
        assert_eq!(super::only_code(text), "a     \n   c       e    f     \nh");
    }
}
