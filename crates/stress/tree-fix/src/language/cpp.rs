//! C++.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node, SourceFile};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::language::rewriting::Rewriting;
use crate::language::{BatchSize, Bounds, LanguageSupport, c};
use crate::list::kinds::gaps::{Gap, Missing};
use crate::list::listing::OwnEdits;
use crate::source::nodes::{function_of, holder, is_printed, is_written};
use crate::source::patch::Patch;
use crate::source::tokens::tokens;

pub(super) const SUPPORT: LanguageSupport = LanguageSupport {
    own_edits: OwnEdits {
        to_a_node: own_edits,
        statements: own_statements,
    },
    rewriting: Some(&REWRITING),
    bounds: Bounds {
        batches: &[
            BatchSize {
                shared: 450,
                alone: 4,
            },
            BatchSize {
                shared: 1400,
                alone: 4,
            },
            BatchSize {
                shared: 3000,
                alone: 6,
            },
        ],
        most_batches: 10,
        most_penalty: 1,
        build_bytes: 200 << 10,
        ..c::BOUNDS
    },
    ..c::SUPPORT
};

const REWRITING: Rewriting = Rewriting {
    is_closed: is_constexpr,
    adaptations,
    preludes,
    ..c::REWRITING
};

/// The header that includes the whole library, and takes long to read.
const WHOLE_LIBRARY: &str = "bits/stdc++.h";
/// These headers stand in for the whole library, together with some of [`HEADERS`].
const BASIC_HEADERS: [&str; 8] = [
    "cstdio",
    "cstdlib",
    "cstring",
    "climits",
    "cstdint",
    "cctype",
    "cassert",
    "algorithm",
];
/// Further headers, each with the names that call for it.
const HEADERS: [(&str, &[&str]); 18] = [
    ("iostream", &["cin", "cout", "cerr", "ios", "endl"]),
    ("string", &["string", "to_string"]),
    ("vector", &["vector"]),
    ("queue", &["queue", "priority_queue"]),
    ("stack", &["stack"]),
    ("deque", &["deque"]),
    ("list", &["list"]),
    ("map", &["map", "multimap"]),
    ("set", &["set", "multiset"]),
    ("unordered_map", &["unordered_map"]),
    ("unordered_set", &["unordered_set"]),
    (
        "sstream",
        &["stringstream", "istringstream", "ostringstream"],
    ),
    ("functional", &["function", "greater"]),
    ("array", &["array"]),
    ("tuple", &["tuple", "tie"]),
    ("memory", &["unique_ptr", "shared_ptr"]),
    ("numeric", &["accumulate", "iota"]),
    ("cmath", &["pow", "sqrt", "log2", "fabs"]),
];

fn is_constexpr(node: Node) -> bool {
    node.is(Kind::Function) && node.children().any(|part| part.text() == "constexpr")
}

/// The `#include` lines that can be precompiled, since they stand under no `#if`.
fn includes(source: &SourceFile) -> impl Iterator<Item = Node<'_>> {
    source
        .syntax
        .all(Kind::Include)
        .filter(|line| line.upwards().count() == 2)
}

/// The prelude has read the whole library already. Only `<cassert>` is read again in its place, since
/// what `assert` does depends on the macros before that line.
fn adaptations(source: &SourceFile) -> Vec<Patch> {
    let lines = includes(source).filter(|line| line.text().contains(WHOLE_LIBRARY));
    let patches = lines.map(|line| Patch::new(line.span(), "#include <cassert>\n"));
    patches.chain(c::traced_reads(source)).collect()
}

/// The first prelude has only the parts of the whole library that the source seems to use, which takes
/// a fraction of the time. The second has the source's own headers.
fn preludes(source: &SourceFile) -> Vec<String> {
    let is_used = |names: &[&str]| tokens(&source.syntax.code).any(|word| names.contains(&word));
    let used = HEADERS
        .into_iter()
        .filter_map(|(header, names)| is_used(names).then_some(header));
    let parts = chain(BASIC_HEADERS, used)
        .map(|header| format!("#include <{header}>"))
        .join("\n");
    let own_lines = || includes(source).map(Node::text);
    let lean = own_lines()
        .map(|line| {
            if line.contains(WHOLE_LIBRARY) {
                &parts
            } else {
                line
            }
        })
        .join("\n");
    let prelude = |headers| format!("{headers}\nextern \"C\" {{ {} }}\n", c::HELPER_DECLARATIONS);
    [lean, own_lines().join("\n")]
        .into_iter()
        .dedup()
        .map(prelude)
        .collect()
}

fn own_edits<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    c::own_edits(editor, node, "");
    if let Some(left) = node
        .part("left")
        .filter(|_| node.sign() == "<<" && is_printed(node))
    {
        let has_endl = editor.source.syntax.code.contains("endl");
        let line_end = if has_endl { " << endl" } else { r#" << "\n""# };
        editor.shorten(rules::LESS_OUTPUT, left.end()..node.end());
        editor.extend(rules::MORE_OUTPUT, node, r#" << " ""#);
        editor.extend(rules::MORE_OUTPUT, node, line_end);
    } else if node.is(Kind::Name) && node.within(Kind::Parameter).is_some() {
        references(editor, node);
    }
}

/// A parameter that its function changes becomes a reference, or stops being one.
fn references(editor: &mut Editor, parameter: Node) {
    let changes_it = |used: Node| {
        let has_method_called = used.is_in(Kind::Member) && holder(used).role() == "function";
        used.text() == parameter.text() && (is_written(used) || has_method_called)
    };
    let function = function_of(parameter);
    if !function.is(Kind::Function) || !function.downwards().any(changes_it) {
        return;
    }
    match holder(parameter)
        .operator()
        .filter(|_| parameter.is_in(Kind::ReferenceOf))
    {
        Some(ampersand) => editor.shorten(rules::DROPPED_PART, ampersand.span()),
        None => editor.add(
            rules::REFERENCE,
            parameter.text(),
            "",
            &[Patch::before(parameter, "&")],
        ),
    }
}

fn own_statements<'a>(editor: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
    match &editor.source.syntax.code {
        code if code.contains("std::cout") => vec![gap.line_end("std::cout << std::endl;")],
        code if code.contains("cout") => vec![gap.line_end("cout << endl;")],
        _ => c::own_statements(editor, gap),
    }
}
