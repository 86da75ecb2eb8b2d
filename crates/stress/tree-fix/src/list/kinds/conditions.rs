//! Edits to comparisons and conditions.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Rule};
use crate::source::dialect::Dialect;
use crate::source::nodes::{bare, holder, is_junction, is_long, is_test, relies_on};
use crate::source::patch::Patch;
use crate::source::tokens::without_spaces;

/// The first two also compare values that have no order.
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

pub(super) fn list<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    // Python has chains such as `a <= b < c`, so a node may have several operators.
    for (left, sign, right) in node.children().tuple_windows() {
        match (node.kind(), sign.text()) {
            (Kind::Assignment, "=") if is_test(node) => {
                editor.replace(rules::EQUALS_SIGN, sign, "==")
            }
            (Kind::Binary, "==") if holder(node).is(Kind::Simple) => {
                editor.replace(rules::EQUALS_SIGN, sign, "=");
            }
            (Kind::Binary, old) if COMPARISONS.contains(&old) => {
                comparisons(editor, left, sign, right)
            }
            (Kind::Binary, _) if is_junction(node) => junctions(editor, left, sign, right),
            _ => {}
        }
    }
    if !is_test(node) {
        return;
    }
    negation(editor, node);
    // Any test is probed as never true. An operand, which could be dropped, is also probed as always true.
    editor.probe(node, "(0 > 1)");
    if is_junction(holder(node)) {
        editor.probe(node, "(1 > 0)");
    } else if !is_long(node) {
        further_tests(editor, node);
        end_of_input(editor, node);
    }
}

/// Adds a test for the end of the input to a condition that looks for a line end.
fn end_of_input(editor: &mut Editor, condition: Node) {
    let Dialect {
        and,
        or,
        end_of_input,
        ..
    } = *editor.dialect;
    let is_a_line_end = |node: Node| node.text() == r"'\n'";
    let comparison = condition
        .all(Kind::Binary)
        .find(|it| it.parts().any(is_a_line_end));
    let (Some(comparison), Some(end)) = (comparison, end_of_input) else {
        return;
    };
    // In `(c = getchar()) != '\n'`, the first name is the character.
    let Some(character) = comparison
        .all(Kind::Name)
        .next()
        .filter(|name| !name.is_in(Kind::Call))
    else {
        return;
    };
    let sign = comparison.sign();
    let junction = if sign == "==" { or } else { and };
    let text = format!("{} {sign} {end}", character.text());
    join(
        editor,
        rules::END_OF_INPUT,
        condition,
        junction,
        &text,
        character.text(),
    );
}

fn comparisons(editor: &mut Editor, left: Node, sign: Node, right: Node) {
    let types = [left, right].map(|side| editor.names.type_of(side));
    let is_ordered = types
        .iter()
        .all(|it| !it.ends_with(['*', ']']) && it != "bool");
    let is_with_zero = [left, right].iter().any(|&side| bare(side).text() == "0");
    for new in &COMPARISONS[..if is_ordered { 6 } else { 2 }] {
        let rule = match (&sign.text()[..1], &new[..1]) {
            ("=" | "!", "=" | "!") | ("<", "<") | (">", ">") => rules::NEAREST_COMPARISON,
            ("=" | "!", _) => rules::ORDER_OR_EQUALITY,
            (_, "<" | ">") => rules::REVERSED_COMPARISON,
            _ if is_with_zero => rules::EQUALITY_WITH_ZERO,
            (_, "=") => rules::ORDER_OR_EQUALITY,
            _ => rules::INEQUALITY_FOR_ORDER,
        };
        editor.replace(rule, sign, new);
    }
}

fn junctions(editor: &mut Editor, left: Node, sign: Node, right: Node) {
    let is_and = ["&&", "and"].contains(&sign.text());
    let other = if is_and {
        editor.dialect.or
    } else {
        editor.dialect.and
    };
    editor.replace(rules::OTHER_JUNCTION, sign, other);
    editor.shorten(rules::FEWER_TESTS, left.end()..right.end());
    editor.shorten(rules::FEWER_TESTS, left.start()..right.start());
    if relies_on(left, right) {
        editor.swap(rules::SWAPPED_TESTS, left, right);
    }
}

fn negation(editor: &mut Editor, test: Node) {
    let not = editor.dialect.not;
    match (test.kind(), test.parts().next()) {
        (Kind::Unary, Some(inner)) if test.sign() == not.trim() => {
            editor.replace(rules::NEGATION, test, inner.text());
        }
        (Kind::Name | Kind::Member | Kind::Subscript | Kind::Call, _) => {
            let new = format!("{not}{}", test.text());
            editor.add(
                rules::NEGATION,
                test.text(),
                &new,
                &[Patch::before(test, not)],
            );
        }
        _ => {}
    }
}

/// Joins each test of the scope to a whole condition, with `&&` and with `||`.
fn further_tests<'a>(editor: &mut Editor<'a>, condition: Node<'a>) {
    let Dialect { and, or, .. } = *editor.dialect;
    let own_tests = condition.downwards().filter(|&part| is_test(part));
    let own_tests = own_tests
        .map(|part| without_spaces(part.text()))
        .collect_vec();
    let mirror_images = editor.names.mirror_images(condition);
    let mirror_images = mirror_images
        .iter()
        .map(|text| without_spaces(text))
        .collect_vec();
    for test in &editor.scope(condition).tests {
        let text = without_spaces(&test.text);
        if own_tests.contains(&text) {
            continue;
        }
        for (junction, rule) in [(and, rules::AND_TEST), (or, rules::OR_TEST)] {
            let is_mirrored = mirror_images.contains(&text);
            let rule = if is_mirrored {
                rules::MIRRORED_TEST
            } else {
                rule.at(test.distance)
            };
            join(editor, rule, condition, junction, &test.text, &test.subject);
        }
    }
}

/// `subject` is the value that the test is about.
fn join(
    editor: &mut Editor,
    rule: Rule,
    condition: Node,
    junction: &str,
    test: &str,
    subject: &str,
) {
    let binds_loosely =
        ["||", "or", "=", ":="].contains(&condition.sign()) || condition.is(Kind::Conditional);
    let needs_brackets = binds_loosely && junction == editor.dialect.and;
    let (open, close) = if needs_brackets { ("(", ")") } else { ("", "") };
    // A pointer must be tested before it is followed.
    let goes_first = condition
        .text()
        .contains(&format!("{subject}{}", editor.dialect.arrow));
    let added = if goes_first {
        editor.spelling.spaced(&format!("{test} {junction} "))
    } else {
        editor.spelling.spaced(&format!(" {junction} {test}"))
    };
    let mut patches = if goes_first {
        vec![
            Patch::before(condition, format!("{added}{open}")),
            Patch::after(condition, close),
        ]
    } else {
        vec![
            Patch::before(condition, open),
            Patch::after(condition, format!("{close}{added}")),
        ]
    };
    patches.retain(|patch| !patch.text.is_empty());
    editor.add(rule, "", added.trim(), &patches);
}
