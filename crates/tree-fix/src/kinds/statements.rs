//! Edits to a statement as a whole.

use tree_judge::{Kind, Node};

use super::{Editor, LONG, frees};
use crate::ChangeKind::{Deleted, Extended, Guarded, Repeated, Replaced, ResultTested, ResultUsed};
use crate::names::{Declared, Sort};
use crate::rank::Rank;
use crate::sites::{bare, condition, is_in_block, is_statement, operator};
use crate::{Patch, layout};

/// The statement before this one in its block.
pub(super) fn previous(node: Node<'_>) -> Option<Node<'_>> {
    node.parent().filter(|_| is_in_block(node))?.parts().take_while(|other| *other != node).last()
}

impl<'a> Editor<'a> {
    pub(super) fn statements(&mut self, node: Node<'a>) {
        if !is_statement(node)
            || node.kind() == Kind::Block
            || node.within(Kind::Define).is_some() && !is_in_block(node)
        {
            return;
        } else if node.text() == ";" {
            return self.stray_end(node);
        }
        match (node.kind(), node.operator()) {
            (Kind::If, Some(word)) => self.branches(node, word),
            (Kind::Jump, Some(word)) => {
                self.replace(
                    Replaced,
                    Rank::Likely,
                    word,
                    if word.text() == "break" { "continue" } else { "break" },
                );
            }
            (Kind::Simple | Kind::Return, _) => self.results(node),
            _ => {}
        }
        let is_plain = matches!(node.kind(), Kind::Simple | Kind::Return | Kind::Jump);
        // An `if` that has nothing else to do goes as a whole.
        let owner = node
            .parent()
            .filter(|parent| parent.kind() == Kind::Block && parent.parts().count() == 1)
            .unwrap_or(node);
        let is_all_of_an_if = owner.role() == "consequence"
            && owner.parent().is_some_and(|whole| whole.part("alternative").is_none());
        if is_plain && !is_all_of_an_if {
            self.delete(if frees(node) { Rank::Remote } else { Rank::Likely }, node);
        }
        if is_in_block(node) && node.span().len() <= LONG {
            self.moves(node);
            if is_plain {
                self.guards(node);
            }
        }
    }

    fn delete(&mut self, rank: Rank, node: Node<'a>) {
        self.add(Deleted, rank, (node.text(), ""), vec![layout::deletion(self.source, node)]);
    }

    fn guards(&mut self, node: Node<'a>) {
        for test in &self.scope(node, node.span().start).tests {
            let is_about_it = node.text().contains(&test.subject) && !frees(node);
            let rank = if is_about_it { Rank::Likely } else { Rank::Unlikely.later(test.distance) };
            let patch = Patch::at(node.span().start, self.when(&test.text, ""));
            self.add(Guarded, rank, ("", &test.text), vec![patch]);
        }
    }

    /// Drops the `;` of `if (x);`.
    fn stray_end(&mut self, empty: Node<'a>) {
        let whole =
            empty.upwards().find(|&outer| is_in_block(outer)).filter(|whole| *whole != empty);
        if let Some(next) = whole.and_then(|whole| {
            whole.parent()?.parts().find(|next| next.span().start >= empty.span().end)
        }) {
            // The statement that comes under it is part of the edit.
            let patches = vec![Patch::new(empty.span(), ""), Patch::at(next.span().end, "")];
            self.add(crate::ChangeKind::Shortened, Rank::Classic, (";", ""), patches);
        }
    }

    fn branches(&mut self, node: Node<'a>, word: Node) {
        match node.part("alternative") {
            None => {
                self.delete(Rank::Common.later_if(node.span().len() > LONG), node);
                if node.role() != "alternative" {
                    self.replace(Repeated, Rank::Common, word, "while");
                }
            }
            // The first branch goes, and the next `if` takes its place.
            Some(other) => {
                let next =
                    other.parts().next().filter(|_| other.kind() == Kind::Else).unwrap_or(other);
                if next.kind() == Kind::If {
                    self.shorten(Rank::Likely, node.span().start..next.span().start);
                }
            }
        }
        if let Some(before) = previous(node).filter(|before| before.kind() == Kind::If) {
            // The `if` before it is part of the edit.
            let patches = vec![
                Patch::at(before.span().start, ""),
                Patch::at(node.span().start, self.dialect.else_prefix),
            ];
            self.add(
                Extended,
                Rank::Common,
                ("", &format!("{}if", self.dialect.else_prefix)),
                patches,
            );
        }
    }

    /// A result that is thrown away, or returned whatever it is.
    fn results(&mut self, node: Node<'a>) {
        let Some(call) = node.parts().next().map(bare).filter(|call| call.kind() == Kind::Call)
        else {
            return;
        };
        let is_called = |function: &&Declared| {
            call.callee().is_some_and(|name| name.text() == function.node.text())
        };
        let Some(function) = self.names.of_sort(Sort::Function).find(is_called) else { return };
        let (name, of_type, start) = (function.node.text(), &function.of_type, node.span().start);
        if node.kind() == Kind::Return {
            self.shorten(Rank::Likely, start..node.parts().next().unwrap_or(call).span().start);
        } else if of_type != "void" {
            self.add(ResultUsed, Rank::Classic, (name, ""), vec![Patch::at(start, "return ")]);
            for value in self
                .scope(node, start)
                .values
                .iter()
                .filter(|value| self.names.agree(of_type, &value.of_type))
            {
                let is_passed =
                    call.arguments().any(|argument| bare(argument).text() == value.text);
                let rank =
                    if is_passed { Rank::Classic } else { Rank::Likely.later(value.distance) };
                let patch = Patch::at(start, self.spelling.spaced(&format!("{} = ", value.text)));
                self.add(ResultUsed, rank, (name, ""), vec![patch]);
            }
        }
        if ["int", "bool", ""].contains(&&**of_type) {
            self.result_tested(node, call, name, of_type);
        }
    }

    /// Returns only if a call succeeds.
    fn result_tested(&mut self, node: Node<'a>, call: Node<'a>, name: &str, of_type: &str) {
        let success = format!("return {}{}", self.success(node, of_type), self.dialect.end);
        let owner = node.parent().filter(|_| node.role() == "consequence");
        let patches = match owner.map(|owner| (condition(owner), owner.part("alternative"))) {
            // The call joins the test of an `if` that holds nothing else.
            Some((Some(test), None)) if !["||", "="].contains(&operator(test)) => {
                let joined =
                    self.spelling.spaced(&format!(" {} {}", self.dialect.and, call.text()));
                vec![Patch::at(test.span().end, joined), Patch::new(node.span(), success)]
            }
            None | Some((_, None)) => {
                vec![Patch::new(node.span(), self.when(call.text(), &success))]
            }
            Some(_) => return,
        };
        let (kind, rank) = if node.kind() == Kind::Return {
            (ResultTested, Rank::Common)
        } else {
            (ResultUsed, Rank::Classic)
        };
        self.add(kind, rank, (name, ""), patches);
    }
}
