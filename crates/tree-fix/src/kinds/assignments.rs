//! Missing statements that reset or step a variable, give it another's value, or call a function.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::scope::Value;
use super::{Editor, Missing};
use crate::names::{Declared, Sort};
use crate::rank::Rank;

impl<'a> Editor<'a> {
    pub(super) fn assignments(&self, values: &[Value], at: usize) -> Vec<Missing<'a>> {
        let mut found = Vec::new();
        let mut add = |text: String, rank| {
            found.push(Missing::new(self.spelling.spaced(&text) + self.dialect.end, rank))
        };
        for Value { text: target, of_type, distance } in
            values.iter().filter(|value| !self.is_fixed(&value.text, at))
        {
            let (is_flag, is_pointer) = (self.is_flag(target), of_type.ends_with('*'));
            for (index, constant) in self.constants(of_type).into_iter().enumerate() {
                let rank = match () {
                    () if is_flag => Rank::Common,
                    () if is_pointer => Rank::Likely,
                    () => Rank::Likely.later((*distance).max(1)),
                };
                add(format!("{target} = {constant}"), rank.later(index));
            }
            for step in self.dialect.steps.iter().filter(|_| of_type == "int" && !is_flag) {
                add(format!("{target}{step}"), Rank::Possible.later(*distance));
            }
            if self.is_container(target, of_type, at) {
                add(format!("{target}.clear()"), Rank::Likely);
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
                add(format!("{target} = {}", other.text), rank);
            }
        }
        found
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
