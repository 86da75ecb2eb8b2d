//! Missing statements that reset or step a variable, give it another's value, or call a function.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::scope::Value;
use super::{Editor, Missing, is_written};
use crate::names::{Declared, Sort};
use crate::rank::Rank;
use crate::spelling::tokens;

impl<'a> Editor<'a> {
    pub(super) fn assignments(&self, values: &[Value], at: usize) -> Vec<Missing<'a>> {
        let targets = values.iter().filter(|value| !self.is_fixed(&value.text, at));
        let all = targets.flat_map(|target| {
            let sooner = if self.is_never_set(&target.text) { 2 } else { 0 };
            self.writes_to(target, values, at).into_iter().map(move |(text, rank)| Missing {
                target: Some(target.text.clone()),
                ..Missing::new(
                    self.spelling.spaced(&text) + self.dialect.end,
                    rank.earlier(sooner).max(Rank::Common),
                )
            })
        });
        all.collect()
    }

    fn writes_to(&self, value: &Value, values: &[Value], at: usize) -> Vec<(String, Rank)> {
        let Value { text: target, of_type, distance } = value;
        let (is_flag, mut found) = (self.is_flag(target), Vec::new());
        let rank = match of_type.ends_with('*') {
            _ if is_flag => Rank::Common,
            true => Rank::Likely,
            false => Rank::Likely.later((*distance).max(1)),
        };
        let constants = self.constants(of_type).into_iter().enumerate();
        found
            .extend(constants.map(|(index, constant)| {
                (format!("{target} = {constant}"), rank.later(index / 2))
            }));
        for step in self.dialect.steps.iter().filter(|_| of_type == "int" && !is_flag) {
            found.push((format!("{target}{step}"), Rank::Possible.later(*distance)));
        }
        if self.is_container(target, of_type, at) {
            found.push((format!("{target}.clear()"), Rank::Likely));
        }
        let fits = |other: &&Value| {
            other.text != *target
                && !other.of_type.ends_with("[]")
                && !is_flag
                && self.names.agree(of_type, &other.of_type)
        };
        for other in values.iter().filter(fits) {
            let is_one_step = other.text.starts_with(target) && *distance == 0;
            let rank = if is_one_step {
                Rank::Likely
            } else {
                Rank::Possible.later((distance + other.distance) / 2)
            };
            found.push((format!("{target} = {}", other.text), rank));
        }
        found
    }

    /// Whether a variable or a field never gets a value, but for null or 0 where it is declared or made.
    fn is_never_set(&self, target: &str) -> bool {
        let name = tokens(target).last().unwrap_or_default();
        let is_empty = |value: Node| value.kind() == Kind::Null || value.text() == "0";
        let sets = |node: Node| match node
            .parent()
            .filter(|_| node.kind() == Kind::FieldName)
            .unwrap_or(node)
        {
            whole if is_written(whole) => whole
                .parent()
                .and_then(|write| write.part("right"))
                .is_none_or(|value| value.kind() != Kind::Null),
            whole => {
                let first_value = whole
                    .upwards()
                    .take(3)
                    .find_map(|outer| outer.part("value"))
                    .filter(|_| ["declarator", "name"].contains(&whole.role()));
                first_value.is_some_and(|value| !is_empty(value))
                    || whole.upwards().any(|outer| outer.role() == "parameters")
            }
        };
        name.starts_with(char::is_alphabetic)
            && !self.source.syntax.nodes().any(|node| node.text() == name && sets(node))
    }

    fn is_fixed(&self, name: &str, at: usize) -> bool {
        let around = self
            .names
            .find(name, at)
            .into_iter()
            .flat_map(|declared| declared.node.upwards().take(3));
        around.flat_map(Node::children).any(|word| {
            ["const", "constexpr"].contains(&word.text()) || word.text().ends_with("final")
        })
    }

    /// Calls of the program's own functions, with one argument or none. One that nothing else calls
    /// ranks earlier.
    pub(super) fn calls(&self, values: &[Value], at: usize) -> Vec<Missing<'a>> {
        let is_callable = |own: &&Declared| {
            own.node.text() != "main"
                && ["void", ""].contains(&&*own.of_type)
                && self.names.find(own.node.text(), at).is_some()
        };
        let mut found = Vec::new();
        for own in self.names.of_sort(Sort::Function).filter(is_callable) {
            let (name, Some(function)) = ([own.node.text()], own.node.within(Kind::Function))
            else {
                continue;
            };
            let is_used = self
                .source
                .syntax
                .calls(&name)
                .any(|call| call.within(Kind::Function) != Some(function));
            let is_parameter = |old: &&Declared| {
                old.node.within(Kind::Function) == Some(function)
                    && old.node.upwards().any(|outer| outer.role() == "parameters")
            };
            let arguments =
                match self.names.of_sort(Sort::Variable).filter(is_parameter).at_most_one() {
                    Ok(Some(only)) => values
                        .iter()
                        .filter(|value| self.names.agree(&value.of_type, &only.of_type))
                        .map(|value| (&*value.text, value.distance))
                        .collect(),
                    Ok(None) => vec![("", 0)],
                    Err(_) => continue,
                };
            let rank = if is_used { Rank::Possible } else { Rank::Common };
            found.extend(arguments.into_iter().map(|(text, distance)| {
                Missing::new(
                    format!("{}({text}){}", name[0], self.dialect.end),
                    rank.later(distance),
                )
            }));
        }
        found
    }
}
