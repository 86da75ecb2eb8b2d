//! C, and what C++ shares with it.

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

use super::{Bounds, Dialect, Rewriting};
use crate::ChangeKind::{Extended, Format, Replaced};
use crate::Patch;
use crate::kinds::{Editor, Gap, Missing};
use crate::names::Sort;
use crate::rank::Rank;
use crate::sites::operator;

pub(super) const DIALECT: Dialect = Dialect {
    and: "&&",
    or: "||",
    not: "!",
    nulls: &["NULL", "nullptr"],
    null_signs: ["!=", "=="],
    truth: ["false", "true"],
    end: ";",
    between_statements: " ",
    empty_block: "",
    arrow: "->",
    steps: ["++", "--"],
    else_prefix: "else ",
    wide_type: "long long",
    when: |test, statement| format!("if ({test}) {statement}"),
    emptiness: |container| [format!("!{container}.empty()"), format!("{container}.empty()")],
    is_typed: true,
    has_truthy_values: true,
    has_hidden_pointers: false,
    declaration: |names, node| names.declared(node),
    edits: |editor, node| edits(editor, node, "struct "),
    missing,
    helper: ("helper.c", include_str!("../../support/helper.c")),
    rewriting: Some(&REWRITING),
    bounds: BOUNDS,
};

pub(super) const REWRITING: Rewriting = Rewriting {
    prefix: "tree_fix_",
    is_closed: |_| false,
    adaptations: watched_reads,
    last_word: |_| "",
    preludes: |_| vec![HELPER.to_owned()],
};

pub(super) const BOUNDS: Bounds = Bounds {
    steps: 20_000_000,
    batches: &[(450, 6), (1400, 10), (3500, 20)],
    most_batches: 16,
    build_bytes: 300 << 10,
    slice: 64,
    shared_megabytes: None,
};

pub(super) const HELPER: &str = "extern int tree_fix_variant; \
    int tree_fix_step(int), tree_fix_read(int, int); void tree_fix_round(int, unsigned);";

/// Formats that are wrong on the judge, or for the type that they go with.
const FORMATS: [(&str, &str); 6] =
    [("%I64d", "%lld"), ("%d", "%lld"), ("%lld", "%d"), ("%ld", "%d"), ("%u", "%d"), ("%hd", "%d")];

/// Has the helper see the result of each `scanf`.
pub(super) fn watched_reads(source: &SourceFile) -> Vec<Patch> {
    let reads = source.syntax.calls(&["scanf"]).filter(|call| call.arguments().count() > 1);
    let wrapped = reads.filter_map(|call| {
        let open = format!("tree_fix_read({}, scanf", call.line());
        let end = call.span().end;
        Some([Patch::new(call.part("function")?.span(), open), Patch::new(end - 1..end, "))")])
    });
    wrapped.flatten().collect()
}

/// `tag` is what stands before the name of a structure.
pub(super) fn edits<'a>(editor: &mut Editor<'a>, node: Node<'a>, tag: &str) {
    if node.callee().is_some_and(|name| name.text() == "scanf") {
        for value in node.arguments().skip(1).filter(|value| !value.text().starts_with('&')) {
            editor.add(
                Extended,
                Rank::Classic,
                ("", "&"),
                vec![Patch::at(value.span().start, "&")],
            );
        }
    } else if operator(node) == "sizeof" {
        structure_sizes(editor, node, tag);
    } else if node.parent().is_none() {
        formats(editor);
    } else if node.kind() == Kind::Name {
        first_values(editor, node);
    }
}

/// The size of a structure, where that of a pointer is taken.
fn structure_sizes<'a>(editor: &mut Editor<'a>, node: Node<'a>, tag: &str) {
    let (names, syntax) = (editor.names, &editor.source.syntax);
    let aliases = names
        .of_sort(Sort::Alias)
        .filter(|alias| alias.written.starts_with("struct") && !alias.of_type.ends_with('*'));
    let tags = syntax
        .all(Kind::Class)
        .filter(|class| class.part("body").is_some())
        .filter_map(|class| class.part("name"));
    let aliases = aliases.map(|alias| alias.node.text().to_owned());
    for name in aliases.chain(tags.map(|name| format!("{tag}{}", name.text()))) {
        editor.replace(Replaced, Rank::Common, node, &format!("sizeof({name})"));
    }
}

/// A first value for a local variable that has none.
fn first_values<'a>(editor: &mut Editor<'a>, name: Node<'a>) {
    let Some(declared) = editor.names.all.iter().find(|declared| declared.node == name) else {
        return;
    };
    let is_declarator =
        |outer: &Node| outer.parent().is_some_and(|whole| whole.kind() == Kind::Declaration);
    let is_unset =
        |whole: &Node| whole.part("value").is_none() && whole.within(Kind::Function).is_some();
    let Some(whole) = name.upwards().take(3).find(is_declarator).filter(is_unset) else { return };
    let values = if declared.of_type.ends_with("[]") {
        vec!["{0}"]
    } else {
        editor.constants(&declared.of_type)
    };
    for (index, value) in values.into_iter().enumerate() {
        editor.extend(Rank::Common.later(index), whole, &format!("= {value}"));
    }
}

/// One format in place of another: at one place, and wherever it occurs.
fn formats(editor: &mut Editor) {
    let syntax = &editor.source.syntax;
    for (old, new) in
        FORMATS.into_iter().filter(|&(old, _)| old != "%d" || syntax.code.contains("long long"))
    {
        let places = syntax.all(Kind::Text).flat_map(|text| {
            text.text().match_indices(old).map(move |(at, _)| text.span().start + at)
        });
        let patches = places.map(|at| Patch::new(at..at + old.len(), new)).collect_vec();
        for patch in &patches {
            editor.add(crate::ChangeKind::Text, Rank::Common, (old, new), vec![patch.clone()]);
        }
        if !patches.is_empty() {
            editor.add(
                Format,
                if old == "%d" { Rank::Unlikely } else { Rank::Classic },
                (old, new),
                patches,
            );
        }
    }
}

pub(super) fn missing<'a>(_: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
    vec![gap.line_end(r#"printf("\n");"#)]
}
