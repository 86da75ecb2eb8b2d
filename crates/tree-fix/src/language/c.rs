//! C, and what C++ shares with it.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node, SourceFile};

use super::{Bounds, Dialect, Rewriting};
use crate::ChangeKind::{Extended, Format, Replaced, Retyped, Text};
use crate::Patch;
use crate::kinds::{Editor, Gap, Missing};
use crate::names::Sort;
use crate::rank::Rank::{Classic, Common, Unlikely};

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
    adaptations: |source| {
        let name = source.syntax.nodes().find(is_void_main).and_then(name_of);
        chain(name.map(|it| Patch::new(it.span(), "tree_fix_void")), watched_reads(source))
            .collect()
    },
    last_word: |_| "",
    preludes,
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

fn name_of(function: Node<'_>) -> Option<Node<'_>> {
    function.part("declarator")?.part("declarator")
}

fn is_void_main(function: &Node) -> bool {
    let words = [function.part("type"), name_of(*function)].map(|word| word.map(Node::text));
    function.is(Kind::Function) && words == [Some("void"), Some("main")]
}

/// The exit status of a `void main` is chance. So it is called from a `main` of ours, which first
/// succeeds, to show the other slips, and then fails.
fn preludes(source: &SourceFile) -> Vec<String> {
    let prelude = |status| {
        let main = format!("int main(int n, char **v) {{ tree_fix_main(n, v); return {status}; }}");
        format!("{HELPER}\n#define tree_fix_void tree_fix_main(); {main} void tree_fix_main\n")
    };
    (0..=u8::from(source.syntax.nodes().any(|it| is_void_main(&it)))).map(prelude).collect()
}

/// Has the helper see the result of each `scanf`.
pub(super) fn watched_reads(source: &SourceFile) -> Vec<Patch> {
    let reads = source.syntax.calls(&["scanf"]).filter(|call| call.arguments().count() > 1);
    let wrapped = reads.filter_map(|call| {
        let (open, end) = (format!("tree_fix_read({}, scanf", call.line()), call.end());
        Some([Patch::new(call.part("function")?.span(), open), Patch::new(end - 1..end, "))")])
    });
    wrapped.flatten().collect()
}

/// `tag` is what stands before the name of a structure.
pub(super) fn edits<'a>(editor: &mut Editor<'a>, node: Node<'a>, tag: &str) {
    if node.called() == "scanf" {
        for value in node.arguments().skip(1).filter(|value| !value.text().starts_with('&')) {
            editor.add(Extended, Classic, ["", "&"], &[Patch::before(value, "&")]);
        }
    } else if node.sign() == "sizeof" {
        structure_sizes(editor, node, tag);
    } else if node.parent().is_none() {
        formats(editor);
    } else if let Some(void) = node.part("type").filter(|_| is_void_main(&node)) {
        let returns = node.all(Kind::Return).map(|exit| Patch::new(exit.span(), "return 0;"));
        let patches = chain([Patch::new(void.span(), "int")], returns).collect_vec();
        editor.add(Retyped, Classic, ["void", "int"], &patches);
    } else if node.role() == "declarator" && node.is_in(Kind::Declaration) {
        first_values(editor, node);
    }
}

/// The size of a structure, where that of a pointer is taken.
fn structure_sizes<'a>(editor: &mut Editor<'a>, node: Node<'a>, tag: &str) {
    for alias in editor.names.of_sort(Sort::Alias) {
        if alias.written.starts_with("struct") && !alias.of_type.ends_with('*') {
            editor.replace(Replaced, Common, node, &format!("sizeof({})", alias.node.text()));
        }
    }
    let classes =
        editor.source.syntax.all(Kind::Class).filter(|class| class.part("body").is_some());
    for name in classes.filter_map(|class| class.part("name")) {
        editor.replace(Replaced, Common, node, &format!("sizeof({tag}{})", name.text()));
    }
}

/// A first value for a local variable that has none.
fn first_values<'a>(editor: &mut Editor<'a>, declarator: Node<'a>) {
    let own = editor.names.all.iter().find(|it| declarator.span().contains(&it.node.start()));
    let is_unset =
        declarator.part("value").is_none() && declarator.within(Kind::Function).is_some();
    let Some(declared) = own.filter(|_| is_unset) else { return };
    let mut values = editor.constants(&declared.of_type);
    values.extend(declarator.text().ends_with(']').then_some("{0}"));
    for (index, value) in values.into_iter().enumerate() {
        editor.extend(Common.later(index), declarator, &format!(" = {value}"));
    }
}

/// One format in place of another: at one place, and wherever it occurs.
fn formats(editor: &mut Editor) {
    let syntax = &editor.source.syntax;
    let has_wide_numbers = syntax.code.contains("long long");
    for (old, new) in FORMATS.into_iter().filter(|&(old, _)| old != "%d" || has_wide_numbers) {
        let places = (syntax.all(Kind::Text))
            .flat_map(|text| text.text().match_indices(old).map(move |(at, _)| text.start() + at));
        let patches = places.map(|at| Patch::new(at..at + old.len(), new)).collect_vec();
        patches.chunks(1).for_each(|one| editor.add(Text, Common, [old, new], one));
        if !patches.is_empty() {
            editor.add(Format, if old == "%d" { Unlikely } else { Classic }, [old, new], &patches);
        }
    }
}

pub(super) fn missing<'a>(_: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
    vec![gap.line_end(r#"printf("\n");"#)]
}
