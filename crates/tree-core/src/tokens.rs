//! The general tokenizer: it reads every spelling that we accept, and knows each token's place.

use std::borrow::Cow;
use std::num::IntErrorKind;
use std::ops::Range;

use crate::characters::{chars, first_char, is_invisible, is_line_end, to_ascii_twin};
use crate::number_words;
use crate::unreadable::{Cause, Unreadable};

/// No token is longer than this, so we never copy more of a word.
const LONGEST_WORD: usize = 256;

/// A number or a null marker, with its place in the text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token {
    /// The number is `None` for `#`, which is a null marker but, unlike `0`, no number.
    pub(crate) number: Option<i64>,
    pub(crate) span: Range<usize>,
    /// Whether a line end lies between this token and the one before it.
    pub(crate) starts_line: bool,
}

impl Token {
    pub(crate) fn is_null(&self) -> bool {
        self.number.unwrap_or(0) == 0
    }
}

/// The tokens of `text` from the offset `at` on.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) at: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Result<Token, Unreadable>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut span, starts_line) = self.next_word()?;
        Some(match self.read(&mut span) {
            Ok(number) => Ok(Token {
                number,
                span,
                starts_line,
            }),
            Err(cause) => Err(Unreadable { cause, span }),
        })
    }
}

impl<'a> Tokens<'a> {
    /// Moves past the next run of characters between separators, and trims invisible ones off it.
    fn next_word(&mut self) -> Option<(Range<usize>, bool)> {
        let mut word = None::<Range<usize>>;
        let mut starts_line = false;
        while let Some((character, length)) = first_char(&self.text[self.at..]) {
            if is_separator(character) {
                if word.is_some() {
                    break;
                }
                starts_line |= is_line_end(character);
            } else if !is_invisible(character) {
                word = Some(word.map_or(self.at, |word| word.start)..self.at + length);
            }
            self.at += length;
        }
        Some((word?, starts_line))
    }

    /// Reads the word at `span`, which grows if the number takes two words.
    fn read(&mut self, span: &mut Range<usize>) -> Result<Option<i64>, Cause> {
        let word = self.spelling(span);
        match word.parse() {
            Ok(_) if span.len() > LONGEST_WORD => Err(Cause::NotAnInteger),
            Ok(_) if self.is_digit_group(&word, span.start) => Err(Cause::DigitGroup),
            Ok(number) => Ok(Some(number)),
            Err(_) if word == "#" => Ok(None),
            Err(error) => match error.kind() {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Err(Cause::OutOfRange),
                _ => self
                    .read_words(&word, span)
                    .map(Some)
                    .ok_or(Cause::NotAnInteger),
            },
        }
    }

    fn read_words(&mut self, word: &str, span: &mut Range<usize>) -> Option<i64> {
        let value = number_words::value_of(word)?;
        let mut ahead = self.clone();
        if let Some((unit, false)) = ahead.next_word()
            && chars(&self.text[span.end..unit.start]).all(|(_, c)| c.is_whitespace())
            && let Some(compound) = number_words::compound(word, &self.spelling(&unit))
        {
            *self = ahead;
            span.end = unit.end;
            return Some(compound);
        }
        Some(value)
    }

    fn spelling(&self, span: &Range<usize>) -> Cow<'a, str> {
        let bytes = &self.text[span.clone()];
        match str::from_utf8(bytes) {
            Ok(word) if word.is_ascii() && word.len() <= LONGEST_WORD => word.into(),
            _ => chars(bytes)
                .take(LONGEST_WORD)
                .map(|(_, c)| to_ascii_twin(c))
                .collect(),
        }
    }

    /// Whether the word at `start` is the `000` of `1,000`, which no list would hold. Any comma
    /// may stand between the groups, or a thin space.
    fn is_digit_group(&self, word: &str, start: usize) -> bool {
        if !matches!(word.as_bytes(), [b'0', _, _]) {
            return false;
        }
        let before = String::from_utf8_lossy(&self.text[start.saturating_sub(16)..start]);
        let mut before = before
            .chars()
            .rev()
            .filter(|&c| !is_invisible(c))
            .map(to_ascii_twin);
        matches!(before.next(), Some(',' | '\u{2009}' | '\u{202F}'))
            && before.next().is_some_and(|c| c.is_ascii_digit())
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            to_ascii_twin(character),
            ',' | '[' | ']' | '(' | ')' | '{' | '}'
        )
}
