//! C, and what C++ shares with it.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node, SourceFile};

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Circumstance};
use crate::language::rewriting::Rewriting;
use crate::language::{BatchSize, Bounds, LanguageSupport};
use crate::list::kinds::gaps::{Gap, Missing};
use crate::list::kinds::infinity::{self, Extremes};
use crate::list::listing::OwnEdits;
use crate::source::dialect::Dialect;
use crate::source::names::Sort;
use crate::source::nodes::{following, function_of, holder};
use crate::source::patch::Patch;
use crate::source::tokens::tokens;

pub(super) const SUPPORT: LanguageSupport = LanguageSupport {
    dialect: &DIALECT,
    read_declaration: |names, node| names.typed_declaration(node),
    own_edits: OwnEdits {
        to_a_node: |editor, node| own_edits(editor, node, "struct "),
        statements: own_statements,
    },
    helper: ("helper.c", include_str!("../../support/helper.c")),
    rewriting: Some(&REWRITING),
    bounds: BOUNDS,
};

pub(super) const DIALECT: Dialect = Dialect {
    and: "&&",
    or: "||",
    not: "!",
    nulls: &["NULL", "nullptr"],
    is_null: "==",
    is_not_null: "!=",
    false_word: "false",
    true_word: "true",
    end_of_input: Some("EOF"),
    statement_end: ";",
    between_statements: " ",
    empty_statement: None,
    arrow: "->",
    increments: ["++", "--"],
    counter_types: &["int ", "static int "],
    else_prefix: "else ",
    sign_of_difference: Some(|left, right| format!("({left} > {right}) - ({left} < {right})")),
    guarded: |test, statement| format!("if ({test}) {statement}"),
    emptiness_tests: |container| {
        [
            format!("!{container}.empty()"),
            format!("{container}.empty()"),
        ]
    },
    lookalike_methods: &[("front", "back"), ("pop_back", "pop_front"), ("min", "max")],
    undoings: &[
        ("push_back", "pop_back()"),
        ("emplace_back", "pop_back()"),
        ("back", "pop_back()"),
        ("push", "pop()"),
        ("front", "pop()"),
        ("top", "pop()"),
    ],
    removals_by_value: &["remove"],
    readers: &["size", "empty", "front", "back", "top"],
    counters: &["size"],
    blocks_are_indented: false,
    is_typed: true,
    has_truthy_values: true,
    has_hidden_pointers: false,
};

pub(super) const REWRITING: Rewriting = Rewriting {
    prefix: "tree_fix_",
    is_closed: |_| false,
    adaptations,
    unreachable_suffix: |_| "",
    preludes,
};

pub(super) const BOUNDS: Bounds = Bounds {
    steps: 20_000_000,
    batches: &[
        BatchSize {
            shared: 450,
            alone: 6,
        },
        BatchSize {
            shared: 1400,
            alone: 10,
        },
        BatchSize {
            shared: 3500,
            alone: 20,
        },
    ],
    most_batches: 16,
    most_penalty: 3,
    build_bytes: 300 << 10,
    slice: 64,
    shared_megabytes: None,
};

pub(super) const HELPER_DECLARATIONS: &str = "extern int tree_fix_variant; \
    int tree_fix_step(int), tree_fix_read(int, int); void tree_fix_round(int, unsigned);";

/// Formats that are wrong on the judge or for their type, each with the one that may be meant.
const FORMATS: [(&str, &str); 6] = [
    ("%I64d", "%lld"),
    ("%d", "%lld"),
    ("%lld", "%d"),
    ("%ld", "%d"),
    ("%u", "%d"),
    ("%hd", "%d"),
];

const EXTREMES: [Extremes; 2] = [
    Extremes {
        type_word: "long",
        largest: "LLONG_MAX",
        smallest: "LLONG_MIN",
    },
    Extremes {
        type_word: "int",
        largest: "INT_MAX",
        smallest: "INT_MIN",
    },
];

