//! Edits to types and sizes. Most of these need a build of their own.

use itertools::chain;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Rule};
use crate::source::names::Names;
use crate::source::nodes::{bare, holder, is_whole_value};
use crate::source::tokens::tokens;

/// Types that cannot hold every value of a problem.
const NARROW_TYPES: [&str; 7] = [
    "short",
    "char",
    "byte",
    "unsigned",
    "unsigned int",
    "float",
    "size_t",
];

pub(super) fn list<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    use Kind::{Declaration, Field, Function, Parameter, Typedef};
    if let Some(written) = node.part("type") {
        let declares = matches!(
            node.kind(),
            Declaration | Field | Parameter | Typedef | Function
        );
        if declares && NARROW_TYPES.contains(&written.text()) {
            editor.replace(rules::WIDER_TYPE, written, "int");
        }
        let is_local = node.is(Declaration) && node.within(Function).is_some();
        if is_local && node.text().starts_with("static ") {
            editor.shorten(rules::NOT_STATIC, node.start()..written.start());
        }
    }
    if node.is(Kind::Number) && is_size(editor.names, node) {
        enlarge(editor, rules::LARGER_SIZE, node);
    }
}

/// Whether a number stands in a size, is the value of a name that does, or is an operand that equals a
/// size, as in `% 100`.
pub(super) fn is_size(names: &Names, number: Node) -> bool {
    uses_as_a_size(names, number).next().is_some()
}

/// The places at which a number serves as a size.
fn uses_as_a_size<'a>(names: &'a Names<'a>, number: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let definition = number
        .upwards()
        .take(4)
        .find(|&outer| is_whole_value(outer))
        .map(holder);
    let name = definition.and_then(|it| {
        it.part("name")
            .or(it.part("declarator"))
            .or(it.part("left"))
    });
    let operand = number.is_in(Kind::Binary).then_some(number);
    let other_uses = chain(name, operand).flat_map(|spelling| names.uses(spelling.text()));
    chain([number], other_uses).filter(|&node| is_in_a_size(node))
}

/// Whether a size is that of a buffer of text, which takes many bytes for each number.
fn is_for_text(names: &Names, number: Node) -> bool {
    uses_as_a_size(names, number).any(|size| {
        let statement = size
            .upwards()
            .find(|it| matches!(it.kind(), Kind::Declaration | Kind::Field | Kind::Simple));
        let mut words = tokens(statement.map_or("", Node::text));
        words.any(|word| {
            ["char", "byte"].contains(&word) || size.library().reading_a_line.contains(&word)
        })
    })
}

/// Whether a node is part of the size of an array or an allocation.
fn is_in_a_size(node: Node) -> bool {
    let is_a_dimension = |outer: Node| ["size", "dimensions", "length"].contains(&outer.role());
    let takes_a_size = |call: Node| call.allocates() || call.calls(call.library().reading_a_line);
    let repeats_a_list = |outer: Node| outer.sign() == "*" && outer.text().starts_with('[');
    node.upwards().take(4).any(is_a_dimension)
        || node.within(Kind::Call).is_some_and(takes_a_size)
        || node.upwards().take(3).any(repeats_a_list)
}

/// A size that is larger than this one, and large enough for every input.
pub(crate) fn larger(editor: &Editor, size: u64) -> u64 {
    if size < editor.array_capacity {
        editor.array_capacity
    } else {
        size.saturating_mul(10)
    }
}

/// Lists the edit that makes a size [`larger`], or ten times that for a buffer of text.
pub(crate) fn enlarge(editor: &mut Editor, rule: Rule, size: Node) {
    let number = bare(size);
    let operation = holder(number);
    let is_right_operand = number.role() == "right";
    // In `1e4 + 5`, it is the first number that grows.
    if is_right_operand && ["+", "-"].contains(&operation.sign()) {
        return;
    }
    let Ok(value) = number.text().parse::<f64>() else {
        return;
    };
    let is_exponent = is_right_operand && operation.sign() == "<<";
    let size = if is_exponent { operation } else { number };
    let old = if is_exponent { value.exp2() } else { value };
    // An array of two holds a pair, such as the two children.
    let is_a_pair = old < 3.0;
    let factor = if is_for_text(editor.names, number) {
        10
    } else {
        1
    };
    let has_grown_already = old as u64 == editor.array_capacity * factor;
    if !is_a_pair && !has_grown_already {
        let new = larger(editor, old as u64).saturating_mul(factor);
        editor.replace(rule, size, &new.to_string());
    }
}
