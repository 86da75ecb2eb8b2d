//! Edits to types and sizes. Most of these need a build of their own.

use tree_judge::{Kind, Node};

use super::Editor;
use crate::ChangeKind::{Enlarged, Retyped};
use crate::nodes::{bare, holder, is_whole_value};
use crate::rank::Rank::{Common, Remote};

/// Types that are too narrow for the values of a problem.
const NARROW: [&str; 7] = ["short", "char", "byte", "unsigned", "unsigned int", "float", "size_t"];

/// Whether a node is part of the size of an array or an allocation.
fn is_in_size(node: Node) -> bool {
    let allocates = |call: Node| ["malloc", "calloc", "fgets"].contains(&call.called());
    node.upwards().take(4).any(|outer| ["size", "dimensions", "length"].contains(&outer.role()))
        || node.within(Kind::Call).is_some_and(allocates)
        || node.upwards().take(3).any(|outer| outer.sign() == "*" && outer.text().starts_with('['))
}

impl<'a> Editor<'a> {
    pub(super) fn declarations(&mut self, node: Node<'a>) {
        use Kind::{Declaration, Field, Function, Parameter, Typedef};
        if let Some(written) = node.part("type") {
            let is_local = node.is(Declaration) && node.within(Function).is_some();
            let declares =
                matches!(node.kind(), Declaration | Field | Parameter | Typedef | Function);
            if declares && NARROW.contains(&written.text()) {
                self.replace(Retyped, Common, written, "int");
            }
            if is_local && node.text().starts_with("static ") {
                self.shorten(Common, node.start()..written.start());
            }
        }
        if node.is(Kind::Number) && self.is_size(node) {
            self.enlarge(node);
        }
    }

    /// Whether a number is a size: where it stands, by the name that it is given, or as the same
    /// number as a size, as in `% 100`.
    fn is_size(&self, number: Node) -> bool {
        let whole = number.upwards().take(4).find(|&outer| is_whole_value(outer)).map(holder);
        let name =
            whole.and_then(|it| it.part("name").or(it.part("declarator")).or(it.part("left")));
        let mut spellings = name.into_iter().chain(number.is_in(Kind::Binary).then_some(number));
        is_in_size(number) || spellings.any(|spelling| self.uses(spelling.text()).any(is_in_size))
    }

    /// A size with room to spare for every input.
    pub(crate) fn larger(&self, size: u64) -> u64 {
        if size < self.room { self.room } else { size.saturating_mul(10) }
    }

    /// That size, and ten times as much for a buffer of text.
    pub(crate) fn enlarge(&mut self, size: Node<'a>) {
        let size = bare(size);
        // In `1e4 + 5`, it is the first number that grows.
        let is_margin = size.role() == "right" && ["+", "-"].contains(&holder(size).sign());
        let (size, value) = match (holder(size), size.text().parse::<f64>()) {
            (power, value) if power.sign() == "<<" && size.role() == "right" => {
                (power, value.map(f64::exp2))
            }
            (_, value) => (size, value),
        };
        if let (Ok(old @ 3.0..), false) = (value, is_margin) {
            for new in [1, 10].map(|factor| self.larger(old as u64).saturating_mul(factor)) {
                self.replace(Enlarged, Remote, size, &new.to_string());
            }
        }
    }
}
