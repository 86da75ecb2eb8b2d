//! The habits of a source, so that an edit is spelled as its author would.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node, SourceFile};

use crate::language::dialect;
use crate::nodes::is_test;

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
    pub(crate) fn of(source: &SourceFile) -> Self {
        let (syntax, code, dialect) = (&source.syntax, &source.syntax.code, dialect(source));
        let signs = chain(syntax.all(Kind::Binary), syntax.all(Kind::Assignment))
            .filter_map(Node::operator);
        let is_spaced = |sign: &Node| code[..sign.start()].ends_with(' ');
        let tests = syntax.nodes().filter(|&node| is_test(node));
        let bare = tests.clone().filter(|test| !test.is(Kind::Call) && !test.is(Kind::Binary));
        let with_null = tests.filter(|test| test.parts().any(|part| part.is(Kind::Null)));
        let is_used = |null: &&&str| syntax.all(Kind::Null).any(|node| node.text() == **null);
        let prefers = |one, other| code.matches(one).count() > code.matches(other).count();
        Self {
            hugs_if: prefers("if(", "if ("),
            hugs_body: prefers(")return", ") return"),
            is_tight: 2 * signs.clone().filter(is_spaced).count() < signs.count(),
            tests_bare_values: dialect.has_truthy_values && bare.count() > with_null.count(),
            null: dialect.nulls.iter().find(is_used).unwrap_or(&dialect.nulls[0]),
        }
    }

    /// Code of ours, which has spaces around its operators, with the source's own spacing.
    pub(crate) fn spaced(&self, code: &str) -> String {
        let is_sign = |piece: &str| piece.starts_with(|first| "=<>!&|+-,".contains(first));
        let is_needless = |before, after| match (before, after) {
            ("if", "(") => self.hugs_if,
            (")", _) if !is_sign(after) && !["and", "or", "is"].contains(&after) => self.hugs_body,
            ("and" | "or" | "not" | "return", _) => false,
            _ => self.is_tight && before != after && (is_sign(before) || is_sign(after)),
        };
        let windows = chain!([""], pieces(code), [""]).tuple_windows();
        let kept =
            windows.filter(|&(before, piece, after)| piece != " " || !is_needless(before, after));
        kept.map(|(_, piece, _)| piece).collect()
    }
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The words, strings, runs of space and other characters of some code.
fn pieces(mut code: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = code.chars().next()?;
        let length = match first {
            '"' | '\'' => string_length(code, first),
            _ if is_word(first) => code.find(|next| !is_word(next)),
            _ if is_gap(first) => code.find(|next| !is_gap(next)),
            _ => Some(first.len_utf8()),
        };
        let (piece, rest) = code.split_at(length.unwrap_or(code.len()));
        code = rest;
        Some(piece)
    })
}

/// Of the string that starts with this quote.
fn string_length(code: &str, quote: char) -> Option<usize> {
    let mut is_escaped = true;
    let is_end = |next| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && next == '\\';
        !was_escaped && next == quote
    };
    Some(code.find(is_end)? + 1)
}

/// Outside a string, a backslash only continues a line.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == '\\'
}

/// The same without the spaces.
pub(crate) fn tokens(code: &str) -> impl Iterator<Item = &str> {
    pieces(code).filter(|piece| !piece.starts_with(is_gap))
}

/// The variables that some code assigns to or steps, as far as its tokens show.
pub(crate) fn written_names(code: &str) -> impl Iterator<Item = &str> {
    tokens(code).tuple_windows().filter_map(|(before, name, first, second)| {
        let is_write = match first {
            "+" | "-" => second == first || second == "=",
            _ => first == "=" && second != "=",
        };
        (is_write && before != "." && name.starts_with(is_word)).then_some(name)
    })
}

/// Code in a form that is the same however it is spaced.
pub(crate) fn squeezed(code: &str) -> String {
    tokens(code).collect()
}

/// Code with one space for each run of spaces and line ends.
pub(crate) fn one_line(code: &str) -> String {
    pieces(code).map(|piece| if piece.starts_with(is_gap) { " " } else { piece }).collect()
}
