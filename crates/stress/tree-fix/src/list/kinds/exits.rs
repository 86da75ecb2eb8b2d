//! Missing ways out of a function or a loop, with and without a condition.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::list::kinds::gaps::{Gap, Missing};
use crate::source::names::Sort;
use crate::source::nodes::{bare, function_of, is_loop};
use crate::source::scope::Scope;
use crate::source::tokens::tokens;

/// How many of the constants that a function returns are tried.
const MOST_CONSTANTS: usize = 4;

pub(super) fn statements<'a>(
    editor: &Editor<'a>,
    gap: &Gap<'a>,
    scope: &Scope<'a>,
) -> Vec<Missing<'a>> {
    let result = FunctionResult::at(editor, gap);
    let plain_exits = plain_exits(editor, gap, result);
    let returning = |name: &str| {
        let FunctionResult::Value(result_type) = result else {
            return None;
        };
        let fits = editor
            .names
            .agree(&editor.names.find(name, gap.at)?.of_type, result_type);
        fits.then(|| editor.statement(&format!("return {name}")))
    };
    let mut statements = Vec::new();
    // Before another statement, an exit with no condition would leave dead code.
    if gap.after.is_none() {
        let named_exits = scope
            .values
            .iter()
            .filter_map(|value| returning(&value.text));
        let exits = chain(plain_exits.clone(), named_exits);
        statements.extend(exits.map(|exit| Missing::new(exit, rules::EXIT)));
    }
    let is_usual_place = gap.before.is_none_or(is_usually_followed_by_an_exit);
    let rule = if is_usual_place {
        rules::GUARDED_EXIT
    } else {
        rules::GUARDED_EXIT_ELSEWHERE
    };
    let neighbours = gap.neighbours().map(Node::text).join(" ");
    for test in &scope.tests {
        if editor.names.is_flag(&test.subject) || mentions(&neighbours, &test.subject) {
            for exit in chain(&plain_exits, &returning(&test.subject)) {
                statements.push(Missing::new(
                    editor.guarded(&test.text, exit),
                    rule.at(test.distance),
                ));
            }
        }
    }
    statements
}

/// What the function around a gap returns.
#[derive(Clone, Copy)]
enum FunctionResult<'a> {
    /// The gap is in no function.
    NoFunction,
    Nothing,
    /// It returns a value of this type.
    Value(&'a str),
}

impl<'a> FunctionResult<'a> {
    fn at(editor: &Editor<'a>, gap: &Gap<'a>) -> Self {
        let is_around = |name: Node| name.within(Kind::Function) == Some(function_of(gap.node));
        let may_have_one = editor.dialect.is_typed || returned_values(gap.node).next().is_some();
        match editor
            .names
            .of_sort(Sort::Function)
            .find(|function| is_around(function.node))
        {
            Some(function) if may_have_one && function.of_type != "void" => {
                Self::Value(&function.of_type)
            }
            Some(_) => Self::Nothing,
            None => Self::NoFunction,
        }
    }
}

/// The ways out of a gap that name no variable.
fn plain_exits(editor: &Editor, gap: &Gap, result: FunctionResult) -> Vec<String> {
    let mut exits = match result {
        FunctionResult::NoFunction => Vec::new(),
        FunctionResult::Nothing => vec!["return".to_owned()],
        FunctionResult::Value(of_type) => {
            let constants = chain(returned_constants(gap.node), editor.constants(of_type));
            constants
                .unique()
                .map(|constant| format!("return {constant}"))
                .collect()
        }
    };
    if gap.node.upwards().skip(1).any(is_loop) {
        exits.extend(["break", "continue"].map(str::to_owned));
    }
    exits.iter().map(|exit| editor.statement(exit)).collect()
}

/// The values that the function around a node returns.
fn returned_values(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    function_of(node)
        .all(Kind::Return)
        .filter_map(|exit| exit.parts().next().map(bare))
}

/// The constants that the function around a node returns, as the source spells them.
pub(super) fn returned_constants(node: Node<'_>) -> impl Iterator<Item = &str> {
    let is_constant = |value: &Node| match value.kind() {
        Kind::Name => value.text().len() > 1 && !value.text().contains(char::is_lowercase),
        kind => matches!(kind, Kind::Number | Kind::Boolean | Kind::Null),
    };
    returned_values(node)
        .filter(is_constant)
        .map(Node::text)
        .unique()
        .take(MOST_CONSTANTS)
}

fn mentions(code: &str, value: &str) -> bool {
    match tokens(value).count() {
        1 => tokens(code).contains(value),
        _ => code.contains(value),
    }
}

/// A test for a way out usually comes after another short `if`, or after a call.
fn is_usually_followed_by_an_exit(statement: Node) -> bool {
    match statement.kind() {
        Kind::If => statement.all(Kind::Simple).count() + statement.all(Kind::Return).count() <= 1,
        _ => statement.all(Kind::Call).next().is_some(),
    }
}
