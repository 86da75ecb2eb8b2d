//! Missing statements that reset or step a variable, give it another's value, or call a function.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::scope::Value;
use super::{Editor, Missing};
use crate::names::Sort;
use crate::nodes::{function_of, holder, is_parameter, is_written};
use crate::rank::Rank::{self, Common, Likely, Possible};
use crate::spelling::tokens;

impl<'a> Editor<'a> {
    pub(super) fn assignments(&self, values: &[Value], at: usize) -> Vec<Missing<'a>> {
        let mut found = Vec::new();
        for target in values.iter().filter(|value| !self.is_fixed(&value.text, at)) {
            let sooner = if self.is_never_set(&target.text) { 2 } else { 0 };
            for (rest, rank) in self.writes_to(target, values, at) {
                let text = self.statement(&format!("{}{rest}", target.text));
                let missing = Missing::new(text, rank.earlier(sooner).max(Common));
                found.push(Missing { target: Some(target.text.clone()), ..missing });
            }
        }
        found
    }

    /// What may follow the target in a statement that changes it.
    fn writes_to(&self, target: &Value, values: &[Value], at: usize) -> Vec<(String, Rank)> {
        let Value { text, of_type, distance } = target;
        let resets = |rank: Rank| {
            let constants = self.constants(of_type).into_iter().enumerate();
            constants.map(move |(index, value)| (format!(" = {value}"), rank.later(index / 2)))
        };
        if self.is_flag(text) {
            return resets(Common).collect();
        }
        let delay = if of_type.ends_with('*') { 0 } else { (*distance).max(1) };
        let mut found = resets(Likely.later(delay)).collect_vec();
        if of_type == "int" {
            found.extend(self.dialect.steps.map(|step| (step.into(), Possible.later(*distance))));
        } else if self.is_container(target, at) {
            found.push((".clear()".to_owned(), Likely));
        }
        let others = values.iter().filter(|it| it.text != *text && !it.of_type.ends_with("[]"));
        for other in others.filter(|other| self.names.agree(of_type, &other.of_type)) {
            let is_one_step = other.text.starts_with(text) && *distance == 0;
            let far = Possible.later((distance + other.distance) / 2);
            found.push((format!(" = {}", other.text), if is_one_step { Likely } else { far }));
        }
        found
    }

    /// Whether a variable or a field never gets a value, but for null or 0 where it is declared or made.
    fn is_never_set(&self, target: &str) -> bool {
        let name = tokens(target).last().unwrap_or_default();
        let sets = |node: Node| {
            let whole = if node.is(Kind::FieldName) { holder(node) } else { node };
            if is_written(whole) {
                return holder(whole).part("right").is_none_or(|value| !value.is(Kind::Null));
            }
            let is_declared = ["declarator", "name"].contains(&whole.role());
            let first_value = whole.upwards().take(3).find_map(|outer| outer.part("value"));
            let is_set = first_value.is_some_and(|it| !it.is(Kind::Null) && it.text() != "0");
            is_declared && is_set || is_parameter(whole)
        };
        name.starts_with(char::is_alphabetic) && !self.uses(name).any(sets)
    }

    fn is_fixed(&self, name: &str, at: usize) -> bool {
        let Some(declared) = self.names.find(name, at) else { return false };
        let mut words = declared.node.upwards().take(3).flat_map(Node::children).map(Node::text);
        words.any(|word| ["const", "constexpr"].contains(&word) || word.ends_with("final"))
    }

    /// Calls of the program's own functions, with one argument or none. One that nothing else calls
    /// ranks earlier.
    pub(super) fn calls(&self, values: &[Value], at: usize) -> Vec<Missing<'a>> {
        let (names, mut found) = (self.names, Vec::new());
        for own in names.of_sort(Sort::Function).filter(|own| ["void", ""].contains(&&*own.of_type))
        {
            let (name, function) = (own.node.text(), function_of(own.node));
            if name == "main" || !function.is(Kind::Function) || names.find(name, at).is_none() {
                continue;
            }
            let is_used =
                self.source.syntax.calls(&[name]).any(|call| function_of(call) != function);
            let rank = if is_used { Possible } else { Common };
            let call =
                |argument, rank| Missing::new(self.statement(&format!("{name}({argument})")), rank);
            let inner = names.of_sort(Sort::Variable).filter(|it| function_of(it.node) == function);
            match inner.filter(|variable| is_parameter(variable.node)).at_most_one() {
                Ok(None) => found.push(call("", rank)),
                Ok(Some(only)) => {
                    let fitting =
                        values.iter().filter(|it| names.agree(&it.of_type, &only.of_type));
                    found
                        .extend(fitting.map(|value| call(&value.text, rank.later(value.distance))));
                }
                Err(_) => {}
            }
        }
        found
    }
}
