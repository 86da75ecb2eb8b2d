//! Moves a statement past a few neighbours, out of its block, or into a neighbour's.

use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Circumstance, Rule};
use crate::source::nodes::{condition, covers, is_exit, is_loop, is_test, relies_on};
use crate::source::patch::Patch;
use crate::source::sites::{Site, SiteKind};
use crate::source::tokens::one_line;

/// Sites that are more bytes away are not looked at.
const MOST_BYTES_AWAY: usize = 1500;

pub(super) fn list<'a>(editor: &mut Editor<'a>, statement: Node<'a>) {
    // A statement that loses its lines is written on one, which an indented block cannot be.
    let has_a_block =
        statement.all(Kind::Block).next().is_some() && statement.text().contains('\n');
    let needs_its_lines = has_a_block && editor.dialect.blocks_are_indented;
    let has_no_inner_comment = editor.source.text[statement.span()] == *statement.text();
    for &site in editor.sites {
        let (block, offset) = match (site.kind, site.node.parent()) {
            (SiteKind::End, _) => (site.node, site.node.end()),
            (SiteKind::Test, _) => continue,
            // An exit before another statement would leave dead code.
            (_, Some(block)) if block.is(Kind::Block) && !is_exit(statement) => {
                (block, site.node.start())
            }
            _ => continue,
        };
        let keeps_its_lines = Some(block) == statement.parent() && has_no_inner_comment;
        let is_far = offset.abs_diff(statement.start()) > MOST_BYTES_AWAY;
        if is_far || needs_its_lines && !keeps_its_lines {
            continue;
        }
        let arrival = arrival(editor, statement, site, keeps_its_lines);
        if let Some(rule) = rule(statement, block, arrival.span.start)
            && editor.names.fits(statement, arrival.span.start)
        {
            let rule = rule.given_if(is_loop(statement), Circumstance::MovedLoop);
            editor.add(
                rule,
                statement.text(),
                "",
                &[editor.layout.deletion(statement), arrival],
            );
        }
    }
}

/// The rule for moving a statement to an offset in the block `to`, if that is near enough.
fn rule(statement: Node, to: Node, offset: usize) -> Option<Rule> {
    let from = statement.parent()?;
    let way = offset.min(statement.end())..offset.max(statement.start());
    let is_passed = |other: &Node| *other != statement && covers(&way, &other.span());
    let passed_in = |block: Node| block.parts().filter(is_passed).count();
    let first_passed = from
        .parts()
        .find(is_passed)
        .filter(|_| offset < statement.start());
    if to == from && first_passed.is_some_and(|first| comes_too_late(statement, first)) {
        Some(rules::EARLIER_TEST)
    } else if to == from {
        match passed_in(from) {
            1 => Some(rules::SHORT_MOVE),
            2 | 3 => Some(rules::MOVE),
            4 => Some(rules::LONG_MOVE),
            _ => None,
        }
    } else if let Some(left) = owner(from).filter(|owner| owner.parent() == Some(to)) {
        let rule = if is_loop(left) {
            rules::SHORT_MOVE
        } else {
            rules::MOVE
        };
        (passed_in(to) == 0).then_some(rule)
    } else {
        let is_a_neighbours =
            owner(to).is_some_and(|it| it.parent() == Some(from) && it != statement);
        (is_a_neighbours && passed_in(from) + passed_in(to) == 0).then_some(rules::SHORT_MOVE)
    }
}

/// Whether a statement leaves on a bad pointer or index that an earlier one has used already.
fn comes_too_late(statement: Node, earlier: Node) -> bool {
    let leaves = statement.is(Kind::If) && statement.downwards().any(is_exit);
    let tests = condition(statement).into_iter().flat_map(Node::downwards);
    leaves
        && tests
            .filter(|&test| is_test(test))
            .any(|test| relies_on(earlier, test))
}

/// The statement of an outer block that a block belongs to, such as its `if`.
fn owner(block: Node<'_>) -> Option<Node<'_>> {
    let statement = block
        .upwards()
        .skip(1)
        .find(|outer| outer.is_in(Kind::Block))?;
    Some(statement).filter(|statement| !statement.is(Kind::Function))
}

/// The patch that writes a statement at its new site. It keeps its comment if it gets a line to itself.
fn arrival(editor: &Editor, statement: Node, site: Site, keeps_its_lines: bool) -> Patch {
    let text = statement.text();
    let code = if keeps_its_lines {
        text.to_owned()
    } else {
        one_line(text)
    };
    let comment = if editor.layout.has_own_line(site) {
        editor.layout.comment(statement)
    } else {
        ""
    };
    editor.layout.insertion(site, &(code + comment))
}
