//! A user's source file: its language, its text and its structure.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use tree_core::{decode, escape};

use crate::error::JudgeError;
use crate::language::Language;
use crate::saved::Saved;
use crate::syntax::Syntax;

/// Reading stops after this many bytes, since a device may be an endless file.
const MOST_BYTES: u64 = 64 << 20;

/// A source file, read into memory.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as the user gave it, escaped.
    pub name: String,
    /// The language that the file's extension names.
    pub language: Language,
    /// The text that the judge would get.
    pub text: String,
    /// The structure of the code that the judge's preprocessor keeps.
    pub syntax: Syntax,
    saved: Arc<Saved>,
}

/// The names, keywords and numbers of some code.
pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
}

/// What a compiler or a program wrote, as text whose lines end in LF.
pub(crate) fn decode_log(bytes: &[u8]) -> String {
    decode(bytes).0.replace("\r\n", "\n")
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
        Ok(Self {
            name,
            ..Self::of_bytes(bytes, language)
        })
    }

    /// A source that has no file. No preprocessor has seen it.
    pub fn of_bytes(bytes: Vec<u8>, language: Language) -> Self {
        let (text, encoding) = decode(&bytes);
        // A carriage return alone ends a line too.
        let text = text
            .split("\r\n")
            .map(|part| part.replace('\r', "\n"))
            .join("\r\n");
        let syntax = Syntax::of(&text, language);
        let saved = Arc::new(Saved {
            encoding,
            text: text.clone(),
            bytes,
        });
        Self {
            name: language.file().to_owned(),
            language,
            text,
            syntax,
            saved,
        }
    }

    pub(crate) fn with_text(&self, text: String, syntax: Syntax) -> Self {
        Self {
            name: self.name.clone(),
            text,
            syntax,
            saved: self.saved.clone(),
            ..*self
        }
    }

    /// Encodes another text as this file was saved. Each line that the file has too keeps its bytes, which
    /// may be in several encodings.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.saved.with_text(text)
    }

    /// Whether the code uses one of these names, which are separated by spaces.
    pub(crate) fn uses_any(&self, names: &str) -> bool {
        let code = self.syntax.without_texts();
        words(&code).any(|word| names.split_whitespace().contains(word))
    }

    /// The line with this number, counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }
}
