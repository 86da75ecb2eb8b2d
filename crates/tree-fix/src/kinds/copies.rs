//! Missing statements that are copies, mirror images or undoings of the function's own.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::{Editor, Missing};
use crate::ChangeKind::Replaced;
use crate::rank::Rank::{Common, Likely, Possible};
use crate::spelling::one_line;

/// Each method that adds to a container or looks into it, with the call that takes the item out.
/// `@` is the container.
const UNDOINGS: [(&str, &str); 10] = [
    ("push_back", "pop_back()"),
    ("emplace_back", "pop_back()"),
    ("back", "pop_back()"),
    ("push", "pop()"),
    ("append", "pop()"),
    ("front", "pop()"),
    ("top", "pop()"),
    ("addLast", "removeLast()"),
    ("add", "remove(@.size() - 1)"),
    ("peek", "poll()"),
];
const MOST_COPIED: usize = 80;

/// The object and the method of a call.
fn method(call: Node<'_>) -> Option<(&str, &str)> {
    call.text().split_once('(')?.0.rsplit_once('.').filter(|_| call.is(Kind::Call))
}

impl<'a> Editor<'a> {
    pub(super) fn copies(&self, near: &[Node<'a>]) -> Vec<Missing<'a>> {
        // Where blocks are made by indenting, only a block of one statement can be written on one line.
        let is_copied = |node: &Node| {
            let statements = node.downwards().filter(|inner| inner.is_in(Kind::Block));
            (node.is(Kind::Simple) || node.is(Kind::If) && node.part("alternative").is_none())
                && (self.dialect.empty_block.is_empty() || statements.count() <= 2)
        };
        let (copied, mut found) = (near.iter().copied().filter(is_copied), Vec::new());
        for node in copied.unique_by(|node| node.text()).take(MOST_COPIED) {
            for text in self.mirror_images(node) {
                found.push(Missing { mirror_of: Some(node), ..Missing::new(text, Possible) });
            }
            let rank = Likely.later_if(!node.is_in(Kind::Block) || node.is(Kind::If));
            found.push(Missing::new(one_line(node.text()), rank));
        }
        let undoings = near.iter().filter_map(|&node| undoing(node)).unique().take(MOST_COPIED);
        found.extend(undoings.map(|text| Missing::new(self.statement(&text), Common)));
        found
    }

    /// Takes the last item out, in place of another way of removing one.
    pub(super) fn other_undoings(&mut self, call: Node<'a>) {
        let Some((object, "remove")) = method(call) else { return };
        let is_on_it = |other: &Node| method(*other).is_some_and(|(other, _)| other == object);
        for undoing in self.source.syntax.nodes().filter(is_on_it).filter_map(undoing).unique() {
            self.replace(Replaced, Common, call, &self.spelling.spaced(&undoing));
        }
    }
}

fn undoing(node: Node) -> Option<String> {
    let (first, last) = (node.parts().next()?.text(), node.parts().last()?.text());
    Some(one_line(&match node.sign() {
        "++" => format!("{first}--"),
        "--" => format!("{first}++"),
        "+=" => format!("{first} -= {last}"),
        "-=" => format!("{first} += {last}"),
        _ => {
            let (object, method) = method(node)?;
            let (_, undoing) = UNDOINGS.into_iter().find(|&(done, _)| done == method)?;
            format!("{object}.{}", undoing.replace('@', object))
        }
    }))
}
