//! Edits to what is printed.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::Editor;
use crate::ChangeKind::Text;
use crate::rank::Rank;

/// Whether a node is part of a statement that prints.
pub(crate) fn is_printed(node: Node) -> bool {
    let statement = node.within(Kind::Simple).map_or("", Node::text);
    ["print", "cout", "put", "write", "append", "+="].iter().any(|word| statement.contains(word))
}

impl<'a> Editor<'a> {
    /// A space after the last argument of a call that prints, where `+` joins strings.
    pub(crate) fn space_after_argument(&mut self, call: Node<'a>) {
        if let Some(last) =
            call.arguments().last().filter(|_| call.kind() == Kind::Call && is_printed(call))
        {
            self.extend(Rank::Common, last, r#"+ " ""#);
        }
    }

    /// A string with a space or a line end more or less, or with its conversions alone.
    pub(super) fn texts(&mut self, node: Node<'a>) {
        let is_text = node.kind() == Kind::Text
            && node.within(Kind::Include).is_none()
            && !node.text().contains('\n');
        let Some((start, rest)) = node
            .text()
            .find(['"', '\''])
            .filter(|_| is_text)
            .map(|at| node.text().split_at(at + 1))
        else {
            return;
        };
        let Some((text, end)) = rest.len().checked_sub(1).and_then(|at| rest.split_at_checked(at))
        else {
            return;
        };
        let others = respellings(text, is_printed(node));
        let is_one_character = end == "'" && self.dialect.is_typed;
        let is_read = node
            .within(Kind::Call)
            .and_then(Node::callee)
            .is_some_and(|name| name.text().contains("scanf"));
        for other in
            others.into_iter().filter(|other| !is_one_character || other == " " || other == "\\n")
        {
            self.replace(
                Text,
                Rank::Common.later_if(is_read),
                node,
                &format!("{start}{other}{end}"),
            );
        }
    }
}

/// What the text between a string's quotes may have been meant to be.
fn respellings(text: &str, is_printed: bool) -> Vec<String> {
    let (body, line_end) = text.strip_suffix("\\n").map_or((text, ""), |body| (body, "\\n"));
    let conversions = text
        .split('%')
        .skip(1)
        .filter_map(|piece| piece.find(['d', 's', 'c']).map(|at| format!("%{}", &piece[..=at])))
        .join(" ");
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
    if is_printed && !text.contains('%') && text.contains(char::is_alphanumeric) && !body.is_empty()
    {
        others.push(format!("0{line_end}"));
    }
    others
}
