//! What a source declares, and roughly of which type. This keeps most edits that make no sense
//! from being tried.
//!
//! A type is a word with a `*` for each pointer or object, and a `[]` for each array or container.
//! All whole numbers are `int`. What is not known is empty.

use std::ops::Range;

use itertools::Itertools;
use tree_judge::{Kind, Language, Node, SourceFile};

use crate::sites::bare;

const NUMBERS: [&str; 10] = [
    "int", "long", "short", "unsigned", "signed", "size_t", "int64_t", "int32_t", "Integer", "Long",
];
/// Parts of names that mirror each other.
const TWINS: &str = "left:right Left:Right LEFT:RIGHT zuo:you min:max Min:Max l:r L:R";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sort {
    Variable,
    Field,
    Function,
    Alias,
}

#[derive(Clone)]
pub(crate) struct Declared<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) sort: Sort,
    pub(crate) of_type: String,
    /// The type as the source writes it.
    pub(crate) written: &'a str,
    scope: Range<usize>,
}

pub(crate) struct Names<'a> {
    source: &'a SourceFile,
    pub(crate) all: Vec<Declared<'a>>,
}

impl<'a> Names<'a> {
    pub(crate) fn of(source: &'a SourceFile) -> Self {
        let mut names = Self { source, all: Vec::new() };
        for node in source
            .syntax
            .nodes()
            .filter(|node| matches!(node.kind(), Kind::Name | Kind::FieldName | Kind::TypeName))
        {
            let declared = if source.language == Language::Python {
                names.assigned(node)
            } else {
                names.declared(node)
            };
            names.all.extend(declared);
        }
        names
    }

