//! What a source declares, and roughly of which type. This keeps most edits that make no sense
//! from being tried.
//!
//! A type is a word with a `*` for each pointer or object, and a `[]` for each array or container.
//! All whole numbers are `int`. A type that is not known is the empty string.

use std::ops::Range;

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

use crate::source::dialect::Dialect;
use crate::source::nodes::{bare, function_of, holder, is_parameter};

const NUMBER_TYPES: [&str; 10] = [
    "int", "long", "short", "unsigned", "signed", "size_t", "int64_t", "int32_t", "Integer", "Long",
];

/// What a name stands for.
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
    /// The name, where it is declared.
    pub(crate) node: Node<'a>,
    pub(crate) sort: Sort,
    pub(crate) of_type: String,
    /// The type as the source writes it.
    pub(crate) written_type: &'a str,
    /// The bytes of the source in which the name is visible.
    pub(crate) scope: Range<usize>,
}

/// Tells what a name is, if this is where it is declared. It gets the names that were declared before.
pub(crate) type DeclarationReader = for<'a> fn(&Names<'a>, Node<'a>) -> Option<Declared<'a>>;

pub(crate) struct Names<'a> {
    pub(crate) source: &'a SourceFile,
    pub(crate) dialect: &'static Dialect,
    pub(crate) all: Vec<Declared<'a>>,
}

impl<'a> Names<'a> {
    pub(crate) fn of(
        source: &'a SourceFile,
        dialect: &'static Dialect,
        read_declaration: DeclarationReader,
    ) -> Self {
        let mut names = Self {
            source,
            dialect,
            all: Vec::new(),
        };
        for node in source.syntax.nodes() {
            if matches!(node.kind(), Kind::Name | Kind::FieldName | Kind::TypeName) {
                let declared = read_declaration(&names, node);
                names.all.extend(declared);
            }
        }
        // An edit that used a name with no definition would not link.
        names
            .all
            .retain(|declared| !is_only_declared(declared, source));
        names
    }

    /// The [`DeclarationReader`] of C, C++ and Java.
    pub(crate) fn typed_declaration(&self, node: Node<'a>) -> Option<Declared<'a>> {
        let parent = node.parent()?;
        if parent.is(Kind::Define) && node.role() == "name" {
            let of_type = macro_body(node)
                .map(|body| self.type_of(body))
                .unwrap_or_default();
            let scope = node.end()..usize::MAX;
            return Some(Declared {
                node,
                sort: Sort::Macro,
                of_type,
                written_type: "",
                scope,
            });
        }
        let is_a_java_name = node.role() == "name"
            && node.is(Kind::Name)
            && !matches!(parent.kind(), Kind::Call | Kind::Class);
        if !is_a_java_name && node.role() != "declarator" && !parent.is(Kind::ReferenceOf) {
            return None;
        }
        let declaration = node
            .upwards()
            .take(8)
            .find(|outer| outer.part("type").is_some())?;
        let written = declaration.part("type")?;
        let wrappers = node
            .upwards()
            .take_while(|it| *it != declaration)
            .map(Node::kind)
            .collect_vec();
        let mut of_type = self.base_type(node, written);
        of_type.extend(wrappers.iter().rev().filter_map(|kind| match kind {
            Kind::PointerOf => Some("*"),
            Kind::ArrayOf => Some("[]"),
            _ => None,
        }));
        of_type.extend(parent.part("dimensions").map(Node::text));
        let sort = match declaration.kind() {
            Kind::Typedef => Sort::Alias,
            Kind::Function => Sort::Function,
            _ if wrappers.contains(&Kind::FunctionOf) => Sort::Function,
            Kind::Field => Sort::Field,
            _ => Sort::Variable,
        };
        let scope = scope(node, declaration);
        Some(Declared {
            node,
            sort,
            of_type,
            written_type: written.text(),
            scope,
        })
    }

    /// The type that is written before a name, without what the name's own declarator adds.
    fn base_type(&self, name: Node, written: Node) -> String {
        if ["auto", "var"].contains(&written.text()) {
            let value = name.upwards().take(3).find_map(|outer| outer.part("value"));
            return value.map(|value| self.type_of(value)).unwrap_or_default();
        }
        let tag = written.part("name").filter(|_| written.is(Kind::Class));
        self.normalised(tag.unwrap_or(written).text())
    }

    /// Our form of a written type, such as `int[]` for `std::vector<long long>`.
    fn normalised(&self, written: &str) -> String {
        let (base, dimensions) = written.split_at(written.find('[').unwrap_or(written.len()));
        let container = if base.contains('<') { "[]" } else { "" };
        let item = base
            .rsplit(['<', ','])
            .next()
            .unwrap_or_default()
            .trim_end_matches(['>', ' ']);
        let word = item
            .trim_end_matches(['*', ' '])
            .rsplit([' ', ':'])
            .next()
            .unwrap_or_default();
        let is_object = self.dialect.has_hidden_pointers && word.starts_with(char::is_uppercase);
        let item_type = match self.named(Sort::Alias, word) {
            Some(alias) => alias.of_type.clone(),
            None if NUMBER_TYPES.contains(&word) => "int".to_owned(),
            None if word.to_lowercase().starts_with("bool") => "bool".to_owned(),
            None if is_object => format!("{word}*"),
            None => word.to_owned(),
        };
        let pointers = "*".repeat(item.matches('*').count());
        format!("{item_type}{pointers}{container}{dimensions}")
    }

    /// Every declaration of this name.
    pub(crate) fn called<'s>(&'s self, name: &str) -> impl Iterator<Item = &'s Declared<'a>> {
        self.all
            .iter()
            .filter(move |declared| declared.node.text() == name)
    }

