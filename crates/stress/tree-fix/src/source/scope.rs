//! The values that can be named at a place, and the tests that can be made there.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use crate::source::names::{Declared, Names};
use crate::source::nodes::{bare, function_of, is_constant, is_junction, is_long, is_test};
use crate::source::spelling::Spelling;
use crate::source::tokens::{one_line, without_spaces};

/// In a long function, only code within about this many bytes of a place is drawn on.
const NEARBY_BYTES: usize = 3000;
const MOST_VALUES: usize = 40;
const MOST_TESTS: usize = 60;

/// How far a value or a test is from what a function already works with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Distance {
    /// A variable that the function uses, or the test of a flag or of such a pointer.
    Own,
    /// A field or an item, or a test that the function makes elsewhere.
    Near,
    /// A variable that the function does not use, or the test of a plain number.
    Far,
}

impl Distance {
    /// The distance halfway between two, rounded down.
    pub(crate) fn midpoint(self, other: Self) -> Self {
        [Self::Own, Self::Near, Self::Far][(self as usize).midpoint(other as usize)]
    }
}

#[derive(Clone)]
pub(crate) struct Value {
    pub(crate) text: String,
    pub(crate) of_type: String,
    pub(crate) distance: Distance,
}

impl Value {
    fn new(text: impl Into<String>, of_type: &str, distance: Distance) -> Self {
        Self {
            text: text.into(),
            of_type: of_type.to_owned(),
            distance,
        }
    }

    /// Whether it is a list or a container of the library, and not an array of those.
    pub(crate) fn is_container(&self, names: &Names, at: usize) -> bool {
        let name = self.text.split('[').next().unwrap_or(&self.text);
        let is_generic = names
            .find(name, at)
            .is_some_and(|it| it.written_type.contains('<'));
        self.of_type == "[]" || self.of_type.matches("[]").count() == 1 && is_generic
    }
}

pub(crate) struct Test {
    pub(crate) text: String,
    /// The value that the test is about.
    pub(crate) subject: String,
    pub(crate) distance: Distance,
}

/// What is known at all the places of a function that see the same names.
pub(crate) struct Scope<'a> {
    /// The offset of one of those places.
    pub(crate) at: usize,
    /// The function's code that would mean the same there.
    pub(crate) nearby: Vec<Node<'a>>,
    pub(crate) values: Vec<Value>,
    pub(crate) tests: Vec<Test>,
}

/// Works out scopes, and remembers them.
pub(crate) struct Scopes<'a> {
    names: &'a Names<'a>,
    spelling: &'a Spelling,
    known: RefCell<HashMap<ScopeKey, Rc<Scope<'a>>>>,
}

#[derive(PartialEq, Eq, Hash)]
struct ScopeKey {
    function_end: usize,
    /// The source is cut into stretches of [`NEARBY_BYTES`], and this is the number of one.
    stretch: usize,
    /// The offsets at which the visible variables are declared.
    variables: Vec<usize>,
}

impl<'a> Scopes<'a> {
    pub(crate) fn new(names: &'a Names<'a>, spelling: &'a Spelling) -> Self {
        Self {
            names,
            spelling,
            known: RefCell::default(),
        }
    }