fn name_of(function: Node<'_>) -> Option<Node<'_>> {
    function.part("declarator")?.part("declarator")
}

fn is_void_main(function: Node) -> bool {
    function.is(Kind::Function)
        && function
            .part("type")
            .is_some_and(|result| result.text() == "void")
        && name_of(function).is_some_and(|name| name.text() == "main")
}

/// A `void main` and a recursive call that lacks its `return` get macros of the [`preludes`].
fn adaptations(source: &SourceFile) -> Vec<Patch> {
    let name = source
        .syntax
        .nodes()
        .find(|&node| is_void_main(node))
        .and_then(name_of);
    let renaming = name.map(|name| Patch::new(name.span(), "tree_fix_void"));
    let returns = unreturned_calls(source).map(|call| Patch::before(call, "tree_fix_return "));
    chain!(renaming, returns, traced_reads(source)).collect()
}

/// The statements with which a function calls itself and then ends, although it should return a value.
fn unreturned_calls(source: &SourceFile) -> impl Iterator<Item = Node<'_>> {
    source.syntax.all(Kind::Simple).filter(|&statement| {
        let function = function_of(statement);
        let head = function.text().split('(').next().unwrap_or_default();
        let called = statement.parts().next().map_or("", Node::called);
        let has_a_result = !head.contains("void");
        has_a_result && tokens(head).last() == Some(called) && is_last_to_run(statement)
    })
}

fn is_last_to_run(statement: Node) -> bool {
    let mut inner = statement
        .upwards()
        .take_while(|outer| !outer.is_in(Kind::Function));
    inner.all(|node| match holder(node).kind() {
        Kind::Block => following(node).next().is_none(),
        kind => matches!(kind, Kind::If | Kind::Else),
    })
}

/// Two faults may work by luck in the judge's build, and never in ours. A `void main` may end with the
/// status 0, and a call that lacks its `return` may leave its result behind. The first prelude has
/// that luck, which shows the program's other slips. The second has none.
fn preludes(source: &SourceFile) -> Vec<String> {
    let prelude = |status, keyword| {
        let main = format!("int main(int n, char **v) {{ tree_fix_main(n, v); return {status}; }}");
        let renaming = format!("#define tree_fix_void tree_fix_main(); {main} void tree_fix_main");
        format!("{HELPER_DECLARATIONS}\n{renaming}\n#define tree_fix_return {keyword}\n")
    };
    let needs_luck =
        source.syntax.nodes().any(is_void_main) || unreturned_calls(source).next().is_some();
    chain([prelude(0, "return")], needs_luck.then(|| prelude(1, ""))).collect()
}

/// The patches that show the helper the result of each `scanf`.
pub(super) fn traced_reads(source: &SourceFile) -> Vec<Patch> {
    let mut patches = Vec::new();
    for call in source
        .syntax
        .calls(&["scanf"])
        .filter(|call| call.arguments().count() > 1)
    {
        if let Some(name) = call.part("function") {
            patches.push(Patch::new(
                name.span(),
                format!("tree_fix_read({}, scanf", call.line()),
            ));
            patches.push(Patch::new(call.end() - 1..call.end(), "))"));
        }
    }
    patches
}

/// `structure_prefix` is what the language writes before the name of a structure.
pub(super) fn own_edits<'a>(editor: &mut Editor<'a>, node: Node<'a>, structure_prefix: &str) {
    if node.called() == "scanf" {
        for value in node
            .arguments()
            .skip(1)
            .filter(|value| !value.text().starts_with('&'))
        {
            editor.add(rules::ADDRESS, "", "&", &[Patch::before(value, "&")]);
        }
    } else if node.sign() == "sizeof" {
        structure_sizes(editor, node, structure_prefix);
    } else if node.parent().is_none() {
        formats(editor);
    } else if let Some(void) = node.part("type").filter(|_| is_void_main(node)) {
        let returns = node
            .all(Kind::Return)
            .map(|exit| Patch::new(exit.span(), "return 0;"));
        let patches = chain([Patch::new(void.span(), "int")], returns).collect_vec();
        editor.add(rules::INT_MAIN, "void", "int", &patches);
    } else if node.role() == "declarator" && node.is_in(Kind::Declaration) {
        first_values(editor, node);
    }
    if matches!(
        node.kind(),
        Kind::Number | Kind::Name | Kind::Binary | Kind::Unary
    ) {
        infinity::list(editor, node, &EXTREMES, include_limits(editor));
    }
}

