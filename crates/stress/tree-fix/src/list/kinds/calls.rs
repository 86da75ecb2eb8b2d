//! Edits to a call: the function that it goes to, and its arguments.

use itertools::{Itertools, chain, iproduct};
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::list::kinds::copies;
use crate::list::kinds::values::partners;
use crate::source::names::{Declared, Sort};
use crate::source::nodes::{function_of, is_long};
use crate::source::patch::{Patch, splice};
use crate::source::tokens::without_spaces;

/// Only this many of a call's arguments are edited together.
const MOST_ARGUMENTS: usize = 6;
/// When two arguments change together, each gets this many other values at most.
const MOST_ALTERNATIVES: usize = 3;

pub(super) fn list<'a>(editor: &mut Editor<'a>, call: Node<'a>) {
    let names = editor.names;
    let Some(name) = call.callee() else { return };
    let Some(function) = names.named(Sort::Function, name.text()) else {
        for other in partners(editor.dialect.lookalike_methods, name.text()) {
            editor.replace(rules::OTHER_METHOD, name, other);
        }
        return copies::undo_instead(editor, call);
    };
    other_functions(editor, name, function);
    for [one, other] in call.arguments().take(MOST_ARGUMENTS).array_combinations() {
        if names.agree(&names.type_of(one), &names.type_of(other)) {
            editor.swap(rules::SWAP, one, other);
        }
    }
    if !is_long(call) {
        two_arguments(editor, call);
    }
}

fn other_functions(editor: &mut Editor, name: Node, function: &Declared) {
    let syntax = &editor.source.syntax;
    let is_recursive = syntax
        .calls(&[name.text()])
        .any(|call| is_recursive(editor, call));
    let arity = |it: &Declared| {
        it.node
            .within(Kind::Function)
            .map(|it| editor.names.parameters(it).len())
    };
    let arities = editor
        .names
        .called(name.text())
        .filter_map(arity)
        .collect_vec();
    let is_like_it = |other: &&Declared| {
        other.of_type == function.of_type && arity(other).is_some_and(|it| arities.contains(&it))
    };
    let others = editor.names.of_sort(Sort::Function).filter(is_like_it);
    for other in others
        .filter(|other| other.node.text() != "main")
        .collect_vec()
    {
        // A traversal that was copied from another may still call that one.
        let is_the_caller = other.node.within(Kind::Function) == Some(function_of(name));
        let is_a_copy = is_the_caller && is_recursive;
        let rule = if is_a_copy {
            rules::OWN_FUNCTION
        } else {
            rules::OTHER_FUNCTION
        };
        editor.replace(rule, name, other.node.text());
    }
}

fn is_recursive(editor: &Editor, call: Node) -> bool {
    let mut functions = editor
        .names
        .called(call.called())
        .filter(|it| it.sort == Sort::Function);
    functions.any(|function| function.node.within(Kind::Function) == Some(function_of(call)))
}

/// A depth and a sum go wrong together in a call that was copied, and neither change helps alone.
fn two_arguments(editor: &mut Editor, call: Node) {
    let arguments = call.arguments().take(MOST_ARGUMENTS).enumerate();
    let plain = arguments.filter(|&(_, argument)| !editor.names.type_of(argument).ends_with('*'));
    let choices = plain.map(|(index, argument)| alternatives(editor, call, index, argument));
    for [ones, others] in choices.collect_vec().iter().array_combinations() {
        for (one, other) in iproduct!(ones, others) {
            let patches = [one.clone(), other.clone()];
            let new = splice(&editor.source.syntax.code, call.span(), &patches);
            editor.add(rules::TWO_ARGUMENTS, call.text(), &new, &patches);
        }
    }
}

/// What an argument may have been meant to be. Only a recursive call has any.
fn alternatives(editor: &Editor, call: Node, index: usize, argument: Node) -> Vec<Patch> {
    if !is_recursive(editor, call) {
        return Vec::new();
    }
    let function = function_of(call);
    let parameters = editor
        .names
        .parameters(function)
        .into_iter()
        .map(|it| it.node.text());
    let parameter = parameters.filter(|&name| name != "self").nth(index);
    let like_calls = function
        .all(Kind::Call)
        .filter(|other| other.called() == call.called());
    let of_like_calls = like_calls
        .filter_map(|other| other.arguments().nth(index))
        .map(Node::text);
    let unchanged = chain(parameter, of_like_calls).map(str::to_owned);

    let additions = function
        .all(Kind::Assignment)
        .filter(|it| it.sign() == "+=");
    let operands =
        additions.filter_map(|addition| addition.parts().map(Node::text).collect_tuple());
    let undone = operands.filter(|&(sum, _)| sum == argument.text());
    let undone = undone.map(|(sum, term)| format!("{sum} - {term}"));
    let stepped = argument
        .is(Kind::Name)
        .then(|| format!("{} + 1", argument.text()));
    let computed = chain(undone, stepped).map(|text| editor.spelling.spaced(&text));

    let distinct = chain(unchanged, computed).unique_by(|text| without_spaces(text));
    let others = distinct.filter(|text| without_spaces(text) != without_spaces(argument.text()));
    others
        .take(MOST_ALTERNATIVES)
        .map(|text| Patch::new(argument.span(), text))
        .collect()
}
