//! Edits to comparisons and conditions.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::scope::Test;
use super::{Editor, LONG};
use crate::ChangeKind::{Extended, Negated, Operator, Replaced};
use crate::rank::Rank;
use crate::sites::{bare, holder, is_junction, is_test, operator};
use crate::spelling::squeezed;
use crate::{Edit, Patch};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl<'a> Editor<'a> {
    pub(super) fn conditions(&mut self, node: Node<'a>) {
        // Python has chains such as `a <= b < c`.
        for (left, sign, right) in
            node.children().tuple_windows().filter(|(_, sign, _)| sign.kind() == Kind::Token)
        {
            match (node.kind(), sign.text()) {
                (Kind::Assignment, "=") if is_test(node) => {
                    self.replace(Operator, Rank::Classic, sign, "==")
                }
                (Kind::Binary, "==")
                    if holder(node).is_some_and(|outer| outer.kind() == Kind::Simple) =>
                {
                    self.replace(Operator, Rank::Classic, sign, "=");
                }
                (Kind::Binary, old) if COMPARISONS.contains(&old) => {
                    self.comparisons(sign, left, right)
                }
                (Kind::Binary, old) if is_junction(node) => {
                    let other = if ["&&", "and"].contains(&old) {
                        self.dialect.or
                    } else {
                        self.dialect.and
                    };
                    self.replace(Operator, Rank::Classic, sign, other);
                    self.shorten(Rank::Common, left.span().end..right.span().end);
                    self.shorten(Rank::Common, left.span().start..right.span().start);
                }
                _ => {}
            }
        }
        if is_test(node) {
            let is_operand = holder(node).is_some_and(is_junction);
            self.negation(node);
            self.probes(node, is_operand);
            if !is_operand && node.span().len() <= LONG {
                self.further_tests(node);
            }
        }
    }

    fn comparisons(&mut self, sign: Node, left: Node, right: Node) {
        let types = [left, right].map(|side| self.names.type_of(side));
        let is_ordered =
            types.iter().all(|of_type| !of_type.ends_with(['*', ']']) && of_type != "bool");
        let is_on_zero = [left, right].iter().any(|&side| bare(side).text() == "0");
        let is_equality = |sign: &str| COMPARISONS[..2].contains(&sign);
        for new in &COMPARISONS[..if is_ordered { 6 } else { 2 }] {
            let rank = match (is_equality(sign.text()), is_equality(new)) {
                (true, true) => Rank::Classic,
                (false, false) if sign.text()[..1] == new[..1] => Rank::Classic,
                (false, false) => Rank::Common,
                // `x > 0` for `x != 0` is a common slip, but a teacher seldom writes `i != n` for `i < n`.
                (false, true) if is_on_zero => Rank::Common,
                (false, true) => {
                    if *new == "==" {
                        Rank::Likely
                    } else {
                        Rank::Unlikely
                    }
                }
                (true, false) => Rank::Likely,
            };
            self.replace(Operator, rank, sign, new);
        }
    }

    fn negation(&mut self, test: Node<'a>) {
        match (test.kind(), test.parts().next()) {
            (Kind::Unary, Some(inner)) if ["!", "not"].contains(&operator(test)) => {
                self.replace(Negated, Rank::Common, test, inner.text())
            }
            (Kind::Name | Kind::Member | Kind::Subscript | Kind::Call, _) => {
                let patch = Patch::at(test.span().start, self.dialect.not);
                self.add(
                    Negated,
                    Rank::Common,
                    (test.text(), &format!("{}{}", self.dialect.not, test.text())),
                    vec![patch],
                );
            }
            _ => {}
        }
    }

    /// The test as never true; and an operand, which could be dropped, as always true too.
    fn probes(&mut self, test: Node<'a>, is_operand: bool) {
        for constant in ["(0 > 1)", "(1 > 0)"].into_iter().take(1 + usize::from(is_operand)) {
            let edit = self.edit(
                Replaced,
                Rank::Classic,
                ("", ""),
                vec![Patch::new(test.span(), constant)],
            );
            self.edits.push(Edit { is_probe: true, ..edit });
        }
    }

    /// A further test, joined to a whole condition with `&&` or `||`.
    fn further_tests(&mut self, node: Node<'a>) {
        let (span, scope) = (node.span(), self.scope(node, node.span().start));
        let asked = node
            .downwards()
            .filter(|&part| is_test(part))
            .map(|part| squeezed(part.text()))
            .collect_vec();
        let mirrors = self.mirror_images(node).iter().map(|text| squeezed(text)).collect_vec();
        // `&&` binds more tightly than what is there.
        let is_loose =
            ["||", "or", "=", ":="].contains(&operator(node)) || node.kind() == Kind::Conditional;
        let [open, close] = if is_loose { ["(", ")"] } else { ["", ""] };
        for Test { text, subject, distance } in
            scope.tests.iter().filter(|test| !asked.contains(&squeezed(&test.text)))
        {
            // A pointer is tested before it is followed.
            let goes_first = node.text().contains(&format!("{subject}{}", self.dialect.arrow));
            let joints = [
                (self.dialect.and, Rank::Likely, open, close),
                (self.dialect.or, Rank::Possible, "", ""),
            ];
            for (joint, rank, open, close) in joints {
                let more = self.spelling.spaced(&if goes_first {
                    format!("{text} {joint} ")
                } else {
                    format!(" {joint} {text}")
                });
                let [before, after] = if goes_first { [&*more, ""] } else { ["", &*more] };
                let ends = [
                    Patch::at(span.start, format!("{before}{open}")),
                    Patch::at(span.end, format!("{close}{after}")),
                ];
                let patches = ends.into_iter().filter(|patch| !patch.text.is_empty()).collect();
                let rank = if mirrors.contains(&squeezed(text)) {
                    Rank::Common
                } else {
                    rank.later(*distance)
                };
                self.add(Extended, rank, ("", more.trim()), patches);
            }
        }
    }
}
