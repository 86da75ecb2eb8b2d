//! Splits code into tokens without parsing it, for the pieces of code that edits are made of.

use itertools::Itertools;

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Outside a string, a backslash only continues a line, so it counts as space.
fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\\'
}

/// The words, strings, runs of space and other characters of some code.
pub(crate) fn pieces(mut code: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = code.chars().next()?;
        let length = match first {
            '"' | '\'' => string_length(code, first),
            _ if is_word(first) => code.find(|next| !is_word(next)),
            _ if is_space(first) => code.find(|next| !is_space(next)),
            _ => Some(first.len_utf8()),
        };
        let (piece, rest) = code.split_at(length.unwrap_or(code.len()));
        code = rest;
        Some(piece)
    })
}

/// The length of the string that `code` starts with, its quotes included.
fn string_length(code: &str, quote: char) -> Option<usize> {
    // The opening quote is passed over as if it were escaped.
    let mut is_escaped = true;
    let is_end = |next| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && next == '\\';
        !was_escaped && next == quote
    };
    Some(code.find(is_end)? + 1)
}

/// The pieces of some code, without the runs of space.
pub(crate) fn tokens(code: &str) -> impl Iterator<Item = &str> {
    pieces(code).filter(|piece| !piece.starts_with(is_space))
}

/// The variables that some code assigns to or steps, as far as its tokens show.
pub(crate) fn written_names(code: &str) -> impl Iterator<Item = &str> {
    tokens(code)
        .tuple_windows()
        .filter_map(|(before, name, first, second)| {
            let is_write = match first {
                "+" | "-" => second == first || second == "=",
                _ => first == "=" && second != "=",
            };
            (is_write && before != "." && name.starts_with(is_word)).then_some(name)
        })
}

/// Code in a form that is the same however it is spaced.
pub(crate) fn without_spaces(code: &str) -> String {
    tokens(code).collect()
}

/// Code with one space for each run of spaces and line ends.
pub(crate) fn one_line(code: &str) -> String {
    pieces(code)
        .map(|piece| {
            if piece.starts_with(is_space) {
                " "
            } else {
                piece
            }
        })
        .collect()
}
