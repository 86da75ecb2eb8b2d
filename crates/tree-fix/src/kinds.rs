//! The edits that are tried. Each kind is written once for all languages, where it can be.
//!
//! A kind's cost says how readily a teacher would make such an edit: 10 for the commonest slips, and
//! 60 for a long shot.

mod additions;
mod conditions;
mod declarations;
mod output;
mod statements;
mod values;

use std::ops::Range;

use itertools::Itertools;
use tree_judge::{Kind, Language, Node, SourceFile};

use crate::edit::splice;
use crate::names::{Names, Sort};
use crate::sites::{Site, reaches_outside};
use crate::{Change, ChangeKind, Edit, Patch};

/// How a language, and this source in it, spells things.
struct Words {
    and: &'static str,
    or: &'static str,
    not: &'static str,
    null: &'static str,
    /// False, and then true.
    truth: [&'static str; 2],
    /// What ends a statement.
    end: &'static str,
    /// What leads from a pointer to a field.
    arrow: &'static str,
}

struct Editor<'a> {
    source: &'a SourceFile,
    sites: &'a [Site<'a>],
    names: &'a Names<'a>,
    words: Words,
    edits: Vec<Edit>,
}

pub(crate) fn all(source: &SourceFile, sites: &[Site]) -> Vec<Edit> {
    let null = if source.syntax.code.contains("nullptr") { "nullptr" } else { "NULL" };
    let usual = Words {
        and: "&&",
        or: "||",
        not: "!",
        null,
        truth: ["false", "true"],
        end: ";",
        arrow: "->",
    };
    let words = match source.language {
        Language::Python => Words {
            and: "and",
            or: "or",
            not: "not ",
            null: "None",
            truth: ["False", "True"],
            end: "",
            arrow: ".",
        },
        Language::Java => Words { null: "null", arrow: ".", ..usual },
        _ => usual,
    };
    let mut editor = Editor { source, sites, names: &Names::of(source), words, edits: Vec::new() };
    for node in source.syntax.nodes().filter(|node| node.kind() != Kind::Token) {
        editor.conditions(node);
        editor.values(node);
        editor.statements(node);
        editor.output(node);
        editor.declarations(node);
    }
    editor.additions();
    editor.formats();

    // What opens or removes a file, or starts a process, may only be deleted.
    let is_plain = |node: &Node| {
        matches!(
            node.kind(),
            Kind::Simple | Kind::Declaration | Kind::Field | Kind::Call | Kind::Return
        )
    };
    let outside = source
        .syntax
        .nodes()
        .filter(is_plain)
        .filter(|&node| reaches_outside(node))
        .map(Node::span)
        .collect_vec();
    let touches = |patch: &Patch| {
        outside.iter().any(|span| span.start < patch.span.end && patch.span.start < span.end)
    };
    editor.edits.retain(|edit| {
        edit.change.kind == ChangeKind::Deleted || !edit.patches.iter().any(touches)
    });
    let binaries = source
        .syntax
        .nodes()
        .filter(|node| matches!(node.kind(), Kind::Binary | Kind::Assignment))
        .collect_vec();
    editor.edits.retain(|edit| !binaries.iter().any(|&node| makes_absurd(source, edit, node)));
    editor.edits
}

/// Whether an edit leaves an expression such as `a && a`, `a < a`, `a = a`, `1 < 2` or `x << ""`.
fn makes_absurd(source: &SourceFile, edit: &Edit, node: Node) -> bool {
    let (outer, inner) = (node.span(), edit.span());
    if inner.start < outer.start || outer.end < inner.end {
        return false;
    }
    let is_chained = |part: &Node| part.kind() == Kind::Binary && operator(*part) == operator(node);
    let links = node.downwards().filter(|part| {
        part.upwards().take_while(|outer| *outer != node).all(|outer| is_chained(&outer))
    });
    let operands = links.flat_map(Node::parts).filter(|part| !is_chained(part));
    let texts = operands
        .map(|part| splice(&source.syntax.code, part.span(), &edit.patches).replace(' ', ""))
        .collect_vec();
    let is_printing = ["<<", "+", ">>"].contains(&operator(node));
    let is_empty_text = |patch: &Patch| patch.text == "\"\"";
    if is_printing {
        edit.patches.iter().any(is_empty_text)
    } else {
        !texts.iter().all_unique() || texts.iter().all(|text| text.parse::<i64>().is_ok())
    }
}

