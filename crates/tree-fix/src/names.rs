//! What a source declares, and roughly of which type. This keeps most edits that make no sense
//! from being tried.
//!
//! A type is a word with a `*` for each pointer or object, and a `[]` for each array or container.
//! All whole numbers are `int`. What is not known is empty.

use std::ops::Range;

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

use crate::language::{Dialect, dialect};
use crate::sites::bare;

const NUMBERS: [&str; 10] = [
    "int", "long", "short", "unsigned", "signed", "size_t", "int64_t", "int32_t", "Integer", "Long",
];
/// Parts of names that mirror each other.
const TWINS: [(&str, &str); 13] = [
    ("left", "right"),
    ("Left", "Right"),
    ("LEFT", "RIGHT"),
    ("zuo", "you"),
    ("min", "max"),
    ("Min", "Max"),
    ("son", "bro"),
    ("child", "sibling"),
    ("child", "brother"),
    ("haizi", "xiongdi"),
    ("first", "next"),
    ("l", "r"),
    ("L", "R"),
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sort {
    Variable,
    Field,
    Function,
    Alias,
    Macro,
}

#[derive(Clone)]
pub(crate) struct Declared<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) sort: Sort,
    pub(crate) of_type: String,
    /// The type as the source writes it.
    pub(crate) written: &'a str,
    pub(crate) scope: Range<usize>,
}

pub(crate) struct Names<'a> {
    pub(crate) source: &'a SourceFile,
    dialect: &'static Dialect,
    pub(crate) all: Vec<Declared<'a>>,
}

impl<'a> Names<'a> {
    pub(crate) fn of(source: &'a SourceFile) -> Self {
        let mut names = Self { source, dialect: dialect(source), all: Vec::new() };
        for node in source
            .syntax
            .nodes()
            .filter(|node| matches!(node.kind(), Kind::Name | Kind::FieldName | Kind::TypeName))
        {
            let declared = (names.dialect.declaration)(&names, node);
            names.all.extend(declared);
        }
        names
    }

    /// A name of C, C++ or Java, if this is where it is declared.
    pub(crate) fn declared(&self, node: Node<'a>) -> Option<Declared<'a>> {
        let parent = node.parent()?;
        if parent.kind() == Kind::Define && node.role() == "name" {
            let body = parent.part("value").and_then(|value| value.parts().next());
            let (of_type, scope) = (
                body.map(|body| self.type_of(body)).unwrap_or_default(),
                node.span().end..usize::MAX,
            );
            return Some(Declared { node, sort: Sort::Macro, of_type, written: "", scope });
        }
        let is_name = node.role() == "name"
            && node.kind() == Kind::Name
            && !matches!(parent.kind(), Kind::Call | Kind::Class | Kind::Define);
        if !is_name && node.role() != "declarator" && parent.kind() != Kind::ReferenceOf {
            return None;
        }
        let whole = node.upwards().take(8).find(|outer| outer.part("type").is_some())?;
        let wrappers =
            node.upwards().take_while(|outer| *outer != whole).map(Node::kind).collect_vec();
        let written = whole.part("type")?;
        let mut of_type = match written.text() {
            "auto" | "var" => node
                .upwards()
                .take(3)
                .find_map(|outer| outer.part("value"))
                .map_or(String::new(), |value| self.type_of(value)),
            _ => self.plain(
                written
                    .part("name")
                    .filter(|_| written.kind() == Kind::Class)
                    .unwrap_or(written)
                    .text(),
            ),
        };
        of_type.extend(wrappers.iter().rev().filter_map(|kind| match kind {
            Kind::PointerOf => Some("*"),
            Kind::ArrayOf => Some("[]"),
            _ => None,
        }));
        of_type.extend(parent.part("dimensions").map(Node::text));
        let sort = match whole.kind() {
            Kind::Typedef => Sort::Alias,
            Kind::Function => Sort::Function,
            _ if wrappers.contains(&Kind::FunctionOf) => Sort::Function,
            Kind::Field => Sort::Field,
            _ => Sort::Variable,
        };
        let scope = scope(node, whole);
        Some(Declared { node, sort, of_type, written: written.text(), scope })
    }

    /// Our form of a written type.
    fn plain(&self, written: &str) -> String {
        let (base, arrays) = written.split_at(written.find('[').unwrap_or(written.len()));
        let is_container = base.contains('<');
        let item = base.rsplit(['<', ',']).next().unwrap_or_default().trim_end_matches(['>', ' ']);
        let word = item.trim_end_matches(['*', ' ']).rsplit([' ', ':']).next().unwrap_or_default();
        let alias =
            self.all.iter().find(|alias| alias.sort == Sort::Alias && alias.node.text() == word);
        let base = match alias {
            Some(alias) => alias.of_type.clone(),
            None if NUMBERS.contains(&word) => "int".to_owned(),
            None if word.to_lowercase().starts_with("bool") => "bool".to_owned(),
            None if self.dialect.has_hidden_pointers && word.starts_with(char::is_uppercase) => {
                format!("{word}*")
            }
            None => word.to_owned(),
        };
        base + &"*".repeat(item.matches('*').count())
            + if is_container { "[]" } else { "" }
            + arrays
    }

    /// What a name means at this place.
    pub(crate) fn find(&self, name: &str, at: usize) -> Option<&Declared<'a>> {
        let visible =
            self.all.iter().filter(|old| old.node.text() == name && self.is_visible(old, at));
        visible.min_by_key(|old| old.scope.len())
    }

