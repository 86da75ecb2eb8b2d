//! Adds a statement that may be missing. `copies`, `assignments` and `exits` say which.

use std::collections::HashMap;

use itertools::Itertools;
use tree_judge::Kind;

use crate::edit::editor::Editor;
use crate::edit::rules::{self, Circumstance, Rank, Rule};
use crate::list::kinds::gaps::{Gap, Missing};
use crate::list::kinds::{assignments, copies, exits};
use crate::source::nodes::{frees, function_of};
use crate::source::patch::Patch;
use crate::source::sites::SiteKind;
use crate::source::tokens::{tokens, without_spaces};

/// How many statements are tried at one gap.
const MOST_STATEMENTS: usize = 150;
/// How many tokens of each neighbour of a gap are looked at.
const MOST_NEIGHBOURING_TOKENS: usize = 100;

/// Gives the statements that may be missing at a gap, and that only one language has.
pub(crate) type OwnStatements = for<'a> fn(&Editor<'a>, &Gap<'a>) -> Vec<Missing<'a>>;

pub(crate) struct Additions<'a> {
    own_statements: OwnStatements,
    /// The statements that suit any gap of a scope, by that scope's offset and its function's end.
    by_scope: HashMap<(usize, usize), Vec<Missing<'a>>>,
}

impl<'a> Additions<'a> {
    pub(crate) fn new(own_statements: OwnStatements) -> Self {
        Self {
            own_statements,
            by_scope: HashMap::new(),
        }
    }

    pub(crate) fn list(&mut self, editor: &mut Editor<'a>, gap: &Gap<'a>) {
        let candidates = self.candidates(editor, gap);
        for statement in likeliest(editor, gap, candidates) {
            add(editor, gap, statement);
        }
    }

    fn candidates(&mut self, editor: &Editor<'a>, gap: &Gap<'a>) -> Vec<Missing<'a>> {
        let scope = editor.scopes.at(gap.node, gap.at);
        let key = (scope.at, function_of(gap.node).end());
        let anywhere = self.by_scope.entry(key).or_insert_with(|| {
            let mut statements = copies::statements(editor, &scope);
            statements.extend(assignments::statements(editor, &scope));
            statements.extend(assignments::calls(editor, &scope));
            statements
        });
        let mut candidates = anywhere.clone();
        candidates.extend(exits::statements(editor, gap, &scope));
        candidates.extend((self.own_statements)(editor, gap));
        candidates
    }
}

/// The candidates that rank first at this gap, but for those that stand beside it already.
fn likeliest<'a>(
    editor: &Editor<'a>,
    gap: &Gap<'a>,
    mut candidates: Vec<Missing<'a>>,
) -> Vec<Missing<'a>> {
    let surroundings = Surroundings::of(gap);
    for candidate in &mut candidates {
        candidate.rule = surroundings.rule_for(candidate, editor);
    }
    candidates.sort_by_key(|candidate| candidate.rule.rank);
    let present = gap
        .neighbours()
        .map(|node| without_spaces(node.text()))
        .collect_vec();
    let distinct = candidates
        .into_iter()
        .unique_by(|it| without_spaces(&it.text));
    distinct
        .filter(|it| !present.contains(&without_spaces(&it.text)))
        .take(MOST_STATEMENTS)
        .collect()
}

/// What stands around a gap, which decides how well a statement suits it.
struct Surroundings<'g, 'a> {
    gap: &'g Gap<'a>,
    neighbouring_tokens: Vec<&'a str>,
    awaited_names: Vec<&'a str>,
}

impl<'g, 'a> Surroundings<'g, 'a> {
    fn of(gap: &'g Gap<'a>) -> Self {
        let neighbouring_tokens = gap
            .neighbours()
            .flat_map(|node| tokens(node.text()).take(MOST_NEIGHBOURING_TOKENS));
        Self {
            gap,
            neighbouring_tokens: neighbouring_tokens.collect(),
            awaited_names: gap.names_its_loop_waits_for().unwrap_or_default(),
        }
    }

    fn rule_for(&self, statement: &Missing<'a>, editor: &Editor<'a>) -> Rule {
        let Missing {
            rule,
            mirror_of,
            target,
            ..
        } = statement;
        let rule = if mirror_of.is_some() && *mirror_of == self.gap.after {
            rules::MIRROR_IMAGE_BEFORE
        } else if mirror_of.is_some() && *mirror_of == self.gap.before {
            rules::MIRROR_IMAGE_AFTER
        } else if target
            .as_deref()
            .is_some_and(|target| self.awaited_names.contains(&target))
        {
            rule.given(Circumstance::AwaitedVariable)
        } else {
            let is_unrelated = rule.rank > Rank::Classic && self.is_unrelated(statement, editor);
            rule.given_if(is_unrelated, Circumstance::UnrelatedNeighbours)
        };
        rule.given_if(self.gap.after.is_some_and(frees), Circumstance::BeforeFree)
    }

    fn is_unrelated(&self, statement: &Missing, editor: &Editor) -> bool {
        let is_name = |token: &&str| editor.names.find(token, self.gap.at).is_some();
        let first_name = tokens(&statement.text).find(is_name);
        first_name.is_some_and(|name| !self.neighbouring_tokens.contains(&name))
    }
}

fn add<'a>(editor: &mut Editor<'a>, gap: &Gap<'a>, statement: Missing) {
    let Missing { text, rule, .. } = statement;
    let site = editor.sites[gap.site];
    if site.kind == SiteKind::End || site.node.is_in(Kind::Block) {
        return editor.insert(rule, gap.site, text);
    }
    let patches = match gap.after {
        Some(body) => [
            Patch::before(body, format!("{{ {text} ")),
            Patch::after(body, " }"),
        ],
        None => [
            Patch::before(site.node, "{ "),
            Patch::after(site.node, format!(" {text} }}")),
        ],
    };
    editor.add(rule.given(Circumstance::NeedsBraces), "", &text, &patches);
}
