//! Edits to numbers, names, operators and arguments.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Language, Node};

use super::{Editor, is_pure, operator};
use crate::ChangeKind::{Copied, Mirrored, Operator, Replaced, Swapped};
use crate::Patch;
use crate::names::Sort;

/// Operators and methods that are taken for each other.
const OPERATORS: &str = "+:- -:+ ++:-- --:++ +=:-= -=:+= +=:= -=:= =:+=";
const METHODS: &str = "front:back pop_back:pop_front pop:popleft append:appendleft poll:pollLast \
    pollFirst:pollLast removeFirst:removeLast addFirst:addLast push:add pop:peek poll:peek print:println min:max append:extend";

fn is_value(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_part_of_a_type = node
        .upwards()
        .take(4)
        .any(|outer| matches!(outer.kind(), Kind::ArrayOf | Kind::Parameter | Kind::Define));
    let is_named_here = ["declarator", "name", "function", "parameters"].contains(&node.role())
        || parent.role() == "parameters";
    let is_negated = node.kind() == Kind::Number && parent.kind() == Kind::Unary;
    let is_negative = node.kind() == Kind::Unary && node.text().parse::<i64>().is_ok();
    (is_negative
        || is_pointed_to(node)
        || matches!(
            node.kind(),
            Kind::Name | Kind::Member | Kind::Subscript | Kind::Number | Kind::Boolean | Kind::Null
        ))
        && !(is_part_of_a_type || is_named_here || is_negated || parent.kind() == Kind::ReferenceOf)
}

fn is_pointed_to(node: Node) -> bool {
    node.kind() == Kind::Unary && operator(node) == "*"
}

/// Whether a node is written to.
fn is_target(node: Node) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        Kind::Assignment | Kind::For => node.role() == "left",
        Kind::Update => true,
        _ => operator(parent) == ">>" || parent.kind() == Kind::Unary && operator(parent) == "&",
    })
}

impl<'a> Editor<'a> {
    /// The values that could stand at a place, each with its type and its own cost: the variables,
    /// what the function reads elsewhere, the mirror images of that, and the fields of its pointers.
    pub(super) fn values_at(&self, place: Node<'a>, at: usize) -> Vec<(String, String, i32)> {
        let (names, function) = (self.names, Self::function(place));
        let is_used = |name: &str| function.downwards().any(|node| node.text() == name);
        let variables = names
            .variables(at)
            .map(|old| {
                (
                    old.node.text().to_owned(),
                    old.of_type.clone(),
                    if is_used(old.node.text()) { 0 } else { 15 },
                )
            })
            .collect_vec();
        let read = function.downwards().filter(|&node| {
            (matches!(node.kind(), Kind::Member | Kind::Subscript) || is_pointed_to(node))
                && is_value(node)
                && is_pure(node)
        });
        let read = read
            .filter(|&node| Self::function(node) == function && names.fits(node, at))
            .flat_map(|node| {
                chain([(node.text().to_owned(), 8)], self.mirrored(node).map(|text| (text, 10)))
                    .map(move |(text, cost)| (text, names.type_of(node), cost))
            });
        let pointers = variables
            .iter()
            .filter(|(name, of_type, cost)| of_type.ends_with('*') && *cost == 0 && name != "self");
        let fields = pointers.cartesian_product(names.of_sort(Sort::Field).collect_vec()).filter(
            |((_, of_type, _), field)| {
                let class = field.node.within(Kind::Class).and_then(|class| class.part("name"));
                self.is(Language::Python)
                    || class.is_none_or(|class| format!("{}*", class.text()) == *of_type)
            },
        );
        let fields = fields.map(|((name, ..), field)| {
            (format!("{name}{}{}", self.words.arrow, field.node.text()), field.of_type.clone(), 12)
        });
        chain!(variables.clone(), read, fields).unique_by(|(text, ..)| text.clone()).collect()
    }

    pub(super) fn values(&mut self, node: Node<'a>) {
        if is_value(node) {
            self.other_values(node);
        }
        match node.kind() {
            Kind::Binary | Kind::Update | Kind::Assignment => self.other_operators(node),
            Kind::Call => self.other_calls(node),
            _ => {}
        }
        let name =
            node.downwards().last().filter(|_| node.kind() == Kind::Member).or(Some(node).filter(
                |node| node.kind() == Kind::Name && (is_value(*node) || node.role() == "function"),
            ));
        if let Some((name, twin)) = name.and_then(|name| Some((name, self.twin(name)?))) {
            self.replace(Mirrored, 10, name, twin);
        }
        if matches!(node.kind(), Kind::Simple | Kind::Binary | Kind::Declaration)
            && let Some(mirror) = self.mirrored(node)
        {
            self.replace(Mirrored, 22, node, &mirror);
        }
    }