    /// A name of C, C++ or Java, if this is where it is declared.
    fn declared(&self, node: Node<'a>) -> Option<Declared<'a>> {
        let parent = node.parent()?;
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
        let holds = |outer: &Node| {
            matches!(
                outer.kind(),
                Kind::Block
                    | Kind::For
                    | Kind::ForEach
                    | Kind::Function
                    | Kind::Lambda
                    | Kind::Class
                    | Kind::Declaration
            )
        };
        let scope =
            match whole.upwards().skip(usize::from(whole.kind() != Kind::ForEach)).find(holds) {
                Some(class) if class.kind() == Kind::Class => class.span(),
                Some(outer) if outer == whole => node.span().end..outer.span().end,
                Some(outer) => parent.span().end.min(whole.span().end)..outer.span().end,
                None => node.span().end..usize::MAX,
            };
        Some(Declared { node, sort, of_type, written: written.text(), scope })
    }

    /// A name of Python, if this is where it first gets a value.
    fn assigned(&self, node: Node<'a>) -> Option<Declared<'a>> {
        let (parent, function) = (node.parent()?, node.within(Kind::Function));
        let target = node.upwards().take(2).find(|outer| {
            outer.role() == "left"
                && outer.parent().is_some_and(|whole| whole.kind() != Kind::Binary)
        });
        let is_parameter = node.upwards().take(3).any(|outer| outer.role() == "parameters")
            && node.role() != "value";
        let (sort, scope) = match parent.kind() {
            Kind::Function if node.role() == "name" => (Sort::Function, None),
            Kind::Member if node.kind() == Kind::FieldName && target.is_some() => {
                (Sort::Field, None)
            }
            Kind::Member | Kind::Subscript => return None,
            _ if is_parameter || target.is_some() => {
                (Sort::Variable, function.filter(|&function| !is_global(function, node.text())))
            }
            _ => return None,
        };
        let scope = scope.map_or(0..usize::MAX, Node::span);
        if self
            .all
            .iter()
            .any(|old| old.sort == sort && old.node.text() == node.text() && old.scope == scope)
        {
            return None;
        }
        let has_fields = self.source.syntax.all(Kind::Member).any(|member| {
            scope.contains(&member.span().start)
                && member.role() != "function"
                && member.part("object").is_some_and(|object| object.text() == node.text())
        });
        let value = target.and_then(|target| {
            target.parent().filter(|whole| whole.kind() == Kind::Assignment)?.part("right")
        });
        let of_type = match value.map(|value| self.type_of(value)) {
            _ if has_fields && sort == Sort::Variable => "*".to_owned(),
            known => known.unwrap_or_default(),
        };
        Some(Declared { node, sort, of_type, written: "", scope })
    }

    /// Our form of a written type.
    fn plain(&self, written: &str) -> String {
        let (base, arrays) = written.split_at(written.find('[').unwrap_or(written.len()));
        let is_container = base.contains('<');
        let item = base.rsplit(['<', ',']).next().unwrap_or_default().trim_end_matches(['>', ' ']);
        let word = item.trim_end_matches(['*', ' ']).rsplit([' ', ':']).next().unwrap_or_default();
        let alias =
            self.all.iter().find(|alias| alias.sort == Sort::Alias && alias.node.text() == word);
        let is_java = self.source.language == Language::Java;
        let base = match alias {
            Some(alias) => alias.of_type.clone(),
            None if NUMBERS.contains(&word) => "int".to_owned(),
            None if word.to_lowercase().starts_with("bool") => "bool".to_owned(),
            None if is_java && word.starts_with(char::is_uppercase) => format!("{word}*"),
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
            && (declared.sort != Sort::Field || self.source.language != Language::Python)
    }

    /// The variables that can be named at this place.
    pub(crate) fn variables(&self, at: usize) -> impl Iterator<Item = &Declared<'a>> {
        let visible = self
            .all
            .iter()
            .rev()
            .filter(move |old| old.sort != Sort::Function && self.is_visible(old, at));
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
        let (node, is_python) = (bare(node), self.source.language == Language::Python);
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
            (Kind::Call, _) => known(named(Sort::Function, node.callee())),
            (Kind::Subscript, _) | (Kind::Unary, "*") => inner(first()),
            (Kind::Number, _) => "int".to_owned(),
            (Kind::Null, _) => "*".to_owned(),
            (Kind::Boolean, _) | (Kind::Unary, "!" | "not") => "bool".to_owned(),
            (Kind::Binary, "+" | "-" | "*" | "/") | (Kind::Unary, "-") | (Kind::Update, _) => {
                first()
            }
            _ if is_python && node.text().starts_with('[') => "[]".to_owned(),
            _ => String::new(),
        }
    }

    /// Whether a value of one type can stand for one of the other.
    pub(crate) fn agree(&self, one: &str, other: &str) -> bool {
        let is_null = |null, pointer: &str| null == "*" && pointer.ends_with('*');
        match self.source.language {
            Language::Python => one == other || one.is_empty() || other.is_empty(),
            _ => one == other && !one.is_empty() || is_null(one, other) || is_null(other, one),
        }
    }

    /// The mirror image of a name: `right` for `left`, or the other of a node's two links.
    pub(crate) fn twin(&self, name: &str) -> Option<&'a str> {
        let pairs = TWINS
            .split(' ')
            .filter_map(|pair| pair.split_once(':'))
            .flat_map(|(a, b)| [(a, b), (b, a)]);
        let mut spellings =
            pairs.filter(
                |(from, _)| {
                    if from.len() > 1 { name.contains(from) } else { name.starts_with(from) }
                },
            );
        let declared = |spelling: String| {
            self.all.iter().map(|old| old.node.text()).find(|known| *known == spelling)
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

/// Whether a Python function says that a name is not its own.
pub(crate) fn is_global(function: Node, name: &str) -> bool {
    let mut claims =
        function.downwards().filter(|token| ["global", "nonlocal"].contains(&token.text()));
    claims.any(|claim| {
        claim.parent().is_some_and(|statement| statement.parts().any(|word| word.text() == name))
    })
}
