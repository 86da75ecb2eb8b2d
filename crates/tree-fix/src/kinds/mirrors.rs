//! The other child, `max` for `min`, and code with all such names turned round.

use itertools::Itertools;
use tree_judge::{Kind, Node};

use super::{Editor, LONG};
use crate::ChangeKind::Mirrored;
use crate::Patch;
use crate::edit::splice;
use crate::names::Sort;
use crate::rank::Rank;
use crate::sites::holder;

impl<'a> Editor<'a> {
    pub(super) fn mirrors(&mut self, node: Node<'a>) {
        use Kind::{Binary, Conditional, Declaration, For, If, Return, Simple, While};
        if let Some(twin) = self
            .twin(node)
            .filter(|_| !["declarator", "name"].contains(&node.role()) || is_callee(node))
        {
            self.replace(Mirrored, Rank::Classic, node, twin);
        }
        if matches!(
            node.kind(),
            Simple | Binary | Declaration | Return | If | While | For | Conditional
        ) && node.span().len() <= LONG
        {
            for patches in self.mirrorings(node).into_iter().filter(|patches| patches.len() > 1) {
                let code = &self.source.syntax.code;
                let old = patches.iter().map(|patch| &code[patch.span.clone()]).unique().join(", ");
                let new = patches.iter().map(|patch| &patch.text).unique().join(", ");
                self.add(Mirrored, Rank::Common.later_if(patches.len() > 3), (&old, &new), patches);
            }
        }
    }

    /// The mirror image of a name, if that can stand in its place.
    fn twin(&self, name: Node) -> Option<&'a str> {
        let is_index = || holder(name).is_some_and(|outer| outer.kind() == Kind::Subscript);
        let type_of =
            |word| self.names.find(word, name.span().start).map(|declared| &declared.of_type);
        match (name.kind(), name.text()) {
            // The two children may be an array, or the items of a dictionary.
            (Kind::Number, "0") if is_index() => Some("1"),
            (Kind::Number, "1") if is_index() => Some("0"),
            (Kind::Text, key) if is_index() => self.names.twin(key),
            (Kind::FieldName, field) => self.names.twin(field).filter(|&twin| {
                self.names
                    .all
                    .iter()
                    .any(|other| other.node.text() == twin && other.sort != Sort::Variable)
            }),
            (Kind::Name, old) => self.names.twin(old).filter(|twin| {
                type_of(twin)
                    .zip(type_of(old))
                    .is_some_and(|(new, old)| new == old || self.names.agree(new, old))
            }),
            _ => None,
        }
    }

    /// The patches that turn every name in a node round; those that spare its functions; and those that
    /// spare the start of a `for`.
    fn mirrorings(&self, node: Node) -> Vec<Vec<Patch>> {
        let twins =
            node.downwards().filter_map(|name| Some((name, self.twin(name)?))).collect_vec();
        let is_function = |name: Node| {
            is_callee(name) && !name.parent().is_some_and(|call| self.names.is_accessor(call))
        };
        let start = node.part("initializer").or(node.part("init"));
        let is_in_the_start =
            |name: Node| start.is_some_and(|start| start.span().contains(&name.span().start));
        let spared: [&dyn Fn(Node) -> bool; 3] = [&|_| false, &is_function, &is_in_the_start];
        let patches = spared.map(|is_spared| {
            let chosen = twins.iter().filter(|&&(name, _)| !is_spared(name));
            chosen.map(|(name, twin)| Patch::new(name.span(), *twin)).collect_vec()
        });
        patches.into_iter().filter(|patches| !patches.is_empty()).unique().collect()
    }

    /// A node's text in those ways, if it has a name with a twin.
    pub(super) fn mirror_images(&self, node: Node) -> Vec<String> {
        self.mirrorings(node)
            .iter()
            .map(|patches| splice(&self.source.syntax.code, node.span(), patches))
            .collect()
    }
}

fn is_callee(name: Node) -> bool {
    name.parent().and_then(Node::callee) == Some(name)
}
