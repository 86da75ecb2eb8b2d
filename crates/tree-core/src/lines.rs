//! What the line breaks of an input say about where its last list begins.
//!
//! Line breaks mean nothing to the reader, so a number too many on one line may happen to give
//! another valid input. In the statements' layout the slip shows all the same: the count that the
//! writer meant stands alone on its line, and fits what follows it.

use std::ops::Range;

use itertools::Itertools;

use crate::Source;
use crate::tokens::{Token, Tokens};

/// Each token from the index `start` on, with its index and whether it is alone on its line.
pub(crate) fn layout(source: &Source, start: usize) -> impl Iterator<Item = (usize, Token, bool)> {
    let mut tokens = source.readable_tokens().enumerate().skip(start).peekable();
    std::iter::from_fn(move || {
        let (index, token) = tokens.next()?;
        let ends_line = tokens.peek().is_none_or(|(_, next)| next.starts_line);
        let alone = ends_line && (token.starts_line || index == 0);
        Some((index, token, alone))
    })
}

/// Whether the lines plainly agree that the last list has `count` items: the first lone number after the
/// first part is `count`, or there is none. This is quick, since it reads only the start of each line.
pub(crate) fn plainly_agree(source: &Source, starts_with_count: bool, count: usize) -> bool {
    let Tokens { text, at } = source.tokens();
    let ends = memchr::memchr2_iter(b'\n', b'\r', &text[at..]).map(|offset| at + offset);
    let lines = [at]
        .into_iter()
        .chain(ends)
        .chain([text.len()])
        .tuple_windows();
    let starts = lines.map(|(at, end)| {
        Tokens {
            text: &text[..end],
            at,
        }
        .take(2)
        .collect_vec()
    });
    let mut later = starts
        .filter(|start| !start.is_empty())
        .skip(1 + usize::from(starts_with_count));
    match later.find(|start| start.len() == 1) {
        Some(lone) => matches!(&lone[0], Ok(token) if token.number == Some(count as i64)),
        // Other line ends may hide in text that is not ASCII.
        None => text.is_ascii(),
    }
}

/// The token index of the lone number that the lines give as the count of the last list. Lines
/// that only a machine can have made, all alike or as full as they can be, give none.
pub(crate) fn last_count(source: &Source, starts_with_count: bool) -> Option<usize> {
    let mut lines: Vec<Line> = Vec::new();
    for (index, token) in source.readable_tokens().enumerate() {
        match lines.last_mut() {
            Some(line) if !token.starts_line => {
                line.tokens.end = index + 1;
                line.bytes.end = token.span.end;
            }
            _ => lines.push(Line {
                tokens: index..index + 1,
                bytes: token.span.clone(),
                first_token: token,
            }),
        }
    }
    let total = lines.last()?.tokens.end;
    let (head, body) = lines.split_at(usize::from(starts_with_count));
    let first_lone = body.iter().skip(1).find(|line| line.tokens.len() == 1)?;
    let rest = total - first_lone.tokens.end;
    let fits = first_lone.first_token.number == Some(rest as i64);
    let long_lines = lines.iter().filter(|line| line.tokens.len() > 1).count();
    // One long line before a lone count and its items is the judge's layout, however full it is.
    let is_judges = long_lines == 1 && lines[0].tokens.len() > 1 && rest > 0;
    let is_laid_out = is_judges || long_lines > 0 && !is_wrapped(&lines);
    let counts_are_alone = head.iter().all(|line| line.tokens.len() == 1);
    (fits && is_laid_out && counts_are_alone).then_some(first_lone.tokens.start)
}

struct Line {
    tokens: Range<usize>,
    bytes: Range<usize>,
    first_token: Token,
}

/// Whether the lines were filled up to a fixed number of tokens, or of columns.
fn is_wrapped(lines: &[Line]) -> bool {
    let width = lines.iter().map(|line| line.bytes.len()).max().unwrap_or(0);
    let is_full =
        |(line, next): (&Line, &Line)| line.bytes.len() + next.first_token.span.len() >= width;
    lines
        .iter()
        .dropping_back(1)
        .map(|line| line.tokens.len())
        .all_equal()
        || lines.iter().tuple_windows().all(is_full)
}
