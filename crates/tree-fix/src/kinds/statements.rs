//! Edits to a statement as a whole.

use tree_judge::{Kind, Language, Node};

use super::{Editor, frees};
use crate::ChangeKind::{Deleted, Extended, Guarded, Moved, Repeated, Replaced, ResultUsed};
use crate::names::Sort;
use crate::sites::{Place, Site, is_in_block, is_loop, is_statement};
use crate::{Patch, layout};

impl<'a> Editor<'a> {
    pub(super) fn statements(&mut self, node: Node<'a>) {
        if !is_statement(node) || node.kind() == Kind::Block {
            return;
        }
        if node.text() == ";" {
            return if !is_in_block(node) {
                self.shorten_stray(node)
            };
        }
        let is_plain = matches!(node.kind(), Kind::Simple | Kind::Return | Kind::Jump);
        // An `if` that has nothing else to do goes as a whole.
        let is_all_of_an_if = node.role() == "consequence"
            && node.parent().is_some_and(|whole| whole.part("alternative").is_none());
        if is_plain && !is_all_of_an_if
            || node.kind() == Kind::If
                && node.part("alternative").is_none()
                && node.text().lines().count() <= 3
        {
            self.add(
                Deleted,
                if frees(node) { 70 } else { 25 },
                (node.text(), ""),
                vec![layout::deletion(self.source, node)],
            );
        }
        match (node.kind(), node.operator()) {
            (Kind::If, Some(word)) => self.branches(node, word),
            (Kind::Jump, Some(word)) => self.replace(
                Replaced,
                24,
                word,
                if word.text() == "break" { "continue" } else { "break" },
            ),
            (Kind::Simple | Kind::Return, _) => self.results(node),
            _ => {}
        }
        if !is_in_block(node) || node.text().contains('\n') {
            return;
        }
        self.moves(node);
        for test in self.tests_at(node, node.span().start).into_iter().filter(|_| is_plain) {
            let (cost, head) = (
                if node.text().contains(&test.subject) && !frees(node) { 22 } else { 38 },
                self.when(&test.text, ""),
            );
            self.add(
                Guarded,
                cost + test.cost,
                ("", &test.text),
                vec![Patch::at(node.span().start, head)],
            );
        }
    }

    /// Drops the `;` of `if (x);`.
    fn shorten_stray(&mut self, empty: Node<'a>) {
        let (whole, count) = (empty.upwards().find(|&outer| is_in_block(outer)), self.edits.len());
        if let Some(next) = whole.and_then(|whole| {
            whole.parent()?.parts().find(|next| next.span().start >= empty.span().end)
        }) {
            self.shorten(10, empty.span());
            // The statement that comes under it is part of the edit.
            self.edits[count].patches.push(Patch::at(next.span().end, ""));
        }
    }

    fn branches(&mut self, node: Node<'a>, word: Node) {
        if node.part("alternative").is_none() && node.role() != "alternative" {
            self.replace(Repeated, 18, word, "while");
        }
        let Some(before) = node
            .parent()
            .filter(|_| is_in_block(node))
            .and_then(|block| block.parts().take_while(|other| *other != node).last())
        else {
            return;
        };
        if before.kind() == Kind::If {
            let (patch, new) =
                if self.is(Language::Python) { ("el", "elif") } else { ("else ", "else") };
            // The `if` before it is part of the edit.
            self.add(
                Extended,
                20,
                ("", new),
                vec![Patch::at(before.span().start, ""), Patch::at(node.span().start, patch)],
            );
        }
    }

    /// A result that is thrown away, or returned whatever it is.
    fn results(&mut self, node: Node<'a>) {
        let Some(call) = node.parts().next().filter(|call| call.kind() == Kind::Call) else {
            return;
        };
        let mut functions = self.names.of_sort(Sort::Function);
        let Some(function) = functions
            .find(|function| call.callee().is_some_and(|name| name.text() == function.node.text()))
        else {
            return;
        };
        let (name, of_type, start) = (function.node.text(), &function.of_type, node.span().start);
        if node.kind() == Kind::Return {
            self.shorten(24, start..call.span().start);
        } else if of_type != "void" {
            self.add(ResultUsed, 12, (name, ""), vec![Patch::at(start, "return ")]);
            for (value, other_type, cost) in self.values_at(node, start) {
                if self.names.agree(of_type, &other_type) {
                    let cost = if call.arguments().any(|argument| argument.text() == value) {
                        8
                    } else {
                        26 + cost
                    };
                    self.add(
                        ResultUsed,
                        cost,
                        (name, ""),
                        vec![Patch::at(start, format!("{value} = "))],
                    );
                }
            }
        }
        if ["int", "bool", ""].contains(&&**of_type)
            && node.parent().is_some_and(|parent| {
                node.role() != "consequence" || parent.part("alternative").is_none()
            })
        {
            let success = format!(
                "return {}{}",
                if of_type == "int" { "1" } else { self.words.truth[1] },
                self.words.end
            );
            let kind = if node.kind() == Kind::Return { Replaced } else { ResultUsed };
            let new = self.when(call.text(), &success);
            self.add(
                kind,
                16,
                (if kind == Replaced { node.text() } else { name }, &new),
                vec![Patch::new(node.span(), &new)],
            );
        }
    }

    /// Moves a statement past a neighbour or two, out of its block, or into a neighbour's.
    fn moves(&mut self, node: Node<'a>) {
        let (Some(block), span) = (node.parent(), node.span()) else { return };
        let owner = block
            .upwards()
            .skip(1)
            .find(|&outer| is_in_block(outer))
            .filter(|outer| outer.kind() != Kind::Function);
        let level = |site: &Site<'a>| {
            if site.place == Place::End { Some(site.node) } else { site.node.parent() }
        };
        for &site in self.gaps().iter().map(|(_, site)| site) {
            let Some(patch) = layout::insertion(self.source, site, node.text()) else { continue };
            let at = patch.span.start;
            let between = |outer: Node| {
                outer
                    .parts()
                    .filter(|other| {
                        *other != node
                            && at.min(span.end) <= other.span().start
                            && other.span().end <= at.max(span.start)
                    })
                    .count()
            };
            let inner = level(&site)
                .and_then(|inner| inner.upwards().skip(1).find(|&outer| is_in_block(outer)));
            let cost = match level(&site) {
                Some(same) if same == block => {
                    [None, Some(22), Some(30), Some(36)].get(between(block)).copied().flatten()
                }
                outer if outer == owner.and_then(Node::parent) => outer
                    .filter(|&outer| between(outer) == 0)
                    .map(|_| if owner.is_some_and(is_loop) { 22 } else { 28 }),
                Some(own)
                    if inner.is_some_and(|inner| {
                        inner.parent() == Some(block)
                            && inner != node
                            && inner.kind() != Kind::Function
                    }) =>
                {
                    (between(block) + between(own) == 0).then_some(26)
                }
                _ => None,
            };
            if let Some(cost) = cost.filter(|_| {
                self.names.fits(node, at)
                    && (site.place == Place::End
                        || !matches!(node.kind(), Kind::Return | Kind::Jump))
            }) {
                self.add(
                    Moved,
                    if is_loop(node) { cost + 20 } else { cost },
                    (node.text(), ""),
                    vec![layout::deletion(self.source, node), patch],
                );
            }
        }
    }
}