    pub(crate) fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &Declared<'a>> {
        self.all
            .iter()
            .filter(move |declared| declared.sort == sort)
    }

    /// The first declaration of this name as this sort of thing.
    pub(crate) fn named(&self, sort: Sort, name: &str) -> Option<&Declared<'a>> {
        self.called(name).find(|declared| declared.sort == sort)
    }

    /// What a name means at this offset.
    pub(crate) fn find(&self, name: &str, at: usize) -> Option<&Declared<'a>> {
        let visible = self
            .called(name)
            .filter(|declared| self.is_visible(declared, at));
        visible.min_by_key(|declared| declared.scope.len())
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

    /// Whether a node is a call of a macro that only names a value, such as `L(t)`.
    pub(crate) fn is_accessor(&self, call: Node) -> bool {
        let body = self
            .named(Sort::Macro, call.called())
            .and_then(|own| macro_body(own.node));
        body.is_some_and(|body| matches!(bare(body).kind(), Kind::Member | Kind::Subscript))
    }

    /// The variables that can be named at this offset, the latest first.
    pub(crate) fn variables(&self, at: usize) -> impl Iterator<Item = &Declared<'a>> {
        let all = self
            .all
            .iter()
            .rev()
            .filter(|it| matches!(it.sort, Sort::Variable | Sort::Field));
        all.filter(move |it| self.is_visible(it, at))
            .unique_by(|it| it.node.text())
    }

    /// The parameters of a function, in their order.
    pub(crate) fn parameters(&self, function: Node) -> Vec<&Declared<'a>> {
        let is_its_own = |name: Node| function_of(name) == function && is_parameter(name);
        self.of_sort(Sort::Variable)
            .filter(|variable| is_its_own(variable.node))
            .collect()
    }

    /// The fields that a pointer of this type leads to.
    pub(crate) fn fields_of(&self, of_type: &str) -> impl Iterator<Item = &Declared<'a>> {
        self.of_sort(Sort::Field).filter(move |field| {
            let class = field
                .node
                .within(Kind::Class)
                .and_then(|class| class.part("name"));
            let class = class.filter(|_| self.dialect.is_typed).map(Node::text);
            of_type
                .strip_suffix('*')
                .is_some_and(|name| class.is_none_or(|class| class == name))
        })
    }

    /// Whether the names in a piece of the source would have the same types at another offset.
    pub(crate) fn fits(&self, node: Node, at: usize) -> bool {
        node.all(Kind::Name).all(|name| {
            let type_at = |at| self.find(name.text(), at).map(|declared| &declared.of_type);
            let own_type = type_at(name.start());
            own_type.is_none() || own_type == type_at(at)
        })
    }

    pub(crate) fn type_of(&self, node: Node) -> String {
        let node = bare(node);
        let of_first_part = || {
            node.parts()
                .next()
                .map_or(String::new(), |it| self.type_of(it))
        };
        let of = |declared: Option<&Declared>| declared.map_or("", |it| &it.of_type).to_owned();
        let called = node.called();
        match (node.kind(), node.sign()) {
            (Kind::Name, _) => of(self.find(node.text(), node.start())),
            (Kind::Member, _) => {
                let field = node.downwards().last().map_or("", Node::text);
                of(self.named(Sort::Field, field))
            }
            (Kind::Call, _) if node.calls(self.dialect.counters) => "int".to_owned(),
            (Kind::Call, _) => of(self
                .named(Sort::Function, called)
                .or(self.named(Sort::Macro, called))),
            (Kind::Subscript, _) | (Kind::Unary, "*") => {
                let outer = of_first_part();
                outer
                    .strip_suffix("[]")
                    .or(outer.strip_suffix('*'))
                    .unwrap_or_default()
                    .to_owned()
            }
            (Kind::Number, _) => "int".to_owned(),
            (Kind::Null, _) => "*".to_owned(),
            (Kind::Boolean, _) | (Kind::Unary, "!" | "not") => "bool".to_owned(),
            (Kind::Binary | Kind::Unary, "+" | "-" | "*" | "/") | (Kind::Update, _) => {
                of_first_part()
            }
            _ if !self.dialect.is_typed && node.text().starts_with('[') => "[]".to_owned(),
            _ => String::new(),
        }
    }

    /// Whether a value of one type can stand for a value of the other.
    pub(crate) fn agree(&self, one: &str, other: &str) -> bool {
        if !self.dialect.is_typed {
            return one == other || one.is_empty() || other.is_empty();
        }
        let is_null_for = |null, pointer: &str| null == "*" && pointer.ends_with('*');
        one == other && !one.is_empty() || is_null_for(one, other) || is_null_for(other, one)
    }
}

