//! Edits to comparisons and conditions.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::scope::Test;
use super::{Editor, LONG};
use crate::ChangeKind::{Extended, Negated, Operator, Replaced};
use crate::language::Dialect;
use crate::nodes::{bare, holder, is_junction, is_test};
use crate::rank::Rank::{Classic, Common, Likely, Possible, Unlikely};
use crate::spelling::squeezed;
use crate::{Edit, Patch};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl<'a> Editor<'a> {
    pub(super) fn conditions(&mut self, node: Node<'a>) {
        let Dialect { and, or, .. } = *self.dialect;
        let (is_test, is_statement) = (is_test(node), holder(node).is(Kind::Simple));
        // Python has chains such as `a <= b < c`.
        for (left, sign, right) in node.children().tuple_windows() {
            match (node.kind(), sign.text()) {
                (Kind::Assignment, "=") if is_test => self.replace(Operator, Classic, sign, "=="),
                (Kind::Binary, "==") if is_statement => self.replace(Operator, Classic, sign, "="),
                (Kind::Binary, old) if COMPARISONS.contains(&old) => {
                    self.compare(left, sign, right)
                }
                (Kind::Binary, old) if is_junction(node) => {
                    let is_and = ["&&", "and"].contains(&old);
                    self.replace(Operator, Classic, sign, if is_and { or } else { and });
                    self.shorten(Common, left.end()..right.end());
                    self.shorten(Common, left.start()..right.start());
                }
                _ => {}
            }
        }
        if is_test {
            self.negation(node);
            // A test may be never true. An operand, which could be dropped, may be always true too.
            self.probe(node, "(0 > 1)");
            if is_junction(holder(node)) {
                self.probe(node, "(1 > 0)");
            } else if node.span().len() <= LONG {
                self.further_tests(node);
            }
        }
    }

    fn compare(&mut self, left: Node, sign: Node, right: Node) {
        let types = [left, right].map(|side| self.names.type_of(side));
        let is_ordered = types.iter().all(|it| !it.ends_with(['*', ']']) && it != "bool");
        let is_on_zero = [left, right].iter().any(|&side| bare(side).text() == "0");
        for new in &COMPARISONS[..if is_ordered { 6 } else { 2 }] {
            let rank = match (&sign.text()[..1], &new[..1]) {
                ("=" | "!", "=" | "!") | ("<", "<") | (">", ">") => Classic,
                ("=" | "!", _) => Likely,
                (_, "<" | ">") => Common,
                // `x > 0` for `x != 0` is a common slip, but a teacher seldom writes `i != n` for `i < n`.
                _ if is_on_zero => Common,
                (_, "=") => Likely,
                _ => Unlikely,
            };
            self.replace(Operator, rank, sign, new);
        }
    }

    fn negation(&mut self, test: Node<'a>) {
        let not = self.dialect.not;
        match (test.kind(), test.parts().next()) {
            (Kind::Unary, Some(inner)) if test.sign() == not.trim() => {
                self.replace(Negated, Common, test, inner.text())
            }
            (Kind::Name | Kind::Member | Kind::Subscript | Kind::Call, _) => {
                let new = format!("{not}{}", test.text());
                self.add(Negated, Common, [test.text(), &new], &[Patch::before(test, not)]);
            }
            _ => {}
        }
    }

    fn probe(&mut self, test: Node<'a>, constant: &str) {
        let edit = self.edit(Replaced, Classic, ["", ""], &[Patch::new(test.span(), constant)]);
        self.edits.push(Edit { is_probe: true, ..edit });
    }

    /// A further test, joined to a whole condition with `&&` or `||`.
    fn further_tests(&mut self, node: Node<'a>) {
        let (Dialect { and, or, arrow, .. }, scope) =
            (self.dialect, self.scope(node, node.start()));
        let asked = node.downwards().filter(|&part| is_test(part));
        let asked = asked.map(|part| squeezed(part.text())).collect_vec();
        let mirrors = self.mirror_images(node).iter().map(|text| squeezed(text)).collect_vec();
        // `&&` binds more tightly than what is there.
        let is_loose = ["||", "or", "=", ":="].contains(&node.sign()) || node.is(Kind::Conditional);
        let brackets = if is_loose { ["(", ")"] } else { ["", ""] };
        let joints = [(and, Likely, brackets), (or, Possible, ["", ""])];
        let tests = scope.tests.iter().filter(|test| !asked.contains(&squeezed(&test.text)));
        for (test, (joint, rank, [open, close])) in tests.cartesian_product(joints) {
            let Test { text, subject, distance } = test;
            // A pointer is tested before it is followed.
            let [before, after] = match node.text().contains(&format!("{subject}{arrow}")) {
                true => [self.spelling.spaced(&format!("{text} {joint} ")), String::new()],
                false => [String::new(), self.spelling.spaced(&format!(" {joint} {text}"))],
            };
            let more = format!("{before}{after}");
            let mut patches = vec![Patch::before(node, before + open)];
            patches.push(Patch::after(node, close.to_owned() + &after));
            patches.retain(|patch| !patch.text.is_empty());
            let rank =
                if mirrors.contains(&squeezed(text)) { Common } else { rank.later(*distance) };
            self.add(Extended, rank, ["", more.trim()], &patches);
        }
    }
}
