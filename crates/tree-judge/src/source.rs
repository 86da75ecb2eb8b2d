//! A user's source file: its language, its text and its structure.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE};
use itertools::Itertools;
use tree_core::{decode, escape};

use crate::{JudgeError, Kind, Language, Syntax};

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
    encoding: &'static Encoding,
    has_mark: bool,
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
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
            .map_err(|error| JudgeError::Unreadable(name.clone(), error))?;
        let ((text, encoding), has_mark) = (decode(&bytes), Encoding::for_bom(&bytes).is_some());
        let syntax = Syntax::of(&text, language);
        Ok(Self { name, language, text: text.into_owned(), syntax, encoding, has_mark })
    }

    pub(crate) fn with_text(&self, text: String, syntax: Syntax) -> Self {
        Self { name: self.name.clone(), text, syntax, ..*self }
    }

    /// Another text, saved as this file was: in its encoding, and with its byte-order mark.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { "\u{FEFF}" } else { "" }.to_owned() + text;
        match self.encoding {
            same if same == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            same if same == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            same if same == GBK => GB18030.encode(&text).0.into_owned(),
            other => other.encode(&text).0.into_owned(),
        }
    }

    /// The line with this number, counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    /// The numbers of the lines that have all these words, outside comments and strings.
    #[deprecated = "use `syntax`"]
    pub fn lines_with(&self, words: &[&str]) -> impl Iterator<Item = usize> {
        let mut code = self.syntax.code.clone();
        self.syntax.all(Kind::Text).for_each(|text| crate::syntax::blank(&mut code, text.span()));
        let is_gap = |character: char| !character.is_ascii_alphanumeric() && character != '_';
        let has_all = |line: &str| words.iter().all(|word| line.split(is_gap).contains(word));
        code.lines().positions(has_all).map(|index| index + 1).collect_vec().into_iter()
    }
}
