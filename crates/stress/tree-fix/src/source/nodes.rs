//! What a piece of source is, and what it is to the code around it.

use std::ops::Range;

use tree_judge::{Kind, Node};

/// A piece of source with more bytes is neither copied nor compared.
const LONG_BYTES: usize = 300;

pub(crate) fn is_long(node: Node) -> bool {
    node.span().len() > LONG_BYTES
}

pub(crate) fn covers(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

pub(crate) fn is_statement(node: Node) -> bool {
    use Kind::{Block, For, ForEach, If, Jump, Return, Simple, While};
    matches!(
        node.kind(),
        Block | If | While | For | ForEach | Return | Jump | Simple
    )
}

pub(crate) fn is_loop(node: Node) -> bool {
    matches!(node.kind(), Kind::While | Kind::For | Kind::ForEach)
}

pub(crate) fn is_exit(node: Node) -> bool {
    matches!(node.kind(), Kind::Return | Kind::Jump)
}

/// Whether a statement frees memory. Deleting one would only hide a use after it.
pub(crate) fn frees(statement: Node) -> bool {
    statement.frees() || statement.is(Kind::Simple) && statement.parts().any(Node::frees)
}

/// The statement before this one in its block.
pub(crate) fn previous(node: Node<'_>) -> Option<Node<'_>> {
    let block = node.parent().filter(|parent| parent.is(Kind::Block))?;
    block.parts().take_while(|other| *other != node).last()
}

/// The statements after this one in its block.
pub(crate) fn following(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let block = node.parent().filter(|parent| parent.is(Kind::Block));
    block
        .into_iter()
        .flat_map(Node::parts)
        .filter(move |other| other.start() >= node.end())
}

/// The expression without the brackets around it.
pub(crate) fn bare(mut node: Node<'_>) -> Node<'_> {
    while let Some(inner) = node.parts().last().filter(|_| node.is(Kind::Brackets)) {
        node = inner;
    }
    node
}

/// What holds a node, beyond any brackets around it. The whole source holds itself.
pub(crate) fn holder(node: Node<'_>) -> Node<'_> {
    node.upwards()
        .skip(1)
        .find(|outer| !outer.is(Kind::Brackets))
        .unwrap_or(node)
}

/// The function that holds a node, or else the whole source.
pub(crate) fn function_of(node: Node<'_>) -> Node<'_> {
    node.within(Kind::Function)
        .or_else(|| node.upwards().last())
        .unwrap_or(node)
}

/// The condition of an `if`, a loop or a `?:`.
pub(crate) fn condition(node: Node<'_>) -> Option<Node<'_>> {
    use Kind::{Conditional, Declaration, Else, For, If, While};
    let test = bare(node.part("condition")?);
    let has_a_condition = matches!(node.kind(), If | Else | While | For | Conditional);
    (has_a_condition && !test.is(Declaration)).then_some(test)
}

/// Whether a node is an `&&` or an `||`.
pub(crate) fn is_junction(node: Node) -> bool {
    node.is(Kind::Binary) && ["&&", "||", "and", "or"].contains(&node.sign())
}

/// Whether a node is a condition, or one of the operands that make it up.
pub(crate) fn is_test(node: Node) -> bool {
    !matches!(node.kind(), Kind::Brackets | Kind::Token)
        && (is_junction(holder(node)) || condition(holder(node)) == Some(node))
}

/// The value that a test is about: `p` in `!p` or in `p != NULL`, and `s` in `s.empty()`.
fn subject(test: Node<'_>) -> Node<'_> {
    let mut test = bare(test);
    while let Some(first) = test.parts().next() {
        let is_a_method = test.is(Kind::Member) && test.role() == "function";
        if !matches!(test.kind(), Kind::Binary | Kind::Unary | Kind::Call) && !is_a_method {
            break;
        }
        test = bare(first);
    }
    test
}

/// Whether some code follows the pointer, or uses the index, that a test is about.
pub(crate) fn relies_on(code: Node, test: Node) -> bool {
    let subject = subject(test).text();
    let is_access = |node: &Node| {
        matches!(node.kind(), Kind::Member | Kind::Subscript) || node.part("object").is_some()
    };
    let mut operands = code.downwards().filter(is_access).flat_map(Node::parts);
    operands.any(|operand| bare(operand).text() == subject)
}

pub(crate) fn is_constant(node: Node) -> bool {
    node.all(Kind::Name).next().is_none()
}

pub(crate) fn is_parameter(name: Node) -> bool {
    name.upwards().any(|outer| outer.role() == "parameters")
}

/// Whether a node is assigned to, stepped or read into, or has its address taken.
pub(crate) fn is_written(node: Node) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        Kind::Assignment | Kind::For => node.role() == "left",
        Kind::Update => true,
        Kind::Unary => parent.sign() == "&",
        _ => parent.sign() == ">>" && node.role() == "right",
    })
}

/// Whether a node is all that a variable is given.
pub(crate) fn is_whole_value(node: Node) -> bool {
    matches!(node.role(), "value" | "right") && !node.is_in(Kind::Binary)
}

/// Whether a name is that of the function in a call.
pub(crate) fn is_callee(name: Node) -> bool {
    holder(name).callee() == Some(name)
}

/// Whether a node is part of a statement that prints, or that builds a text.
pub(crate) fn is_printed(node: Node) -> bool {
    let has_text = |node: Node| node.all(Kind::Text).next().is_some();
    let prints = |part: Node| match part.sign() {
        // A shift is a value, and what goes to a stream is a statement of its own.
        "<<" => part.is_in(Kind::Simple),
        "+=" => has_text(part),
        _ => part.calls(part.library().printing),
    };
    node.within(Kind::Simple)
        .is_some_and(|statement| statement.downwards().any(prints))
}

#[cfg(test)]
mod tests {
    use tree_judge::{Language, Syntax};

    use super::*;

    #[test]
    fn a_statement_prints_or_frees_by_the_function_that_it_calls() {
        let statements = [
            (Language::Python, "x = input()", false, false),
            (Language::Python, "total += x", false, false),
            (Language::Python, "line += ' '", true, false),
            (Language::Cpp, "void f() { cout << x; }", true, false),
            (Language::Cpp, "void f() { output = x << 1; }", false, false),
            (Language::Cpp, "void f() { delete p; }", false, true),
            (Language::C, "void f() { free(p); }", false, true),
            (Language::C, "void f() { freopen(a, b, c); }", false, false),
        ];
        for (language, text, prints, is_a_free) in statements {
            let syntax = Syntax::of(text, language);
            let statement = syntax.all(Kind::Simple).next().unwrap();
            assert_eq!(
                (is_printed(statement), frees(statement)),
                (prints, is_a_free),
                "{text}"
            );
        }
    }
}
