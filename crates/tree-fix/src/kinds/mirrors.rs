//! The other child, `max` for `min`, and code with all such names turned round.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::{Editor, LONG};
use crate::ChangeKind::Mirrored;
use crate::Patch;
use crate::edit::splice;
use crate::names::Sort;
use crate::nodes::holder;
use crate::rank::Rank::{Classic, Common};
use crate::spelling::one_line;

impl<'a> Editor<'a> {
    pub(super) fn mirrors(&mut self, node: Node<'a>) {
        use Kind::{Binary, Conditional, Declaration, For, If, Return, Simple, While};
        let is_declared = ["declarator", "name"].contains(&node.role()) && !is_callee(node);
        if let Some(twin) = self.twin(node).filter(|_| !is_declared) {
            self.replace(Mirrored, Classic, node, twin);
        }
        let wholes = [Simple, Binary, Declaration, Return, If, While, For, Conditional];
        if wholes.contains(&node.kind()) && node.span().len() <= LONG {
            for patches in self.mirrorings(node).into_iter().filter(|patches| patches.len() > 1) {
                let code = &self.source.syntax.code;
                let old = patches.iter().map(|patch| &code[patch.span.clone()]).unique().join(", ");
                let new = patches.iter().map(|patch| &patch.text).unique().join(", ");
                self.add(Mirrored, Common.later_if(patches.len() > 3), [&old, &new], &patches);
            }
        }
    }

    /// The mirror image of a name, if that can stand in its place.
    fn twin(&self, name: Node) -> Option<&'a str> {
        let (names, is_index) = (self.names, holder(name).is(Kind::Subscript));
        let type_of = |word| Some(&names.find(word, name.start())?.of_type);
        match (name.kind(), name.text()) {
            // The two children may be an array, or the items of a dictionary.
            (Kind::Number, "0") if is_index => Some("1"),
            (Kind::Number, "1") if is_index => Some("0"),
            (Kind::Text, key) if is_index => names.twin(key),
            (Kind::FieldName, field) => (names.twin(field))
                .filter(|twin| names.called(twin).any(|other| other.sort != Sort::Variable)),
            (Kind::Name, old) => names.twin(old).filter(|twin| {
                let types = type_of(twin).zip(type_of(old));
                types.is_some_and(|(new, old)| new == old || names.agree(new, old))
            }),
            _ => None,
        }
    }

    /// The patches that turn every name in a node round; those that spare its functions; and those that
    /// spare the start of a `for`.
    fn mirrorings(&self, node: Node) -> Vec<Vec<Patch>> {
        let twins =
            Vec::from_iter(node.downwards().filter_map(|name| Some((name, self.twin(name)?))));
        let is_function = |name: Node| is_callee(name) && !self.names.is_accessor(holder(name));
        let start = node.part("initializer").or(node.part("init")).map_or(0..0, Node::span);
        let is_in_the_start = |name: Node| start.contains(&name.start());
        let spared: [&dyn Fn(Node) -> bool; 3] = [&|_| false, &is_function, &is_in_the_start];
        let patches = spared.map(|is_spared| {
            let chosen = twins.iter().filter(|&&(name, _)| !is_spared(name));
            chosen.map(|(name, twin)| Patch::new(name.span(), *twin)).collect_vec()
        });
        patches.into_iter().filter(|patches| !patches.is_empty()).unique().collect()
    }

    /// A node's text in those ways, on one line, if it has a name with a twin.
    pub(super) fn mirror_images(&self, node: Node) -> Vec<String> {
        let image = |patches| one_line(&splice(&self.source.syntax.code, node.span(), patches));
        self.mirrorings(node).iter().map(image).collect()
    }
}

fn is_callee(name: Node) -> bool {
    holder(name).callee() == Some(name)
}
