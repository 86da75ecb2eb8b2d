//! Edits to numbers, names and operators.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Circumstance};
use crate::source::nodes::{
    bare, holder, is_constant, is_long, is_test, is_whole_value, is_written,
};
use crate::source::scope::Distance;

/// Operators that are mistaken for each other.
const OPERATORS: [(&str, &str); 5] = [
    ("+", "-"),
    ("++", "--"),
    ("+=", "-="),
    ("+=", "="),
    ("-=", "="),
];

pub(super) fn list<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    if matches!(node.kind(), Kind::Binary | Kind::Update | Kind::Assignment) {
        other_operators(editor, node);
        comparison_for_difference(editor, node);
    }
    let is_global = editor.dialect.is_typed && node.within(Kind::Function).is_none();
    // A named constant outside any function is most likely a size, which has edits of its own.
    let is_size = is_global && is_a_named_constant(node);
    if !editor.names.is_value(node) || is_size || is_long(node) {
        return;
    }
    other_constants(editor, node);
    if !is_global {
        other_values(editor, node);
        further_terms(editor, node);
    }
}

/// Whether a value is given to a name in capitals, or is part of a macro's body or a first value.
fn is_a_named_constant(value: Node) -> bool {
    let definition = holder(value);
    let name = definition.part("declarator").or(definition.part("name"));
    definition.role() == "value"
        || name.is_some_and(|name| !name.text().contains(char::is_lowercase))
}

fn other_constants(editor: &mut Editor, value: Node) {
    if let Ok(number) = value.text().parse::<i32>().map(i64::from) {
        editor.replace(rules::OTHER_CONSTANT, value, &(number + 1).to_string());
        editor.replace(rules::OTHER_CONSTANT, value, &(number - 1).to_string());
    }
    let rule = match (is_constant(value), holder(value).kind()) {
        (true, Kind::Arguments) => rules::INNER_CONSTANT,
        (true, _) | (_, Kind::Return) => rules::OTHER_CONSTANT,
        (false, _) => rules::CONSTANT_FOR_VARIABLE,
    };
    if is_read(value) {
        for constant in editor.constants(&editor.names.type_of(value)) {
            editor.replace(rule, value, constant);
        }
    }
}

fn other_values<'a>(editor: &mut Editor<'a>, value: Node<'a>) {
    let of_type = editor.names.type_of(value);
    let rule = match (is_constant(value), is_whole_value(value)) {
        (true, true) => rules::OTHER_START,
        (true, false) => rules::INNER_CONSTANT,
        (false, _) => rules::OTHER_VALUE,
    };
    for other in &editor.scope(value).values {
        if editor.names.agree(&of_type, &other.of_type) {
            // `p` and `p->left` are easily taken for each other, however far the scope holds them.
            let is_one_step =
                other.text.starts_with(value.text()) || value.text().starts_with(&other.text);
            let rule = if is_one_step {
                rule
            } else {
                rule.at(other.distance)
            };
            let rule = rule.given_if(of_type != other.of_type, Circumstance::OtherType);
            editor.replace(rule, value, &other.text);
        }
    }
}

/// Adds 1 or a variable to a number that stands alone, or subtracts it.
fn further_terms<'a>(editor: &mut Editor<'a>, value: Node<'a>) {
    let names = editor.names;
    let is_an_operand = value
        .parent()
        .is_some_and(|it| ["*", "/", "+", "-", "!"].contains(&it.sign()));
    let is_a_number = names.agree(&names.type_of(value), "int");
    if !is_a_number || !is_read(value) || is_constant(value) || is_an_operand {
        return;
    }
    off_by_one(editor, value);
    for term in &editor.scope(value).values {
        let is_near = term.distance != Distance::Far && term.text != value.text();
        if is_near && names.agree(&term.of_type, "int") {
            editor.extend(rules::FURTHER_TERM, value, &format!(" + {}", term.text));
            editor.extend(rules::FURTHER_TERM, value, &format!(" - {}", term.text));
        }
    }
}

fn off_by_one(editor: &mut Editor, number: Node) {
    editor.extend(rules::OFF_BY_ONE, number, " + 1");
    editor.extend(rules::OFF_BY_ONE, number, " - 1");
}

fn other_operators(editor: &mut Editor, operation: Node) {
    let Some(sign) = operation.operator() else {
        return;
    };
    let Some(first) = operation.parts().next() else {
        return;
    };
    let last = operation.parts().last().unwrap_or(first);
    let is_on_numbers = editor.names.agree(&editor.names.type_of(first), "int");
    for other in partners(&OPERATORS, sign.text()).filter(|_| is_on_numbers) {
        editor.replace(rules::OTHER_OPERATOR, sign, other);
    }
    match sign.text() {
        "++" | "--" if !operation.is_in(Kind::Simple) && !operation.is_in(Kind::For) => {
            let is_prefix = sign.start() < first.start();
            let turned = if is_prefix {
                [first, sign]
            } else {
                [sign, first]
            };
            editor.replace(
                rules::PREFIX_OR_POSTFIX,
                operation,
                &turned.map(Node::text).concat(),
            );
        }
        "=" if editor.names.is_value(last) && !is_constant(last) => {
            editor.swap(rules::SWAP, first, last)
        }
        "+" | "-" => {
            if !is_on_numbers || sign.text() == "-" {
                editor.swap(rules::SWAP, first, last);
            }
            editor.shorten(rules::DROPPED_LAST_TERM, first.end()..last.end());
            editor.shorten(rules::DROPPED_FIRST_TERM, first.start()..last.start());
            if is_on_numbers && !last.is(Kind::Number) {
                off_by_one(editor, operation);
            }
        }
        _ => {}
    }
}

/// Turns `a - b < 0` into `a < b`, and an `a - b` that is returned or kept into its sign.
fn comparison_for_difference(editor: &mut Editor, difference: Node) {
    let Some(sign_of_difference) = editor.dialect.sign_of_difference else {
        return;
    };
    let Some((left, right)) = difference.parts().collect_tuple() else {
        return;
    };
    if difference.sign() != "-" || is_constant(left) || is_constant(right) {
        return;
    }
    let [left, right] = [left, right].map(Node::text);
    let outer = holder(difference);
    let is_compared_with_zero = ["<", "<=", ">", ">="].contains(&outer.sign())
        && outer.part("right").is_some_and(|it| it.text() == "0");
    if is_compared_with_zero {
        let comparison = format!("{left} {} {right}", outer.sign());
        editor.replace(rules::COMPARISON_FOR_DIFFERENCE, outer, &comparison);
    } else if outer.is(Kind::Return) || is_whole_value(difference) {
        let sign = sign_of_difference(left, right);
        editor.replace(rules::COMPARISON_FOR_DIFFERENCE, difference, &sign);
    }
}

/// The words that a table pairs with this one, in either order.
pub(super) fn partners<'a>(
    table: &'a [(&str, &str)],
    word: &'a str,
) -> impl Iterator<Item = &'a str> {
    let pairs = table
        .iter()
        .flat_map(|&(one, other)| [(one, other), (other, one)]);
    pairs.filter_map(move |(old, new)| (old == word).then_some(new))
}

/// Whether a node's own value is used, and not just its truth, or one of its fields or items.
fn is_read(node: Node) -> bool {
    let outer = holder(node);
    let is_a_base = matches!(outer.kind(), Kind::Member | Kind::Subscript)
        && outer.parts().next().map(bare) == Some(node);
    !is_written(node) && !is_a_base && !is_test(node)
}
