//! Python. It compiles so quickly that each variant is a whole text.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::{Bounds, Dialect};
use crate::ChangeKind::{Copied, Enlarged, Equals, Negated, Replaced};
use crate::kinds::{Editor, Gap, Missing};
use crate::names::{Declared, Names, Sort};
use crate::nodes::{function_of, holder};
use crate::rank::Rank::{Classic, Common, Likely, Remote};
use crate::{Patch, layout};

pub(super) const DIALECT: Dialect = Dialect {
    and: "and",
    or: "or",
    not: "not ",
    nulls: &["None"],
    null_signs: ["is not", "is"],
    truth: ["False", "True"],
    end: "",
    between_statements: "; ",
    empty_block: "pass",
    arrow: ".",
    steps: [" += 1", " -= 1"],
    else_prefix: "el",
    when: |test, statement| format!("if {test}: {statement}"),
    emptiness: |container| [container.to_owned(), format!("not {container}")],
    is_typed: false,
    has_truthy_values: true,
    has_hidden_pointers: true,
    declaration: assigned,
    edits,
    missing,
    helper: ("tree_fix.py", include_str!("../../support/tree_fix.py")),
    rewriting: None,
    bounds: Bounds {
        steps: 400_000,
        batches: &[(450, 0), (1400, 0), (3000, 0)],
        most_batches: 10,
        build_bytes: 12 << 20,
        slice: 300,
        shared_megabytes: Some(110),
    },
};

/// How deep calls may be nested, unless a program says otherwise.
const RECURSION_LIMIT: u64 = 1000;

/// A name of Python, if this is where it first gets a value.
fn assigned<'a>(names: &Names<'a>, node: Node<'a>) -> Option<Declared<'a>> {
    let (name, function) = (node.text(), node.within(Kind::Function));
    let target = node.upwards().take(2).find(|it| it.role() == "left" && !it.is_in(Kind::Binary));
    let is_parameter = node.upwards().take(3).any(|outer| outer.role() == "parameters");
    let (sort, scope) = match node.parent()?.kind() {
        Kind::Function if node.role() == "name" => (Sort::Function, None),
        Kind::Member if node.is(Kind::FieldName) && target.is_some() => (Sort::Field, None),
        Kind::Member | Kind::Subscript => return None,
        _ if is_parameter && node.role() != "value" || target.is_some() => {
            (Sort::Variable, function.filter(|&function| !is_global(function, name)))
        }
        _ => return None,
    };
    let scope = scope.map_or(0..usize::MAX, Node::span);
    if names.called(name).any(|old| old.sort == sort && old.scope == scope) {
        return None;
    }
    let has_fields = (names.source.syntax.all(Kind::Member))
        .filter(|member| scope.contains(&member.start()) && member.role() != "function")
        .any(|member| member.part("object").is_some_and(|object| object.text() == name));
    let assignment = target.map(holder).filter(|whole| whole.is(Kind::Assignment));
    let of_type = match assignment.and_then(|whole| whole.part("right")) {
        _ if has_fields && sort == Sort::Variable => "*".to_owned(),
        value => value.map(|value| names.type_of(value)).unwrap_or_default(),
    };
    Some(Declared { node, sort, of_type, written: "", scope })
}

/// Whether a function says that a name is not its own.
fn is_global(function: Node, name: &str) -> bool {
    let claims = function.downwards().filter(|it| ["global", "nonlocal"].contains(&it.sign()));
    claims.flat_map(Node::parts).any(|word| word.text() == name)
}

fn edits<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let (text, sign) = (node.text(), node.operator().unwrap_or(node));
    let is_on_none = node.parts().last().is_some_and(|right| right.is(Kind::Null));
    match (node.sign(), node.called()) {
        ("is", _) if is_on_none => editor.replace(Negated, Common, sign, "is not"),
        ("is not", _) if is_on_none => editor.replace(Negated, Common, sign, "is"),
        ("is", _) => editor.replace(Equals, Classic, sign, "=="),
        // `[0] * 100`
        ("*", _) if text.starts_with('[') => node.parts().for_each(|size| editor.enlarge(size)),
        (_, "pop") => {
            let (method, rest) = text.rsplit_once('(').unwrap_or_default();
            let index = if rest == ")" { "0" } else { "" };
            editor.replace(Replaced, Common, node, &format!("{method}({index})"));
        }
        (_, "print") => line_ends(editor, node),
        (_, "setrecursionlimit") => node.arguments().for_each(|limit| editor.enlarge(limit)),
        _ if node.parent().is_none() => recursion_limit(editor, node),
        _ if editor.is_shared_list(node) => {
            editor.replace(Copied, Likely, node, &format!("{text}[:]"))
        }
        _ => {}
    }
    editor.space_after_argument(node);
}

/// Gives `print` another `end`, or takes its last option away.
fn line_ends<'a>(editor: &mut Editor<'a>, call: Node<'a>) {
    let Some(last) = call.arguments().last() else { return };
    for option in [r#", end=" ""#, r#", end=" \n""#, r#", end="""#] {
        editor.extend(Common, last, option);
    }
    if let Some((before, _)) =
        call.arguments().tuple_windows().last().filter(|_| last.sign() == "=")
    {
        editor.shorten(Common, before.end()..last.end());
    }
}

/// Raises the limit after the imports that a source starts with.
fn recursion_limit<'a>(editor: &mut Editor<'a>, module: Node<'a>) {
    let is_import = |node: &Node| ["import", "from"].contains(&node.sign());
    let Some(first) = module.parts().find(|node| !is_import(node)) else { return };
    let imports = module.parts().take_while(is_import).filter(|line| line.sign() == "import");
    let has_sys = imports.flat_map(Node::parts).any(|name| name.text() == "sys");
    let gap = layout::separator(editor.source, first);
    let import = if has_sys { String::new() } else { format!("import sys{gap}") };
    let [old, new] = [RECURSION_LIMIT, editor.larger(RECURSION_LIMIT)].map(|it| it.to_string());
    if !module.text().contains("setrecursionlimit") {
        let patch = Patch::before(first, format!("{import}sys.setrecursionlimit({new}){gap}"));
        editor.add(Enlarged, Remote, [&old, &new], &[patch]);
    }
}

/// A line end; and at the top of a function, `global` for each outer name that it writes to.
fn missing<'a>(editor: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
    let function = function_of(gap.node);
    let is_top = gap.before.is_none() && holder(gap.node).parent() == Some(function);
    let is_outer =
        |name: &&str| editor.names.called(name).count() > 1 && !is_global(function, name);
    let targets = function.all(Kind::Name).filter(|node| is_top && node.role() == "left");
    let outer = targets.map(Node::text).unique().filter(is_outer);
    let claims = outer.flat_map(|name| [format!("global {name}"), format!("nonlocal {name}")]);
    claims.map(|claim| Missing::new(claim, Classic)).chain([gap.line_end("print()")]).collect()
}