/// The patch that includes the header of the [`EXTREMES`], if the source lacks that.
fn include_limits(editor: &Editor) -> Option<Patch> {
    let mut includes = editor.source.syntax.all(Kind::Include);
    let has_them = |line: Node| {
        ["limits.h", "climits", "stdc++.h"]
            .iter()
            .any(|it| line.text().contains(it))
    };
    if includes.clone().any(has_them) {
        return None;
    }
    let first = includes.next()?;
    Some(Patch::before(
        first,
        format!("#include <limits.h>{}", editor.layout.separator(first)),
    ))
}

/// Puts the size of each structure in place of a `sizeof`.
fn structure_sizes(editor: &mut Editor, size: Node, structure_prefix: &str) {
    for alias in editor.names.of_sort(Sort::Alias) {
        if alias.written_type.starts_with("struct") && !alias.of_type.ends_with('*') {
            editor.replace(
                rules::STRUCTURE_SIZE,
                size,
                &format!("sizeof({})", alias.node.text()),
            );
        }
    }
    let structures = editor
        .source
        .syntax
        .all(Kind::Class)
        .filter(|it| it.part("body").is_some());
    for name in structures.filter_map(|structure| structure.part("name")) {
        let new = format!("sizeof({structure_prefix}{})", name.text());
        editor.replace(rules::STRUCTURE_SIZE, size, &new);
    }
}

/// Gives a first value to a local variable that has none.
fn first_values(editor: &mut Editor, declarator: Node) {
    let is_unset =
        declarator.part("value").is_none() && declarator.within(Kind::Function).is_some();
    let variable = editor
        .names
        .all
        .iter()
        .find(|it| declarator.span().contains(&it.node.start()));
    let Some(variable) = variable.filter(|_| is_unset) else {
        return;
    };
    let mut values = editor.constants(&variable.of_type);
    values.extend(declarator.text().ends_with(']').then_some("{0}"));
    for (index, value) in values.into_iter().enumerate() {
        let rule = if index == 0 {
            rules::FIRST_VALUE
        } else {
            rules::OTHER_FIRST_VALUE
        };
        let rule = rule.given_if(index >= 2, Circumstance::RareConstant);
        editor.extend(rule, declarator, &format!(" = {value}"));
    }
}

/// Puts one format in place of another: at each single place, and wherever it occurs.
fn formats(editor: &mut Editor) {
    let syntax = &editor.source.syntax;
    let has_wide_numbers = syntax.code.contains("long long");
    for (old, new) in FORMATS
        .into_iter()
        .filter(|&(old, _)| old != "%d" || has_wide_numbers)
    {
        let mut patches = Vec::new();
        for text in syntax.all(Kind::Text) {
            let offsets = text
                .text()
                .match_indices(old)
                .map(|(at, _)| text.start() + at);
            patches.extend(offsets.map(|at| Patch::new(at..at + old.len(), new)));
        }
        for one in patches.chunks(1) {
            editor.add(rules::OTHER_TEXT, old, new, one);
        }
        let rule = if old == "%d" {
            rules::WIDE_FORMAT_EVERYWHERE
        } else {
            rules::FORMAT_EVERYWHERE
        };
        if !patches.is_empty() {
            editor.add(rule, old, new, &patches);
        }
    }
}

pub(super) fn own_statements<'a>(_: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
    vec![gap.line_end(r#"printf("\n");"#)]
}
