//! Edits to a statement as a whole.

use tree_judge::{Kind, Node};

use super::exits::returned_constants;
use super::{Editor, LONG};
use crate::ChangeKind::{
    Deleted, Extended, Guarded, Repeated, Replaced, ResultTested, ResultUsed, Shortened,
};
use crate::names::Sort;
use crate::nodes::{bare, condition, frees, holder, is_exit, is_statement, previous};
use crate::rank::Rank::{self, Classic, Common, Likely, Remote, Unlikely};
use crate::{Patch, layout};

impl<'a> Editor<'a> {
    pub(super) fn statements(&mut self, node: Node<'a>) {
        let (is_in_block, is_short) = (node.is_in(Kind::Block), node.span().len() <= LONG);
        let is_a_macro = node.within(Kind::Define).is_some() && !is_in_block;
        match (node.kind(), node.operator()) {
            _ if !is_statement(node) || node.is(Kind::Block) || is_a_macro => return,
            _ if node.text() == ";" => return self.stray_end(node),
            (Kind::If, Some(word)) => self.branches(node, word),
            (Kind::Jump, Some(word)) => {
                let other = if word.text() == "break" { "continue" } else { "break" };
                self.replace(Replaced, Likely, word, other);
            }
            (Kind::Simple | Kind::Return, _) => self.results(node),
            _ => {}
        }
        let is_plain = node.is(Kind::Simple) || is_exit(node);
        // An `if` that has nothing else to do goes as a whole.
        let body =
            if is_in_block && holder(node).parts().count() == 1 { holder(node) } else { node };
        if is_plain && if_without_else(body).is_none() {
            self.delete(if frees(node) { Remote } else { Likely }, node);
        }
        if is_in_block && is_short {
            self.moves(node);
            if is_plain {
                self.guards(node);
            }
        }
    }

    fn delete(&mut self, rank: Rank, node: Node<'a>) {
        self.add(Deleted, rank, [node.text(), ""], &[layout::deletion(self.source, node)]);
    }

    fn guards(&mut self, node: Node<'a>) {
        for test in &self.scope(node, node.start()).tests {
            let is_about_it = node.text().contains(&test.subject) && !frees(node);
            let rank = if is_about_it { Likely } else { Unlikely.later(test.distance) };
            let patch = Patch::before(node, self.when(&test.text, ""));
            self.add(Guarded, rank, ["", &test.text], &[patch]);
        }
    }

    /// Drops the `;` of `if (x);`. The statement that then comes under it is part of the edit.
    fn stray_end(&mut self, empty: Node<'a>) {
        let block = empty.within(Kind::Block).filter(|_| !empty.is_in(Kind::Block));
        if let Some(next) = block.and_then(|it| it.parts().find(|next| next.start() >= empty.end()))
        {
            let patches = [Patch::new(empty.span(), ""), Patch::after(next, "")];
            self.add(Shortened, Classic, [";", ""], &patches);
        }
    }

    fn branches(&mut self, node: Node<'a>, word: Node) {
        if let Some(other) = node.part("alternative") {
            // The first branch goes, and the next `if` takes its place.
            let next = other.parts().next().filter(|_| other.is(Kind::Else)).unwrap_or(other);
            if next.is(Kind::If) {
                self.shorten(Likely, node.start()..next.start());
            }
        } else {
            self.delete(Common.later_if(node.span().len() > LONG), node);
            if node.role() != "alternative" {
                self.replace(Repeated, Common, word, "while");
            }
        }
        if let Some(before) = previous(node).filter(|before| before.is(Kind::If)) {
            // The `if` before it is part of the edit.
            let prefix = self.dialect.else_prefix;
            let patches = [Patch::before(before, ""), Patch::before(node, prefix)];
            self.add(Extended, Common, ["", &format!("{prefix}if")], &patches);
        }
    }

    /// A result that is thrown away, or returned whatever it is.
    fn results(&mut self, node: Node<'a>) {
        let (names, Some(value)) = (self.names, node.parts().next()) else { return };
        let (call, name) = (bare(value), bare(value).called());
        let Some(function) = names.named(Sort::Function, name) else { return };
        if node.is(Kind::Return) {
            self.shorten(Likely, node.start()..value.start());
        } else if function.of_type != "void" {
            self.add(ResultUsed, Classic, [name, ""], &[Patch::before(node, "return ")]);
            let scope = self.scope(node, node.start());
            for value in
                scope.values.iter().filter(|it| names.agree(&function.of_type, &it.of_type))
            {
                let is_passed = call.arguments().any(|given| bare(given).text() == value.text);
                let rank = if is_passed { Classic } else { Likely.later(value.distance) };
                let target = self.spelling.spaced(&format!("{} = ", value.text));
                self.add(ResultUsed, rank, [name, ""], &[Patch::before(node, target)]);
            }
        }
        match &*function.of_type {
            "int" => self.result_tested(node, call, "1"),
            "bool" | "" => self.result_tested(node, call, self.dialect.truth[1]),
            _ => {}
        }
    }

    /// Returns only if a call succeeds: `yes`, or the function's own word for that.
    fn result_tested(&mut self, node: Node<'a>, call: Node<'a>, yes: &str) {
        let is_yes = |word: &&str| ["1", "true", "ok", "yes"].contains(&&*word.to_lowercase());
        let yes = returned_constants(node).find(is_yes).unwrap_or(yes);
        let success = self.statement(&format!("return {yes}"));
        let patches = match if_without_else(node).map(condition) {
            // The call joins the test of an `if` that holds nothing else.
            Some(Some(test)) if !["||", "="].contains(&test.sign()) => {
                let more = self.spelling.spaced(&format!(" {} {}", self.dialect.and, call.text()));
                vec![Patch::after(test, more), Patch::new(node.span(), success)]
            }
            // The `else` would go with the new `if`.
            None if node.role() == "consequence" => return,
            _ => vec![Patch::new(node.span(), self.when(call.text(), &success))],
        };
        match node.kind() {
            Kind::Return => self.add(ResultTested, Common, [call.called(), ""], &patches),
            _ => self.add(ResultUsed, Classic, [call.called(), ""], &patches),
        }
    }
}

/// The `if` of which this is the only branch.
fn if_without_else(body: Node<'_>) -> Option<Node<'_>> {
    body.parent()
        .filter(|whole| body.role() == "consequence" && whole.part("alternative").is_none())
}
