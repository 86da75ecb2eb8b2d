//! Missing statements that are copies, mirror images or undoings of the function's own.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::{Editor, Missing};
use crate::ChangeKind::Replaced;
use crate::rank::Rank;
use crate::sites::{is_in_block, operator};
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
    call.text().split_once('(')?.0.rsplit_once('.').filter(|_| call.kind() == Kind::Call)
}

impl<'a> Editor<'a> {
    pub(super) fn copies(&self, near: &[Node<'a>]) -> Vec<Missing<'a>> {
        // Where blocks are made by indenting, only a block of one statement can be written on one line.
        let fits_a_line = |node: Node| {
            self.dialect.empty_block.is_empty()
                || node.downwards().filter(|&inner| is_in_block(inner)).count() <= 2
        };
        let is_copied = |node: &&Node| {
            matches!(node.kind(), Kind::Simple | Kind::If)
                && node.part("alternative").is_none()
                && fits_a_line(**node)
        };
        let mut found = Vec::new();
        for &node in near.iter().filter(is_copied).unique_by(|node| node.text()).take(MOST_COPIED) {
            let mirrors = self.mirror_images(node).into_iter();
            found.extend(mirrors.map(|text| Missing {
                mirror_of: Some(node),
                ..Missing::new(one_line(&text), Rank::Possible)
            }));
            found.push(Missing::new(
                one_line(node.text()),
                Rank::Likely.later_if(!is_in_block(node) || node.kind() == Kind::If),
            ));
        }
        let undoings =
            near.iter().filter_map(|&node| self.undoing(node)).unique().take(MOST_COPIED);
        found.extend(undoings.map(|text| Missing::new(text + self.dialect.end, Rank::Common)));
        found
    }

    fn undoing(&self, node: Node) -> Option<String> {
        let (first, last) = (node.parts().next()?.text(), node.parts().last()?.text());
        Some(self.spelling.spaced(&one_line(&match operator(node) {
            "++" => format!("{first}--"),
            "--" => format!("{first}++"),
            "+=" => format!("{first} -= {last}"),
            "-=" => format!("{first} += {last}"),
            _ => {
                let (object, method) = method(node)?;
                let (_, undoing) = UNDOINGS.into_iter().find(|&(done, _)| done == method)?;
                format!("{object}.{}", undoing.replace('@', object))
            }
        })))
    }

    /// Takes the last item out, in place of another way of removing one.
    pub(super) fn other_undoings(&mut self, call: Node<'a>) {
        let Some((object, _)) = method(call).filter(|(_, method)| *method == "remove") else {
            return;
        };
        let adds = self
            .source
            .syntax
            .all(Kind::Call)
            .filter(|&other| method(other).is_some_and(|(other, _)| other == object));
        for undoing in adds.filter_map(|other| self.undoing(other)).unique().collect_vec() {
            self.replace(Replaced, Rank::Common, call, &undoing);
        }
    }
}