/// Whether a name is that of an `extern` variable, or of a function that has no body in the source.
fn is_only_declared(declared: &Declared, source: &SourceFile) -> bool {
    let name = declared.node;
    if declared.sort != Sort::Function {
        return name
            .within(Kind::Declaration)
            .is_some_and(|it| it.text().starts_with("extern "));
    }
    let functions = source.syntax.all(Kind::Function);
    let heads = functions.filter_map(|it| it.part("declarator").or(it.part("name")));
    !heads
        .flat_map(Node::downwards)
        .any(|word| word.text() == name.text())
}

fn macro_body(name: Node<'_>) -> Option<Node<'_>> {
    holder(name).part("value")?.parts().next()
}

/// The bytes in which a name is visible.
fn scope(name: Node, declaration: Node) -> Range<usize> {
    use Kind::{Block, Class, Declaration, Define, For, ForEach, Function, Lambda};
    let holders = [
        Block,
        For,
        ForEach,
        Function,
        Lambda,
        Class,
        Declaration,
        Define,
    ];
    // A loop over a container both declares its variable and holds it.
    let mut around = declaration
        .upwards()
        .skip(usize::from(!declaration.is(ForEach)));
    match around.find(|outer| holders.contains(&outer.kind())) {
        Some(class) if class.is(Class) => class.span(),
        Some(outer) if outer == declaration => name.end()..outer.end(),
        Some(outer) => holder(name).end().min(declaration.end())..outer.end(),
        None => name.end()..usize::MAX,
    }
}
