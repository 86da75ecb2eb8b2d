//! Edits to comparisons and conditions.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Language, Node};

use super::{Editor, is_pure, operator};
use crate::ChangeKind::{Equals, Extended, Negated, Operator};
use crate::Patch;
use crate::sites::{bare, condition};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// A condition that could be asked at some place.
pub(super) struct Test {
    pub(super) text: String,
    /// The value that it is about.
    pub(super) subject: String,
    pub(super) cost: i32,
}

fn is_junction(node: Node) -> bool {
    node.kind() == Kind::Binary && ["&&", "||", "and", "or"].contains(&operator(node))
}

/// Whether a node is a condition, or one of the operands that make it up.
fn is_test(node: Node) -> bool {
    let outer = node.upwards().skip(1).find(|outer| outer.kind() != Kind::Brackets);
    node.kind() != Kind::Brackets
        && outer.is_some_and(|outer| is_junction(outer) || condition(outer).map(bare) == Some(node))
}

impl<'a> Editor<'a> {
    /// The conditions that make sense at a place: whether a flag is set or a pointer is null, what
    /// the function asks elsewhere, and the mirror images of that.
    pub(super) fn tests_at(&self, place: Node<'a>, at: usize) -> Vec<Test> {
        let (function, not, null) = (Self::function(place), self.words.not, self.words.null);
        let mut tests = Vec::new();
        for (value, of_type, cost) in self.values_at(place, at) {
            let is_flag = of_type == "bool" || of_type == "int" && self.is_flag(&value);
            let (forms, cost) = match &*of_type {
                _ if is_flag && !(self.is(Language::Java) && of_type == "int") => {
                    ([value.clone(), format!("{not}{value}")], 0)
                }
                "*" | "" if self.is(Language::Python) => {
                    ([format!("{value} is not None"), format!("{value} is None")], cost / 2 + 2)
                }
                "int" => ([format!("{value} != 0"), format!("{value} == 0")], cost / 2 + 12),
                _ if of_type.ends_with('*') => {
                    ([format!("{value} != {null}"), format!("{value} == {null}")], cost / 2 + 2)
                }
                _ if self.is_container(&value, &of_type, at) => {
                    let is_empty = format!(
                        "{value}.{}()",
                        if self.is(Language::Java) { "isEmpty" } else { "empty" }
                    );
                    ([format!("{not}{is_empty}"), is_empty], cost / 2 + 2)
                }
                _ => continue,
            };
            // A source that writes -1 may mean "none" by it.
            let has_sentinel = of_type == "int"
                && !is_flag
                && self.source.syntax.code.contains("= -1")
                    | self.source.syntax.code.contains("=-1");
            let more = ["!=", "=="]
                .into_iter()
                .filter(|_| has_sentinel)
                .map(|sign| format!("{value} {sign} -1"));
            tests.extend(chain(forms, more).map(|text| Test {
                text,
                subject: value.clone(),
                cost,
            }));
        }
        let asked = function.downwards().filter(|&node| {
            is_test(node) && !is_junction(node) && is_pure(node) && self.names.fits(node, at)
        });
        for node in asked.filter(|node| {
            node.kind() != Kind::Token && node.downwards().any(|inner| inner.kind() == Kind::Name)
        }) {
            let subject =
                node.parts().next().filter(|_| node.kind() == Kind::Binary).unwrap_or(node).text();
            let forms =
                chain([(node.text().to_owned(), 8)], self.mirrored(node).map(|text| (text, 4)));
            tests.extend(forms.map(|(text, cost)| Test {
                text,
                subject: subject.to_owned(),
                cost,
            }));
        }
        tests
            .into_iter()
            .sorted_by_key(|test| test.cost)
            .unique_by(|test| test.text.replace(' ', ""))
            .collect()
    }

    /// Whether a value is a container of C++ or Java, and not an array of them.
    pub(super) fn is_container(&self, value: &str, of_type: &str, at: usize) -> bool {
        let variable = self.names.find(value.split('[').next().unwrap_or(value), at);
        of_type.matches("[]").count() == 1
            && variable.is_some_and(|variable| variable.written.contains('<'))
    }

    /// Whether a variable is only ever given constants.
    pub(super) fn is_flag(&self, name: &str) -> bool {
        let writes = self
            .source
            .syntax
            .nodes()
            .filter(|node| matches!(node.kind(), Kind::Assignment | Kind::Update));
        let mut writes = writes
            .filter(|write| write.parts().next().is_some_and(|target| target.text() == name))
            .peekable();
        writes.peek().is_some()
            && writes.all(|write| {
                operator(write) == "="
                    && write
                        .parts()
                        .last()
                        .is_some_and(|value| matches!(value.kind(), Kind::Number | Kind::Boolean))
            })
    }

