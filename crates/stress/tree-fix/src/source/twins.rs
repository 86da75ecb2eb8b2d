//! Names that mirror each other, such as `left` and `right`, and code with such names exchanged.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::source::names::{Names, Sort};
use crate::source::nodes::{holder, is_callee};
use crate::source::patch::{Patch, splice};
use crate::source::tokens::one_line;

/// Parts of names that mirror each other. A single letter counts only at the start of a name.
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

impl<'a> Names<'a> {
    /// The source's mirror image of a name: `right` for `left`, or the other of a node's two links.
    pub(crate) fn twin(&self, name: &str) -> Option<&'a str> {
        let has_part = |part: &str| {
            if part.len() > 1 {
                name.contains(part)
            } else {
                name.starts_with(part)
            }
        };
        let pairs = TWINS
            .into_iter()
            .flat_map(|(one, other)| [(one, other), (other, one)]);
        let mut spellings = pairs
            .filter(|(old, _)| has_part(old))
            .map(|(old, new)| name.replacen(old, new, 1));
        let spelled = spellings.find_map(|spelling| self.occurrence(&spelling));
        spelled.or_else(|| self.other_link(name)).map(Node::text)
    }

    /// Where the source declares a name, or uses a string. The children may be items of a dictionary.
    fn occurrence(&self, spelling: &str) -> Option<Node<'a>> {
        if spelling.starts_with(['"', '\'']) {
            self.source
                .syntax
                .all(Kind::Text)
                .find(|text| text.text() == spelling)
        } else {
            self.called(spelling).next().map(|declared| declared.node)
        }
    }

    /// The one other pointer field of the same type in the same class.
    fn other_link(&self, name: &str) -> Option<Node<'a>> {
        let own = self
            .called(name)
            .find(|it| it.sort == Sort::Field && it.of_type.ends_with('*'))?;
        let links = self
            .of_sort(Sort::Field)
            .filter(|field| field.of_type == own.of_type);
        let is_beside = |link: &Node| link.within(Kind::Class) == own.node.within(Kind::Class);
        let others = links
            .map(|link| link.node)
            .filter(|link| *link != own.node && is_beside(link));
        others.exactly_one().ok()
    }

    /// The mirror image of a name, if that can stand in its place.
    pub(crate) fn fitting_twin(&self, name: Node) -> Option<&'a str> {
        let is_index = holder(name).is(Kind::Subscript);
        let type_of = |word| Some(&self.find(word, name.start())?.of_type);
        match (name.kind(), name.text()) {
            // The two children may be an array, or the items of a dictionary.
            (Kind::Number, "0") if is_index => Some("1"),
            (Kind::Number, "1") if is_index => Some("0"),
            (Kind::Text, key) if is_index => self.twin(key),
            (Kind::FieldName, field) => self
                .twin(field)
                .filter(|twin| self.called(twin).any(|it| it.sort != Sort::Variable)),
            (Kind::Name, old) => self.twin(old).filter(|twin| {
                let types = type_of(twin).zip(type_of(old));
                types.is_some_and(|(new, old)| new == old || self.agree(new, old))
            }),
            _ => None,
        }
    }

    /// Up to three ways to mirror a node, each as patches. The first changes every name that has a twin,
    /// the second spares functions, and the third spares the start of a `for`.
    pub(crate) fn mirrorings(&self, node: Node) -> Vec<Vec<Patch>> {
        let with_twin = |name| Some((name, self.fitting_twin(name)?));
        let twins = node.downwards().filter_map(with_twin).collect_vec();
        let mirrored_but_for = |is_spared: &dyn Fn(Node) -> bool| {
            let chosen = twins.iter().filter(|&&(name, _)| !is_spared(name));
            chosen
                .map(|(name, twin)| Patch::new(name.span(), *twin))
                .collect_vec()
        };
        let start = node
            .part("initializer")
            .or(node.part("init"))
            .map_or(0..0, Node::span);
        let ways = [
            mirrored_but_for(&|_| false),
            mirrored_but_for(&|name| is_callee(name) && !self.is_accessor(holder(name))),
            mirrored_but_for(&|name| start.contains(&name.start())),
        ];
        ways.into_iter()
            .filter(|patches| !patches.is_empty())
            .unique()
            .collect()
    }

    /// A node's text on one line, for each of its [`mirrorings`](Self::mirrorings).
    pub(crate) fn mirror_images(&self, node: Node) -> Vec<String> {
        let image = |patches| one_line(&splice(&self.source.syntax.code, node.span(), patches));
        self.mirrorings(node).iter().map(image).collect()
    }
}
