//! Python. It compiles so quickly that each variant is a whole text.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::{Bounds, Dialect};
use crate::ChangeKind::{Copied, Enlarged, Equals, Extended, Negated, Replaced};
use crate::kinds::{Editor, Gap, Missing, is_printed};
use crate::names::{Declared, Names, Sort};
use crate::rank::Rank;
use crate::sites::{function_of, operator};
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
    wide_type: "int",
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
    let (parent, function) = (node.parent()?, node.within(Kind::Function));
    let target = node.upwards().take(2).find(|outer| {
        outer.role() == "left" && outer.parent().is_some_and(|whole| whole.kind() != Kind::Binary)
    });
    let is_parameter =
        node.upwards().take(3).any(|outer| outer.role() == "parameters") && node.role() != "value";
    let (sort, scope) = match parent.kind() {
        Kind::Function if node.role() == "name" => (Sort::Function, None),
        Kind::Member if node.kind() == Kind::FieldName && target.is_some() => (Sort::Field, None),
        Kind::Member | Kind::Subscript => return None,
        _ if is_parameter || target.is_some() => {
            (Sort::Variable, function.filter(|&function| !is_global(function, node.text())))
        }
        _ => return None,
    };
    let scope = scope.map_or(0..usize::MAX, Node::span);
    if names
        .all
        .iter()
        .any(|old| old.sort == sort && old.node.text() == node.text() && old.scope == scope)
    {
        return None;
    }
    let has_fields = names.source.syntax.all(Kind::Member).any(|member| {
        scope.contains(&member.span().start)
            && member.role() != "function"
            && member.part("object").is_some_and(|object| object.text() == node.text())
    });
    let value = target.and_then(|target| {
        target.parent().filter(|whole| whole.kind() == Kind::Assignment)?.part("right")
    });
    let of_type = match value.map(|value| names.type_of(value)) {
        _ if has_fields && sort == Sort::Variable => "*".to_owned(),
        known => known.unwrap_or_default(),
    };
    Some(Declared { node, sort, of_type, written: "", scope })
}

/// Whether a function says that a name is not its own.
fn is_global(function: Node, name: &str) -> bool {
    let mut claims =
        function.downwards().filter(|token| ["global", "nonlocal"].contains(&token.text()));
    claims.any(|claim| {
        claim.parent().is_some_and(|statement| statement.parts().any(|word| word.text() == name))
    })
}

fn edits<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let is_on_none = node.parts().last().is_some_and(|right| right.kind() == Kind::Null);
    match (node.operator(), node.callee().map_or("", Node::text)) {
        (Some(sign), _) if sign.text() == "is" && is_on_none => {
            editor.replace(Negated, Rank::Common, sign, "is not")
        }
        (Some(sign), _) if sign.text() == "is not" && is_on_none => {
            editor.replace(Negated, Rank::Common, sign, "is")
        }
        (Some(sign), _) if sign.text() == "is" => editor.replace(Equals, Rank::Classic, sign, "=="),
        (_, "pop") => {
            let (method, rest) = node.text().rsplit_once('(').unwrap_or_default();
            editor.replace(
                Replaced,
                Rank::Common,
                node,
                &format!("{method}({})", if rest == ")" { "0" } else { "" }),
            );
        }
        (_, "print") if is_printed(node) => line_ends(editor, node),
        (_, "setrecursionlimit") => node.arguments().for_each(|limit| editor.enlarge(limit)),
        _ if node.parent().is_none() => recursion_limit(editor, node),
        // `[0] * 100`
        _ if operator(node) == "*" && node.text().starts_with('[') => {
            node.parts().for_each(|size| editor.enlarge(size))
        }
        _ if editor.is_shared_list(node) => {
            editor.replace(Copied, Rank::Likely, node, &format!("{}[:]", node.text()))
        }
        _ => {}
    }
    editor.space_after_argument(node);
}

/// Gives `print` another `end`, or takes its last option away.
fn line_ends<'a>(editor: &mut Editor<'a>, call: Node<'a>) {
    let Some(last) = call.arguments().last() else { return };
    for option in [r#"end=" ""#, r#"end=" \n""#, r#"end="""#] {
        let patch = Patch::at(last.span().end, editor.spelling.spaced(&format!(", {option}")));
        editor.add(Extended, Rank::Common, ("", option), vec![patch]);
    }
    if let Some((before, _)) =
        call.arguments().tuple_windows().last().filter(|_| last.text().contains('='))
    {
        editor.shorten(Rank::Common, before.span().end..last.span().end);
    }
}

/// Raises the limit after the imports that a source starts with.
fn recursion_limit<'a>(editor: &mut Editor<'a>, module: Node<'a>) {
    let is_import = |node: &Node| ["import", "from"].contains(&operator(*node));
    let Some(first) = module.parts().find(|node| !is_import(node)) else { return };
    let has_sys = module
        .parts()
        .take_while(is_import)
        .any(|line| operator(line) == "import" && line.parts().any(|name| name.text() == "sys"));
    let (gap, limit) = (layout::separator(editor.source, first), editor.larger(RECURSION_LIMIT)[0]);
    let import = if has_sys { String::new() } else { format!("import sys{gap}") };
    if !editor.source.syntax.code.contains("setrecursionlimit") {
        let patch =
            Patch::at(first.span().start, format!("{import}sys.setrecursionlimit({limit}){gap}"));
        editor.add(
            Enlarged,
            Rank::Remote,
            (&RECURSION_LIMIT.to_string(), &limit.to_string()),
            vec![patch],
        );
    }
}

/// A line end; and at the top of a function, `global` for each outer name that it writes to.
fn missing<'a>(editor: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
    let function = function_of(gap.node);
    let is_top = gap.before.is_none() && gap.node.parent().and_then(Node::parent) == Some(function);
    let is_outer = |name: &&str| {
        editor.names.all.iter().filter(|other| other.node.text() == *name).count() > 1
            && !is_global(function, name)
    };
    let targets = function
        .downwards()
        .filter(|node| is_top && node.kind() == Kind::Name && node.role() == "left");
    let claims =
        targets.map(Node::text).unique().filter(is_outer).cartesian_product(["global", "nonlocal"]);
    claims
        .map(|(name, word)| Missing::new(format!("{word} {name}"), Rank::Classic))
        .chain([gap.line_end("print()")])
        .collect()
}
