//! Finds where each of the [rules](crate::edit::rules) applies. A rule is written once for all languages
//! where it can be, and otherwise stands in its language's module.

pub(crate) mod additions;
mod assignments;
mod blocks;
mod calls;
mod conditions;
mod copies;
pub(crate) mod declarations;
mod exits;
pub(crate) mod gaps;
pub(crate) mod infinity;
mod mirrors;
mod moves;
pub(crate) mod output;
mod separators;
mod statements;
mod values;

use tree_judge::Node;

use crate::edit::editor::Editor;

/// Hands the editor the edits of some kind that apply to a node.
pub(crate) type NodeEdits = for<'a> fn(&mut Editor<'a>, Node<'a>);

/// The edits to a node that every language has.
pub(crate) const NODE_EDITS: &[NodeEdits] = &[
    conditions::list,
    values::list,
    calls::list,
    mirrors::list,
    statements::list,
    blocks::list,
    output::list,
    separators::list,
    declarations::list,
];
