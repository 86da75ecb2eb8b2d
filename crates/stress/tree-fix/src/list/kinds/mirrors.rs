//! Edits that take the other child, `max` for `min`, or all such twins in a piece of code.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::source::nodes::{is_callee, is_long};

pub(super) fn list<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    use Kind::{Binary, Conditional, Declaration, For, If, Return, Simple, While};
    let is_being_declared = ["declarator", "name"].contains(&node.role()) && !is_callee(node);
    if let Some(twin) = editor
        .names
        .fitting_twin(node)
        .filter(|_| !is_being_declared)
    {
        editor.replace(rules::TWIN, node, twin);
    }
    let wholes = [
        Simple,
        Binary,
        Declaration,
        Return,
        If,
        While,
        For,
        Conditional,
    ];
    if !wholes.contains(&node.kind()) || is_long(node) {
        return;
    }
    let code = &editor.source.syntax.code;
    for patches in editor
        .names
        .mirrorings(node)
        .into_iter()
        .filter(|patches| patches.len() > 1)
    {
        let old = patches
            .iter()
            .map(|patch| &code[patch.span.clone()])
            .unique()
            .join(", ");
        let new = patches.iter().map(|patch| &patch.text).unique().join(", ");
        let rule = if patches.len() <= 3 {
            rules::FEW_TWINS
        } else {
            rules::MANY_TWINS
        };
        editor.add(rule, &old, &new, &patches);
    }
}
