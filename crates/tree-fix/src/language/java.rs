//! Java.

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

use super::{Bounds, Dialect, Rewriting, c};
use crate::ChangeKind::{Copied, Equals};
use crate::Patch;
use crate::kinds::Editor;
use crate::nodes::{bare, holder};
use crate::rank::Rank::{Classic, Likely};

pub(super) const DIALECT: Dialect = Dialect {
    nulls: &["null"],
    arrow: ".",
    emptiness: |container| [format!("!{container}.isEmpty()"), format!("{container}.isEmpty()")],
    has_truthy_values: false,
    has_hidden_pointers: true,
    edits,
    missing: |_, gap| vec![gap.line_end("System.out.println();")],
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
    is_closed: |node| {
        let is_constructor = node.is(Kind::Function) && node.part("type").is_none();
        let calls_another = || node.text().contains("this(") || node.text().contains("super(");
        node.is(Kind::Lambda) || is_constructor && calls_another()
    },
    adaptations,
    // Java takes whatever follows an `if` as reachable, and so wants a result there.
    last_word: |statement| {
        let result = holder(statement).part("type").filter(|_| statement.is_in(Kind::Function));
        if result.is_some_and(|result| result.text() != "void") { "throw new Error();" } else { "" }
    },
    preludes: |_| vec![String::new()],
};

/// `System.exit` must end only one run. And Java must see that each variable gets its value once,
/// which it cannot with variants around.
fn adaptations(source: &SourceFile) -> Vec<Patch> {
    let objects = source.syntax.calls(&["exit"]).filter_map(|call| call.part("object"));
    let systems = objects.filter(|object| object.text() == "System");
    let mut patches = systems.map(|system| Patch::new(system.span(), "TreeFix")).collect_vec();
    let declarators = source.syntax.nodes().filter(|node| node.role() == "declarator");
    for unset in declarators.filter(|declarator| declarator.part("value").is_none()) {
        let value = match holder(unset).part("type").map_or("", Node::text) {
            _ if unset.text().contains('[') => "null",
            "boolean" => "false",
            "int" | "long" | "short" | "byte" | "char" | "double" | "float" => "0",
            _ => "null",
        };
        patches.push(Patch::after(unset, format!(" = {value}")));
        let word = holder(unset).downwards().find(|word| word.text() == "final");
        patches.extend(word.map(|word| Patch::new(word.span(), "")));
    }
    patches
}

fn edits<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    use Kind::{Binary, Boolean, Null, Number, Unary};
    let is_object =
        |side: Node| !matches!(bare(side).kind(), Null | Number | Binary | Boolean | Unary);
    if let Some((left, right)) = node.parts().map(Node::text).collect_tuple()
        && ["==", "!="].contains(&node.sign())
        && node.parts().all(is_object)
    {
        let not = if node.sign() == "!=" { "!" } else { "" };
        editor.replace(Equals, Classic, node, &format!("{not}{left}.equals({right})"));
    } else if editor.is_shared_list(node) {
        let is_imported = editor.source.syntax.code.contains("ArrayList");
        let list = if is_imported { "ArrayList" } else { "java.util.ArrayList" };
        editor.replace(Copied, Likely, node, &format!("new {list}<>({})", node.text()));
    }
    editor.space_after_argument(node);
}
