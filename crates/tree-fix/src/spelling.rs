//! The habits of a source, so that an edit is spelled as its author would.

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

use crate::language::Dialect;
use crate::sites::is_test;

pub(crate) struct Spelling {
    /// Whether it writes `a+b`, and not `a + b`.
    is_tight: bool,
    /// Whether it writes `if(`, and `)return`.
    hugs_if: bool,
    hugs_body: bool,
    /// Whether it writes `if (p)`, and not `if (p != NULL)`.
    pub(crate) tests_bare_values: bool,
    pub(crate) null: &'static str,
}

impl Spelling {
    pub(crate) fn of(source: &SourceFile, dialect: &Dialect) -> Self {
        let syntax = &source.syntax;
        let signs =
            syntax.nodes().filter(|node| matches!(node.kind(), Kind::Binary | Kind::Assignment));
        let (spaced, tight): (Vec<_>, Vec<_>) = signs
            .filter_map(Node::operator)
            .partition(|sign| syntax.code[..sign.span().start].ends_with(' '));
        let tests = || syntax.nodes().filter(|&node| is_test(node));
        let is_bare = |node: &Node| node.kind() != Kind::Call && node.kind() != Kind::Binary;
        let names_null = |node: &Node| node.parts().any(|part| part.kind() == Kind::Null);
        let null = dialect
            .nulls
            .iter()
            .find(|&&null| syntax.all(Kind::Null).any(|node| node.text() == null));
        let prefers =
            |one, other| syntax.code.matches(one).count() > syntax.code.matches(other).count();
        Self {
            hugs_if: prefers("if(", "if ("),
            hugs_body: prefers(")return", ") return"),
            is_tight: tight.len() > spaced.len(),
            tests_bare_values: dialect.has_truthy_values
                && tests().filter(is_bare).count() > tests().filter(names_null).count(),
            null: null.unwrap_or(&dialect.nulls[0]),
        }
    }

    /// Code of ours, which has spaces around its operators, with the source's own spacing.
    pub(crate) fn spaced(&self, code: &str) -> String {
        let is_sign = |piece: &str| piece.starts_with(|first| "=<>!&|+-,".contains(first));
        let pieces = pieces(code).collect_vec();
        let is_needless = |index: usize| {
            let [before, after] = [index.wrapping_sub(1), index + 1]
                .map(|at| pieces.get(at).copied().unwrap_or_default());
            let would_join = before == after || ["and", "or", "not", "return"].contains(&before);
            pieces[index] == " "
                && match (before, after) {
                    ("if", "(") => self.hugs_if,
                    (")", _) if !is_sign(after) && !["and", "or", "is"].contains(&after) => {
                        self.hugs_body
                    }
                    _ => self.is_tight && !would_join && (is_sign(before) || is_sign(after)),
                }
        };
        (0..pieces.len()).filter(|&index| !is_needless(index)).map(|index| pieces[index]).collect()
    }
}

pub(crate) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The words, strings, runs of space and other characters of some code.
fn pieces(mut code: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = code.chars().next()?;
        let mut is_escaped = true;
        let length = match first {
            '"' | '\'' => code
                .find(|next| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = next == '\\';
                        next == first
                    }
                })
                .map(|at| at + 1),
            _ if is_word(first) => code.find(|next| !is_word(next)),
            _ if is_gap(first) => code.find(|next| !is_gap(next)),
            _ => Some(first.len_utf8()),
        };
        let (piece, rest) = code.split_at(length.unwrap_or(code.len()));
        code = rest;
        Some(piece)
    })
}

/// Outside a string, a backslash only continues a line.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == '\\'
}

/// The same without the spaces.
pub(crate) fn tokens(code: &str) -> impl Iterator<Item = &str> {
    pieces(code).filter(|piece| !piece.starts_with(is_gap))
}

/// Code in a form that is the same however it is spaced.
pub(crate) fn squeezed(code: &str) -> String {
    tokens(code).collect()
}

/// Code with one space for each run of spaces and line ends.
pub(crate) fn one_line(code: &str) -> String {
    pieces(code).map(|piece| if piece.starts_with(is_gap) { " " } else { piece }).collect()
}
