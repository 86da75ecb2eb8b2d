//! Makes a list anew where Python makes it only once: as a default argument, as an attribute of a
//! class, or as the item of a repeated list.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::source::nodes::{bare, function_of, holder};
use crate::source::patch::Patch;

const EMPTY_CONTAINERS: [&str; 6] = ["[]", "{}", "list()", "dict()", "set()", "deque()"];

pub(super) fn list(editor: &mut Editor, node: Node) {
    let Some((left, right)) = node.parts().collect_tuple() else {
        return;
    };
    let is_a_container = EMPTY_CONTAINERS.contains(&right.text());
    let patches = if is_a_container && holder(node).role() == "parameters" {
        default_argument(editor, left, right)
    } else if is_a_container && node.is(Kind::Assignment) {
        class_attribute(editor, holder(node))
    } else if node.sign() == "*" {
        repeated_item(node, left, right)
    } else {
        None
    };
    if let Some(patches) = patches {
        editor.add(rules::OWN_LIST, left.text(), "", &patches);
    }
}

fn default_argument(editor: &Editor, name: Node, value: Node) -> Option<Vec<Patch>> {
    let creation = editor.statement(&format!("{} = {}", name.text(), value.text()));
    let statement = editor.guarded(&format!("{} is None", name.text()), &creation);
    let at_the_top = first_statement(editor, function_of(name), &statement)?;
    Some(vec![Patch::new(value.span(), "None"), at_the_top])
}

fn class_attribute(editor: &Editor, statement: Node) -> Option<Vec<Patch>> {
    let members = statement
        .parent()
        .filter(|block| block.is_in(Kind::Class))?;
    let creation = format!("self.{}", statement.text());
    let is_constructor = |member: &Node| {
        member
            .part("name")
            .is_some_and(|it| it.text() == "__init__")
    };
    let Some(constructor) = members.parts().find(is_constructor) else {
        return Some(vec![Patch::new(
            statement.span(),
            format!("def __init__(self): {creation}"),
        )]);
    };
    Some(vec![
        editor.layout.deletion(statement),
        first_statement(editor, constructor, &creation)?,
    ])
}

/// `[[]] * n` holds one list `n` times.
fn repeated_item(product: Node, list: Node, count: Node) -> Option<Vec<Patch>> {
    let item = list
        .parts()
        .exactly_one()
        .ok()
        .filter(|_| list.text().starts_with("[["))?;
    let new = format!("[{} for _ in range({})]", item.text(), bare(count).text());
    Some(vec![Patch::new(product.span(), new)])
}

/// The patch that makes a statement the first of a function.
fn first_statement(editor: &Editor, function: Node, statement: &str) -> Option<Patch> {
    let first = function.part("body")?.parts().next()?;
    Some(Patch::before(
        first,
        format!("{statement}{}", editor.layout.separator(first)),
    ))
}
