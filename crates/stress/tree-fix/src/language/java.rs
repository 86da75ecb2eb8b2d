//! Java.

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::language::rewriting::Rewriting;
use crate::language::{BatchSize, Bounds, LanguageSupport, c};
use crate::list::kinds::infinity::{self, Extremes};
use crate::list::kinds::output;
use crate::list::listing::OwnEdits;
use crate::source::dialect::Dialect;
use crate::source::nodes::{bare, holder};
use crate::source::patch::Patch;

pub(super) const SUPPORT: LanguageSupport = LanguageSupport {
    dialect: &DIALECT,
    own_edits: OwnEdits {
        to_a_node: own_edits,
        statements: |_, gap| vec![gap.line_end("System.out.println();")],
    },
    helper: ("TreeFix.java", include_str!("../../support/TreeFix.java")),
    rewriting: Some(&REWRITING),
    bounds: Bounds {
        steps: 3_000_000,
        // The batches are small because a method may have only 64 KB of code.
        batches: &[
            BatchSize {
                shared: 450,
                alone: 2,
            },
            BatchSize {
                shared: 700,
                alone: 2,
            },
            BatchSize {
                shared: 700,
                alone: 2,
            },
            BatchSize {
                shared: 700,
                alone: 0,
            },
        ],
        most_batches: 7,
        most_penalty: 3,
        build_bytes: 60 << 10,
        slice: 700,
        shared_megabytes: Some(220),
    },
    ..c::SUPPORT
};

const DIALECT: Dialect = Dialect {
    end_of_input: Some("-1"),
    nulls: &["null"],
    arrow: ".",
    counter_types: &["int "],
    emptiness_tests: |container| {
        [
            format!("!{container}.isEmpty()"),
            format!("{container}.isEmpty()"),
        ]
    },
    sign_of_difference: Some(|left, right| format!("Integer.compare({left}, {right})")),
    lookalike_methods: &[
        ("poll", "pollLast"),
        ("pollFirst", "pollLast"),
        ("removeFirst", "removeLast"),
        ("addFirst", "addLast"),
        ("push", "add"),
        ("pop", "peek"),
        ("poll", "peek"),
        ("print", "println"),
        ("min", "max"),
    ],
    undoings: &[
        ("push", "pop()"),
        ("addLast", "removeLast()"),
        ("add", "remove(@.size() - 1)"),
        ("peek", "poll()"),
    ],
    readers: &["size", "isEmpty", "empty"],
    has_truthy_values: false,
    has_hidden_pointers: true,
    ..c::DIALECT
};

const EXTREMES: [Extremes; 2] = [
    Extremes {
        type_word: "long",
        largest: "Long.MAX_VALUE",
        smallest: "Long.MIN_VALUE",
    },
    Extremes {
        type_word: "int",
        largest: "Integer.MAX_VALUE",
        smallest: "Integer.MIN_VALUE",
    },
];

const REWRITING: Rewriting = Rewriting {
    prefix: "TreeFix.",
    is_closed,
    adaptations,
    unreachable_suffix,
    preludes: |_| vec![String::new()],
};

/// A lambda may not use our counters, and nothing may come before the call of another constructor.
fn is_closed(node: Node) -> bool {
    let is_constructor = node.is(Kind::Function) && node.part("type").is_none();
    let calls_another = || node.text().contains("this(") || node.text().contains("super(");
    node.is(Kind::Lambda) || is_constructor && calls_another()
}

/// Java takes whatever follows an `if` as reachable, so a method with a result must not just end there.
fn unreachable_suffix(statement: Node) -> &'static str {
    let result = holder(statement)
        .part("type")
        .filter(|_| statement.is_in(Kind::Function));
    if result.is_some_and(|result| result.text() != "void") {
        "throw new Error();"
    } else {
        ""
    }
}

fn adaptations(source: &SourceFile) -> Vec<Patch> {
    // `System.exit` must end only one run, and not the process that runs them all.
    let objects = source
        .syntax
        .calls(&["exit"])
        .filter_map(|call| call.part("object"));
    let systems = objects.filter(|object| object.text() == "System");
    let mut patches = systems
        .map(|system| Patch::new(system.span(), "TreeFix"))
        .collect_vec();
    // Each run has its own standard streams, and so needs its own descriptors of them.
    for field in source.syntax.all(Kind::Member) {
        if let Some((_, stream @ ("in" | "out"))) = field.text().split_once("FileDescriptor.") {
            patches.push(Patch::new(field.span(), format!("TreeFix.{stream}()")));
        }
    }
    // With variants around, Java cannot see that a variable gets its value, or that it gets only one.
    let declarators = source
        .syntax
        .nodes()
        .filter(|node| node.role() == "declarator");
    for unset in declarators.filter(|declarator| declarator.part("value").is_none()) {
        patches.push(Patch::after(unset, format!(" = {}", default_value(unset))));
        let keyword = holder(unset)
            .downwards()
            .find(|word| word.text() == "final");
        patches.extend(keyword.map(|keyword| Patch::new(keyword.span(), "")));
    }
    patches
}

fn default_value(declarator: Node) -> &'static str {
    match holder(declarator).part("type").map_or("", Node::text) {
        _ if declarator.text().contains('[') => "null",
        "boolean" => "false",
        "int" | "long" | "short" | "byte" | "char" | "double" | "float" => "0",
        _ => "null",
    }
}

fn own_edits<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    use Kind::{Binary, Boolean, Null, Number, Unary};
    let may_be_an_object =
        |side: Node| !matches!(bare(side).kind(), Null | Number | Binary | Boolean | Unary);
    if let Some((left, right)) = node.parts().map(Node::text).collect_tuple()
        && ["==", "!="].contains(&node.sign())
        && node.parts().all(may_be_an_object)
    {
        let not = if node.sign() == "!=" { "!" } else { "" };
        editor.replace(
            rules::EQUALITY_BY_VALUE,
            node,
            &format!("{not}{left}.equals({right})"),
        );
    } else if editor.names.is_shared_list(node) {
        let is_imported = editor.source.syntax.code.contains("ArrayList");
        let list = if is_imported {
            "ArrayList"
        } else {
            "java.util.ArrayList"
        };
        editor.replace(
            rules::LIST_COPY,
            node,
            &format!("new {list}<>({})", node.text()),
        );
    }
    let is_a_string = node
        .arguments()
        .last()
        .is_some_and(|it| it.called() == "toString");
    output::last_argument(
        editor,
        node,
        if is_a_string {
            ".trim()"
        } else {
            ".toString().trim()"
        },
    );
    infinity::list(editor, node, &EXTREMES, None);
}
