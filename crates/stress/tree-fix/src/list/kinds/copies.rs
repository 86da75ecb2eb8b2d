//! Missing statements that are copies, mirror images or undoings of the function's own.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::list::kinds::gaps::Missing;
use crate::source::dialect::Dialect;
use crate::source::scope::Scope;
use crate::source::tokens::one_line;

/// How many statements of a scope are copied, and how many are undone.
const MOST_COPIED: usize = 80;

pub(super) fn statements<'a>(editor: &Editor<'a>, scope: &Scope<'a>) -> Vec<Missing<'a>> {
    let mut statements = Vec::new();
    let copied = scope
        .nearby
        .iter()
        .filter(|&&node| can_be_copied(editor, node));
    for &node in copied.unique_by(|node| node.text()).take(MOST_COPIED) {
        for text in editor.names.mirror_images(node) {
            let image = Missing::new(text, rules::MIRROR_IMAGE);
            statements.push(Missing {
                mirror_of: Some(node),
                ..image
            });
        }
        let is_conditional = !node.is_in(Kind::Block) || node.is(Kind::If);
        let rule = if is_conditional {
            rules::CONDITIONAL_COPY
        } else {
            rules::COPY
        };
        statements.push(Missing::new(one_line(node.text()), rule));
    }
    let reads = scope
        .nearby
        .iter()
        .filter(|&&node| is_a_read_in_a_test(node));
    statements.extend(reads.map(|read| Missing::new(editor.statement(read.text()), rules::COPY)));
    let undoings = scope
        .nearby
        .iter()
        .filter_map(|&node| undoing(node, editor.dialect))
        .unique()
        .take(MOST_COPIED);
    statements.extend(undoings.map(|text| Missing::new(editor.statement(&text), rules::UNDOING)));
    statements
}

/// Whether a node is a plain statement or an `if` with no `else`, and can be written on one line.
fn can_be_copied(editor: &Editor, node: Node) -> bool {
    let is_a_lone_if = node.is(Kind::If) && node.part("alternative").is_none();
    let statements = node.downwards().filter(|inner| inner.is_in(Kind::Block));
    let fits_a_line = || !editor.dialect.blocks_are_indented || statements.count() <= 2;
    (node.is(Kind::Simple) || is_a_lone_if) && fits_a_line()
}

/// Whether a node reads the input within the condition of a loop. A count may have to be read before that.
fn is_a_read_in_a_test(node: Node) -> bool {
    let is_a_read = node.calls(node.library().scanning) || node.sign() == ">>";
    is_a_read && node.upwards().any(|outer| outer.role() == "condition")
}

/// Lists the edits that take the last item out of a container, in place of one by its value.
pub(super) fn undo_instead(editor: &mut Editor, call: Node) {
    let dialect = editor.dialect;
    let Some((container, _)) =
        object_and_method(call).filter(|_| call.calls(dialect.removals_by_value))
    else {
        return;
    };
    let is_on_it = |other: &Node| object_and_method(*other).is_some_and(|(it, _)| it == container);
    for undoing in editor
        .source
        .syntax
        .nodes()
        .filter(is_on_it)
        .filter_map(|node| undoing(node, dialect))
        .unique()
    {
        editor.replace(rules::OTHER_METHOD, call, &editor.spelling.spaced(&undoing));
    }
}

fn object_and_method(call: Node<'_>) -> Option<(&str, &str)> {
    let (callee, _) = call
        .text()
        .split_once('(')
        .filter(|_| call.is(Kind::Call))?;
    callee.rsplit_once('.')
}

/// The code that takes back what a node does.
fn undoing(node: Node, dialect: &Dialect) -> Option<String> {
    let first = node.parts().next()?.text();
    let last = node.parts().last()?.text();
    let code = match node.sign() {
        "++" => format!("{first}--"),
        "--" => format!("{first}++"),
        "+=" => format!("{first} -= {last}"),
        "-=" => format!("{first} += {last}"),
        _ => {
            let (object, method) = object_and_method(node)?;
            let (_, undoing) = dialect.undoings.iter().find(|&&(done, _)| done == method)?;
            format!("{object}.{}", undoing.replace('@', object))
        }
    };
    Some(one_line(&code))
}
