//! Missing statements that reset or step a variable, give it another's value, or call a function.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Circumstance, Rule};
use crate::list::kinds::gaps::Missing;
use crate::source::names::{Declared, Names, Sort};
use crate::source::nodes::{function_of, holder, is_parameter, is_whole_value, is_written};
use crate::source::scope::{Distance, Scope, Value};
use crate::source::tokens::tokens;

/// The part of a statement that follows its target, such as ` = 0` or `++`.
struct Write {
    text: String,
    rule: Rule,
}

pub(super) fn statements<'a>(editor: &Editor<'a>, scope: &Scope<'a>) -> Vec<Missing<'a>> {
    let names = editor.names;
    let mut statements = Vec::new();
    for target in scope
        .values
        .iter()
        .filter(|value| !is_constant(names, &value.text, scope.at))
    {
        let is_awaited = is_never_set(names, &target.text);
        for write in writes_to(editor, target, scope) {
            let text = editor.statement(&format!("{}{}", target.text, write.text));
            let rule = write
                .rule
                .given_if(is_awaited, Circumstance::AwaitedVariable);
            statements.push(Missing {
                target: Some(target.text.clone()),
                ..Missing::new(text, rule)
            });
        }
    }
    statements
}

fn writes_to(editor: &Editor, target: &Value, scope: &Scope) -> Vec<Write> {
    if editor.names.is_flag(&target.text) {
        return resets(editor, target, rules::FLAG_RESET);
    }
    // Any pointer may lack its null, whereas a plain variable seldom lacks a reset.
    let is_pointer = target.of_type.ends_with('*');
    let distance = if is_pointer {
        Distance::Own
    } else {
        target.distance.max(Distance::Near)
    };
    let is_awaited = is_an_unset_link(editor, target, scope);
    let rule = rules::RESET
        .at(distance)
        .given_if(is_awaited, Circumstance::AwaitedVariable);
    let mut writes = resets(editor, target, rule);
    if target.of_type == "int" {
        let rule = rules::ASSIGNMENT.at(target.distance);
        writes.extend(editor.dialect.increments.map(|step| Write {
            text: step.to_owned(),
            rule,
        }));
    } else if target.is_container(editor.names, scope.at) {
        writes.push(Write {
            text: ".clear()".to_owned(),
            rule: rules::RESET,
        });
    }
    let others = scope
        .values
        .iter()
        .filter(|it| it.text != target.text && !it.of_type.ends_with("[]"));
    for other in others.filter(|other| editor.names.agree(&target.of_type, &other.of_type)) {
        let rule = if other.text.starts_with(&target.text) && target.distance == Distance::Own {
            rules::POINTER_STEP
        } else {
            rules::ASSIGNMENT.at(target.distance.midpoint(other.distance))
        };
        writes.push(Write {
            text: format!(" = {}", other.text),
            rule,
        });
    }
    writes
}

fn resets(editor: &Editor, target: &Value, rule: Rule) -> Vec<Write> {
    let constants = editor.constants(&target.of_type).into_iter().enumerate();
    let reset = |(index, constant)| Write {
        text: format!(" = {constant}"),
        rule: rule.given_if(index >= 2, Circumstance::RareConstant),
    };
    constants.map(reset).collect()
}

/// Whether a value is a pointer in a node that its function allocates, and then leaves as rubbish.
fn is_an_unset_link(editor: &Editor, target: &Value, scope: &Scope) -> bool {
    let Some((pointer, _)) = target.text.rsplit_once(editor.dialect.arrow) else {
        return false;
    };
    let allocates_it = |value: &Node| {
        let is_allocation = value.downwards().any(Node::allocates);
        let variable = holder(*value).parts().next().map_or("", Node::text);
        is_allocation
            && is_whole_value(*value)
            && variable.trim_start_matches(['*', ' ']) == pointer
    };
    let sets_it = |node: &Node| node.text() == target.text && is_written(*node);
    let holds_rubbish = target.of_type.ends_with('*') && !editor.dialect.has_hidden_pointers;
    holds_rubbish && scope.nearby.iter().any(allocates_it) && !scope.nearby.iter().any(sets_it)
}

/// Whether a variable or a field never gets a value, but for null or 0 where it is declared or made.
fn is_never_set(names: &Names, target: &str) -> bool {
    let name = tokens(target).last().unwrap_or_default();
    name.starts_with(char::is_alphabetic) && !names.uses(name).any(gets_a_value)
}

fn gets_a_value(name: Node) -> bool {
    let value = if name.is(Kind::FieldName) {
        holder(name)
    } else {
        name
    };
    if is_written(value) {
        return holder(value)
            .part("right")
            .is_none_or(|new| !new.is(Kind::Null));
    }
    let is_declared = ["declarator", "name"].contains(&value.role());
    let first_value = value
        .upwards()
        .take(3)
        .find_map(|outer| outer.part("value"));
    let starts_with_one = first_value.is_some_and(|it| !it.is(Kind::Null) && it.text() != "0");
    is_declared && starts_with_one || is_parameter(value)
}

/// Whether a value is declared as a constant, or belongs to a library, as `logging.DEBUG` does.
fn is_constant(names: &Names, name: &str, at: usize) -> bool {
    let Some(declared) = names.find(name, at) else {
        let owner = name
            .split_once('.')
            .and_then(|(owner, _)| tokens(owner).exactly_one().ok());
        return owner.is_some_and(|owner| owner != "this" && names.find(owner, at).is_none());
    };
    let mut words = declared
        .node
        .upwards()
        .take(3)
        .flat_map(Node::children)
        .map(Node::text);
    words.any(|word| ["const", "constexpr"].contains(&word) || word.ends_with("final"))
}

/// Calls of the program's own functions that return nothing, and that take one argument or none.
pub(super) fn calls<'a>(editor: &Editor<'a>, scope: &Scope<'a>) -> Vec<Missing<'a>> {
    let is_callable = |function: &&Declared| {
        let name = function.node.text();
        ["void", ""].contains(&function.of_type.as_str())
            && name != "main"
            && function_of(function.node).is(Kind::Function)
            && editor.names.find(name, scope.at).is_some()
    };
    let functions = editor.names.of_sort(Sort::Function).filter(is_callable);
    functions
        .flat_map(|function| calls_of(editor, function.node, scope))
        .collect()
}

fn calls_of<'a>(editor: &Editor<'a>, name: Node<'a>, scope: &Scope<'a>) -> Vec<Missing<'a>> {
    let names = editor.names;
    let function = function_of(name);
    let is_called = editor
        .source
        .syntax
        .calls(&[name.text()])
        .any(|it| function_of(it) != function);
    let rule = if is_called {
        rules::FURTHER_CALL
    } else {
        rules::FORGOTTEN_CALL
    };
    let call = |argument, rule| {
        Missing::new(
            editor.statement(&format!("{}({argument})", name.text())),
            rule,
        )
    };
    match names.parameters(function).into_iter().at_most_one() {
        Ok(None) => vec![call("", rule)],
        Ok(Some(parameter)) => {
            let fitting = scope
                .values
                .iter()
                .filter(|it| names.agree(&it.of_type, &parameter.of_type));
            fitting
                .map(|value| call(&value.text, rule.at(value.distance)))
                .collect()
        }
        Err(_) => Vec::new(),
    }
}