    pub(super) fn conditions(&mut self, node: Node<'a>) {
        let operands = node
            .parts()
            .collect_tuple()
            .filter(|_| matches!(node.kind(), Kind::Binary | Kind::Assignment));
        if let (Some(sign), Some((left, right))) = (node.operator(), operands) {
            self.comparisons(node, sign, left, right);
            if is_junction(node) {
                let is_and = ["&&", "and"].contains(&sign.text());
                self.replace(
                    Operator,
                    12,
                    sign,
                    if is_and { self.words.or } else { self.words.and },
                );
                self.shorten(16, left.span().end..right.span().end);
                self.shorten(16, left.span().start..right.span().start);
            }
        }
        if !is_test(node) {
            return;
        }
        match node.parts().next() {
            Some(inner) if node.kind() == Kind::Unary && ["!", "not"].contains(&operator(node)) => {
                self.replace(Negated, 16, node, inner.text())
            }
            _ if matches!(
                node.kind(),
                Kind::Name | Kind::Member | Kind::Subscript | Kind::Call
            ) =>
            {
                self.replace(Negated, 16, node, &format!("{}{}", self.words.not, node.text()));
            }
            _ => {}
        }
        if node
            .upwards()
            .skip(1)
            .find(|outer| outer.kind() != Kind::Brackets)
            .is_some_and(is_junction)
        {
            return;
        }
        // An `&&` binds more tightly than an `||` that is there.
        let brackets = if ["||", "or"].contains(&operator(node)) { ["(", ")"] } else { ["", ""] };
        let is_new = |test: &Test| {
            !node.downwards().any(|part| {
                part.text().replace(' ', "") == test.text.replace(' ', "") && is_test(part)
            })
        };
        for Test { text, subject, cost } in
            self.tests_at(node, node.span().start).into_iter().filter(is_new)
        {
            let (span, and) = (node.span(), self.words.and);
            // A pointer is tested before it is followed.
            let (before, after) =
                match node.text().contains(&format!("{subject}{}", self.words.arrow)) {
                    true => (format!("{text} {and} "), String::new()),
                    false => (String::new(), format!(" {and} {text}")),
                };
            let added = format!("{before}{after}");
            let patches = vec![
                Patch::at(span.start, before.clone() + brackets[0]),
                Patch::at(span.end, format!("{}{after}", brackets[1])),
            ];
            self.add(Extended, 28 + cost, ("", added.trim()), patches);
            let first = format!("{text} {} ", self.words.or);
            match before.is_empty() {
                true => self.extend(32 + cost, node, &format!("{} {text}", self.words.or)),
                false => self.add(
                    Extended,
                    32 + cost,
                    ("", first.trim()),
                    vec![Patch::at(span.start, &first)],
                ),
            }
        }
    }

    fn comparisons(&mut self, node: Node<'a>, sign: Node, left: Node, right: Node) {
        let types = [left, right].map(|side| self.names.type_of(side));
        let is_ordered =
            types.iter().all(|of_type| !of_type.ends_with(['*', ']']) && of_type != "bool");
        match sign.text() {
            "=" if is_test(node) => self.replace(Operator, 8, sign, "=="),
            "==" if node.parent().is_some_and(|parent| parent.kind() == Kind::Simple) => {
                self.replace(Operator, 8, sign, "=")
            }
            "is" | "is not" if right.kind() == Kind::Null => {
                self.replace(Negated, 16, sign, if sign.text() == "is" { "is not" } else { "is" })
            }
            "is" => self.replace(Equals, 10, sign, "=="),
            old if COMPARISONS.contains(&old) => {
                for new in &COMPARISONS[..if is_ordered { 6 } else { 2 }] {
                    let is_near = old[..1] == new[..1]
                        || old.len() + new.len() == 4 && !new.contains(['<', '>']);
                    self.replace(Operator, if is_near { 10 } else { 14 }, sign, new);
                }
                let is_object =
                    |side: Node| !matches!(side.kind(), Kind::Null | Kind::Number | Kind::Binary);
                if self.is(Language::Java)
                    && ["==", "!="].contains(&old)
                    && is_object(left)
                    && is_object(right)
                {
                    let not = if old == "!=" { "!" } else { "" };
                    self.replace(
                        Equals,
                        12,
                        node,
                        &format!("{not}{}.equals({})", left.text(), right.text()),
                    );
                }
            }
            _ => {}
        }
    }
}
