//! Edits to what is printed.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::source::nodes::is_printed;

/// A string or a character of the source that stands on one line.
pub(super) struct Literal<'a> {
    /// Everything up to and including the first quote.
    pub(super) opening: &'a str,
    pub(super) text: &'a str,
    pub(super) closing: &'a str,
}

impl<'a> Literal<'a> {
    pub(super) fn of(node: Node<'a>) -> Option<Self> {
        let whole = node.text();
        if !node.is(Kind::Text) || node.is_in(Kind::Include) || whole.contains('\n') {
            return None;
        }
        let (opening, rest) = whole.split_at(whole.find(['"', '\''])? + 1);
        let (text, closing) = rest.split_at_checked(rest.len().checked_sub(1)?)?;
        Some(Self {
            opening,
            text,
            closing,
        })
    }
}

/// Lists the edits that give a string a space or a line end more or less, or leave its conversions alone.
pub(super) fn list<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let Some(Literal {
        opening,
        text,
        closing,
    }) = Literal::of(node)
    else {
        return;
    };
    let is_a_character = closing == "'" && editor.dialect.is_typed;
    let is_read = node
        .within(Kind::Call)
        .is_some_and(|call| call.calls(call.library().scanning));
    let rule = if is_read {
        rules::OTHER_READ_TEXT
    } else {
        rules::OTHER_TEXT
    };
    let zero = as_a_zero(text).filter(|_| is_printed(node));
    for other in respellings(text).into_iter().chain(zero) {
        if !is_a_character || other == " " || other == "\\n" {
            editor.replace(rule, node, &format!("{opening}{other}{closing}"));
        }
    }
}

/// Lists the edits to the last argument of a call that prints, in a language where `+` joins strings. One
/// adds a space, and one takes the last space off a string with the call `trimming`.
pub(crate) fn last_argument(editor: &mut Editor, call: Node, trimming: &str) {
    let Some(last) = call.arguments().last() else {
        return;
    };
    if !call.is(Kind::Call) || !is_printed(call) {
        return;
    }
    editor.extend(rules::MORE_OUTPUT, last, r#" + " ""#);
    if call.called().starts_with("print") && matches!(last.kind(), Kind::Name | Kind::Call) {
        editor.extend(rules::MORE_OUTPUT, last, trimming);
    }
}

/// What the text between a string's quotes may have been meant to be.
fn respellings(text: &str) -> Vec<String> {
    let body = text.strip_suffix("\\n").unwrap_or(text);
    let line_end = &text[body.len()..];
    let conversion = |piece: &str| Some(format!("%{}", &piece[..=piece.find(['d', 's', 'c'])?]));
    let conversions = text.split('%').skip(1).filter_map(conversion).join(" ");
    vec![
        body.trim_end().to_owned() + line_end,
        text.trim_start().to_owned(),
        body.to_owned(),
        format!("{body} {line_end}"),
        format!(" {text}"),
        format!("{text}\\n"),
        format!("{body} "),
        body.trim_end().to_owned() + "\\n",
        conversions.clone() + line_end,
        conversions + " ",
        text.replace(',', " "),
    ]
}

/// A word or a number that is printed may be the wrong way to say "there is none".
fn as_a_zero(text: &str) -> Option<String> {
    let body = text.strip_suffix("\\n").unwrap_or(text);
    let is_a_word = !body.contains('%') && body.contains(char::is_alphanumeric);
    is_a_word.then(|| format!("0{}", &text[body.len()..]))
}
