//! What can be named and asked at a place. Places that see the same names share the answer.

use std::rc::Rc;

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use super::{Editor, LONG, Missing};
use crate::names::Declared;
use crate::nodes::{bare, function_of, holder, is_constant, is_junction, is_test, is_written};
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
        let visible = self.names.variables(at).map(|variable| variable.node.start());
        let key = chain([function.end(), middle], visible).collect_vec();
        let survey = || {
            let near = (function.downwards())
                .filter(|node| (node.start() / NEAR).abs_diff(middle) <= 1 && !node.is(Kind::Token))
                .filter(|&node| node.span().len() <= LONG && function_of(node) == function)
                .filter(|&node| self.names.fits(node, at))
                .collect_vec();
            let values = self.values_among(&near, at);
            let lists =
                [self.copies(&near), self.assignments(&values, at), self.calls(&values, at)];
            let tests = self.tests_among(&near, &values, at);
            Rc::new(Scope { values, tests, statements: lists.concat() })
        };
        self.scopes.borrow_mut().entry(key).or_insert_with(survey).clone()
    }

    /// The variables, what the function reads, the mirror images of that, and the fields of its pointers.
    fn values_among(&self, near: &[Node<'a>], at: usize) -> Vec<Value> {
        let (mut values, mut fields) = (Vec::new(), Vec::new());
        let value =
            |text, of_type: &str, distance| Value { text, of_type: of_type.into(), distance };
        let is_ours = |it: &&Declared| !["argc", "argv", "args"].contains(&it.node.text());
        for Declared { node, of_type, .. } in self.names.variables(at).filter(is_ours) {
            let name = node.text();
            let is_used = near.iter().any(|node| node.text() == name);
            values.push(value(name.to_owned(), of_type, if is_used { 0 } else { 2 }));
            for field in self.names.fields_of(of_type).filter(|_| is_used && name != "self") {
                let text = format!("{name}{}{}", self.dialect.arrow, field.node.text());
                fields.push(value(text, &field.of_type, 1));
            }
        }
        let read = near.iter().filter(|&&node| self.is_part_of_a_value(node) && self.is_pure(node));
        for &node in read.unique_by(|node| node.text()).take(MOST_VALUES) {
            let forms = chain([one_line(node.text())], self.mirror_images(node));
            values.extend(forms.map(|text| value(text, &self.names.type_of(node), 1)));
        }
        let all = chain(values, fields).unique_by(|value| squeezed(&value.text));
        all.sorted_by_key(|value| value.distance).take(MOST_VALUES).collect()
    }

    /// Whether a flag is set or a pointer is null, what the function asks, and the mirror images of that.
    fn tests_among(&self, near: &[Node<'a>], values: &[Value], at: usize) -> Vec<Test> {
        let mut tests = values.iter().flat_map(|value| self.tests_of(value, at)).collect_vec();
        let asked = near.iter().filter(|&&it| is_test(it) && !is_junction(it) && !is_constant(it));
        for &node in asked.filter(|&&node| self.is_pure(node)).take(MOST_TESTS) {
            let has_sign = node.is(Kind::Binary) || ["!", "not"].contains(&node.sign());
            let subject = node.parts().next().filter(|_| has_sign).map_or(node, bare).text();
            let forms = chain(self.mirror_images(node), [one_line(node.text())]);
            tests.extend(forms.map(|text| Test { text, subject: subject.into(), distance: 1 }));
        }
        let tests = tests.into_iter().sorted_by_key(|test| test.distance);
        tests.unique_by(|test| squeezed(&test.text)).take(MOST_TESTS).collect()
    }

    fn tests_of(&self, value: &Value, at: usize) -> Vec<Test> {
        let (Value { text, of_type, distance }, dialect) = (value, self.dialect);
        let bare = vec![text.clone(), format!("{}{text}", dialect.not)];
        let compared =
            |signs: [&str; 2], with| match with != "-1" && self.spelling.tests_bare_values {
                true => bare.clone(),
                false => {
                    signs.map(|sign| self.spelling.spaced(&format!("{text} {sign} {with}"))).into()
                }
            };
        let with_null = compared(dialect.null_signs, self.spelling.null);
        let (forms, distance) = match &**of_type {
            "bool" => (bare, 0),
            "int" if dialect.has_truthy_values && self.is_flag(text) => (bare, 0),
            // A source that writes -1 may mean "none" by it. An item of an array may be a link.
            "int" => {
                let code = &self.source.syntax.code;
                let sentinel = (code.contains("= -1") || code.contains("=-1")).then_some("-1");
                let forms = chain(["0"], sentinel).flat_map(|with| compared(["!=", "=="], with));
                (forms.collect(), if text.contains('[') { 1 } else { 2 })
            }
            "" if !dialect.is_typed => ([with_null, bare].concat(), *distance),
            _ if of_type.ends_with('*') => (with_null, *distance),
            _ if self.is_container(value, at) => {
                ((dialect.emptiness)(text).into(), 1.max(*distance))
            }
            _ => return Vec::new(),
        };
        forms.into_iter().map(|form| Test { text: form, subject: text.clone(), distance }).collect()
    }

    /// Whether a value is a list or a container of the library, and not an array of them.
    pub(super) fn is_container(&self, Value { text, of_type, .. }: &Value, at: usize) -> bool {
        let variable = self.names.find(text.split('[').next().unwrap_or(text), at);
        let is_generic = variable.is_some_and(|variable| variable.written.contains('<'));
        of_type == "[]" || of_type.matches("[]").count() == 1 && is_generic
    }

    /// The pieces of the source that have this text.
    pub(super) fn uses(&self, text: &str) -> impl Iterator<Item = Node<'a>> {
        self.source.syntax.nodes().filter(move |node| node.text() == text)
    }

    /// Whether a variable is only ever given constants.
    pub(super) fn is_flag(&self, name: &str) -> bool {
        let mut writes = self.uses(name).filter(|&node| is_written(node)).map(holder).peekable();
        let is_literal = |value: Node| matches!(bare(value).kind(), Kind::Number | Kind::Boolean);
        writes.peek().is_some()
            && writes
                .all(|write| write.sign() == "=" && write.parts().last().is_some_and(is_literal))
    }

    /// Whether evaluating a node changes nothing.
    fn is_pure(&self, node: Node) -> bool {
        const READERS: [&str; 7] = ["size", "len", "empty", "isEmpty", "front", "back", "top"];
        node.downwards().all(|inner| match inner.kind() {
            Kind::Call => READERS.contains(&inner.called()) || self.names.is_accessor(inner),
            Kind::Token => ![">>", "new", ":="].contains(&inner.text()),
            kind => !matches!(kind, Kind::Update | Kind::Assignment),
        })
    }
}
