//! Python. It compiles so quickly that each variant is a whole text.

mod sharing;

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::edit::editor::Editor;
use crate::edit::rules;
use crate::language::{BatchSize, Bounds, LanguageSupport};
use crate::list::kinds::gaps::{Gap, Missing};
use crate::list::kinds::infinity::{self, Extremes};
use crate::list::kinds::{declarations, output};
use crate::list::listing::OwnEdits;
use crate::source::dialect::Dialect;
use crate::source::names::{Declared, Names, Sort};
use crate::source::nodes::{following, function_of, holder};
use crate::source::patch::Patch;
use crate::source::tokens::without_spaces;

pub(super) const SUPPORT: LanguageSupport = LanguageSupport {
    dialect: &DIALECT,
    read_declaration,
    own_edits: OwnEdits {
        to_a_node: own_edits,
        statements: own_statements,
    },
    helper: ("tree_fix.py", include_str!("../../support/tree_fix.py")),
    rewriting: None,
    bounds: Bounds {
        steps: 400_000,
        batches: &[
            BatchSize {
                shared: 450,
                alone: 0,
            },
            BatchSize {
                shared: 1400,
                alone: 0,
            },
            BatchSize {
                shared: 3000,
                alone: 0,
            },
        ],
        most_batches: 10,
        most_penalty: 3,
        build_bytes: 12 << 20,
        slice: 300,
        shared_megabytes: Some(110),
    },
};

const DIALECT: Dialect = Dialect {
    and: "and",
    or: "or",
    not: "not ",
    nulls: &["None"],
    is_null: "is",
    is_not_null: "is not",
    false_word: "False",
    true_word: "True",
    end_of_input: None,
    statement_end: "",
    between_statements: "; ",
    empty_statement: Some("pass"),
    arrow: ".",
    increments: [" += 1", " -= 1"],
    counter_types: &[""],
    else_prefix: "el",
    sign_of_difference: None,
    guarded: |test, statement| format!("if {test}: {statement}"),
    emptiness_tests: |container| [container.to_owned(), format!("not {container}")],
    lookalike_methods: &[
        ("pop", "popleft"),
        ("append", "appendleft"),
        ("append", "extend"),
        ("min", "max"),
    ],
    undoings: &[("append", "pop()")],
    removals_by_value: &["remove"],
    readers: &["len"],
    counters: &["len", "int"],
    blocks_are_indented: true,
    is_typed: false,
    has_truthy_values: true,
    has_hidden_pointers: true,
};

const EXTREMES: Extremes = Extremes {
    type_word: "",
    largest: r#"float("inf")"#,
    smallest: r#"-float("inf")"#,
};

/// How deeply calls may be nested, unless a program says otherwise.
const RECURSION_LIMIT: u64 = 1000;

/// Python declares a name where it first gives it a value.
fn read_declaration<'a>(names: &Names<'a>, node: Node<'a>) -> Option<Declared<'a>> {
    let name = node.text();
    let target = node
        .upwards()
        .take(2)
        .find(|it| it.role() == "left" && !it.is_in(Kind::Binary));
    let is_among_parameters = node
        .upwards()
        .take(3)
        .any(|outer| outer.role() == "parameters");
    let is_parameter = is_among_parameters && node.role() != "value";
    let sort = match node.parent()?.kind() {
        Kind::Function if node.role() == "name" => Sort::Function,
        Kind::Member if node.is(Kind::FieldName) && target.is_some() => Sort::Field,
        Kind::Member | Kind::Subscript => return None,
        _ if is_parameter || target.is_some() => Sort::Variable,
        _ => return None,
    };
    let is_local_to = |function: &Node| sort == Sort::Variable && !is_outer_name(*function, name);
    let scope = node
        .within(Kind::Function)
        .filter(is_local_to)
        .map_or(0..usize::MAX, Node::span);
    if names
        .called(name)
        .any(|earlier| earlier.sort == sort && earlier.scope == scope)
    {
        return None;
    }
    let members = names.source.syntax.all(Kind::Member);
    let mut fields = members.filter(|it| scope.contains(&it.start()) && it.role() != "function");
    let is_its_own = |field: Node| {
        field
            .part("object")
            .is_some_and(|object| object.text() == name)
    };
    let assignment = target
        .map(holder)
        .filter(|whole| whole.is(Kind::Assignment));
    let of_type = match assignment.and_then(|whole| whole.part("right")) {
        _ if sort == Sort::Variable && fields.any(is_its_own) => "*".to_owned(),
        Some(value) => names.type_of(value),
        None => String::new(),
    };
    Some(Declared {
        node,
        sort,
        of_type,
        written_type: "",
        scope,
    })
}

/// Whether a function says that a name is `global` or `nonlocal`.
fn is_outer_name(function: Node, name: &str) -> bool {
    let statements = function
        .downwards()
        .filter(|it| ["global", "nonlocal"].contains(&it.sign()));
    statements
        .flat_map(Node::parts)
        .any(|word| word.text() == name)
}

