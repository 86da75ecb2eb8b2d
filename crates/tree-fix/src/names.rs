//! What a source declares, and roughly of which type. This keeps most edits that make no sense
//! from being tried.
//!
//! A type is a word with a `*` for each pointer or object, and a `[]` for each array or container.
//! All whole numbers are `int`. What is not known is empty.

use std::ops::Range;

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

use crate::language::{Dialect, dialect};
use crate::nodes::{bare, holder};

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
        let is_name =
            |node: &Node| matches!(node.kind(), Kind::Name | Kind::FieldName | Kind::TypeName);
        for node in source.syntax.nodes().filter(is_name) {
            let declared = (names.dialect.declaration)(&names, node);
            names.all.extend(declared);
        }
        names
    }

    /// A name of C, C++ or Java, if this is where it is declared.
    pub(crate) fn declared(&self, node: Node<'a>) -> Option<Declared<'a>> {
        let parent = node.parent()?;
        let type_of = |value: Option<Node>| value.map(|it| self.type_of(it)).unwrap_or_default();
        if parent.is(Kind::Define) && node.role() == "name" {
            let (of_type, scope) = (type_of(macro_body(node)), node.end()..usize::MAX);
            return Some(Declared { node, sort: Sort::Macro, of_type, written: "", scope });
        }
        let is_name = node.role() == "name"
            && node.is(Kind::Name)
            && !matches!(parent.kind(), Kind::Call | Kind::Class);
        if !is_name && node.role() != "declarator" && !parent.is(Kind::ReferenceOf) {
            return None;
        }
        let (whole, written) =
            node.upwards().take(8).find_map(|it| Some((it, it.part("type")?)))?;
        let wrappers = node.upwards().take_while(|it| *it != whole).map(Node::kind).collect_vec();
        let tag = written.part("name").filter(|_| written.is(Kind::Class));
        let mut of_type = match written.text() {
            "auto" | "var" => type_of(node.upwards().take(3).find_map(|outer| outer.part("value"))),
            _ => self.plain(tag.unwrap_or(written).text()),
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
        Some(Declared { node, sort, of_type, written: written.text(), scope: scope(node, whole) })
    }

    /// Our form of a written type.
    fn plain(&self, written: &str) -> String {
        let (base, arrays) = written.split_at(written.find('[').unwrap_or(written.len()));
        let container = if base.contains('<') { "[]" } else { "" };
        let item = base.rsplit(['<', ',']).next().unwrap_or_default().trim_end_matches(['>', ' ']);
        let word = item.trim_end_matches(['*', ' ']).rsplit([' ', ':']).next().unwrap_or_default();
        let is_object = self.dialect.has_hidden_pointers && word.starts_with(char::is_uppercase);
        let base = match self.named(Sort::Alias, word) {
            Some(alias) => alias.of_type.clone(),
            None if NUMBERS.contains(&word) => "int".to_owned(),
            None if word.to_lowercase().starts_with("bool") => "bool".to_owned(),
            None if is_object => format!("{word}*"),
            None => word.to_owned(),
        };
        base + &"*".repeat(item.matches('*').count()) + container + arrays
    }

    /// All that have this name.
    pub(crate) fn called<'s>(&'s self, name: &str) -> impl Iterator<Item = &'s Declared<'a>> {
        self.all.iter().filter(move |declared| declared.node.text() == name)
    }

    pub(crate) fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &Declared<'a>> {
        self.all.iter().filter(move |declared| declared.sort == sort)
    }

    pub(crate) fn named(&self, sort: Sort, name: &str) -> Option<&Declared<'a>> {
        self.called(name).find(|declared| declared.sort == sort)
    }

    /// What a name means at this place.
    pub(crate) fn find(&self, name: &str, at: usize) -> Option<&Declared<'a>> {
        self.called(name).filter(|old| self.is_visible(old, at)).min_by_key(|old| old.scope.len())
    }

    fn is_visible(&self, declared: &Declared, at: usize) -> bool {
        declared.scope.contains(&at)
            && declared.sort != Sort::Alias
            && (declared.sort != Sort::Field || self.dialect.is_typed)
    }

    pub(crate) fn is_global_variable(&self, name: Node) -> bool {
        let meant = self.find(name.text(), name.start());
        meant.is_some_and(|it| it.sort != Sort::Macro && it.node.within(Kind::Function).is_none())
    }

    /// Whether it is a call of a macro that only names a value, such as `L(t)`.
    pub(crate) fn is_accessor(&self, call: Node) -> bool {
        let body = self.named(Sort::Macro, call.called()).and_then(|own| macro_body(own.node));
        body.is_some_and(|body| matches!(bare(body).kind(), Kind::Member | Kind::Subscript))
    }

    /// The variables that can be named at this place.
    pub(crate) fn variables(&self, at: usize) -> impl Iterator<Item = &Declared<'a>> {
        let all =
            self.all.iter().rev().filter(|old| matches!(old.sort, Sort::Variable | Sort::Field));
        all.filter(move |old| self.is_visible(old, at)).unique_by(|old| old.node.text())
    }

    /// The fields that a pointer of this type leads to.
    pub(crate) fn fields_of(&self, of_type: &str) -> impl Iterator<Item = &Declared<'a>> {
        self.of_sort(Sort::Field).filter(move |field| {
            let class = field.node.within(Kind::Class).and_then(|class| class.part("name"));
            let class = class.filter(|_| self.dialect.is_typed).map(Node::text);
            of_type.strip_suffix('*').is_some_and(|name| class.is_none_or(|class| class == name))
        })
    }

    /// Whether a piece of the source would mean the same at another place.
    pub(crate) fn fits(&self, node: Node, at: usize) -> bool {
        node.all(Kind::Name).all(|name| {
            let [here, there] =
                [name.start(), at].map(|at| Some(&self.find(name.text(), at)?.of_type));
            here.is_none() || here == there
        })
    }

    pub(crate) fn type_of(&self, node: Node) -> String {
        let node = bare(node);
        let first = || node.parts().next().map_or(String::new(), |first| self.type_of(first));
        let known = |declared: Option<&Declared>| declared.map_or("", |it| &it.of_type).to_owned();
        let (called, field) = (node.called(), node.downwards().last().map_or("", Node::text));
        match (node.kind(), node.sign()) {
            (Kind::Name, _) => known(self.find(node.text(), node.start())),
            (Kind::Member, _) => known(self.named(Sort::Field, field)),
            (Kind::Call, _) if ["size", "len", "int"].contains(&called) => "int".to_owned(),
            (Kind::Call, _) => {
                known(self.named(Sort::Function, called).or(self.named(Sort::Macro, called)))
            }
            (Kind::Subscript, _) | (Kind::Unary, "*") => {
                let outer = first();
                outer.strip_suffix("[]").or(outer.strip_suffix('*')).unwrap_or_default().to_owned()
            }
            (Kind::Number, _) => "int".to_owned(),
            (Kind::Null, _) => "*".to_owned(),
            (Kind::Boolean, _) | (Kind::Unary, "!" | "not") => "bool".to_owned(),
            (Kind::Binary | Kind::Unary, "+" | "-" | "*" | "/") | (Kind::Update, _) => first(),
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
        let is_part =
            |part: &str| if part.len() > 1 { name.contains(part) } else { name.starts_with(part) };
        let pairs = TWINS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let known = |(from, to)| match name.replacen(from, to, 1) {
            // The children may be items of a dictionary.
            key if key.starts_with(['"', '\'']) => {
                self.source.syntax.all(Kind::Text).find(|text| text.text() == key)
            }
            other => self.called(&other).next().map(|declared| declared.node),
        };
        let spelled = pairs.filter(|(from, _)| is_part(from)).find_map(known);
        spelled.or_else(|| self.other_link(name)).map(Node::text)
    }

    fn other_link(&self, name: &str) -> Option<Node<'a>> {
        let own =
            self.called(name).find(|it| it.sort == Sort::Field && it.of_type.ends_with('*'))?;
        let links = self.of_sort(Sort::Field).filter(|field| field.of_type == own.of_type);
        let is_beside = |link: &Node| link.within(Kind::Class) == own.node.within(Kind::Class);
        links
            .map(|link| link.node)
            .filter(|link| *link != own.node && is_beside(link))
            .exactly_one()
            .ok()
    }
}

fn macro_body(name: Node<'_>) -> Option<Node<'_>> {
    holder(name).part("value")?.parts().next()
}

/// The bytes in which a name that `whole` declares is visible.
fn scope(name: Node, whole: Node) -> Range<usize> {
    use Kind::{Block, Class, Declaration, Define, For, ForEach, Function, Lambda};
    let holders = [Block, For, ForEach, Function, Lambda, Class, Declaration, Define];
    let mut around = whole.upwards().skip(usize::from(!whole.is(ForEach)));
    match around.find(|outer| holders.contains(&outer.kind())) {
        Some(class) if class.is(Class) => class.span(),
        Some(outer) if outer == whole => name.end()..outer.end(),
        Some(outer) => holder(name).end().min(whole.end())..outer.end(),
        None => name.end()..usize::MAX,
    }
}
