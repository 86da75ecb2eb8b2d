//! Edits to numbers, names, operators and arguments.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::{Editor, LONG};
use crate::ChangeKind::{Operator, Replaced, Swapped};
use crate::Patch;
use crate::names::Sort;
use crate::rank::Rank;
use crate::sites::{bare, holder, is_test, operator};

/// Operators and methods that are taken for each other.
const OPERATORS: [(&str, &str); 5] =
    [("+", "-"), ("++", "--"), ("+=", "-="), ("+=", "="), ("-=", "=")];
const METHODS: [(&str, &str); 14] = [
    ("front", "back"),
    ("pop_back", "pop_front"),
    ("pop", "popleft"),
    ("append", "appendleft"),
    ("poll", "pollLast"),
    ("pollFirst", "pollLast"),
    ("removeFirst", "removeLast"),
    ("addFirst", "addLast"),
    ("push", "add"),
    ("pop", "peek"),
    ("poll", "peek"),
    ("print", "println"),
    ("min", "max"),
    ("append", "extend"),
];

/// What a table pairs with a word, in either order.
fn partners<'a>(table: &'a [(&'a str, &'a str)], word: &'a str) -> impl Iterator<Item = &'a str> {
    table
        .iter()
        .flat_map(|&(a, b)| [(a, b), (b, a)])
        .filter(move |(old, _)| *old == word)
        .map(|(_, new)| new)
}

/// Whether a node is written to.
pub(crate) fn is_written(node: Node) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        Kind::Assignment | Kind::For => node.role() == "left",
        Kind::Update => true,
        Kind::Unary => operator(parent) == "&",
        _ => operator(parent) == ">>" && node.role() == "right",
    })
}

/// Whether a node is all that a variable is given.
fn is_first_value(node: Node) -> bool {
    matches!(node.role(), "value" | "right")
        && node.parent().is_some_and(|parent| parent.kind() != Kind::Binary)
}

impl<'a> Editor<'a> {
    pub(super) fn values(&mut self, node: Node<'a>) {
        match node.kind() {
            Kind::Binary | Kind::Update | Kind::Assignment => self.other_operators(node),
            Kind::Call => self.other_calls(node),
            _ => {}
        }
        // A constant outside any function is most likely a size, which has edits of its own.
        let is_global = self.dialect.is_typed && node.within(Kind::Function).is_none();
        let name =
            node.parent().and_then(|parent| parent.part("declarator").or(parent.part("name")));
        let is_size = is_global
            && (name.is_some_and(|name| !name.text().contains(char::is_lowercase))
                || node.parent().is_some_and(|body| body.role() == "value"));
        if self.is_value(node) && !is_size && node.span().len() <= LONG {
            self.other_constants(node);
            if !is_global {
                self.other_values(node);
            }
        }
    }

    /// Whether a node is a field, an item, or what a pointer leads to.
    pub(super) fn is_part_of_a_value(&self, node: Node) -> bool {
        self.is_value(node)
            && (matches!(node.kind(), Kind::Member | Kind::Subscript | Kind::Call)
                || operator(node) == "*")
    }

    fn is_value(&self, node: Node) -> bool {
        let Some(parent) = node.parent() else { return false };
        let is_one = match node.kind() {
            Kind::Unary => operator(node) == "*" || node.text().parse::<i64>().is_ok(),
            Kind::Number => parent.kind() != Kind::Unary,
            Kind::Call => self.names.is_accessor(node),
            kind => matches!(
                kind,
                Kind::Name | Kind::Member | Kind::Subscript | Kind::Boolean | Kind::Null
            ),
        };
        let is_in_a_type = || {
            node.upwards()
                .take(4)
                .any(|outer| matches!(outer.kind(), Kind::ArrayOf | Kind::Parameter))
        };
        let is_named_here = ["declarator", "name", "function", "parameters"].contains(&node.role())
            || parent.role() == "parameters";
        is_one && !is_named_here && parent.kind() != Kind::ReferenceOf && !is_in_a_type()
    }

    fn other_constants(&mut self, node: Node<'a>) {
        if let Ok(number) = node.text().parse::<i32>().map(i64::from) {
            for other in [number + 1, number - 1] {
                self.replace(Replaced, Rank::Common, node, &other.to_string());
            }
            // A first value for a maximum or a minimum.
            for extreme in
                ["-2147483648", "2147483647"].into_iter().filter(|_| is_first_value(node))
            {
                self.replace(Replaced, Rank::Unlikely, node, extreme);
            }
        }
        let rank = match (is_constant(node), holder(node).map(Node::kind)) {
            (true, Some(Kind::Arguments)) => Rank::Possible,
            (true, _) | (_, Some(Kind::Return)) => Rank::Common,
            (false, _) => Rank::Unlikely,
        };
        for constant in self
            .constants(&self.names.type_of(node))
            .into_iter()
            .filter(|_| is_read(node) && !is_test(node))
        {
            self.replace(Replaced, rank, node, constant);
        }
    }

