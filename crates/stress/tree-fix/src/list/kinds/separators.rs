//! Prints a space only between the items of a line, where a statement prints one beside each.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Rule};
use crate::list::kinds::output::Literal;
use crate::source::nodes::{holder, is_loop, is_printed, previous};
use crate::source::patch::Patch;
use crate::source::tokens::{tokens, without_spaces};

/// A new counter gets the first of these names that the source does not use.
const COUNTER_NAMES: [&str; 2] = ["printed", "items_printed"];

/// The printing of an item with a space.
struct Printing<'a> {
    /// The statement that prints the item.
    item: Node<'a>,
    /// The patch that takes the space away.
    removal: Patch,
    /// A statement that prints only a space, in the same way.
    space: String,
}

pub(super) fn list<'a>(editor: &mut Editor<'a>, statement: Node<'a>) {
    let Some(printing) = Printing::of(editor, statement) else {
        return;
    };
    let loops = statement
        .upwards()
        .filter(|&outer| is_loop(outer))
        .collect_vec();
    for counter in loops
        .first()
        .map(|&inner| counters(editor, inner))
        .unwrap_or_default()
    {
        // The counter may have been stepped before the first item is printed.
        for first in [0, 1] {
            let space = editor.guarded(&format!("{counter} > {first}"), &printing.space);
            printing.add(editor, rules::SEPARATOR, &[space], None);
        }
    }
    with_a_new_counter(
        editor,
        &printing,
        loops.last().copied().unwrap_or(printing.item),
    );
}

/// The numbers that the head of a loop names.
fn counters<'a>(editor: &Editor, node: Node<'a>) -> Vec<&'a str> {
    let head = node.parts().filter(|part| part.role() != "body");
    let names = head.flat_map(|part| part.all(Kind::Name));
    let is_a_number = |name: &Node| {
        let meant = editor.names.find(name.text(), node.end() - 1);
        meant.is_some_and(|variable| editor.names.agree(&variable.of_type, "int"))
    };
    names.filter(is_a_number).map(Node::text).unique().collect()
}

/// The counter is declared before `outermost`, which is the outermost loop, or else the printing itself.
fn with_a_new_counter(editor: &mut Editor, printing: &Printing, outermost: Node) {
    let is_free = |name: &&str| !tokens(&editor.source.syntax.code).contains(name);
    let Some(name) = COUNTER_NAMES.into_iter().find(is_free) else {
        return;
    };
    if !outermost.is_in(Kind::Block) {
        return;
    }
    let statements = [
        editor.guarded(&format!("{name} > 0"), &printing.space),
        editor.statement(&format!("{name}{}", editor.dialect.increments[0])),
    ];
    for counter_type in editor.dialect.counter_types {
        let declaration = editor.statement(&format!("{counter_type}{name} = 0"));
        let patch = Patch::before(outermost, declaration + &editor.layout.separator(outermost));
        printing.add(
            editor,
            rules::SEPARATOR_WITH_COUNTER,
            &statements,
            Some(patch),
        );
    }
}

impl<'a> Printing<'a> {
    fn of(editor: &Editor, statement: Node<'a>) -> Option<Self> {
        if !statement.is(Kind::Simple) || !is_printed(statement) {
            return None;
        }
        let has_a_space = |node: &Node| {
            Literal::of(*node)
                .is_some_and(|it| it.text != it.text.trim() && !it.text.contains('\\'))
        };
        let literal = statement.all(Kind::Text).filter(has_a_space).last()?;
        let space = editor.statement(&printing_a_space(statement, literal)?);
        if without_spaces(&space) == without_spaces(statement.text()) {
            let item = previous(statement)?;
            return Some(Self {
                item,
                removal: editor.layout.deletion(statement),
                space,
            });
        }
        Some(Self {
            item: statement,
            removal: without_its_space(literal)?,
            space,
        })
    }

    /// Lists the edit that takes the space away, and puts `statements` before the printing of the item.
    fn add(&self, editor: &mut Editor, rule: Rule, statements: &[String], more: Option<Patch>) {
        let mut patches = Vec::from_iter(more);
        if !self.item.is_in(Kind::Block) {
            patches.extend(editor.layout.braces(self.item, self.item));
        }
        let separator = editor.layout.separator(self.item);
        patches.push(Patch::before(
            self.item,
            statements.join(&separator) + &separator,
        ));
        patches.push(self.removal.clone());
        editor.add(rule, "", "", &patches);
    }
}

/// The code that prints a space where `statement` prints its item.
fn printing_a_space(statement: Node, literal: Node) -> Option<String> {
    let is_a_lone_space = Literal::of(literal)?.text == " ";
    let space = if is_a_lone_space {
        literal.text()
    } else {
        r#"" ""#
    };
    let code = statement.text();
    let (head, rest) = code.split_at(code.find(['(', '<', '+'])?);
    Some(match (head.trim(), &rest[..1]) {
        ("print", _) => format!("print(end={space})"),
        (function, "(") => format!("{function}({space})"),
        (stream, "<") => format!("{stream} << {space}"),
        (string, _) => format!("{string} += {space}"),
    })
}

/// Trims a string. One that is only a space goes together with its `<<`, its `+` or its `append`.
fn without_its_space(node: Node) -> Option<Patch> {
    let Literal {
        opening,
        text,
        closing,
    } = Literal::of(node)?;
    let outer = node.parent()?;
    let chained = holder(outer)
        .part("object")
        .filter(|object| object.is(Kind::Call));
    let span = match (text, outer.parts().collect_tuple(), chained) {
        (" ", Some((left, right)), _) if outer.is(Kind::Binary) && right == node => {
            left.end()..right.end()
        }
        (" ", Some((left, right)), _) if outer.is(Kind::Binary) => left.start()..right.start(),
        (" ", _, Some(object)) => object.end()..outer.end(),
        _ => {
            return Some(Patch::new(
                node.span(),
                format!("{opening}{}{closing}", text.trim()),
            ));
        }
    };
    Some(Patch::new(span, ""))
}
