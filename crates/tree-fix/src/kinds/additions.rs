//! Adds a statement that may be missing. `copies`, `assignments` and `exits` say which.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use super::{Editor, is_printed};
use crate::ChangeKind::Added;
use crate::nodes::{condition, frees, is_loop, is_written, previous};
use crate::rank::Rank::{self, Classic, Common, Likely};
use crate::sites::{Site, SiteKind};
use crate::spelling::{squeezed, tokens};
use crate::{Patch, layout};

/// How many statements are tried at one gap.
const MOST_STATEMENTS: usize = 150;

/// A place at which a statement can be added.
pub(crate) struct Gap<'a> {
    site: usize,
    /// The site's node.
    pub(crate) node: Node<'a>,
    /// An offset that sees the same names.
    pub(super) at: usize,
    pub(crate) before: Option<Node<'a>>,
    pub(super) after: Option<Node<'a>>,
}

#[derive(Clone)]
pub(crate) struct Missing<'a> {
    pub(super) text: String,
    pub(super) rank: Rank,
    /// The statement whose mirror image it is. Right beside that, it ranks first.
    pub(super) mirror_of: Option<Node<'a>>,
    /// What it writes to, if it is an assignment or a step.
    pub(super) target: Option<String>,
}

impl Missing<'_> {
    pub(crate) fn new(text: impl Into<String>, rank: Rank) -> Self {
        Self { text: text.into(), rank, mirror_of: None, target: None }
    }
}

impl<'a> Gap<'a> {
    pub(super) fn neighbours(&self) -> impl Iterator<Item = Node<'a>> {
        chain(self.before, self.after)
    }

    /// A statement that ends a line of output.
    pub(crate) fn line_end(&self, statement: &str) -> Missing<'a> {
        let follows_output = self.before.is_some_and(|before| before.downwards().any(is_printed));
        Missing::new(statement, Likely.later_if(!follows_output))
    }

    /// The names in the condition of the loop that it ends, if that loop writes to none of them.
    fn never_stepped(&self) -> Option<Vec<&'a str>> {
        let around = self.node.upwards().skip(1).find(|&outer| is_loop(outer))?;
        let names = condition(around)?.all(Kind::Name).map(Node::text).collect_vec();
        let is_step = |inner: Node| names.contains(&inner.text()) && is_written(inner);
        (self.after.is_none() && !around.downwards().any(is_step)).then_some(names)
    }
}

impl<'a> Editor<'a> {
    pub(super) fn gaps(&self) -> Vec<Gap<'a>> {
        let mut gaps = Vec::new();
        for (site, &Site { kind, node, .. }) in self.sites.iter().enumerate() {
            let start =
                Gap { site, node, at: node.start(), before: previous(node), after: Some(node) };
            let end = |at, before| Gap { site, node, at, before, after: None };
            match (kind, node.kind()) {
                (SiteKind::End, _) => gaps.push(end(node.end() - 1, node.parts().last())),
                (SiteKind::Test | SiteKind::Initialiser, _) => {}
                _ if node.is_in(Kind::Block) || node.is(Kind::Return) => gaps.push(start),
                (_, Kind::Simple) if node.text() != ";" => {
                    gaps.extend([start, end(node.start(), Some(node))]);
                }
                _ => {}
            }
        }
        gaps
    }

    pub(super) fn additions(&mut self, gap: &Gap<'a>) {
        let site = self.sites[gap.site];
        for Missing { text, rank, .. } in self.missing(gap) {
            if site.kind == SiteKind::End || site.node.is_in(Kind::Block) {
                let patch = layout::insertion(self.source, site, &text);
                let mut edit = self.edit(Added, rank, ["", &text], &[patch]);
                let place = &mut edit.places[0];
                (place.site, place.counter) = (Some(gap.site), Some(site.counter));
                place.added = Some(text);
                self.edits.push(edit);
            } else {
                // A body without braces gets them.
                let [open, close] = match gap.after {
                    Some(_) => [format!("{{ {text} "), " }".to_owned()],
                    None => ["{ ".to_owned(), format!(" {text} }}")],
                };
                let patches = [Patch::before(site.node, open), Patch::after(site.node, close)];
                self.add(Added, rank.later(1), ["", &text], &patches);
            }
        }
    }

    /// A statement ranks earlier beside others that use its first name, and at the end of a loop whose
    /// condition it changes. It ranks later before a `free`.
    fn missing(&self, gap: &Gap<'a>) -> Vec<Missing<'a>> {
        let scope = self.scope(gap.node, gap.at);
        let beside = gap.neighbours().flat_map(|node| tokens(node.text()).take(100)).collect_vec();
        let stuck = gap.never_stepped().unwrap_or_default();
        let rank = |Missing { text, rank, mirror_of, target }: &Missing<'a>| {
            let first_name = tokens(text).find(|word| self.names.find(word, gap.at).is_some());
            let is_stranger = first_name.is_some_and(|name| !beside.contains(&name));
            match (mirror_of, target) {
                (Some(twin), _) if gap.neighbours().contains(twin) => {
                    Classic.later_if(gap.after == *mirror_of)
                }
                (_, Some(target)) if stuck.contains(&&**target) => rank.earlier(2).max(Common),
                _ => rank.later_if(is_stranger && *rank > Classic),
            }
        };
        let delay = if gap.after.is_some_and(frees) { 2 } else { 0 };
        let own = (self.dialect.missing)(self, gap);
        let there = gap.neighbours().map(|node| squeezed(node.text())).collect_vec();
        chain!(scope.statements.clone(), self.exits(gap, &scope), own)
            .map(|missing| Missing { rank: rank(&missing).later(delay), ..missing })
            .sorted_by_key(|missing| missing.rank)
            .unique_by(|missing| squeezed(&missing.text))
            .filter(|missing| !there.contains(&squeezed(&missing.text)))
            .take(MOST_STATEMENTS)
            .collect()
    }
}