impl<'a> Editor<'a> {
    fn is(&self, language: Language) -> bool {
        self.source.language == language
    }

    fn add(&mut self, kind: ChangeKind, cost: i32, (old, new): (&str, &str), patches: Vec<Patch>) {
        let change = Change { kind, old: old.to_owned(), new: new.to_owned() };
        self.edits.push(Edit { change, patches, cost, added_at: None });
    }

    /// Puts other text in place of a node.
    fn replace(&mut self, kind: ChangeKind, cost: i32, node: Node, new: &str) {
        if new != node.text() {
            self.add(kind, cost, (node.text(), new), vec![Patch::new(node.span(), new)]);
        }
    }

    /// Puts `more` after a node, with a space between them.
    fn extend(&mut self, cost: i32, node: Node, more: &str) {
        self.add(
            ChangeKind::Extended,
            cost,
            ("", more),
            vec![Patch::at(node.span().end, format!(" {more}"))],
        );
    }

    fn shorten(&mut self, cost: i32, span: Range<usize>) {
        let old = self.source.syntax.code[span.clone()].trim();
        self.add(ChangeKind::Shortened, cost, (old, ""), vec![Patch::new(span, "")]);
    }

    /// The function that holds a node, or else the whole source.
    fn function(node: Node<'a>) -> Node<'a> {
        node.within(Kind::Function).or(node.upwards().last()).unwrap_or(node)
    }

    /// The mirror image of a name, if that can stand in its place.
    fn twin(&self, name: Node) -> Option<&'a str> {
        if name.kind() == Kind::Number {
            // The two children may be an array.
            let is_index = name
                .upwards()
                .skip(1)
                .find(|outer| outer.kind() != Kind::Brackets)
                .is_some_and(|outer| outer.kind() == Kind::Subscript);
            return [("0", "1"), ("1", "0")]
                .into_iter()
                .find(|(index, _)| is_index && *index == name.text())
                .map(|(_, other)| other);
        }
        let twin = self.names.twin(name.text())?;
        let type_there =
            |word| self.names.find(word, name.span().start).map(|declared| &declared.of_type);
        match name.kind() {
            Kind::FieldName => self
                .names
                .all
                .iter()
                .any(|field| field.node.text() == twin && field.sort != Sort::Variable),
            _ => type_there(twin)
                .zip(type_there(name.text()))
                .is_some_and(|(new, old)| self.names.agree(new, old)),
        }
        .then_some(twin)
    }

    /// A node's text with each name in place of its twin, if it has such a name.
    fn mirrored(&self, node: Node) -> Option<String> {
        let names = node
            .downwards()
            .filter(|inner| matches!(inner.kind(), Kind::Name | Kind::FieldName | Kind::Number));
        let patches =
            names.filter_map(|name| Some(Patch::new(name.span(), self.twin(name)?))).collect_vec();
        (!patches.is_empty()).then(|| splice(&self.source.syntax.code, node.span(), &patches))
    }

    /// `if (test) statement`, on one line.
    fn when(&self, test: &str, statement: &str) -> String {
        if self.is(Language::Python) {
            format!("if {test}: {statement}")
        } else {
            format!("if ({test}) {statement}")
        }
    }

    /// The constants that suit a type.
    fn constants(&self, of_type: &str) -> Vec<&'static str> {
        match of_type {
            "int" => vec!["0", "1", "-1"],
            "bool" => self.words.truth.to_vec(),
            "" if self.is(Language::Python) => vec![self.words.null, "0", "False", "True"],
            _ => Vec::from_iter(of_type.ends_with('*').then_some(self.words.null)),
        }
    }
}

/// Whether evaluating a node changes nothing.
fn is_pure(node: Node) -> bool {
    node.downwards().all(|inner| match inner.kind() {
        Kind::Call => inner.callee().is_some_and(|name| {
            ["size", "len", "empty", "isEmpty", "front", "back", "top"].contains(&name.text())
        }),
        Kind::Token => ![">>", "new"].contains(&inner.text()),
        kind => !matches!(kind, Kind::Update | Kind::Assignment),
    })
}

fn operator(node: Node<'_>) -> &str {
    node.operator().map_or("", Node::text)
}

/// Whether a statement frees memory. Taking that away hides a use after it, and mends nothing.
fn frees(statement: Node) -> bool {
    statement.text().starts_with("free") || statement.text().starts_with("delete ")
}
