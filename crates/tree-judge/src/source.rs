//! A user's source file: its language, its text and its structure.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{GBK, UTF_8, UTF_16BE, UTF_16LE};
use itertools::Itertools;
use tree_core::{decode, escape};

use crate::saved::Saved;
use crate::{JudgeError, Language, Syntax};

/// No source is this long, and an endless file must end.
const MOST_BYTES: u64 = 64 << 20;

/// A source file, read into memory.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as the user gave it, escaped.
    pub name: String,
    /// What its extension says.
    pub language: Language,
    /// What the judge would get.
    pub text: String,
    /// The structure of the code that the judge's preprocessor keeps.
    pub syntax: Syntax,
    saved: Arc<Saved>,
}

/// UTF-8, UTF-16 or GBK as UTF-8. What is none of these is left as it is.
#[deprecated = "use `tree_core::decode`"]
pub fn readable(bytes: &[u8]) -> Cow<'_, [u8]> {
    match decode(bytes) {
        (text, encoding)
            if [UTF_8, UTF_16LE, UTF_16BE, GBK].contains(&encoding)
                && !text.contains('\u{FFFD}') =>
        {
            text.into_owned().into_bytes().into()
        }
        _ => bytes.into(),
    }
}

/// Text from a compiler or a program. A compiler mixes encodings, so each line is decoded alone.
pub(crate) fn decode_lines(bytes: &[u8]) -> String {
    bytes.split(|&byte| byte == b'\n').map(|line| decode(line.trim_ascii_end()).0 + "\n").collect()
}

impl SourceFile {
    pub(crate) fn read(path: &Path) -> Result<Self, JudgeError> {
        let name = escape(path.as_os_str().as_encoded_bytes());
        let Some(language) = Language::of_source(path) else {
            return Err(JudgeError::UnknownLanguage(name));
        };
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
            .map_err(|error| JudgeError::Unreadable(name.clone(), error))?;
        Ok(Self { name, ..Self::of_bytes(bytes, language) })
    }

    /// A source that has no file. No preprocessor has seen it.
    pub fn of_bytes(bytes: Vec<u8>, language: Language) -> Self {
        let (text, encoding) = decode(&bytes);
        // A carriage return alone ends a line too.
        let text = text.split("\r\n").map(|part| part.replace('\r', "\n")).join("\r\n");
        let syntax = Syntax::of(&text, language);
        let saved = Arc::new(Saved { encoding, text: text.clone(), bytes });
        Self { name: language.file().to_owned(), language, text, syntax, saved }
    }

    pub(crate) fn with_text(&self, text: String, syntax: Syntax) -> Self {
        Self { name: self.name.clone(), text, syntax, saved: self.saved.clone(), ..*self }
    }

    /// Another text, saved as this file was. Each line that the file has too keeps its bytes, which
    /// may be in several encodings.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.saved.with_text(text)
    }

    /// Whether one of these words, which stand between spaces, is a word of the source's code.
    pub(crate) fn uses_any(&self, words: &str) -> bool {
        let is_gap = |character: char| !character.is_ascii_alphanumeric() && character != '_';
        let code = self.syntax.without_texts();
        code.split(is_gap).any(|used| words.split_whitespace().contains(used))
    }

    /// The line with this number, counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    /// The numbers of the lines that have all these words, outside comments and strings.
    #[deprecated = "use `syntax`"]
    pub fn lines_with(&self, words: &[&str]) -> impl Iterator<Item = usize> {
        let code = self.syntax.without_texts();
        let is_gap = |character: char| !character.is_ascii_alphanumeric() && character != '_';
        let has_all = |line: &str| words.iter().all(|word| line.split(is_gap).contains(word));
        code.lines().positions(has_all).map(|index| index + 1).collect_vec().into_iter()
    }
}
