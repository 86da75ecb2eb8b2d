//! Finds the line that holds too many or too few numbers.
//!
//! A number too few on one line makes the reader borrow from the next, and the fault surfaces
//! somewhere else. In the statements' layout, the number after a tree or a list stands alone on
//! its line. So a lone number shows where the writer meant the part before it to end.

use std::ops::Range;

use itertools::Itertools;

use crate::lines::layout;
use crate::tokens::Token;
use crate::{InputError, Noun, Source, grouped, tr};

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
    InputError::new(tr!(
        "the tree is already complete before the end of line {line}",
        line
    ))
    .at(extra.span.clone(), tr!("left over"))
    .at(last.span.clone(), tr!("the tree ends here"))
    .hint(tr!(
        "n values take exactly n + 1 null markers: look for a 0 too many or a missing value"
    ))
}

/// The error for a tree in these tokens that still has `open` places to fill.
pub(crate) fn unfinished_tree(source: &Source, tokens: Range<usize>, open: usize) -> InputError {
    let first = source.token_span(tokens.start);
    let last = source.token_span(tokens.end - 1);
    let from = source.line_of(first.start);
    let to = source.line_of(last.start);
    let lacking = Noun("null marker", "null markers").count(open);
    let mut values = source.readable_tokens().take(tokens.end).skip(tokens.start);
    let hint = if source.text()[..first.start].ends_with(b"[") {
        tr!("a preorder with 0 for each missing child is expected, not LeetCode's level order")
    } else if values.any(|token| {
        token
            .number
            .is_some_and(|value| value != 0 && value % 100 == 0)
    }) {
        tr!("write a 0 for each missing child, and keep a space between numbers: 8 0 0, not 800")
    } else {
        tr!("write a 0 for each missing child: n values take exactly n + 1 of them")
    };
    let cause = if from == to {
        tr!(
            "the tree on line {from} is unfinished: it lacks {lacking}",
            from,
            lacking
        )
    } else {
        tr!(
            "the tree on lines {from} to {to} is unfinished: it lacks {lacking}",
            from,
            to,
            lacking
        )
    };
    InputError::new(cause)
        .at(last.end..last.end, tr!("the tree stops here"))
        .hint(hint)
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
    /// `last_count` is that number's index, if it follows this list and the lines leave no doubt.
    pub(crate) fn against_its_lines(
        self,
        source: &Source,
        last_count: Option<usize>,
    ) -> Option<InputError> {
        let total = source.readable_tokens().count();
        let counts_the_rest = |index: usize, token: &Token| {
            token.number.and_then(|count| usize::try_from(count).ok()) == Some(total - index - 1)
        };
        let after = (self.token + 1).saturating_add(self.count);
        if let Some(end) = last_count.filter(|&end| end > self.token) {
            return (end != after).then(|| self.mismatch(source, end));
        }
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
        let items = self.noun.count(self.count);
        let found = end - self.token - 1;
        if found == 0 {
            let cause = tr!("line {line} promises {items}, but none follow", line, items);
            return InputError::new(cause).at(count, tr!("the count"));
        }
        let first = source.token_span(self.token + 1);
        let last = source.token_span(end - 1);
        let from = source.line_of(first.start);
        let to = source.line_of(last.start);
        let cause = if from == to {
            tr!(
                "line {line} promises {items}, but line {from} has {found}",
                line,
                items,
                from,
                found = grouped(found)
            )
        } else {
            tr!(
                "line {line} promises {items}, but lines {from} to {to} have {found}",
                line,
                items,
                from,
                to,
                found = grouped(found)
            )
        };
        let error = InputError::new(cause).at(count, tr!("the count"));
        if found > self.count {
            error.at(
                source.token_span(self.token + 1 + self.count),
                tr!("left over from here"),
            )
        } else {
            error.at(last, tr!("the last one"))
        }
    }
}
