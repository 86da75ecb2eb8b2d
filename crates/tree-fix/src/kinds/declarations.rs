//! Edits to types and sizes. Most of these need a build of their own.

use tree_judge::{Kind, Node};

use crate::editor::Editor;
use crate::names::Names;
use crate::nodes::{bare, holder, is_whole_value};
use crate::rules;

/// Types that cannot hold every value of a problem.
const NARROW_TYPES: [&str; 7] =
    ["short", "char", "byte", "unsigned", "unsigned int", "float", "size_t"];

pub(super) fn list<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    use Kind::{Declaration, Field, Function, Parameter, Typedef};
    if let Some(written) = node.part("type") {
        let declares = matches!(node.kind(), Declaration | Field | Parameter | Typedef | Function);
        if declares && NARROW_TYPES.contains(&written.text()) {
            editor.replace(rules::WIDER_TYPE, written, "int");
        }
        let is_local = node.is(Declaration) && node.within(Function).is_some();
        if is_local && node.text().starts_with("static ") {
            editor.shorten(rules::NOT_STATIC, node.start()..written.start());
        }
    }
    if node.is(Kind::Number) && is_size(editor.names, node) {
        enlarge(editor, node);
    }
}

/// Whether a number stands in a size, is the value of a name that does, or is an operand that equals a
/// size, as in `% 100`.
fn is_size(names: &Names, number: Node) -> bool {
    let definition = number.upwards().take(4).find(|&outer| is_whole_value(outer)).map(holder);
    let name =
        definition.and_then(|it| it.part("name").or(it.part("declarator")).or(it.part("left")));
    let operand = number.is_in(Kind::Binary).then_some(number);
    let is_used_as_a_size = |spelling: Node| names.uses(spelling.text()).any(is_in_a_size);
    is_in_a_size(number) || name.into_iter().chain(operand).any(is_used_as_a_size)
}

/// Whether a node is part of the size of an array or an allocation.
fn is_in_a_size(node: Node) -> bool {
    let is_a_dimension = |outer: Node| ["size", "dimensions", "length"].contains(&outer.role());
    let takes_a_size = |call: Node| ["malloc", "calloc", "fgets"].contains(&call.called());
    let repeats_a_list = |outer: Node| outer.sign() == "*" && outer.text().starts_with('[');
    node.upwards().take(4).any(is_a_dimension)
        || node.within(Kind::Call).is_some_and(takes_a_size)
        || node.upwards().take(3).any(repeats_a_list)
}

/// A size that is larger than this one, and large enough for every input.
pub(crate) fn larger(editor: &Editor, size: u64) -> u64 {
    if size < editor.array_capacity { editor.array_capacity } else { size.saturating_mul(10) }
}

/// Lists the edits that make a size [`larger`], and ten times that for a buffer of text.
pub(crate) fn enlarge(editor: &mut Editor, size: Node) {
    let number = bare(size);
    let operation = holder(number);
    let is_right_operand = number.role() == "right";
    // In `1e4 + 5`, it is the first number that grows.
    if is_right_operand && ["+", "-"].contains(&operation.sign()) {
        return;
    }
    let Ok(value) = number.text().parse::<f64>() else { return };
    let is_exponent = is_right_operand && operation.sign() == "<<";
    let size = if is_exponent { operation } else { number };
    let old = if is_exponent { value.exp2() } else { value };
    // A smaller size is that of a pair, such as the two children.
    if old >= 3.0 {
        for factor in [1, 10] {
            let new = larger(editor, old as u64).saturating_mul(factor);
            editor.replace(rules::LARGER_SIZE, size, &new.to_string());
        }
    }
}
