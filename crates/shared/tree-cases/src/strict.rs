//! A valid input keeps the guarantees, and is byte for byte what we would write for it.

use std::borrow::Cow;

use tree_core::{InputError, Source, escape, tr, translated};

use crate::problem::Problem;

/// A text that was to be a case, but that no program may be judged on.
#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("a generated case is invalid, which is a fault of this tool: {cause}", cause = self.cause))]
pub struct UnfairCase {
    /// What is wrong with it.
    pub cause: String,
}

/// The input in `text`, if it is valid, and either leaves no doubt or is a sample. Its final line end may
/// be missing, as in some of the judge's inputs.
pub fn fair_input<P: Problem>(text: &str) -> Result<P::Input, UnfairCase> {
    let mut text = Cow::from(text);
    if !text.ends_with('\n') {
        text += "\n";
    }
    let input = read_strictly::<P>(&text).map_err(|error| UnfairCase {
        cause: error.to_string(),
    })?;
    match P::doubt(&input) {
        Some(doubt) if !P::STATEMENT.samples.contains(&&*text) => Err(UnfairCase {
            cause: translated(doubt).to_owned(),
        }),
        _ => Ok(input),
    }
}

fn read_strictly<P: Problem>(text: &str) -> Result<P::Input, InputError> {
    let source = Source::new("case", text);
    let input = P::read(&source)?;
    P::check_guarantees(&input, &source)?;
    check_layout(text.as_bytes(), P::to_text(&input).as_bytes())?;
    Ok(input)
}

/// Names the first place where the bytes leave the exact layout.
pub fn check_layout(bytes: &[u8], exact: &[u8]) -> Result<(), InputError> {
    if bytes == exact {
        return Ok(());
    }
    let at = bytes.iter().zip(exact).take_while(|(a, b)| a == b).count();
    let starts_line = matches!(bytes[..at], [] | [.., b'\n']);
    let character = bytes[at..]
        .utf8_chunks()
        .next()
        .and_then(|rest| rest.valid().chars().next());
    let cause = match (&bytes[at..], exact.get(at)) {
        ([0xEF, 0xBB, 0xBF, ..], _) if at == 0 => tr!("the file starts with a byte-order mark"),
        ([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..], _) if at == 0 => tr!("the file is UTF-16, not ASCII"),
        ([], _) => tr!("the last line has no line end"),
        ([b'\r', ..], _) => tr!("a line ends in a carriage return; only LF is allowed"),
        ([b'\t', ..], _) => tr!("a tab; only single spaces are allowed"),
        ([b'\n', ..], _) if starts_line => tr!("a blank line"),
        ([b' ', ..], _) if starts_line => tr!("a space at the start of a line"),
        ([b' ', b' ' | b'\r' | b'\n', ..] | [b' '], Some(b'\n')) => {
            tr!("a space at the end of a line")
        }
        ([b' ', ..], Some(b'\n')) => tr!("the line should end here"),
        ([b' ', ..], _) => tr!("more than one space between numbers"),
        ([b'\n', ..], _) => tr!("the line ends too early: the next number belongs on it"),
        ([b'0'..=b'9' | b'+' | b'-', ..], _) => tr!("a number has a needless sign or leading zero"),
        _ => tr!(
            "`{text}` (U+{code}) is not allowed: only ASCII digits, `-`, single spaces and LF are",
            text = escape(String::from_iter(character).as_bytes()),
            code = format!("{:04X}", character.map_or(0xFFFD, u32::from)),
        ),
    };
    // A byte-order mark is not in the decoded text, so nothing at the start gets a width.
    let width = if at == 0 {
        0
    } else {
        character.map_or(0, char::len_utf8)
    };
    Err(InputError::new(cause).at(at..at + width, ""))
}
