//! Collects the edits to one source. The modules of `kinds` hand their edits to the editor, which
//! finds the site of each, and drops those that are absurd.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use tree_judge::{Kind, Node, SourceFile};

use crate::edit::description::{Description, Edit, Place};
use crate::edit::rules::{self, ChangeKind, Circumstance, Rule};
use crate::source::dialect::Dialect;
use crate::source::layout::Layout;
use crate::source::names::Names;
use crate::source::nodes::{covers, is_junction, is_long};
use crate::source::patch::{Patch, splice};
use crate::source::scope::{Scope, Scopes};
use crate::source::sites::{self, Site, SiteKind};
use crate::source::spelling::Spelling;
use crate::source::tokens::{one_line, without_spaces};

/// Nobody adds or subtracts these.
const POINTLESS_TERMS: [&str; 4] = ["0", "-1", r#""""#, "''"];

pub(crate) struct Editor<'a> {
    pub(crate) source: &'a SourceFile,
    pub(crate) dialect: &'static Dialect,
    pub(crate) names: &'a Names<'a>,
    pub(crate) spelling: &'a Spelling,
    pub(crate) layout: Layout<'a>,
    pub(crate) sites: &'a [Site<'a>],
    pub(crate) scopes: Scopes<'a>,
    /// An array of this many items is large enough for any input. It is 0 if that is not known.
    pub(crate) array_capacity: u64,
    /// The node that is being edited.
    pub(crate) focus: Option<Node<'a>>,
    pub(crate) edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    pub(crate) fn new(
        names: &'a Names<'a>,
        spelling: &'a Spelling,
        sites: &'a [Site<'a>],
        array_capacity: u64,
    ) -> Self {
        let Names {
            source, dialect, ..
        } = *names;
        Self {
            source,
            dialect,
            names,
            spelling,
            layout: Layout { source, dialect },
            sites,
            scopes: Scopes::new(names, spelling),
            array_capacity,
            focus: None,
            edits: Vec::new(),
        }
    }

    /// Lists an edit, unless it is absurd. `old` and `new` are those of its [`Description`].
    pub(crate) fn add(&mut self, rule: Rule, old: &str, new: &str, patches: &[Patch]) {
        let mut around = self.focus.into_iter().flat_map(Node::upwards).take(5);
        if !around.any(|outer| self.is_absurd(outer, patches)) {
            self.edits.push(self.edit(rule, old, new, patches));
        }
    }

    /// Lists the edit that puts other text in place of a node.
    pub(crate) fn replace(&mut self, rule: Rule, node: Node, new: &str) {
        if new != node.text() {
            self.add(rule, node.text(), new, &[Patch::new(node.span(), new)]);
        }
    }

    /// Lists the edit that puts `more` after a node.
    pub(crate) fn extend(&mut self, rule: Rule, node: Node, more: &str) {
        let more = self.spelling.spaced(more);
        self.add(rule, "", more.trim(), &[Patch::after(node, &more)]);
    }

    /// Lists the edit that drops these bytes.
    pub(crate) fn shorten(&mut self, rule: Rule, span: Range<usize>) {
        let old = self.source.syntax.code[span.clone()].trim();
        self.add(rule, old, "", &[Patch::new(span, "")]);
    }

    /// Lists the edit in which two nodes change places.
    pub(crate) fn swap(&mut self, rule: Rule, one: Node, other: Node) {
        if one.text() != other.text() {
            let patches = [
                Patch::new(one.span(), other.text()),
                Patch::new(other.span(), one.text()),
            ];
            self.add(rule, one.text(), other.text(), &patches);
        }
    }

    /// Lists the edit that adds a statement before the site with this index.
    pub(crate) fn insert(&mut self, rule: Rule, site: usize, statement: String) {
        let patch = self.layout.insertion(self.sites[site], &statement);
        let mut edit = self.edit(rule, "", &statement, &[patch]);
        let place = &mut edit.places[0];
        place.site = Some(site);
        place.counter = Some(self.sites[site].counter);
        place.added = Some(statement);
        self.edits.push(edit);
    }

    /// Lists the probe that puts a constant in place of a test.
    pub(crate) fn probe(&mut self, test: Node, constant: &str) {
        let edit = self.edit(rules::PROBE, "", "", &[Patch::new(test.span(), constant)]);
        self.edits.push(Edit {
            is_probe: true,
            ..edit
        });
    }

    fn edit(&self, rule: Rule, old: &str, new: &str, patches: &[Patch]) -> Edit {
        let place = self.place(rule.kind, patches);
        let site = place.site.map(|index| self.sites[index]);
        let is_in_a_long_test =
            site.is_some_and(|it| it.kind == SiteKind::Test && is_long(it.node));
        Edit {
            description: Description {
                kind: rule.kind,
                old: one_line(old),
                new: one_line(new),
            },
            patches: patches.to_vec(),
            rule: rule.given_if(is_in_a_long_test, Circumstance::LongCondition),
            places: vec![place],
            is_probe: false,
        }
    }

    fn place(&self, kind: ChangeKind, patches: &[Patch]) -> Place {
        use SiteKind::{Declaration, Initialiser, Statement, Test};
        let bounds = patches
            .iter()
            .flat_map(|patch| [patch.span.start, patch.span.end]);
        let span = match self.focus {
            // A deleted statement takes its line end along, which lies outside it.
            Some(statement) if kind == ChangeKind::Deleted => statement.span(),
            _ => bounds
                .minmax()
                .into_option()
                .map_or(0..0, |(start, end)| start..end),
        };
        let counted = sites::holding(self.sites, &span, [Statement, Declaration, Test]);
        Place {
            site: sites::holding(self.sites, &span, [Statement, Test, Initialiser]),
            counter: counted.map(|index| self.sites[index].counter),
            span,
            added: None,
        }
    }

    /// Whether patches turn a node into the like of `a && a`, `a = a`, `1 < 2`, `k - 0` or `x << ""`.
    fn is_absurd(&self, node: Node, patches: &[Patch]) -> bool {
        let is_operation = matches!(node.kind(), Kind::Binary | Kind::Assignment);
        let is_edited = |part: Node| {
            patches
                .iter()
                .all(|patch| covers(&part.span(), &patch.span))
        };
        if !is_operation || is_long(node) || !node.parts().any(is_edited) {
            return false;
        }
        let code = &self.source.syntax.code;
        let edited = |operand: Node| without_spaces(&splice(code, operand.span(), patches));
        let operands = operands(node).into_iter().map(edited).collect_vec();
        let has = |texts: &[&str]| {
            operands
                .iter()
                .any(|operand| texts.contains(&operand.trim_matches(['(', ')'])))
        };
        let is_constant = operands
            .iter()
            .all(|operand| operand.parse::<i64>().is_ok());
        match node.sign() {
            "<<" | ">>" => has(&[r#""""#]),
            "+" | "-" | "+=" | "-=" if has(&POINTLESS_TERMS) => true,
            "*" | "/" | "%" if has(&["0", "1"]) => true,
            _ => is_constant || !operands.iter().all_unique(),
        }
    }

    /// What can be named and asked just before a node.
    pub(crate) fn scope(&self, node: Node<'a>) -> Rc<Scope<'a>> {
        self.scopes.at(node, node.start())
    }

    /// The constants that suit a type, the most usual first.
    pub(crate) fn constants(&self, of_type: &str) -> Vec<&'static str> {
        let Dialect {
            false_word,
            true_word,
            is_typed,
            ..
        } = *self.dialect;
        match of_type {
            "int" => vec!["0", "1", "-1"],
            "bool" => vec![false_word, true_word],
            "" if !is_typed => vec![self.spelling.null, "0", false_word, true_word],
            pointer if pointer.ends_with('*') => vec![self.spelling.null],
            _ => Vec::new(),
        }
    }

    /// Writes `if (test) statement` on one line, as this source would.
    pub(crate) fn guarded(&self, test: &str, statement: &str) -> String {
        self.spelling
            .spaced(&(self.dialect.guarded)(test, statement))
    }

    /// Writes code of ours as a statement of this source.
    pub(crate) fn statement(&self, code: &str) -> String {
        self.spelling.spaced(code) + self.dialect.statement_end
    }
}

/// The operands of an operation. `a && b && c` has three.
fn operands(operation: Node<'_>) -> Vec<Node<'_>> {
    let mut operands = Vec::new();
    for part in operation.parts() {
        if is_junction(part) && part.sign() == operation.sign() {
            operands.extend(part.parts());
        } else {
            operands.push(part);
        }
    }
    operands
}
