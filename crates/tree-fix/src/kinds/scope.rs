//! What can be named and asked at a place. Places that see the same names share the answer.

use std::rc::Rc;

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use super::{Editor, LONG, Missing};
use crate::names::Sort;
use crate::sites::{bare, function_of, is_junction, is_test, operator};
use crate::spelling::{one_line, squeezed};

/// In a long function, only code within about this many bytes of a place is drawn on.
const NEAR: usize = 3000;
const MOST_VALUES: usize = 40;
const MOST_TESTS: usize = 60;

pub(crate) struct Scope<'a> {
    pub(super) values: Vec<Value>,
    pub(super) tests: Vec<Test>,
    /// Those that could be missing anywhere in the scope.
    pub(super) statements: Vec<Missing<'a>>,
}

#[derive(Clone)]
pub(super) struct Value {
    pub(super) text: String,
    pub(super) of_type: String,
    /// In ranks: 0 for a variable that the function uses, 1 for a field or an item, 2 for the rest.
    pub(super) distance: usize,
}

pub(super) struct Test {
    pub(super) text: String,
    /// The value that it is about.
    pub(super) subject: String,
    /// In ranks: 0 for a flag or a pointer that the function uses.
    pub(super) distance: usize,
}

impl<'a> Editor<'a> {
    /// The scope at the offset `at`, which is in the same function as `place`.
    pub(super) fn scope(&self, place: Node<'a>, at: usize) -> Rc<Scope<'a>> {
        let (function, middle) = (function_of(place), at / NEAR);
        let visible = self.names.variables(at).map(|variable| variable.node.span().start);
        let key = chain([function.span().end, middle], visible).collect_vec();
        if let Some(known) = self.scopes.borrow().get(&key) {
            return known.clone();
        }
        let is_near = |node: &Node| {
            (node.span().start / NEAR).abs_diff(middle) <= 1 && node.span().len() <= LONG
        };
        let near = function
            .downwards()
            .filter(is_near)
            .filter(|&node| node.kind() != Kind::Token && function_of(node) == function);
        let near = near.filter(|&node| self.names.fits(node, at)).collect_vec();
        let values = self.values_among(&near, at);
        let tests = self.tests_among(&near, &values, at);
        let statements =
            chain!(self.copies(&near), self.assignments(&values, at), self.calls(&values, at))
                .collect();
        let scope = Rc::new(Scope { values, tests, statements });
        self.scopes.borrow_mut().insert(key, scope.clone());
        scope
    }

    /// The variables, what the function reads, the mirror images of that, and the fields of its pointers.
    fn values_among(&self, near: &[Node<'a>], at: usize) -> Vec<Value> {
        let value = |text: &str, of_type: &str, distance| Value {
            text: one_line(text),
            of_type: of_type.to_owned(),
            distance,
        };
        let variables = self
            .names
            .variables(at)
            .filter(|variable| !["argc", "argv", "args"].contains(&variable.node.text()));
        let variables = variables.map(|variable| {
            let is_used = near.iter().any(|node| node.text() == variable.node.text());
            value(variable.node.text(), &variable.of_type, if is_used { 0 } else { 2 })
        });
        let mut values = variables.collect_vec();
        let is_pointer = |value: &&Value| {
            value.of_type.ends_with('*') && value.distance == 0 && value.text != "self"
        };
        let fields = values.iter().filter(is_pointer).flat_map(|pointer| {
            let fields = self.names.of_sort(Sort::Field).filter(|field| {
                let class = field.node.within(Kind::Class).and_then(|class| class.part("name"));
                !self.dialect.is_typed
                    || class.is_none_or(|class| format!("{}*", class.text()) == pointer.of_type)
            });
            fields.map(|field| {
                value(
                    &format!("{}{}{}", pointer.text, self.dialect.arrow, field.node.text()),
                    &field.of_type,
                    1,
                )
            })
        });
        let fields = fields.collect_vec();
        let read = near.iter().filter(|&&node| self.is_part_of_a_value(node) && self.is_pure(node));
        for &node in read.unique_by(|node| node.text()).take(MOST_VALUES) {
            let of_type = self.names.type_of(node);
            values.extend(
                chain([node.text().to_owned()], self.mirror_images(node))
                    .map(|text| value(&text, &of_type, 1)),
            );
        }
        let all = chain(values, fields).unique_by(|value| squeezed(&value.text));
        all.sorted_by_key(|value| value.distance).take(MOST_VALUES).collect()
    }

    /// Whether a flag is set or a pointer is null, what the function asks, and the mirror images of that.
    fn tests_among(&self, near: &[Node<'a>], values: &[Value], at: usize) -> Vec<Test> {
        let mut tests = values.iter().flat_map(|value| self.tests_of(value, at)).collect_vec();
        let is_asked = |node: Node| {
            is_test(node)
                && !is_junction(node)
                && self.is_pure(node)
                && node.downwards().any(|inner| inner.kind() == Kind::Name)
        };
        for &node in near.iter().filter(|&&node| is_asked(node)).take(MOST_TESTS) {
            let has_sign = node.kind() == Kind::Binary || ["!", "not"].contains(&operator(node));
            let subject = node.parts().next().filter(|_| has_sign).map_or(node, bare).text();
            let forms = chain(self.mirror_images(node), [node.text().to_owned()]);
            tests.extend(forms.map(|text| Test {
                text: one_line(&text),
                subject: subject.to_owned(),
                distance: 1,
            }));
        }
        let tests = tests.into_iter().sorted_by_key(|test| test.distance);
        tests.unique_by(|test| squeezed(&test.text)).take(MOST_TESTS).collect()
    }

    fn tests_of(&self, Value { text, of_type, distance }: &Value, at: usize) -> Vec<Test> {
        let dialect = self.dialect;
        let bare = [text.clone(), format!("{}{text}", dialect.not)];
        let compared = |signs: [&str; 2], with: &str| {
            signs.map(|sign| self.spelling.spaced(&format!("{text} {sign} {with}")))
        };
        let or_bare = |forms| if self.spelling.tests_bare_values { bare.clone() } else { forms };
        let is_flag = of_type == "bool" || of_type == "int" && self.is_flag(text);
        let (forms, distance) = match &**of_type {
            _ if is_flag && (dialect.has_truthy_values || of_type == "bool") => (bare.to_vec(), 0),
            // A source that writes -1 may mean "none" by it. An item of an array may be a link.
            "int" => {
                let has_sentinel =
                    ["= -1", "=-1"].iter().any(|text| self.source.syntax.code.contains(text));
                let more = has_sentinel.then(|| compared(["!=", "=="], "-1"));
                (
                    chain(or_bare(compared(["!=", "=="], "0")), more.into_iter().flatten())
                        .collect(),
                    if text.contains('[') { 1 } else { 2 },
                )
            }
            "" if !dialect.is_typed => (
                chain(or_bare(compared(dialect.null_signs, self.spelling.null)), bare.clone())
                    .collect(),
                *distance,
            ),
            _ if of_type.ends_with('*') => {
                (or_bare(compared(dialect.null_signs, self.spelling.null)).to_vec(), *distance)
            }
            _ if self.is_container(text, of_type, at) => {
                ((dialect.emptiness)(text).to_vec(), (*distance).max(1))
            }
            _ => return Vec::new(),
        };
        forms.into_iter().map(|form| Test { text: form, subject: text.clone(), distance }).collect()
    }

    /// Whether a value is a list or a container of the library, and not an array of them.
    pub(super) fn is_container(&self, value: &str, of_type: &str, at: usize) -> bool {
        let variable = self.names.find(value.split('[').next().unwrap_or(value), at);
        of_type == "[]"
            || of_type.matches("[]").count() == 1
                && variable.is_some_and(|variable| variable.written.contains('<'))
    }

    /// Whether a variable is only ever given constants.
    pub(super) fn is_flag(&self, name: &str) -> bool {
        let uses = self
            .source
            .syntax
            .nodes()
            .filter(|&node| node.text() == name && super::is_written(node));
        let mut writes = uses.filter_map(Node::parent).peekable();
        let is_constant = |value: Node| matches!(bare(value).kind(), Kind::Number | Kind::Boolean);
        writes.peek().is_some()
            && writes.all(|write| {
                operator(write) == "=" && write.parts().last().is_some_and(is_constant)
            })
    }

    /// Whether evaluating a node changes nothing.
    fn is_pure(&self, node: Node) -> bool {
        const READERS: [&str; 7] = ["size", "len", "empty", "isEmpty", "front", "back", "top"];
        node.downwards().all(|inner| match inner.kind() {
            Kind::Call => {
                inner.callee().is_some_and(|name| READERS.contains(&name.text()))
                    || self.names.is_accessor(inner)
            }
            Kind::Token => ![">>", "new", ":="].contains(&inner.text()),
            kind => !matches!(kind, Kind::Update | Kind::Assignment),
        })
    }
}