    fn is_visible(&self, declared: &Declared, at: usize) -> bool {
        declared.scope.contains(&at)
            && declared.sort != Sort::Alias
            && (declared.sort != Sort::Field || self.dialect.is_typed)
    }

    pub(crate) fn is_global_variable(&self, name: Node) -> bool {
        let is_global =
            |old: &Declared| old.sort != Sort::Macro && old.node.within(Kind::Function).is_none();
        self.find(name.text(), name.span().start).is_some_and(is_global)
    }

    /// Whether it is a call of a macro that only names a value, such as `L(t)`.
    pub(crate) fn is_accessor(&self, call: Node) -> bool {
        let own = call.callee().and_then(|name| self.find(name.text(), name.span().start));
        let body = own
            .filter(|own| own.sort == Sort::Macro)
            .and_then(|own| own.node.parent()?.part("value")?.parts().next());
        body.is_some_and(|body| matches!(bare(body).kind(), Kind::Member | Kind::Subscript))
    }

    /// The variables that can be named at this place.
    pub(crate) fn variables(&self, at: usize) -> impl Iterator<Item = &Declared<'a>> {
        let visible = self.all.iter().rev().filter(move |old| {
            matches!(old.sort, Sort::Variable | Sort::Field) && self.is_visible(old, at)
        });
        visible.unique_by(|old| old.node.text())
    }

    pub(crate) fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &Declared<'a>> {
        self.all.iter().filter(move |declared| declared.sort == sort)
    }

    /// Whether a piece of the source would mean the same at another place.
    pub(crate) fn fits(&self, node: Node, at: usize) -> bool {
        node.downwards().filter(|inner| inner.kind() == Kind::Name).all(|name| {
            let there = self.find(name.text(), at).map(|declared| &declared.of_type);
            self.find(name.text(), name.span().start)
                .is_none_or(|here| there == Some(&here.of_type))
        })
    }

    pub(crate) fn type_of(&self, node: Node) -> String {
        let node = bare(node);
        let first = || node.parts().next().map_or(String::new(), |first| self.type_of(first));
        let named = |sort, name: Option<Node>| {
            self.of_sort(sort).find(|old| name.is_some_and(|name| name.text() == old.node.text()))
        };
        let known = |declared: Option<&Declared>| {
            declared.map_or(String::new(), |declared| declared.of_type.clone())
        };
        let inner = |outer: String| {
            outer.strip_suffix("[]").or(outer.strip_suffix('*')).unwrap_or_default().to_owned()
        };
        match (node.kind(), node.operator().map_or("", Node::text)) {
            (Kind::Name, _) => known(self.find(node.text(), node.span().start)),
            (Kind::Member, _) => known(named(Sort::Field, node.downwards().last())),
            (Kind::Call, _)
                if node
                    .callee()
                    .is_some_and(|name| ["size", "len", "int"].contains(&name.text())) =>
            {
                "int".to_owned()
            }
            (Kind::Call, _) => {
                known(named(Sort::Function, node.callee()).or(named(Sort::Macro, node.callee())))
            }
            (Kind::Subscript, _) | (Kind::Unary, "*") => inner(first()),
            (Kind::Number, _) => "int".to_owned(),
            (Kind::Null, _) => "*".to_owned(),
            (Kind::Boolean, _) | (Kind::Unary, "!" | "not") => "bool".to_owned(),
            (Kind::Binary, "+" | "-" | "*" | "/") | (Kind::Unary, "-") | (Kind::Update, _) => {
                first()
            }
            _ if !self.dialect.is_typed && node.text().starts_with('[') => "[]".to_owned(),
            _ => String::new(),
        }
    }

    /// Whether a value of one type can stand for one of the other.
    pub(crate) fn agree(&self, one: &str, other: &str) -> bool {
        let is_null = |null, pointer: &str| null == "*" && pointer.ends_with('*');
        match self.dialect.is_typed {
            false => one == other || one.is_empty() || other.is_empty(),
            true => one == other && !one.is_empty() || is_null(one, other) || is_null(other, one),
        }
    }

    /// The mirror image of a name: `right` for `left`, or the other of a node's two links.
    pub(crate) fn twin(&self, name: &str) -> Option<&'a str> {
        let pairs = TWINS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let mut spellings =
            pairs.filter(
                |(from, _)| {
                    if from.len() > 1 { name.contains(from) } else { name.starts_with(from) }
                },
            );
        let declared = |spelling: String| {
            // The children may be items of a dictionary.
            let keys = self.source.syntax.all(Kind::Text).take(if name.starts_with(['"', '\'']) {
                usize::MAX
            } else {
                0
            });
            self.all
                .iter()
                .map(|old| old.node)
                .chain(keys)
                .map(Node::text)
                .find(|known| *known == spelling)
        };
        spellings.find_map(|(from, to)| declared(name.replacen(from, to, 1))).or_else(|| {
            let own = self
                .of_sort(Sort::Field)
                .find(|field| field.node.text() == name && field.of_type.ends_with('*'))?;
            let class = |field: &Declared<'a>| field.node.within(Kind::Class);
            let others = self.of_sort(Sort::Field).filter(|field| {
                field.of_type == own.of_type && field.node != own.node && class(field) == class(own)
            });
            others.exactly_one().ok().map(|other| other.node.text())
        })
    }
}

/// The bytes in which a name that `whole` declares is visible.
fn scope(name: Node, whole: Node) -> Range<usize> {
    use Kind::{Block, Class, Declaration, Define, For, ForEach, Function, Lambda};
    let holds = |outer: &Node| {
        matches!(
            outer.kind(),
            Block | For | ForEach | Function | Lambda | Class | Declaration | Define
        )
    };
    let start = name.parent().unwrap_or(name).span().end.min(whole.span().end);
    match whole.upwards().skip(usize::from(whole.kind() != ForEach)).find(holds) {
        Some(class) if class.kind() == Class => class.span(),
        Some(outer) if outer == whole => name.span().end..outer.span().end,
        Some(outer) => start..outer.span().end,
        None => name.span().end..usize::MAX,
    }
}
