//! Finds where each of the [rules](crate::rules) applies. A rule is written once for all languages
//! where it can be, and otherwise stands in its language's module.

pub(crate) mod additions;
mod assignments;
mod conditions;
mod copies;
pub(crate) mod declarations;
mod exits;
pub(crate) mod gaps;
mod mirrors;
mod moves;
pub(crate) mod output;
mod statements;
mod values;

use tree_judge::Node;

use crate::editor::Editor;

/// Hands the editor the edits of some kind that apply to a node.
pub(crate) type NodeEdits = for<'a> fn(&mut Editor<'a>, Node<'a>);

/// The edits to a node that every language has.
pub(crate) const NODE_EDITS: &[NodeEdits] = &[
    conditions::list,
    values::list,
    mirrors::list,
    statements::list,
    output::list,
    declarations::list,
];
