//! What we say about a word that is no token.

use std::ops::Range;

use crate::characters::text_cut;
use crate::{InputError, escape, tr};

#[derive(Debug, PartialEq)]
pub(crate) enum Cause {
    NotAnInteger,
    OutOfRange,
    DigitGroup,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Unreadable {
    pub(crate) cause: Cause,
    pub(crate) span: Range<usize>,
}

impl Unreadable {
    /// `marks_nulls` tells whether this input's format has null markers.
    pub(crate) fn into_error(self, text: &[u8], marks_nulls: bool) -> InputError {
        let bytes = &text[self.span.clone()];
        let start = &bytes[..text_cut(bytes, 30)];
        let word = escape(start) + if start.len() < bytes.len() { "..." } else { "" };
        let error = match self.cause {
            Cause::OutOfRange => InputError::new(tr!(
                "`{word}` is outside the range {least} to {most}",
                word,
                least = i64::MIN,
                most = i64::MAX
            )),
            Cause::DigitGroup => {
                InputError::new(tr!("`{word}` looks like a group of digits", word)).hint(tr!(
                    "commas and spaces separate numbers: write 1000, not 1,000"
                ))
            }
            Cause::NotAnInteger if ["null", "none", "nil"].contains(&&*word.to_lowercase()) => {
                InputError::new(tr!(
                    "`{word}` is not an integer: this looks like LeetCode's level order",
                    word
                ))
                .hint(if marks_nulls {
                    tr!("a preorder with 0 for null is expected: [1,null,2] is written 1 0 2 0 0")
                } else {
                    tr!("a count and then the keys in preorder are expected, with no nulls")
                })
            }
            Cause::NotAnInteger => {
                InputError::new(tr!("`{word}` is not an integer", word)).hint(advice(start))
            }
        };
        error.at(self.span, "")
    }
}

fn advice(word: &[u8]) -> String {
    match str::from_utf8(word) {
        Ok(word) if word.contains('\0') => {
            tr!(
                "zero bytes suggest UTF-16 with no byte-order mark, or a binary file: save it as UTF-8"
            )
        }
        Ok(word) if !word.contains(char::REPLACEMENT_CHARACTER) => {
            if word.parse::<f64>().is_ok() && word.contains(['.', 'e', 'E']) {
                tr!("only whole numbers written out in digits are allowed")
            } else if matches!(word, "-" | "+") {
                tr!("a sign must touch its digits")
            } else if word.contains("输出") || word.to_lowercase().contains("output") {
                tr!("give the input alone, without the expected output")
            } else {
                tr!("--help shows the input format")
            }
        }
        _ => tr!("the text is damaged: save it again as UTF-8"),
    }
}
