//! Lists all the edits to a source.

use std::ops::Range;
use std::time::Instant;

use itertools::Itertools;
use tree_judge::{JudgeError, Kind, Node, SourceFile, check_until};

use crate::edit::description::Edit;
use crate::edit::editor::Editor;
use crate::list::alike;
use crate::list::kinds::additions::{Additions, OwnStatements};
use crate::list::kinds::{NODE_EDITS, NodeEdits, gaps};
use crate::source::names::Names;
use crate::source::nodes::covers;
use crate::source::sites::Site;
use crate::source::spelling::Spelling;
use crate::source::tokens::without_spaces;

/// How many nodes are edited. A source that the judge takes seldom has more.
const MOST_NODES: usize = 3000;
/// At how many gaps a statement is added.
const MOST_GAPS: usize = 250;
/// Of statements that are the same, only this many are edited.
const MOST_REPEATS: usize = 6;

/// The edits that only one language has.
pub(crate) struct OwnEdits {
    /// Lists the edits to a node.
    pub(crate) to_a_node: NodeEdits,
    pub(crate) statements: OwnStatements,
}

pub(crate) fn all_edits(
    names: &Names,
    sites: &[Site],
    own: &OwnEdits,
    array_capacity: u64,
    deadline: Option<Instant>,
) -> Result<Vec<Edit>, JudgeError> {
    let source = names.source;
    let spelling = Spelling::of(source, names.dialect);
    let mut editor = Editor::new(names, &spelling, sites, array_capacity);
    let repeats = repeated_statements(source);
    let is_fresh = |node: Node| !repeats.iter().any(|span| covers(span, &node.span()));

    let nodes = source
        .syntax
        .nodes()
        .filter(|&node| !node.is(Kind::Token) && is_fresh(node));
    for node in nodes.take(MOST_NODES) {
        check_until(deadline)?;
        editor.focus = Some(node);
        for list in NODE_EDITS.iter().chain([&own.to_a_node]) {
            list(&mut editor, node);
        }
    }
    editor.focus = None;

    let mut additions = Additions::new(own.statements);
    for gap in gaps::all(sites)
        .into_iter()
        .filter(|gap| is_fresh(gap.node))
        .take(MOST_GAPS)
    {
        check_until(deadline)?;
        additions.list(&mut editor, &gap);
    }

    // Where two rules give the same edit, it keeps the earlier rank.
    let ranked = editor
        .edits
        .into_iter()
        .sorted_by_key(|edit| (edit.is_probe, edit.rule.rank));
    let mut edits = ranked
        .unique_by(|edit| (edit.is_probe, edit.patches.clone()))
        .collect_vec();
    check_until(deadline)?;
    edits.extend(alike::joined_edits(&edits, sites, names));
    Ok(edits)
}

/// The plain statements that the source has had often enough already.
fn repeated_statements(source: &SourceFile) -> Vec<Range<usize>> {
    let statements = source
        .syntax
        .all(Kind::Simple)
        .filter(|node| node.is_in(Kind::Block));
    let groups = statements
        .into_group_map_by(|node| without_spaces(node.text()))
        .into_values();
    groups
        .flat_map(|nodes| nodes.into_iter().skip(MOST_REPEATS))
        .map(Node::span)
        .collect()
}
