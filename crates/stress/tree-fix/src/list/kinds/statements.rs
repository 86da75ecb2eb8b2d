//! Edits to a statement as a whole.

use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Rule};
use crate::list::kinds::exits::returned_constants;
use crate::list::kinds::moves;
use crate::source::names::{Declared, Sort};
use crate::source::nodes::{
    bare, condition, frees, holder, is_exit, is_long, is_loop, is_printed, is_statement, previous,
};
use crate::source::patch::Patch;

pub(super) fn list<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let is_in_a_block = node.is_in(Kind::Block);
    let is_a_macros_body = node.within(Kind::Define).is_some() && !is_in_a_block;
    if !is_statement(node) || node.is(Kind::Block) || is_a_macros_body {
        return;
    } else if node.text() == ";" {
        return stray_semicolon(editor, node);
    }
    match (node.kind(), node.operator()) {
        (Kind::If, Some(keyword)) => branches(editor, node, keyword),
        (Kind::Jump, Some(keyword)) => {
            let other = if keyword.text() == "break" {
                "continue"
            } else {
                "break"
            };
            editor.replace(rules::OTHER_VALUE, keyword, other);
        }
        (Kind::Simple | Kind::Return, _) => results(editor, node),
        _ if is_loop(node) && !node.downwards().any(frees) => {
            let prints = node.all(Kind::Simple).any(is_printed);
            let rule = if prints {
                rules::DELETED_PRINTING_LOOP
            } else {
                rules::DELETED_STATEMENT
            };
            delete(editor, rule, node);
        }
        _ => {}
    }
    let is_plain = node.is(Kind::Simple) || is_exit(node);
    // An `if` that has nothing else to do is deleted as a whole instead.
    if is_plain && !is_all_that_an_if_does(node) {
        let rule = if frees(node) {
            rules::DELETED_FREE
        } else {
            rules::DELETED_STATEMENT
        };
        delete(editor, rule, node);
    }
    if is_in_a_block && !is_long(node) {
        moves::list(editor, node);
        if is_plain {
            guards(editor, node);
        }
    }
}

fn delete(editor: &mut Editor, rule: Rule, statement: Node) {
    editor.add(
        rule,
        statement.text(),
        "",
        &[editor.layout.deletion(statement)],
    );
}

fn guards<'a>(editor: &mut Editor<'a>, statement: Node<'a>) {
    for test in &editor.scope(statement).tests {
        let is_related = statement.text().contains(&test.subject) && !frees(statement);
        let rule = if is_related {
            rules::GUARD
        } else {
            rules::UNRELATED_GUARD.at(test.distance)
        };
        let patch = Patch::before(statement, editor.guarded(&test.text, ""));
        editor.add(rule, "", &test.text, &[patch]);
    }
}

/// Drops the `;` of `if (x);`.
fn stray_semicolon(editor: &mut Editor, semicolon: Node) {
    let block = semicolon
        .within(Kind::Block)
        .filter(|_| !semicolon.is_in(Kind::Block));
    let next = block.and_then(|block| block.parts().find(|it| it.start() >= semicolon.end()));
    if let Some(next) = next {
        // The empty patch makes the next statement, which comes under the `if`, part of the edit.
        let patches = [Patch::new(semicolon.span(), ""), Patch::after(next, "")];
        editor.add(rules::STRAY_SEMICOLON, ";", "", &patches);
    }
}

