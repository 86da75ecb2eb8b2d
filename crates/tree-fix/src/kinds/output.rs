//! Edits to what is read and printed.

use itertools::Itertools;
use tree_judge::{Kind, Language, Node};

use super::{Editor, operator};
use crate::ChangeKind::{Extended, Format, Text};
use crate::Patch;

/// Formats that are wrong on the judge, or for the type that they go with.
const FORMATS: [(&str, &str); 6] =
    [("%I64d", "%lld"), ("%d", "%lld"), ("%lld", "%d"), ("%ld", "%d"), ("%u", "%d"), ("%hd", "%d")];

/// Whether a node is part of a statement that prints.
fn is_printed(node: Node) -> bool {
    let statement = node.within(Kind::Simple).map_or("", Node::text);
    ["print", "cout", "put", "write", "append", "+="].iter().any(|word| statement.contains(word))
}

impl<'a> Editor<'a> {
    pub(super) fn output(&mut self, node: Node<'a>) {
        let callee = node.callee().map_or("", Node::text);
        match node.kind() {
            Kind::Text if node.within(Kind::Include).is_none() => self.other_texts(node),
            Kind::Binary if operator(node) == "<<" && is_printed(node) => {
                if let Some((left, right)) = node.parts().collect_tuple() {
                    self.shorten(14, left.span().end..right.span().end);
                    ["<< \" \"", "<< \"\\n\""]
                        .into_iter()
                        .for_each(|more| self.extend(18, node, more));
                }
            }
            Kind::Call if callee == "scanf" => {
                for value in node.arguments().skip(1).filter(|value| !value.text().starts_with('&'))
                {
                    self.add(Extended, 6, ("", "&"), vec![Patch::at(value.span().start, "&")]);
                }
            }
            Kind::Call if is_printed(node) && !self.source.language.is_native() => {
                let Some(last) = node.arguments().last() else { return };
                self.extend(18, last, "+ \" \"");
                let is_print = self.is(Language::Python) && callee == "print";
                for more in
                    [", end=\" \"", ", end=\" \\n\"", ", end=\"\""].into_iter().filter(|_| is_print)
                {
                    self.add(
                        Extended,
                        18,
                        ("", &more[2..]),
                        vec![Patch::at(last.span().end, more)],
                    );
                }
                if let Some(before) = node
                    .arguments()
                    .take_while(|other| *other != last)
                    .last()
                    .filter(|_| last.text().contains('='))
                {
                    self.shorten(18, before.span().end..last.span().end);
                }
            }
            _ => {}
        }
    }

    /// The string with a space or a line end more or less, or with its conversions alone.
    fn other_texts(&mut self, node: Node<'a>) {
        let Some((start, rest)) =
            node.text().find(['"', '\'']).map(|at| node.text().split_at(at + 1))
        else {
            return;
        };
        let Some((text, end)) = rest.len().checked_sub(1).and_then(|at| rest.split_at_checked(at))
        else {
            return;
        };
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
        ];
        others.extend([
            format!(" {text}"),
            format!("{text}\\n"),
            format!("{body} "),
            body.trim_end().to_owned() + "\\n",
        ]);
        others.extend([conversions.clone() + line_end, conversions + " ", text.replace(',', " ")]);
        let is_one_character = end == "'" && !self.is(Language::Python);
        for (index, other) in (0..)
            .zip(others)
            .filter(|(_, other)| !is_one_character || other == " " || other == "\\n")
        {
            self.replace(Text, 12 + index, node, &format!("{start}{other}{end}"));
        }
    }

    /// One format in place of another, wherever it occurs.
    pub(super) fn formats(&mut self) {
        for (old, new) in FORMATS.into_iter().filter(|_| self.source.language.is_native()) {
            let places = self.source.syntax.all(Kind::Text).flat_map(|text| {
                text.text().match_indices(old).map(move |(at, _)| text.span().start + at)
            });
            let patches = places.map(|at| Patch::new(at..at + old.len(), new)).collect_vec();
            if !patches.is_empty() && (old != "%d" || self.source.syntax.code.contains("long long"))
            {
                patches
                    .iter()
                    .for_each(|patch| self.add(Text, 20, (old, new), vec![patch.clone()]));
                self.add(Format, if old == "%d" { 40 } else { 8 }, (old, new), patches);
            }
        }
    }

    /// Statements that end a line, or that flush what was printed.
    pub(super) fn line_ends(&self, place: Node<'a>, at: usize) -> Vec<(String, i32)> {
        let line_end = match self.source.language {
            Language::Python => "print()",
            Language::Java => "System.out.println();",
            _ if self.source.syntax.code.contains("cout") => "std::cout << \"\\n\";",
            _ => "printf(\"\\n\");",
        };
        let writers =
            self.names.variables(at).filter(|variable| variable.written.contains("Writer"));
        let flushes = writers.map(|writer| (format!("{}.flush();", writer.node.text()), 14));
        flushes.chain([(line_end.to_owned(), if is_printed(place) { 24 } else { 28 })]).collect()
    }
}
