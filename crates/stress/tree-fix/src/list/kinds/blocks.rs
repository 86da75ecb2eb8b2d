//! Moves the end of a block: adds braces, or changes the indentation of some lines.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Rule};
use crate::source::nodes::{following, holder, is_loop, is_statement};
use crate::source::patch::Patch;

/// The end of a block moves past this many statements at most.
const MOST_STATEMENTS: usize = 4;

pub(super) fn list<'a>(editor: &mut Editor<'a>, statement: Node<'a>) {
    let has_a_body = statement.is(Kind::If) || is_loop(statement);
    if !has_a_body || !statement.is_in(Kind::Block) {
        return;
    }
    let last_bodies = statement
        .downwards()
        .filter(|&it| it.end() == statement.end() && is_body(it));
    for body in last_bodies {
        let boundary = Boundary { statement, body };
        if editor.dialect.blocks_are_indented {
            boundary.indent(editor);
            boundary.unindent(editor);
        } else if !body.is(Kind::Block) {
            boundary.add_braces(editor);
        }
    }
}

fn is_body(node: Node) -> bool {
    let is_after_else = node.role() == "alternative" || node.is_in(Kind::Else);
    let is_else_branch = is_after_else && !node.is(Kind::If);
    is_statement(node) && (is_else_branch || ["consequence", "body"].contains(&node.role()))
}

/// The end of a body, which is also the end of an `if` or a loop in a block.
#[derive(Clone, Copy)]
struct Boundary<'a> {
    statement: Node<'a>,
    body: Node<'a>,
}

impl Boundary<'_> {
    fn add_braces(self, editor: &mut Editor) {
        let layout = editor.layout;
        let depth = |node: Node| layout.indent(node).map(str::len);
        // A statement that shares a line with the one before it looks as deep as that.
        let looks_nested =
            |node: &Node| depth(*node).is_none_or(|it| Some(it) > depth(self.statement));
        // A declaration within the braces would be hidden from the code after them.
        let movable = || following(self.statement).take_while(|it| !it.is(Kind::Declaration));
        let laid_out_as_nested = following(self.statement)
            .take_while(looks_nested)
            .last()
            .filter(|it| !it.is(Kind::Declaration));
        let Some(first) = following(self.statement).next() else {
            return;
        };
        for last in movable().take(MOST_STATEMENTS).chain(laid_out_as_nested) {
            let is_intended = Some(last) == laid_out_as_nested;
            let rule = if is_intended {
                rules::INTENDED_BRACES
            } else {
                rules::LONGER_BLOCK
            };
            let mut patches = layout
                .reindentation(first, last, self.body)
                .unwrap_or_default();
            patches.extend(layout.braces(self.body, last));
            self.add(editor, rule, first, last, patches);
        }
    }

    fn indent(self, editor: &mut Editor) {
        let Some(first) = following(self.statement).next() else {
            return;
        };
        for last in following(self.statement).take(MOST_STATEMENTS) {
            if let Some(patches) = editor.layout.reindentation(first, last, self.body) {
                self.add(editor, rules::LONGER_BLOCK, first, last, patches);
            }
        }
    }

    fn unindent(self, editor: &mut Editor) {
        // The body keeps its first statement.
        let others = self.body.parts().skip(1).collect_vec();
        let Some(&last) = others.last() else { return };
        for &first in others.iter().rev().take(MOST_STATEMENTS) {
            if let Some(patches) = editor.layout.reindentation(first, last, self.statement) {
                self.add(editor, rules::SHORTER_BLOCK, first, last, patches);
            }
        }
    }

    /// Lists an edit that takes the statements from `first` to `last` across the boundary.
    fn add(
        self,
        editor: &mut Editor,
        rule: Rule,
        first: Node,
        last: Node,
        mut patches: Vec<Patch>,
    ) {
        let keyword = match self.body.role() {
            "alternative" => "else",
            _ => holder(self.body).sign(),
        };
        // The empty patches make the whole statement and all the moved ones part of the edit.
        patches.extend([Patch::before(self.statement, ""), Patch::after(last, "")]);
        let others = following(first).take_while(|other| other.end() <= last.end());
        let moved = chain([first], others)
            .map(Node::text)
            .join(editor.dialect.between_statements);
        editor.add(rule, &moved, keyword, &patches);
    }
}
