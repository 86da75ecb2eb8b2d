//! Lists the edits to a source. Each kind is written once for all languages, where it can be.

mod additions;
mod assignments;
mod conditions;
mod copies;
mod declarations;
mod exits;
mod mirrors;
mod moves;
mod output;
mod scope;
mod statements;
mod values;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::time::Instant;

use itertools::Itertools;
use tree_judge::{JudgeError, Kind, Node, SourceFile, check_until};

pub(crate) use self::additions::{Gap, Missing};
pub(crate) use self::output::is_printed;
use self::scope::Scope;
use crate::edit::{Place, splice};
use crate::language::{Dialect, dialect};
use crate::names::Names;
use crate::nodes::{covers, is_junction};
use crate::rank::Rank;
use crate::sites::{self, Site, SiteKind};
use crate::spelling::{Spelling, one_line, squeezed};
use crate::{Change, ChangeKind, Edit, Patch, alike};

/// How many nodes are edited, and at how many gaps a statement is added. A source that the judge
/// takes seldom has more.
const MOST_NODES: usize = 3000;
const MOST_GAPS: usize = 250;
/// Of statements that are the same, only this many are edited.
const MOST_REPEATS: usize = 6;
/// A longer piece of source is neither copied nor compared.
const LONG: usize = 300;
/// Nobody adds or subtracts these.
const NO_TERMS: [&str; 4] = ["0", "-1", r#""""#, "''"];

pub(crate) struct Editor<'a> {
    pub(crate) source: &'a SourceFile,
    pub(crate) names: &'a Names<'a>,
    pub(crate) spelling: Spelling,
    dialect: &'static Dialect,
    sites: &'a [Site<'a>],
    /// How many items are enough for any input, or 0 if that is not known.
    room: u64,
    scopes: RefCell<HashMap<Vec<usize>, Rc<Scope<'a>>>>,
    /// The node that is being edited.
    focus: Option<Node<'a>>,
    edits: Vec<Edit>,
}

pub(crate) fn all(
    source: &SourceFile,
    sites: &[Site],
    room: u64,
    deadline: Option<Instant>,
) -> Result<Vec<Edit>, JudgeError> {
    let (names, spelling, dialect) = (&Names::of(source), Spelling::of(source), dialect(source));
    let (scopes, focus, edits) = Default::default();
    let mut editor = Editor { source, names, spelling, dialect, sites, room, scopes, focus, edits };
    let repeats = repeats(source);
    let is_fresh = |node: Node| !repeats.iter().any(|span| covers(span, &node.span()));
    let nodes = source.syntax.nodes().filter(|&node| !node.is(Kind::Token) && is_fresh(node));
    for node in nodes.take(MOST_NODES) {
        check_until(deadline)?;
        editor.edit_node(node);
    }
    for gap in editor.gaps().into_iter().filter(|gap| is_fresh(gap.node)).take(MOST_GAPS) {
        check_until(deadline)?;
        editor.additions(&gap);
    }
    let ranked = editor.edits.into_iter().sorted_by_key(|edit| (edit.is_probe, edit.rank));
    let mut edits = ranked.unique_by(|edit| (edit.is_probe, edit.patches.clone())).collect_vec();
    check_until(deadline)?;
    edits.extend(alike::groups(&edits, sites, names));
    Ok(edits)
}

/// The simple statements that the source has had often enough already.
fn repeats(source: &SourceFile) -> Vec<Range<usize>> {
    let statements = source.syntax.all(Kind::Simple).filter(|node| node.is_in(Kind::Block));
    let alike = statements.into_group_map_by(|node| squeezed(node.text())).into_values();
    alike.flat_map(|nodes| nodes.into_iter().skip(MOST_REPEATS)).map(Node::span).collect()
}

impl<'a> Editor<'a> {
    fn edit_node(&mut self, node: Node<'a>) {
        self.focus = Some(node);
        self.conditions(node);
        self.values(node);
        self.mirrors(node);
        self.statements(node);
        self.texts(node);
        self.declarations(node);
        (self.dialect.edits)(self, node);
        self.focus = None;
    }

    /// Lists an edit, unless it is absurd. `told` is the `old` and the `new` of its change.
    pub(crate) fn add(&mut self, kind: ChangeKind, rank: Rank, told: [&str; 2], patches: &[Patch]) {
        let mut around = self.focus.into_iter().flat_map(Node::upwards).take(5);
        if !around.any(|outer| self.is_absurd(outer, patches)) {
            self.edits.push(self.edit(kind, rank, told, patches));
        }
    }