fn branches(editor: &mut Editor, statement: Node, keyword: Node) {
    if let Some(other) = statement.part("alternative") {
        let next = other
            .parts()
            .next()
            .filter(|_| other.is(Kind::Else))
            .unwrap_or(other);
        if next.is(Kind::If) {
            editor.shorten(rules::DROPPED_PART, statement.start()..next.start());
        }
    } else {
        let rule = if is_long(statement) {
            rules::DELETED_STATEMENT
        } else {
            rules::DELETED_IF
        };
        delete(editor, rule, statement);
        if statement.role() != "alternative" {
            editor.replace(rules::LOOP_FOR_IF, keyword, "while");
        }
    }
    if let Some(before) = previous(statement).filter(|before| before.is(Kind::If)) {
        let prefix = editor.dialect.else_prefix;
        // The empty patch makes the earlier `if` part of the edit.
        let patches = [Patch::before(before, ""), Patch::before(statement, prefix)];
        editor.add(rules::ELSE, "", &format!("{prefix}if"), &patches);
    }
}

/// Lists the edits to a call whose result is thrown away, or is returned whatever it is.
fn results<'a>(editor: &mut Editor<'a>, statement: Node<'a>) {
    let Some(value) = statement.parts().next() else {
        return;
    };
    let call = bare(value);
    let Some(function) = editor.names.named(Sort::Function, call.called()) else {
        return;
    };
    if statement.is(Kind::Return) {
        editor.shorten(rules::DROPPED_PART, statement.start()..value.start());
    } else if function.of_type != "void" {
        editor.add(
            rules::USED_RESULT,
            call.called(),
            "",
            &[Patch::before(statement, "return ")],
        );
        store_result(editor, statement, call, function);
    }
    match function.of_type.as_str() {
        "int" => test_result(editor, statement, call, "1"),
        "bool" | "" => test_result(editor, statement, call, editor.dialect.true_word),
        _ => {}
    }
}

fn store_result<'a>(editor: &mut Editor<'a>, statement: Node<'a>, call: Node, function: &Declared) {
    for target in &editor.scope(statement).values {
        if editor.names.agree(&function.of_type, &target.of_type) {
            let is_an_argument = call.arguments().any(|it| bare(it).text() == target.text);
            let rule = if is_an_argument {
                rules::USED_RESULT
            } else {
                rules::STORED_RESULT.at(target.distance)
            };
            let patch = Patch::before(
                statement,
                editor.spelling.spaced(&format!("{} = ", target.text)),
            );
            editor.add(rule, call.called(), "", &[patch]);
        }
    }
}

/// Returns only if a call succeeds. The value is the function's own word for success, or else `usual`.
fn test_result(editor: &mut Editor, statement: Node, call: Node, usual: &str) {
    let means_success = |word: &&str| ["1", "true", "ok", "yes"].contains(&&*word.to_lowercase());
    let success = returned_constants(statement)
        .find(means_success)
        .unwrap_or(usual);
    let exit = editor.statement(&format!("return {success}"));
    let patches = match if_without_else(statement).map(condition) {
        // The call joins the test of an `if` that holds nothing else.
        Some(Some(test)) if !["||", "="].contains(&test.sign()) => {
            let more = editor
                .spelling
                .spaced(&format!(" {} {}", editor.dialect.and, call.text()));
            vec![Patch::after(test, more), Patch::new(statement.span(), exit)]
        }
        // A new `if` in this place would take the `else` of the old one.
        None if statement.role() == "consequence" => return,
        _ => vec![Patch::new(
            statement.span(),
            editor.guarded(call.text(), &exit),
        )],
    };
    let rule = if statement.is(Kind::Return) {
        rules::TESTED_RESULT
    } else {
        rules::USED_RESULT
    };
    editor.add(rule, call.called(), "", &patches);
}

fn is_all_that_an_if_does(statement: Node) -> bool {
    let is_alone_in_a_block =
        statement.is_in(Kind::Block) && holder(statement).parts().count() == 1;
    let body = if is_alone_in_a_block {
        holder(statement)
    } else {
        statement
    };
    if_without_else(body).is_some()
}

/// The `if` of which this is the only branch.
fn if_without_else(body: Node<'_>) -> Option<Node<'_>> {
    let statement = body.parent().filter(|_| body.role() == "consequence")?;
    statement.part("alternative").is_none().then_some(statement)
}
