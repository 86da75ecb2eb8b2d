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
pub(crate) use self::values::is_written;
use crate::edit::{Place, splice};
use crate::language::{Dialect, dialect};
use crate::names::Names;
use crate::rank::Rank;
use crate::sites::{self, Site, SiteKind, is_in_block, operator};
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
    let (names, dialect) = (&Names::of(source), dialect(source));
    let (spelling, scopes) = (Spelling::of(source, dialect), RefCell::default());
    let mut editor = Editor {
        source,
        names,
        spelling,
        dialect,
        sites,
        room,
        scopes,
        focus: None,
        edits: Vec::new(),
    };
    let repeats = repeats(source);
    let is_fresh = |node: Node| {
        let started = repeats.partition_point(|span| span.start <= node.span().start);
        repeats[..started].last().is_none_or(|span| span.end < node.span().end)
    };
    for node in source
        .syntax
        .nodes()
        .filter(|&node| node.kind() != Kind::Token && is_fresh(node))
        .take(MOST_NODES)
    {
        check_until(deadline)?;
        edit_node(&mut editor, node);
    }
    for gap in editor.gaps().into_iter().filter(|gap| is_fresh(gap.node)).take(MOST_GAPS) {
        check_until(deadline)?;
        editor.additions(&gap);
    }
    editor.edits.sort_by_key(|edit| (edit.is_probe, edit.rank));
    let mut edits = editor
        .edits
        .into_iter()
        .unique_by(|edit| (edit.is_probe, edit.patches.clone()))
        .collect_vec();
    check_until(deadline)?;
    edits.extend(alike::groups(&edits, sites, names));
    Ok(edits)
}

fn edit_node<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    editor.focus = Some(node);
    editor.conditions(node);
    editor.values(node);
    editor.mirrors(node);
    editor.statements(node);
    editor.texts(node);
    editor.declarations(node);
    (editor.dialect.edits)(editor, node);
    editor.focus = None;
}

/// The simple statements that the source has had often enough already.
fn repeats(source: &SourceFile) -> Vec<Range<usize>> {
    let mut counts = HashMap::<_, usize>::new();
    let statements = source.syntax.all(Kind::Simple).filter(|&node| is_in_block(node));
    let is_repeat = |node: &Node| {
        *counts.entry(squeezed(node.text())).and_modify(|count| *count += 1).or_default()
            >= MOST_REPEATS
    };
    statements.filter(is_repeat).map(Node::span).collect()
}

impl<'a> Editor<'a> {
    pub(crate) fn add(
        &mut self,
        kind: ChangeKind,
        rank: Rank,
        (old, new): (&str, &str),
        patches: Vec<Patch>,
    ) {
        let mut around = self.focus.into_iter().flat_map(Node::upwards).take(5);
        if !around.any(|outer| self.is_absurd(outer, &patches)) {
            let edit = self.edit(kind, rank, (old, new), patches);
            self.edits.push(edit);
        }
    }

    fn edit(
        &self,
        kind: ChangeKind,
        rank: Rank,
        (old, new): (&str, &str),
        patches: Vec<Patch>,
    ) -> Edit {
        use SiteKind::{Declaration, Initialiser, Statement, Test};
        let bounds = patches.iter().flat_map(|patch| [patch.span.start, patch.span.end]);
        let span = bounds.minmax().into_option().map_or(0..0, |(start, end)| start..end);
        // A deleted statement takes its line end along, which lies outside it.
        let own =
            self.focus.filter(|_| kind == ChangeKind::Deleted).map_or(span.clone(), Node::span);
        let counter = sites::holding(self.sites, &own, &[Statement, Declaration, Test])
            .map(|site| self.sites[site].counter);
        let site = sites::holding(self.sites, &own, &[Statement, Test, Initialiser]);
        let is_long = site.is_some_and(|site| {
            self.sites[site].kind == Test && self.sites[site].node.span().len() > LONG
        });
        let change = Change { kind, old: one_line(old), new: one_line(new) };
        let places = vec![Place { span: own, site, counter, added: None }];
        Edit { change, patches, rank: rank.later_if(is_long), places, is_probe: false }
    }

    /// Puts other text in place of a node.
    pub(crate) fn replace(&mut self, kind: ChangeKind, rank: Rank, node: Node, new: &str) {
        if new != node.text() {
            self.add(kind, rank, (node.text(), new), vec![Patch::new(node.span(), new)]);
        }
    }

    /// Puts `more` after a node.
    pub(crate) fn extend(&mut self, rank: Rank, node: Node, more: &str) {
        let more = self.spelling.spaced(&format!(" {more}"));
        self.add(
            ChangeKind::Extended,
            rank,
            ("", more.trim()),
            vec![Patch::at(node.span().end, &more)],
        );
    }

    pub(crate) fn shorten(&mut self, rank: Rank, span: Range<usize>) {
        let old = self.source.syntax.code[span.clone()].trim();
        self.add(ChangeKind::Shortened, rank, (old, ""), vec![Patch::new(span, "")]);
    }

    /// Whether patches turn a node into the like of `a && a`, `a = a`, `1 < 2`, `k - 0` or `x << ""`.
    fn is_absurd(&self, node: Node, patches: &[Patch]) -> bool {
        let is_within = |part: Node| {
            patches.iter().all(|patch| {
                part.span().start <= patch.span.start && patch.span.end <= part.span().end
            })
        };
        if !matches!(node.kind(), Kind::Binary | Kind::Assignment)
            || node.span().len() > LONG
            || !node.parts().any(is_within)
        {
            return false;
        }
        let sign = operator(node);
        let chained = |part: Node<'_>| {
            part.kind() == Kind::Binary
                && operator(part) == sign
                && ["&&", "||", "and", "or"].contains(&sign)
        };
        let operands = node
            .parts()
            .flat_map(|part| if chained(part) { part.parts().collect() } else { vec![part] });
        let texts = operands
            .map(|part| squeezed(&splice(&self.source.syntax.code, part.span(), patches)))
            .collect_vec();
        let has = |neutral: &[&str]| {
            texts.iter().any(|text| neutral.contains(&text.trim_matches(['(', ')'])))
        };
        match sign {
            "<<" | ">>" => has(&[r#""""#]),
            "+" | "-" | "+=" | "-=" if has(&["0", "-1", r#""""#, "''"]) => true,
            "*" | "/" | "%" if has(&["0", "1"]) => true,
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
}

/// Whether a statement frees memory. Taking that away hides a use after it, and mends nothing.
fn frees(statement: Node) -> bool {
    statement.text().starts_with("free") || statement.text().starts_with("delete ")
}