    fn edit(&self, kind: ChangeKind, rank: Rank, told: [&str; 2], patches: &[Patch]) -> Edit {
        use SiteKind::{Declaration, Initialiser, Statement, Test};
        let bounds = patches.iter().flat_map(|patch| [patch.span.start, patch.span.end]);
        let span = match self.focus {
            // A deleted statement takes its line end along, which lies outside it.
            Some(statement) if kind == ChangeKind::Deleted => statement.span(),
            _ => bounds.minmax().into_option().map_or(0..0, |(start, end)| start..end),
        };
        let holding = |kinds| sites::holding(self.sites, &span, kinds);
        let counter = holding([Statement, Declaration, Test]).map(|site| self.sites[site].counter);
        let site = holding([Statement, Test, Initialiser]);
        let is_long = |site: Site| site.kind == Test && site.node.span().len() > LONG;
        let rank = rank.later_if(site.is_some_and(|site| is_long(self.sites[site])));
        let ([old, new], patches) = (told.map(one_line), patches.to_vec());
        let places = vec![Place { span, site, counter, added: None }];
        Edit { change: Change { kind, old, new }, patches, rank, places, is_probe: false }
    }

    /// Puts other text in place of a node.
    pub(crate) fn replace(&mut self, kind: ChangeKind, rank: Rank, node: Node, new: &str) {
        if new != node.text() {
            self.add(kind, rank, [node.text(), new], &[Patch::new(node.span(), new)]);
        }
    }

    /// Puts `more` after a node.
    pub(crate) fn extend(&mut self, rank: Rank, node: Node, more: &str) {
        let more = self.spelling.spaced(more);
        self.add(ChangeKind::Extended, rank, ["", more.trim()], &[Patch::after(node, &more)]);
    }

    pub(crate) fn shorten(&mut self, rank: Rank, span: Range<usize>) {
        let old = self.source.syntax.code[span.clone()].trim();
        self.add(ChangeKind::Shortened, rank, [old, ""], &[Patch::new(span, "")]);
    }

    /// Whether patches turn a node into the like of `a && a`, `a = a`, `1 < 2`, `k - 0` or `x << ""`.
    fn is_absurd(&self, node: Node, patches: &[Patch]) -> bool {
        let is_edited = |part: Node| patches.iter().all(|patch| covers(&part.span(), &patch.span));
        let is_operation = matches!(node.kind(), Kind::Binary | Kind::Assignment);
        if !is_operation || node.span().len() > LONG || !node.parts().any(is_edited) {
            return false;
        }
        let is_chained = |part: Node| is_junction(part) && part.sign() == node.sign();
        let operands = (node.parts())
            .flat_map(|part| if is_chained(part) { part.parts().collect() } else { vec![part] });
        let edited = |part: Node| squeezed(&splice(&self.source.syntax.code, part.span(), patches));
        let texts = operands.map(edited).collect_vec();
        let mut bare = texts.iter().map(|text| text.trim_matches(['(', ')']));
        match node.sign() {
            "<<" | ">>" => bare.contains(r#""""#),
            "+" | "-" | "+=" | "-=" if bare.any(|text| NO_TERMS.contains(&text)) => true,
            "*" | "/" | "%" if bare.any(|text| matches!(text, "0" | "1")) => true,
            _ => !texts.iter().all_unique() || texts.iter().all(|text| text.parse::<i64>().is_ok()),
        }
    }

    /// The constants that suit a type.
    pub(crate) fn constants(&self, of_type: &str) -> Vec<&'static str> {
        let [no, yes] = self.dialect.truth;
        match of_type {
            "int" => vec!["0", "1", "-1"],
            "bool" => vec![no, yes],
            "" if !self.dialect.is_typed => vec![self.spelling.null, "0", no, yes],
            _ => Vec::from_iter(of_type.ends_with('*').then_some(self.spelling.null)),
        }
    }

    /// `if (test) statement`, on one line.
    fn when(&self, test: &str, statement: &str) -> String {
        self.spelling.spaced(&(self.dialect.when)(test, statement))
    }

    /// Code of ours as a statement of this source.
    fn statement(&self, code: &str) -> String {
        self.spelling.spaced(code) + self.dialect.end
    }
}
