//! C++.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node, SourceFile};

use super::{Bounds, Dialect, Rewriting, c};
use crate::ChangeKind::ByReference;
use crate::Patch;
use crate::kinds::{Editor, Gap, Missing, is_printed};
use crate::nodes::{function_of, holder, is_written};
use crate::rank::Rank::{Classic, Common, Likely};
use crate::spelling::tokens;

pub(super) const DIALECT: Dialect = Dialect {
    edits,
    missing,
    rewriting: Some(&REWRITING),
    bounds: Bounds {
        batches: &[(450, 4), (1400, 4), (3000, 6)],
        most_batches: 10,
        build_bytes: 200 << 10,
        ..c::BOUNDS
    },
    ..c::DIALECT
};

const REWRITING: Rewriting = Rewriting {
    is_closed: |node| {
        node.is(Kind::Function) && node.children().any(|part| part.text() == "constexpr")
    },
    // The prelude has read the headers. What `assert` does depends on the macros before this line.
    adaptations: |source| {
        let lines = includes(source).filter(|line| line.text().contains(EVERYTHING));
        let patches = lines.map(|line| Patch::new(line.span(), "#include <cassert>\n"));
        patches.chain(c::watched_reads(source)).collect()
    },
    preludes,
    ..c::REWRITING
};

const EVERYTHING: &str = "bits/stdc++.h";
/// These stand in for it, with each header below whose names the source uses.
const ALWAYS: [&str; 8] =
    ["cstdio", "cstdlib", "cstring", "climits", "cstdint", "cctype", "cassert", "algorithm"];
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
    ("sstream", &["stringstream", "istringstream", "ostringstream"]),
    ("functional", &["function", "greater"]),
    ("array", &["array"]),
    ("tuple", &["tuple", "tie"]),
    ("memory", &["unique_ptr", "shared_ptr"]),
    ("numeric", &["accumulate", "iota"]),
    ("cmath", &["pow", "sqrt", "log2", "fabs"]),
];

/// The headers that can be precompiled, since they stand under no `#if`.
fn includes(source: &SourceFile) -> impl Iterator<Item = Node<'_>> {
    source.syntax.all(Kind::Include).filter(|line| line.upwards().count() == 2)
}

/// First with only the likely parts of `bits/stdc++.h`, which takes a fraction of the time.
fn preludes(source: &SourceFile) -> Vec<String> {
    let is_used = |names: &[&str]| tokens(&source.syntax.code).any(|word| names.contains(&word));
    let used = HEADERS.into_iter().filter_map(|(header, names)| is_used(names).then_some(header));
    let lean = chain(ALWAYS, used).map(|header| format!("#include <{header}>")).join("\n");
    let prelude = |is_lean| {
        let lines = includes(source).map(Node::text);
        let mut lines =
            lines.map(|line| if is_lean && line.contains(EVERYTHING) { &lean } else { line });
        format!("{}\nextern \"C\" {{ {} }}\n", lines.join("\n"), c::HELPER)
    };
    [true, false].into_iter().map(prelude).dedup().collect()
}

fn edits<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    c::edits(editor, node, "");
    if let Some(left) = node.part("left").filter(|_| node.sign() == "<<" && is_printed(node)) {
        let has_endl = editor.source.syntax.code.contains("endl");
        editor.shorten(Common, left.end()..node.end());
        editor.extend(Common, node, r#" << " ""#);
        editor.extend(Common, node, if has_endl { " << endl" } else { r#" << "\n""# });
    } else if node.is(Kind::Name) && node.within(Kind::Parameter).is_some() {
        references(editor, node);
    }
}

/// A parameter that the function changes becomes a reference, or stops being one.
fn references<'a>(editor: &mut Editor<'a>, name: Node<'a>) {
    let is_changed = |used: Node| {
        let has_method_called = used.is_in(Kind::Member) && holder(used).role() == "function";
        used.text() == name.text() && (is_written(used) || has_method_called)
    };
    let function = function_of(name);
    match holder(name).operator().filter(|_| name.is_in(Kind::ReferenceOf)) {
        _ if !function.is(Kind::Function) || !function.downwards().any(is_changed) => {}
        Some(sign) => editor.shorten(Likely, sign.span()),
        None => editor.add(ByReference, Classic, [name.text(), ""], &[Patch::before(name, "&")]),
    }
}

fn missing<'a>(editor: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
    match &editor.source.syntax.code {
        code if code.contains("std::cout") => vec![gap.line_end("std::cout << std::endl;")],
        code if code.contains("cout") => vec![gap.line_end("cout << endl;")],
        _ => c::missing(editor, gap),
    }
}