    /// The scope at the offset `at`, which is in the same function as `place`.
    pub(crate) fn at(&self, place: Node<'a>, at: usize) -> Rc<Scope<'a>> {
        let function = function_of(place);
        let key = ScopeKey {
            function_end: function.end(),
            stretch: at / NEARBY_BYTES,
            variables: self
                .names
                .variables(at)
                .map(|variable| variable.node.start())
                .collect(),
        };
        let mut known = self.known.borrow_mut();
        known
            .entry(key)
            .or_insert_with(|| Rc::new(self.survey(function, at)))
            .clone()
    }

    fn survey(&self, function: Node<'a>, at: usize) -> Scope<'a> {
        let is_nearby = |node: Node| (node.start() / NEARBY_BYTES).abs_diff(at / NEARBY_BYTES) <= 1;
        let nearby = function
            .downwards()
            .filter(|&node| is_nearby(node) && !node.is(Kind::Token) && !is_long(node))
            .filter(|&node| function_of(node) == function && self.names.fits(node, at))
            .collect_vec();
        let values = self.values(&nearby, at);
        let tests = self.tests(&nearby, &values, at);
        Scope {
            at,
            nearby,
            values,
            tests,
        }
    }

    /// The variables, the fields and items that the function reads, their mirror images, and the other
    /// fields of its pointers.
    fn values(&self, nearby: &[Node<'a>], at: usize) -> Vec<Value> {
        let names = self.names;
        let mut values = Vec::new();
        let mut fields = Vec::new();
        for Declared { node, of_type, .. } in names.variables(at) {
            let name = node.text();
            if ["argc", "argv", "args"].contains(&name) {
                continue;
            }
            let is_used = nearby.iter().any(|node| node.text() == name);
            let distance = if is_used {
                Distance::Own
            } else {
                Distance::Far
            };
            values.push(Value::new(name, of_type, distance));
            for field in names
                .fields_of(of_type)
                .filter(|_| is_used && name != "self")
            {
                let text = format!("{name}{}{}", names.dialect.arrow, field.node.text());
                fields.push(Value::new(text, &field.of_type, Distance::Near));
            }
        }
        let read = nearby
            .iter()
            .filter(|&&it| names.is_part_of_a_value(it) && names.is_pure(it));
        for &node in read.unique_by(|node| node.text()).take(MOST_VALUES) {
            for text in chain([one_line(node.text())], names.mirror_images(node)) {
                values.push(Value::new(text, &names.type_of(node), Distance::Near));
            }
        }
        let all = chain(values, fields).unique_by(|value| without_spaces(&value.text));
        all.sorted_by_key(|value| value.distance)
            .take(MOST_VALUES)
            .collect()
    }

    /// The usual tests of each value, the tests that the function makes, and their mirror images.
    fn tests(&self, nearby: &[Node<'a>], values: &[Value], at: usize) -> Vec<Test> {
        let mut tests = values
            .iter()
            .flat_map(|value| self.tests_of(value, at))
            .collect_vec();
        let made = nearby
            .iter()
            .filter(|&&it| is_test(it) && !is_junction(it) && !is_constant(it));
        for &node in made
            .filter(|&&node| self.names.is_pure(node))
            .take(MOST_TESTS)
        {
            let has_an_operator = node.is(Kind::Binary) || ["!", "not"].contains(&node.sign());
            let subject = node
                .parts()
                .next()
                .filter(|_| has_an_operator)
                .map_or(node, bare)
                .text();
            for text in chain(self.names.mirror_images(node), [one_line(node.text())]) {
                tests.push(Test {
                    text,
                    subject: subject.to_owned(),
                    distance: Distance::Near,
                });
            }
        }
        let tests = tests.into_iter().sorted_by_key(|test| test.distance);
        tests
            .unique_by(|test| without_spaces(&test.text))
            .take(MOST_TESTS)
            .collect()
    }

    /// Whether a flag is set, a pointer is null, a number is 0 or a container is empty.
    fn tests_of(&self, value: &Value, at: usize) -> Vec<Test> {
        let dialect = self.names.dialect;
        let text = &value.text;
        let is_flag = || dialect.has_truthy_values && self.names.is_flag(text);
        let (forms, distance) = match value.of_type.as_str() {
            "bool" => (self.truth_tests(text), Distance::Own),
            "int" if is_flag() => (self.truth_tests(text), Distance::Own),
            // An item of an array may be a link.
            "int" if text.contains('[') => (self.number_tests(text), Distance::Near),
            "int" => (self.number_tests(text), Distance::Far),
            "" if !dialect.is_typed => (
                [self.null_tests(text), self.truth_tests(text)].concat(),
                value.distance,
            ),
            pointer if pointer.ends_with('*') => (self.null_tests(text), value.distance),
            _ if value.is_container(self.names, at) => (
                (dialect.emptiness_tests)(text).into(),
                value.distance.max(Distance::Near),
            ),
            _ => return Vec::new(),
        };
        forms
            .into_iter()
            .map(|form| Test {
                text: form,
                subject: text.clone(),
                distance,
            })
            .collect()
    }

    fn truth_tests(&self, value: &str) -> Vec<String> {
        vec![
            value.to_owned(),
            format!("{}{value}", self.names.dialect.not),
        ]
    }

    fn null_tests(&self, pointer: &str) -> Vec<String> {
        if self.spelling.tests_bare_values {
            return self.truth_tests(pointer);
        }
        let dialect = self.names.dialect;
        self.comparisons(
            pointer,
            [dialect.is_not_null, dialect.is_null],
            self.spelling.null,
        )
    }

    fn number_tests(&self, number: &str) -> Vec<String> {
        let mut tests = if self.spelling.tests_bare_values {
            self.truth_tests(number)
        } else {
            self.comparisons(number, ["!=", "=="], "0")
        };
        // A source that writes -1 may mean "none" by it.
        let code = &self.names.source.syntax.code;
        if code.contains("= -1") || code.contains("=-1") {
            tests.extend(self.comparisons(number, ["!=", "=="], "-1"));
        }
        tests
    }

    fn comparisons(&self, value: &str, operators: [&str; 2], constant: &str) -> Vec<String> {
        operators
            .map(|sign| self.spelling.spaced(&format!("{value} {sign} {constant}")))
            .into()
    }
}
