//! Finds the line that holds too many or too few numbers.
//!
//! A number too few on one line makes the reader borrow from the next, and the fault surfaces
//! somewhere else. In the statements' layout, the number after a tree or a list stands alone on
//! its line. So a lone number shows where the writer meant the part before it to end.

use std::ops::Range;

use itertools::Itertools;

use crate::tokens::Token;
use crate::{InputError, Noun, Source, grouped};

/// Each token from the index `start` on, with its index and whether it is alone on its line.
fn layout(source: &Source, start: usize) -> impl Iterator<Item = (usize, Token, bool)> {
    let mut tokens = source.readable_tokens().enumerate().skip(start).peekable();
    std::iter::from_fn(move || {
        let (index, token) = tokens.next()?;
        let ends_line = tokens.peek().is_none_or(|(_, next)| next.starts_line);
        let alone = ends_line && (token.starts_line || index == 0);
        Some((index, token, alone))
    })
}

/// Checks that the tree from the token `start` on ends where its lines do.
pub(crate) fn in_tree(source: &Source, start: usize) -> Option<InputError> {
    let mut open = 1;
    let mut pairs = layout(source, start).tuple_windows();
    while let Some(((_, last, last_alone), (index, next, alone))) = pairs.next() {
        open = if last.is_null() { open - 1 } else { open + 1 };
        if open > 0 && alone && !last_alone && !next.is_null() {
            return Some(unfinished_tree(source, start..index, open));
        } else if open == 0 {
            // With no lone number on the next line, this may be a whole input on one line.
            let (_, (_, _, count_follows)) = pairs.find(|(_, (_, token, _))| token.starts_line)?;
            return (count_follows && !next.starts_line).then(|| surplus(source, &last, &next));
        }
    }
    None
}

fn surplus(source: &Source, last: &Token, extra: &Token) -> InputError {
    let line = source.line_of(last.span.start);
    InputError::new(format!("the tree is already complete before the end of line {line}"))
        .at(extra.span.clone(), "left over")
        .at(last.span.clone(), "the tree ends here")
        .hint("n values take exactly n + 1 null markers: look for a 0 too many or a missing value")
}

/// The error for a tree in these tokens that still has `open` places to fill.
pub(crate) fn unfinished_tree(source: &Source, tokens: Range<usize>, open: usize) -> InputError {
    let (first, last) = (source.token_span(tokens.start), source.token_span(tokens.end - 1));
    let lines = lines(source, &first, &last);
    let lacking = Noun("null marker", "null markers").count(open);
    let mut values = source.readable_tokens().take(tokens.end).skip(tokens.start);
    let hint = if source.text()[..first.start].ends_with(b"[") {
        "a preorder with 0 for each missing child is expected, not LeetCode's level order"
    } else if values.any(|token| token.number.is_some_and(|value| value != 0 && value % 100 == 0)) {
        "write a 0 for each missing child, and keep a space between numbers: 8 0 0, not 800"
    } else {
        "write a 0 for each missing child: n values take exactly n + 1 of them"
    };
    InputError::new(format!("the tree on {lines} is unfinished: it lacks {lacking}"))
        .at(last.end..last.end, "the tree stops here")
        .hint(hint)
}

/// "line 2" or "lines 2 to 4".
fn lines(source: &Source, first: &Range<usize>, last: &Range<usize>) -> String {
    match (source.line_of(first.start), source.line_of(last.start)) {
        (first, last) if first == last => format!("line {first}"),
        (first, last) => format!("lines {first} to {last}"),
    }
}

/// A count that promises a list.
#[derive(Clone, Copy)]
pub(crate) struct CountedList {
    /// The token index of the count.
    pub(crate) token: usize,
    pub(crate) count: usize,
    pub(crate) noun: Noun,
}

impl CountedList {
    /// Checks a list that another count follows against the lone number that seems to be it.
    pub(crate) fn against_its_lines(self, source: &Source) -> Option<InputError> {
        let total = source.readable_tokens().count();
        let counts_the_rest = |index: usize, token: &Token| {
            token.number.and_then(|count| usize::try_from(count).ok()) == Some(total - index - 1)
        };
        let after = (self.token + 1).saturating_add(self.count);
        if let Some((index, token, true)) = layout(source, after.min(total)).next()
            && counts_the_rest(index, &token)
        {
            return None;
        }
        // After a line of one item, only its value can tell the next count from another item.
        let mut pairs = layout(source, self.token + 1).tuple_windows();
        let (_, (end, ..)) = pairs.find(|((_, _, last_alone), (index, token, alone))| {
            *alone && (!last_alone || *index == self.token + 2 && counts_the_rest(*index, token))
        })?;
        (end != after).then(|| self.mismatch(source, end))
    }

    /// The error for a list that should have taken exactly the rest of the input.
    pub(crate) fn against_the_rest(self, source: &Source) -> InputError {
        self.mismatch(source, source.readable_tokens().count())
    }

    /// The error for a list whose items stop before the token `end`.
    fn mismatch(self, source: &Source, end: usize) -> InputError {
        let count = source.token_span(self.token);
        let line = source.line_of(count.start);
        let promise = format!("line {line} promises {}", self.noun.count(self.count));
        let found = end - self.token - 1;
        if found == 0 {
            return InputError::new(format!("{promise}, but none follow")).at(count, "the count");
        }
        let (first, last) = (source.token_span(self.token + 1), source.token_span(end - 1));
        let lines = lines(source, &first, &last);
        let have = if lines.starts_with("lines") { "have" } else { "has" };
        let error = InputError::new(format!("{promise}, but {lines} {have} {}", grouped(found)))
            .at(count, "the count");
        if found > self.count {
            error.at(source.token_span(self.token + 1 + self.count), "left over from here")
        } else {
            error.at(last, "the last one")
        }
    }
}
