//! Puts the extreme of a type in place of a large constant, which may stand for infinity.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::list::kinds::declarations::is_size;
use crate::source::nodes::{holder, is_constant};
use crate::source::patch::Patch;

/// Nobody takes a smaller number for infinity.
const LEAST_INFINITY: f64 = 99.0;

/// How a language writes the largest and the smallest value of one type.
pub(crate) struct Extremes {
    /// A source can hold these values only if it has this word.
    pub(crate) type_word: &'static str,
    pub(crate) largest: &'static str,
    pub(crate) smallest: &'static str,
}

/// The widest type comes first. `include` is the patch that makes the extremes known, if the source needs one.
pub(crate) fn list(editor: &mut Editor, node: Node, types: &[Extremes], include: Option<Patch>) {
    let is_an_extreme = types
        .iter()
        .any(|it| [it.largest, it.smallest].contains(&node.text()));
    if !is_an_extreme && !is_a_large_constant(editor, node) {
        return;
    }
    let is_negative = node.text().starts_with('-') || node.text().contains("MIN");
    let code = &editor.source.syntax.code;
    for extremes in types
        .iter()
        .filter(|extremes| code.contains(extremes.type_word))
    {
        let new = if is_negative {
            extremes.smallest
        } else {
            extremes.largest
        };
        if new != node.text() {
            let patches = chain([Patch::new(node.span(), new)], include.clone()).collect_vec();
            editor.add(rules::INFINITY, node.text(), new, &patches);
        }
    }
}

/// Whether a node is the whole of a constant such as `-1000`, `1e9 + 7` or `1 << 30`, and is no size.
fn is_a_large_constant(editor: &Editor, node: Node) -> bool {
    let is_formula = |it: Node| matches!(it.kind(), Kind::Binary | Kind::Unary) && is_constant(it);
    let is_whole = (is_formula(node) || value_of(node).is_some()) && !is_formula(holder(node));
    let is_large = |part: Node| {
        ["<<", "**"].contains(&part.sign())
            || value_of(part).is_some_and(|value| value.abs() >= LEAST_INFINITY)
    };
    is_whole
        && node.downwards().any(is_large)
        && !node
            .all(Kind::Number)
            .any(|number| is_size(editor.names, number))
}

fn value_of(literal: Node) -> Option<f64> {
    let digits = literal.text().trim_end_matches(['l', 'L']);
    let value = match digits.strip_prefix("0x") {
        Some(hexadecimal) => u64::from_str_radix(hexadecimal, 16).ok()? as f64,
        None => digits.parse().ok()?,
    };
    // Rust also reads a name such as `INF` as a number.
    value.is_finite().then_some(value)
}
