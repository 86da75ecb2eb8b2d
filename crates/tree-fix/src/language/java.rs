//! Java.

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

use super::{Bounds, Dialect, Rewriting, c};
use crate::ChangeKind::{Copied, Equals};
use crate::Patch;
use crate::kinds::{Editor, Gap, Missing};
use crate::rank::Rank;
use crate::sites::{bare, operator};

pub(super) const DIALECT: Dialect = Dialect {
    nulls: &["null"],
    arrow: ".",
    wide_type: "long",
    emptiness: |container| [format!("!{container}.isEmpty()"), format!("{container}.isEmpty()")],
    has_truthy_values: false,
    has_hidden_pointers: true,
    edits,
    missing,
    helper: ("TreeFix.java", include_str!("../../support/TreeFix.java")),
    rewriting: Some(&REWRITING),
    bounds: Bounds {
        steps: 3_000_000,
        // A method may have 64 KB of code.
        batches: &[(450, 2), (700, 2), (700, 2), (700, 0)],
        most_batches: 7,
        build_bytes: 60 << 10,
        slice: 700,
        shared_megabytes: Some(220),
    },
    ..c::DIALECT
};

const REWRITING: Rewriting = Rewriting {
    prefix: "TreeFix.",
    // A lambda may not use our counters, and nothing may come before the call of another constructor.
    is_closed: |node| match node.kind() {
        Kind::Function => {
            node.part("type").is_none()
                && ["this(", "super("].iter().any(|call| node.text().contains(call))
        }
        kind => kind == Kind::Lambda,
    },
    adaptations,
    // Java takes whatever follows an `if` as reachable, and so wants a result there.
    last_word: |statement| {
        let function = statement.parent().filter(|parent| parent.kind() == Kind::Function);
        let result = function.and_then(|function| function.part("type"));
        if result.is_some_and(|result| result.text() != "void") { "throw new Error();" } else { "" }
    },
    preludes: |_| vec![String::new()],
};

/// `System.exit` must end only one run. And Java must see that each variable gets its value once,
/// which it cannot with variants around.
fn adaptations(source: &SourceFile) -> Vec<Patch> {
    let exits = source
        .syntax
        .calls(&["exit"])
        .filter_map(|call| call.part("object").filter(|object| object.text() == "System"));
    let mut patches = exits.map(|system| Patch::new(system.span(), "TreeFix")).collect_vec();
    for declaration in
        source.syntax.nodes().filter(|node| matches!(node.kind(), Kind::Declaration | Kind::Field))
    {
        for unset in declaration
            .parts()
            .filter(|part| part.role() == "declarator" && part.part("value").is_none())
        {
            let value = match declaration.part("type").map_or("", Node::text) {
                _ if unset.text().contains('[') => "null",
                "boolean" => "false",
                "int" | "long" | "short" | "byte" | "char" | "double" | "float" => "0",
                _ => "null",
            };
            patches.push(Patch::at(unset.span().end, format!(" = {value}")));
            let word = declaration.downwards().find(|word| word.text() == "final");
            patches.extend(word.map(|word| Patch::new(word.span(), "")));
        }
    }
    patches
}

fn edits<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let is_object = |side: Node| {
        !matches!(
            bare(side).kind(),
            Kind::Null | Kind::Number | Kind::Binary | Kind::Boolean | Kind::Unary
        )
    };
    if let Some((left, right)) = node.parts().collect_tuple()
        && let sign @ ("==" | "!=") = operator(node)
        && is_object(left)
        && is_object(right)
    {
        let not = if sign == "!=" { "!" } else { "" };
        editor.replace(
            Equals,
            Rank::Classic,
            node,
            &format!("{not}{}.equals({})", left.text(), right.text()),
        );
    }
    if editor.is_shared_list(node) {
        let package =
            if editor.source.syntax.code.contains("ArrayList") { "" } else { "java.util." };
        editor.replace(
            Copied,
            Rank::Likely,
            node,
            &format!("new {package}ArrayList<>({})", node.text()),
        );
    }
    editor.space_after_argument(node);
}

fn missing<'a>(editor: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
    let mut found = vec![gap.line_end("System.out.println();")];
    for variable in editor.names.variables(gap.at) {
        let name = variable.node.text();
        if variable.written.contains("Writer") {
            found.push(Missing::new(format!("{name}.flush();"), Rank::Common));
        } else if variable.written == "StringBuilder" {
            found.push(Missing::new(format!("{name}.setLength(0);"), Rank::Likely));
        }
    }
    found
}
