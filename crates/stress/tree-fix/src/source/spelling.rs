//! The habits of a source, so that an edit is spelled as its author would spell it.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node, SourceFile, Syntax};

use crate::source::dialect::Dialect;
use crate::source::nodes::is_test;
use crate::source::tokens::pieces;

pub(crate) struct Spelling {
    /// Whether the source writes `a+b`, and not `a + b`.
    has_tight_operators: bool,
    /// Whether the source writes `if(`, and not `if (`.
    has_tight_if: bool,
    /// Whether the source writes `)return`, and not `) return`.
    has_tight_body: bool,
    /// Whether the source writes `if (p)`, and not `if (p != NULL)`.
    pub(crate) tests_bare_values: bool,
    /// The source's word for null.
    pub(crate) null: &'static str,
}

impl Spelling {
    pub(crate) fn of(source: &SourceFile, dialect: &Dialect) -> Self {
        let syntax = &source.syntax;
        let count = |text| syntax.code.matches(text).count();
        let is_used = |null: &&&str| syntax.all(Kind::Null).any(|node| node.text() == **null);
        Self {
            has_tight_operators: has_tight_operators(syntax),
            has_tight_if: count("if(") > count("if ("),
            has_tight_body: count(")return") > count(") return"),
            tests_bare_values: dialect.has_truthy_values && tests_bare_values(syntax),
            null: dialect
                .nulls
                .iter()
                .find(is_used)
                .unwrap_or(&dialect.nulls[0]),
        }
    }

    /// Gives the source's own spacing to code of ours, which has spaces around its operators.
    pub(crate) fn spaced(&self, code: &str) -> String {
        let mut result = String::new();
        for (before, piece, after) in chain!([""], pieces(code), [""]).tuple_windows() {
            if piece != " " || !self.omits_space_between(before, after) {
                result += piece;
            }
        }
        result
    }

    fn omits_space_between(&self, before: &str, after: &str) -> bool {
        let is_operator = |piece: &str| piece.starts_with(|first| "=<>!&|+-,".contains(first));
        let goes_on_with_a_test = is_operator(after) || ["and", "or", "is"].contains(&after);
        match (before, after) {
            ("if", "(") => self.has_tight_if,
            (")", _) if !goes_on_with_a_test => self.has_tight_body,
            ("and" | "or" | "not" | "return", _) => false,
            // Without its space, `a - -1` would read as a decrement.
            _ if before == after => false,
            _ => self.has_tight_operators && (is_operator(before) || is_operator(after)),
        }
    }
}

fn has_tight_operators(syntax: &Syntax) -> bool {
    let operations = chain(syntax.all(Kind::Binary), syntax.all(Kind::Assignment));
    let operators = operations.filter_map(Node::operator).collect_vec();
    let spaced = operators
        .iter()
        .filter(|operator| syntax.code[..operator.start()].ends_with(' '));
    2 * spaced.count() < operators.len()
}

fn tests_bare_values(syntax: &Syntax) -> bool {
    let tests = syntax.nodes().filter(|&node| is_test(node));
    let bare = tests
        .clone()
        .filter(|test| !test.is(Kind::Call) && !test.is(Kind::Binary));
    let with_null = tests.filter(|test| test.parts().any(|part| part.is(Kind::Null)));
    bare.count() > with_null.count()
}
