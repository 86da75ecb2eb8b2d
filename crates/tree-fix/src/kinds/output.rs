//! Edits to what is printed.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::Editor;
use crate::ChangeKind::Text;
use crate::rank::Rank::Common;

/// Whether a node is part of a statement that prints.
pub(crate) fn is_printed(node: Node) -> bool {
    let statement = node.within(Kind::Simple).map_or("", Node::text);
    ["print", "cout", "put", "write", "append", "+="].iter().any(|word| statement.contains(word))
}

impl<'a> Editor<'a> {
    /// A space after the last argument of a call that prints, where `+` joins strings.
    pub(crate) fn space_after_argument(&mut self, call: Node<'a>) {
        if let Some(last) =
            call.arguments().last().filter(|_| call.is(Kind::Call) && is_printed(call))
        {
            self.extend(Common, last, r#" + " ""#);
        }
    }

    /// A string with a space or a line end more or less, or with its conversions alone.
    pub(super) fn texts(&mut self, node: Node<'a>) {
        let Some([start, text, end]) = quoted(node) else { return };
        let is_one_character = end == "'" && self.dialect.is_typed;
        let is_read = node.within(Kind::Call).is_some_and(|call| call.called().contains("scanf"));
        for other in respellings(text, is_printed(node)) {
            if !is_one_character || other == " " || other == "\\n" {
                self.replace(Text, Common.later_if(is_read), node, &format!("{start}{other}{end}"));
            }
        }
    }
}

/// A string of one line: up to its first quote, its text, and its last quote.
fn quoted(node: Node<'_>) -> Option<[&str; 3]> {
    let is_text = node.is(Kind::Text) && !node.is_in(Kind::Include) && !node.text().contains('\n');
    let whole = is_text.then_some(node.text())?;
    let (start, rest) = whole.split_at(whole.find(['"', '\''])? + 1);
    let (text, end) = rest.split_at_checked(rest.len().checked_sub(1)?)?;
    Some([start, text, end])
}

/// What the text between a string's quotes may have been meant to be.
fn respellings(text: &str, is_printed: bool) -> Vec<String> {
    let (body, line_end) = text.strip_suffix("\\n").map_or((text, ""), |body| (body, "\\n"));
    let conversion = |piece: &str| Some(format!("%{}", &piece[..=piece.find(['d', 's', 'c'])?]));
    let conversions = text.split('%').skip(1).filter_map(conversion).join(" ");
    let mut others = vec![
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
    ];
    // Another word or number for "there is none".
    if is_printed && !body.contains('%') && body.contains(char::is_alphanumeric) {
        others.push(format!("0{line_end}"));
    }
    others
}