    fn other_values(&mut self, node: Node<'a>) {
        let (of_type, parent) = (self.names.type_of(node), node.parent().unwrap_or(node));
        let is_constant = node.downwards().all(|inner| !matches!(inner.kind(), Kind::Name));
        let is_read = !is_target(node)
            && !matches!(
                (parent.kind(), parent.parts().next() == Some(node)),
                (Kind::Member | Kind::Subscript, true)
            );
        let is_size =
            parent.part("declarator").is_some_and(|name| !name.text().contains(char::is_lowercase))
                && node.within(Kind::Function).is_none();
        if is_size {
            return;
        }
        if let Ok(number) = node.text().parse::<i32>().map(i64::from) {
            for other in [number + 1, number - 1] {
                self.replace(Replaced, 18, node, &other.to_string());
            }
            // A first value for a maximum or a minimum.
            let extremes = ["-2147483648", "2147483647"].into_iter().filter(|_| {
                matches!(node.role(), "value" | "right") && parent.kind() != Kind::Binary
            });
            extremes.for_each(|extreme| self.replace(Replaced, 44, node, extreme));
        }
        for constant in self.constants(&of_type).into_iter().filter(|_| is_read) {
            let cost = match (is_constant, parent.kind()) {
                (true, Kind::Arguments) => 27,
                (true, _) | (_, Kind::Return) => 20,
                (false, _) => 50,
            };
            self.replace(Replaced, cost, node, constant);
        }
        if node.within(Kind::Function).is_none() && !self.is(Language::Python) {
            return;
        }
        // A first value is likelier to be wrong than a constant in a formula.
        let is_first = matches!(node.role(), "value" | "right") && parent.kind() != Kind::Binary;
        let constancy = i32::from(is_constant) * if is_first { -4 } else { 6 };
        for (text, other_type, cost) in self.values_at(node, node.span().start) {
            if self.names.agree(&of_type, &other_type) {
                let is_step = text.starts_with(node.text()) || node.text().starts_with(&text);
                let cost = 24
                    + if is_step { cost / 4 } else { cost }
                    + constancy
                    + 8 * i32::from(of_type != other_type);
                self.replace(Replaced, cost, node, &text);
            }
        }
        let is_number = self.names.agree(&of_type, "int") && is_read && !is_constant;
        if is_number
            && (parent.kind() != Kind::Binary
                || !["*", "/", "+", "-", "&&", "||"].contains(&operator(parent)))
            && node.role() != "condition"
        {
            ["+ 1", "- 1"].into_iter().for_each(|more| self.extend(26, node, more));
            let terms = self
                .values_at(node, node.span().start)
                .into_iter()
                .filter(|(_, other, cost)| *cost <= 12 && self.names.agree(other, "int"));
            for ((term, _, cost), sign) in terms.cartesian_product(["+", "-"]) {
                self.extend(46 + cost, node, &format!("{sign} {term}"));
            }
        }
        let is_kept = node.role() == "right" || parent.kind() == Kind::Arguments;
        if node.kind() == Kind::Name && is_kept && (of_type.ends_with("[]") || of_type.is_empty()) {
            match self.source.language {
                Language::Python => self.replace(Copied, 30, node, &format!("{}[:]", node.text())),
                Language::Java => self.replace(
                    Copied,
                    30,
                    node,
                    &format!("new java.util.ArrayList<>({})", node.text()),
                ),
                _ => {}
            }
        }
    }

    fn other_operators(&mut self, node: Node<'a>) {
        let (Some(sign), Some(first), Some(last)) =
            (node.operator(), node.parts().next(), node.parts().last())
        else {
            return;
        };
        let is_number = self.names.agree(&self.names.type_of(first), "int");
        for (_, other) in OPERATORS
            .split(' ')
            .filter_map(|pair| pair.split_once(':'))
            .filter(|(old, _)| is_number && *old == sign.text())
        {
            self.replace(Operator, 22, sign, other);
        }
        if node.kind() == Kind::Update
            && node
                .parent()
                .is_some_and(|parent| !matches!(parent.kind(), Kind::Simple | Kind::For))
        {
            let other =
                if sign.span().start < first.span().start { [first, sign] } else { [sign, first] };
            self.replace(Operator, 16, node, &other.map(Node::text).concat());
        }
        let is_reversible = ["+", "-"].contains(&sign.text())
            && (!is_number || sign.text() == "-")
            && node.kind() == Kind::Binary
            || sign.text() == "="
                && matches!(last.kind(), Kind::Name | Kind::Member | Kind::Subscript);
        if is_reversible {
            self.swap(first, last);
        }
        if node.kind() == Kind::Binary && ["+", "-"].contains(&sign.text()) {
            self.shorten(22, first.span().end..last.span().end);
            self.shorten(34, first.span().start..last.span().start);
            if is_number && last.kind() != Kind::Number {
                ["+ 1", "- 1"].into_iter().for_each(|more| self.extend(28, node, more));
            }
        }
    }

    fn other_calls(&mut self, call: Node<'a>) {
        let Some(name) = call.callee() else { return };
        let pairs = METHODS
            .split_whitespace()
            .filter_map(|pair| pair.split_once(':'))
            .flat_map(|(a, b)| [(a, b), (b, a)]);
        let known =
            self.names.of_sort(Sort::Function).find(|function| function.node.text() == name.text());
        let alike = self.names.of_sort(Sort::Function).filter(|other| {
            known.is_some_and(|known| known.of_type == other.of_type) && other.node.text() != "main"
        });
        for other in pairs
            .filter(|(old, _)| *old == name.text())
            .map(|(_, new)| new)
            .chain(alike.map(|other| other.node.text()))
        {
            self.replace(Replaced, if known.is_some() { 40 } else { 20 }, name, other);
        }
        if self.is(Language::Python)
            && name.text() == "pop"
            && let Some(arguments) = call.part("arguments")
        {
            self.replace(
                Replaced,
                20,
                call,
                &call.text().replacen(
                    arguments.text(),
                    if arguments.text() == "()" { "(0)" } else { "()" },
                    1,
                ),
            );
        }
        for [a, b] in call.arguments().array_combinations() {
            if known.is_some() && self.names.agree(&self.names.type_of(a), &self.names.type_of(b)) {
                self.swap(a, b);
            }
        }
    }

    fn swap(&mut self, a: Node, b: Node) {
        self.add(
            Swapped,
            26,
            (a.text(), b.text()),
            vec![Patch::new(a.span(), b.text()), Patch::new(b.span(), a.text())],
        );
    }
}