fn own_edits<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let sign = node.operator().unwrap_or(node);
    let is_with_none = node
        .parts()
        .last()
        .is_some_and(|right| right.is(Kind::Null));
    match (node.sign(), node.called()) {
        ("is", _) if is_with_none => editor.replace(rules::NEGATION, sign, "is not"),
        ("is not", _) if is_with_none => editor.replace(rules::NEGATION, sign, "is"),
        ("is", _) => editor.replace(rules::EQUALITY_BY_VALUE, sign, "=="),
        // This is a list such as `[0] * 100`.
        ("*", _) if node.text().starts_with('[') => {
            node.parts()
                .for_each(|size| declarations::enlarge(editor, rules::LARGER_SIZE, size));
        }
        (_, "pop") => pop_the_other_end(editor, node),
        (_, "print") => print_options(editor, node),
        ("for", _) => print_at_once(editor, node),
        (_, "split" | "input" | "readline") => read_numbers(editor, node),
        (_, "setrecursionlimit") => {
            for limit in node.arguments() {
                declarations::enlarge(editor, rules::DEEPER_RECURSION, limit);
            }
        }
        _ if node.parent().is_none() => recursion_limit(editor, node),
        _ if editor.names.is_shared_list(node) => {
            editor.replace(rules::LIST_COPY, node, &format!("{}[:]", node.text()));
        }
        _ => {}
    }
    output::last_argument(editor, node, ".rstrip()");
    infinity::list(editor, node, &[EXTREMES], None);
    sharing::list(editor, node);
}

/// Turns the text that a call reads into a number, or its words into numbers.
fn read_numbers(editor: &mut Editor, call: Node) {
    let outer = holder(call);
    let is_converted = ["int", "map"].contains(&holder(outer).called());
    let text = call.text();
    let new = match (call.called(), outer.kind()) {
        (_, Kind::Member | Kind::Simple) => return,
        _ if is_converted => return,
        ("split", Kind::For) => format!("map(int, {text})"),
        ("split", _) => format!("list(map(int, {text}))"),
        _ => format!("int({text})"),
    };
    editor.replace(rules::NUMBERS_FOR_TEXT, call, &new);
}

/// Puts `print(*items)` in place of a loop that prints each item with a space, and of a `print()` after it.
fn print_at_once(editor: &mut Editor, node: Node) {
    let Some((item, items, body)) = node.parts().collect_tuple() else {
        return;
    };
    let printing = without_spaces(body.text()).replace('\'', "\"");
    if printing != format!(r#"print({},end=" ")"#, item.text()) {
        return;
    }
    let last = following(node)
        .next()
        .filter(|next| next.text() == "print()")
        .unwrap_or(node);
    let patch = Patch::new(
        node.start()..last.end(),
        format!("print(*{})", items.text()),
    );
    editor.add(rules::SEPARATOR, "", "", &[patch]);
}

fn pop_the_other_end(editor: &mut Editor, call: Node) {
    let (method, rest) = call.text().rsplit_once('(').unwrap_or_default();
    let index = if rest == ")" { "0" } else { "" };
    editor.replace(rules::OTHER_METHOD, call, &format!("{method}({index})"));
}

/// Gives `print` another `end`, or takes its last option away.
fn print_options(editor: &mut Editor, call: Node) {
    let Some(last) = call.arguments().last() else {
        return;
    };
    for option in [r#", end=" ""#, r#", end=" \n""#, r#", end="""#] {
        editor.extend(rules::MORE_OUTPUT, last, option);
    }
    let is_an_option = last.sign() == "=";
    if let Some((before, _)) = call
        .arguments()
        .tuple_windows()
        .last()
        .filter(|_| is_an_option)
    {
        editor.shorten(rules::LESS_OUTPUT, before.end()..last.end());
    }
}

/// Raises the limit on recursion, after the imports that a source starts with.
fn recursion_limit(editor: &mut Editor, module: Node) {
    let is_import = |node: &Node| ["import", "from"].contains(&node.sign());
    let Some(first) = module.parts().find(|node| !is_import(node)) else {
        return;
    };
    if module.text().contains("setrecursionlimit") {
        return;
    }
    let imports = module
        .parts()
        .take_while(is_import)
        .filter(|line| line.sign() == "import");
    let has_sys = imports
        .flat_map(Node::parts)
        .any(|name| name.text() == "sys");
    let separator = editor.layout.separator(first);
    let import = if has_sys {
        String::new()
    } else {
        format!("import sys{separator}")
    };
    let limit = declarations::larger(editor, RECURSION_LIMIT);
    let patch = Patch::before(
        first,
        format!("{import}sys.setrecursionlimit({limit}){separator}"),
    );
    editor.add(
        rules::DEEPER_RECURSION,
        &RECURSION_LIMIT.to_string(),
        &limit.to_string(),
        &[patch],
    );
}

/// A line end may be missing anywhere. At the top of a function, so may a `global` or a `nonlocal` for
/// each outer name that it writes to.
fn own_statements<'a>(editor: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
    let function = function_of(gap.node);
    let is_at_the_top = gap.before.is_none() && holder(gap.node).parent() == Some(function);
    let written = function
        .all(Kind::Name)
        .filter(|name| is_at_the_top && name.role() == "left");
    let mut statements = Vec::new();
    for name in written.map(Node::text).unique() {
        if editor.names.called(name).count() > 1 && !is_outer_name(function, name) {
            statements.push(Missing::new(format!("global {name}"), rules::OUTER_NAME));
            statements.push(Missing::new(format!("nonlocal {name}"), rules::OUTER_NAME));
        }
    }
    statements.push(gap.line_end("print()"));
    statements
}