    fn other_values(&mut self, node: Node<'a>) {
        let (of_type, scope, names) =
            (self.names.type_of(node), self.scope(node, node.span().start), self.names);
        // A first value is likelier to be wrong than a constant in a formula.
        let rank = match (is_constant(node), is_first_value(node)) {
            (true, true) => Rank::Common,
            (true, false) => Rank::Possible,
            (false, _) => Rank::Likely,
        };
        for other in scope.values.iter().filter(|other| names.agree(&of_type, &other.of_type)) {
            let is_one_step =
                other.text.starts_with(node.text()) || node.text().starts_with(&other.text);
            let rank = rank
                .later(if is_one_step { 0 } else { other.distance })
                .later_if(of_type != other.of_type);
            self.replace(Replaced, rank, node, &other.text);
        }
        let is_term = node
            .parent()
            .is_some_and(|parent| ["*", "/", "+", "-", "!"].contains(&operator(parent)));
        if names.agree(&of_type, "int")
            && is_read(node)
            && !is_constant(node)
            && !is_term
            && !is_test(node)
        {
            self.off_by_one(node);
            let terms = scope.values.iter().filter(|term| {
                term.distance < 2 && names.agree(&term.of_type, "int") && term.text != node.text()
            });
            for (term, sign) in terms.cartesian_product(["+", "-"]) {
                self.extend(Rank::Unlikely, node, &format!("{sign} {}", term.text));
            }
        }
    }

    fn off_by_one(&mut self, node: Node<'a>) {
        self.extend(Rank::Likely, node, "+ 1");
        self.extend(Rank::Likely, node, "- 1");
    }

    fn other_operators(&mut self, node: Node<'a>) {
        let (Some(sign), Some(first), Some(last)) =
            (node.operator(), node.parts().next(), node.parts().last())
        else {
            return;
        };
        let is_number = self.names.agree(&self.names.type_of(first), "int");
        for other in partners(&OPERATORS, sign.text()).filter(|_| is_number) {
            self.replace(Operator, Rank::Likely, sign, other);
        }
        match (node.kind(), sign.text()) {
            (Kind::Update, _)
                if node
                    .parent()
                    .is_some_and(|parent| !matches!(parent.kind(), Kind::Simple | Kind::For)) =>
            {
                let other = if sign.span().start < first.span().start {
                    [first, sign]
                } else {
                    [sign, first]
                };
                self.replace(Operator, Rank::Common, node, &other.map(Node::text).concat());
            }
            (Kind::Assignment, "=") if self.is_value(last) && !is_constant(last) => {
                self.swap(first, last)
            }
            (Kind::Binary, "+" | "-") => {
                if !is_number || sign.text() == "-" {
                    self.swap(first, last);
                }
                self.shorten(Rank::Common, first.span().end..last.span().end);
                self.shorten(Rank::Possible, first.span().start..last.span().start);
                if is_number && last.kind() != Kind::Number {
                    self.off_by_one(node);
                }
            }
            _ => {}
        }
    }

    fn other_calls(&mut self, call: Node<'a>) {
        let (Some(name), names) = (call.callee(), self.names) else { return };
        let Some(own) =
            names.of_sort(Sort::Function).find(|function| function.node.text() == name.text())
        else {
            partners(&METHODS, name.text())
                .for_each(|other| self.replace(Replaced, Rank::Common, name, other));
            return self.other_undoings(call);
        };
        for other in names
            .of_sort(Sort::Function)
            .filter(|other| own.of_type == other.of_type && other.node.text() != "main")
        {
            self.replace(Replaced, Rank::Unlikely, name, other.node.text());
        }
        for [a, b] in call.arguments().take(6).array_combinations() {
            if names.agree(&names.type_of(a), &names.type_of(b)) {
                self.swap(a, b);
            }
        }
    }

    fn swap(&mut self, a: Node, b: Node) {
        let patches = vec![Patch::new(a.span(), b.text()), Patch::new(b.span(), a.text())];
        if a.text() != b.text() {
            self.add(Swapped, Rank::Likely, (a.text(), b.text()), patches);
        }
    }

    /// Whether a node names a list that is kept or handed on, and so may need to be copied.
    pub(crate) fn is_shared_list(&self, node: Node) -> bool {
        let is_kept = is_first_value(node)
            || node.parent().is_some_and(|parent| parent.kind() == Kind::Arguments);
        node.kind() == Kind::Name
            && is_kept
            && Some(self.names.type_of(node))
                .is_some_and(|of_type| of_type.is_empty() || of_type.ends_with("[]"))
    }
}

fn is_constant(node: Node) -> bool {
    node.downwards().all(|inner| inner.kind() != Kind::Name)
}

/// Whether a node's own value is read, and not one of its fields or items.
fn is_read(node: Node) -> bool {
    let is_base = |outer: Node| {
        matches!(outer.kind(), Kind::Member | Kind::Subscript)
            && outer.parts().next().map(bare) == Some(node)
    };
    !is_written(node) && !holder(node).is_some_and(is_base)
}
