//! Edits to numbers, names, operators and arguments.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::{Editor, LONG};
use crate::ChangeKind::{Operator, Replaced, Swapped};
use crate::Patch;
use crate::names::Sort;
use crate::nodes::{bare, holder, is_constant, is_test, is_whole_value, is_written};
use crate::rank::Rank::{Common, Likely, Possible, Unlikely};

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
fn partners<'a>(table: &'a [(&str, &str)], word: &'a str) -> impl Iterator<Item = &'a str> {
    let pairs = table.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    pairs.filter_map(move |(old, new)| (old == word).then_some(new))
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
        let name = holder(node).part("declarator").or(holder(node).part("name"));
        let is_capital = name.is_some_and(|name| !name.text().contains(char::is_lowercase));
        let is_size = is_global && (is_capital || holder(node).role() == "value");
        if self.is_value(node) && !is_size && node.span().len() <= LONG {
            self.other_constants(node);
            if !is_global {
                self.other_values(node);
            }
        }
    }

    /// Whether a node is a field, an item, or what a pointer leads to.
    pub(super) fn is_part_of_a_value(&self, node: Node) -> bool {
        let is_part = matches!(node.kind(), Kind::Member | Kind::Subscript | Kind::Call);
        self.is_value(node) && (is_part || node.sign() == "*")
    }

    fn is_value(&self, node: Node) -> bool {
        use Kind::{ArrayOf, Boolean, Member, Name, Null, Parameter, Subscript};
        let is_one = match node.kind() {
            Kind::Unary => node.sign() == "*" || node.text().parse::<i64>().is_ok(),
            Kind::Number => !node.is_in(Kind::Unary),
            Kind::Call => self.names.is_accessor(node),
            kind => matches!(kind, Name | Member | Subscript | Boolean | Null),
        };
        let is_in_a_type = node.upwards().take(4).any(|it| it.is(ArrayOf) || it.is(Parameter));
        let is_named_here = ["declarator", "name", "function", "parameters"].contains(&node.role())
            || holder(node).role() == "parameters";
        is_one && !is_named_here && !node.is_in(Kind::ReferenceOf) && !is_in_a_type
    }

    fn other_constants(&mut self, node: Node<'a>) {
        if let Ok(number) = node.text().parse::<i32>().map(i64::from) {
            self.replace(Replaced, Common, node, &(number + 1).to_string());
            self.replace(Replaced, Common, node, &(number - 1).to_string());
        }
        let rank = match (is_constant(node), holder(node).kind()) {
            (true, Kind::Arguments) => Possible,
            (true, _) | (_, Kind::Return) => Common,
            (false, _) => Unlikely,
        };
        if is_read(node) {
            for constant in self.constants(&self.names.type_of(node)) {
                self.replace(Replaced, rank, node, constant);
            }
        }
    }

    fn other_values(&mut self, node: Node<'a>) {
        let (names, text, scope) = (self.names, node.text(), self.scope(node, node.start()));
        let of_type = names.type_of(node);
        // A first value is likelier to be wrong than a constant in a formula.
        let rank = match (is_constant(node), is_whole_value(node)) {
            (true, true) => Common,
            (true, false) => Possible,
            (false, _) => Likely,
        };
        for other in scope.values.iter().filter(|other| names.agree(&of_type, &other.of_type)) {
            let is_one_step = other.text.starts_with(text) || text.starts_with(&other.text);
            let rank = rank.later(if is_one_step { 0 } else { other.distance });
            self.replace(Replaced, rank.later_if(of_type != other.of_type), node, &other.text);
        }
        let is_term =
            node.parent().is_some_and(|it| ["*", "/", "+", "-", "!"].contains(&it.sign()));
        if names.agree(&of_type, "int") && is_read(node) && !is_constant(node) && !is_term {
            self.off_by_one(node);
            let near = scope.values.iter().filter(|term| term.distance < 2 && term.text != text);
            for term in near.filter(|term| names.agree(&term.of_type, "int")) {
                self.extend(Unlikely, node, &format!(" + {}", term.text));
                self.extend(Unlikely, node, &format!(" - {}", term.text));
            }
        }
    }

    fn off_by_one(&mut self, node: Node<'a>) {
        self.extend(Likely, node, " + 1");
        self.extend(Likely, node, " - 1");
    }

    fn other_operators(&mut self, node: Node<'a>) {
        let ends = node.parts().next().zip(node.parts().last());
        let (Some(sign), Some((first, last))) = (node.operator(), ends) else { return };
        let is_number = self.names.agree(&self.names.type_of(first), "int");
        for other in partners(&OPERATORS, sign.text()).filter(|_| is_number) {
            self.replace(Operator, Likely, sign, other);
        }
        match sign.text() {
            "++" | "--" if !node.is_in(Kind::Simple) && !node.is_in(Kind::For) => {
                let turned =
                    if sign.start() < first.start() { [first, sign] } else { [sign, first] };
                self.replace(Operator, Common, node, &turned.map(Node::text).concat());
            }
            "=" if self.is_value(last) && !is_constant(last) => self.swap(first, last),
            "+" | "-" => {
                if !is_number || sign.text() == "-" {
                    self.swap(first, last);
                }
                self.shorten(Common, first.end()..last.end());
                self.shorten(Possible, first.start()..last.start());
                if is_number && !last.is(Kind::Number) {
                    self.off_by_one(node);
                }
            }
            _ => {}
        }
    }

    fn other_calls(&mut self, call: Node<'a>) {
        let (Some(name), names) = (call.callee(), self.names) else { return };
        let Some(own) = names.named(Sort::Function, name.text()) else {
            partners(&METHODS, name.text())
                .for_each(|new| self.replace(Replaced, Common, name, new));
            return self.other_undoings(call);
        };
        let alike = names.of_sort(Sort::Function).filter(|other| own.of_type == other.of_type);
        for other in alike.map(|other| other.node.text()).filter(|&other| other != "main") {
            self.replace(Replaced, Unlikely, name, other);
        }
        for [a, b] in call.arguments().take(6).array_combinations() {
            if names.agree(&names.type_of(a), &names.type_of(b)) {
                self.swap(a, b);
            }
        }
    }

    fn swap(&mut self, a: Node, b: Node) {
        let patches = [Patch::new(a.span(), b.text()), Patch::new(b.span(), a.text())];
        if a.text() != b.text() {
            self.add(Swapped, Likely, [a.text(), b.text()], &patches);
        }
    }

    /// Whether a node names a list that is kept or handed on, and so may need to be copied.
    pub(crate) fn is_shared_list(&self, node: Node) -> bool {
        let is_list = |of_type: String| of_type.is_empty() || of_type.ends_with("[]");
        let is_kept = is_whole_value(node) || node.is_in(Kind::Arguments);
        node.is(Kind::Name) && is_kept && is_list(self.names.type_of(node))
    }
}

/// Whether a node's own value is used, and not just its truth, or one of its fields or items.
fn is_read(node: Node) -> bool {
    let outer = holder(node);
    let is_base = matches!(outer.kind(), Kind::Member | Kind::Subscript)
        && outer.parts().next().map(bare) == Some(node);
    !is_written(node) && !is_base && !is_test(node)
}
