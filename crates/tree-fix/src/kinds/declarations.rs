//! Edits to parameters, types and sizes. Most of these need a build of their own.

use tree_judge::{Kind, Language, Node};

use super::Editor;
use crate::ChangeKind::{ByReference, Enlarged, Extended, Replaced, Retyped};
use crate::Patch;
use crate::names::Sort;

/// Types that are too narrow for the values of a problem.
const NARROW: [&str; 7] = ["short", "char", "byte", "unsigned", "unsigned int", "float", "size_t"];

impl<'a> Editor<'a> {
    pub(super) fn declarations(&mut self, node: Node<'a>) {
        let Some(parent) = node.parent() else { return };
        if node.role() == "type"
            && matches!(
                parent.kind(),
                Kind::Declaration | Kind::Field | Kind::Parameter | Kind::Typedef | Kind::Function
            )
        {
            if NARROW.contains(&node.text()) {
                self.replace(Retyped, 20, node, "int");
            } else if node.text() == "int" && parent.kind() == Kind::Declaration {
                self.replace(
                    Retyped,
                    64,
                    node,
                    if self.is(Language::Java) { "long" } else { "long long" },
                );
            }
        }
        if node.text() == "static"
            && parent.kind() == Kind::Declaration
            && parent.within(Kind::Function).is_some()
        {
            self.shorten(
                20,
                node.span().start
                    ..parent
                        .part("type")
                        .map_or(node.span().end, |kind| kind.span().start.max(node.span().end)),
            );
        }
        self.sizes(node, parent);
        // The size of a pointer, where that of a structure is meant.
        if node.operator().is_some_and(|word| word.text() == "sizeof") {
            let aliases = self.names.of_sort(Sort::Alias).filter(|alias| {
                alias.written.starts_with("struct") && !alias.of_type.ends_with('*')
            });
            let tags = self
                .source
                .syntax
                .all(Kind::Class)
                .filter(|class| class.part("body").is_some())
                .filter_map(|class| class.part("name"));
            let keyword = if self.is(Language::C) { "struct " } else { "" };
            for name in aliases
                .map(|alias| alias.node.text().to_owned())
                .chain(tags.map(|tag| format!("{keyword}{}", tag.text())))
            {
                self.replace(Replaced, 16, node, &format!("sizeof({name})"));
            }
        }
        let Some(declared) = self.names.all.iter().find(|declared| declared.node == node) else {
            return;
        };
        let is_changed = |function: Node| {
            let writes = function.downwards().filter(|write| {
                matches!(write.kind(), Kind::Assignment | Kind::Update | Kind::Member)
            });
            writes.filter(|write| write.kind() != Kind::Member || write.role() == "function").any(
                |write| write.parts().next().is_some_and(|target| target.text() == node.text()),
            )
        };
        if self.is(Language::Cpp)
            && node.within(Kind::Parameter).is_some()
            && node.within(Kind::Function).is_some_and(is_changed)
        {
            match parent.operator().filter(|_| parent.kind() == Kind::ReferenceOf) {
                Some(sign) => self.shorten(26, sign.span()),
                None => self.add(
                    ByReference,
                    10,
                    (node.text(), ""),
                    vec![Patch::at(node.span().start, "&")],
                ),
            }
        }
        // A local variable without a first value.
        let whole = node
            .upwards()
            .take(3)
            .find(|outer| outer.parent().is_some_and(|whole| whole.kind() == Kind::Declaration));
        if let Some(whole) = whole.filter(|whole| {
            self.source.language.is_native()
                && whole.part("value").is_none()
                && whole.within(Kind::Function).is_some()
        }) {
            let values = if declared.of_type.ends_with("[]") {
                vec!["{0}"]
            } else {
                self.constants(&declared.of_type)
            };
            for (index, value) in (0..).zip(values) {
                self.add(
                    Extended,
                    14 + 10 * index,
                    ("", &format!("= {value}")),
                    vec![Patch::at(whole.span().end, format!(" = {value}"))],
                );
            }
        }
    }

    /// Ten and a hundred times the size of an array, wherever that size is written.
    fn sizes(&mut self, node: Node<'a>, parent: Node<'a>) {
        let is_size = |node: Node| {
            node.upwards()
                .take(4)
                .any(|outer| outer.role() == "size" || outer.role() == "dimensions")
                || node
                    .within(Kind::Call)
                    .and_then(Node::callee)
                    .is_some_and(|name| ["malloc", "calloc", "fgets"].contains(&name.text()))
        };
        let constant =
            parent.part("name").or(parent.part("declarator")).filter(|_| node.role() == "value");
        let is_named_size = constant.is_some_and(|name| {
            self.source
                .syntax
                .all(Kind::Name)
                .any(|used| used.text() == name.text() && is_size(used))
        });
        let is_repetition = self.is(Language::Python)
            && parent.text().starts_with('[')
            && super::operator(parent) == "*";
        let digits = node.text().trim();
        if let Ok(size @ 2..) = digits.parse::<u32>()
            && (node.kind() == Kind::Number && (is_size(node) || is_repetition) || is_named_size)
        {
            let start = node.span().start + node.text().find(digits).unwrap_or(0);
            for (cost, factor) in [(70, 10), (80, 100)] {
                let larger = (u64::from(size) * factor).to_string();
                self.add(
                    Enlarged,
                    cost,
                    (digits, &larger),
                    vec![Patch::new(start..start + digits.len(), &larger)],
                );
            }
        }
    }
}
