//! A valid input keeps the guarantees, and is byte for byte what we would write for it.

use tree_core::{InputError, Source, escape, tr};

use crate::Problem;

/// The input in `text`, if it is valid and every correct program gives the same answer to it.
pub fn fair_input<P: Problem>(text: &str) -> Option<P::Input> {
    let input = read_strictly::<P>(&Source::new("case", text), text.as_bytes()).ok()?;
    P::doubt(&input).is_none().then_some(input)
}

/// The input in `source`, which was made from `bytes`, if it is valid.
pub fn read_strictly<P: Problem>(source: &Source, bytes: &[u8]) -> Result<P::Input, InputError> {
    let input = P::read(source)?;
    P::check_guarantees(&input, source)?;
    check_layout(bytes, P::to_text(&input).as_bytes())?;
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
