//! Adds a statement that may be missing. `copies`, `assignments` and `exits` say which.

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use super::statements::previous;
use super::{Editor, frees, is_printed, is_written};
use crate::ChangeKind::Added;
use crate::edit::Place;
use crate::rank::Rank;
use crate::sites::{SiteKind, condition, is_in_block, is_loop};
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
    pub(crate) at: usize,
    pub(crate) before: Option<Node<'a>>,
    pub(super) after: Option<Node<'a>>,
    /// Whether the site is a body without braces, which then gets them.
    is_lone: bool,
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
    pub(crate) fn new(text: String, rank: Rank) -> Self {
        Self { text, rank, mirror_of: None, target: None }
    }
}

impl<'a> Gap<'a> {
    fn neighbours(&self) -> impl Iterator<Item = Node<'a>> {
        chain(self.before, self.after)
    }

    /// A statement that ends a line of output.
    pub(crate) fn line_end(&self, statement: &str) -> Missing<'a> {
        Missing::new(
            statement.to_owned(),
            Rank::Likely
                .later_if(!self.before.is_some_and(|before| before.downwards().any(is_printed))),
        )
    }
}

impl<'a> Editor<'a> {
    pub(super) fn gaps(&self) -> Vec<Gap<'a>> {
        let mut gaps = Vec::new();
        for (site, &crate::sites::Site { kind, node, .. }) in self.sites.iter().enumerate() {
            let gap = |before, after, is_lone| Gap {
                site,
                node,
                at: node.span().start,
                before,
                after,
                is_lone,
            };
            match (kind, node.kind()) {
                (SiteKind::End, _) => gaps
                    .push(Gap { at: node.span().end - 1, ..gap(node.parts().last(), None, false) }),
                (SiteKind::Statement | SiteKind::Declaration, _) if is_in_block(node) => {
                    gaps.push(gap(previous(node), Some(node), false))
                }
                (SiteKind::Statement, Kind::Simple) if node.text() != ";" => {
                    gaps.extend([gap(None, Some(node), true), gap(Some(node), None, true)]);
                }
                (SiteKind::Statement, Kind::Return) => gaps.push(gap(None, Some(node), true)),
                _ => {}
            }
        }
        gaps
    }

    pub(super) fn additions(&mut self, gap: &Gap<'a>) {
        let site = self.sites[gap.site];
        for Missing { text, rank, .. } in self.missing(gap) {
            if gap.is_lone {
                let span = gap.node.span();
                let [open, close] = match gap.after {
                    Some(_) => [format!("{{ {text} "), " }".to_owned()],
                    None => ["{ ".to_owned(), format!(" {text} }}")],
                };
                self.add(
                    Added,
                    rank.later(1),
                    ("", &text),
                    vec![Patch::at(span.start, open), Patch::at(span.end, close)],
                );
            } else if let Some(patch) = layout::insertion(self.source, site, &text) {
                let mut edit = self.edit(Added, rank, ("", &text), vec![patch]);
                edit.places[0] = Place {
                    site: Some(gap.site),
                    counter: Some(site.counter),
                    added: Some(text),
                    ..edit.places[0].clone()
                };
                self.edits.push(edit);
            }
        }
    }

    /// A statement ranks earlier beside others that use its first name, and at the end of a loop whose
    /// condition it changes. It ranks later before a `free`.
    fn missing(&self, gap: &Gap<'a>) -> Vec<Missing<'a>> {
        let scope = self.scope(gap.node, gap.at);
        let beside = gap.neighbours().flat_map(|node| tokens(node.text()).take(100)).collect_vec();
        let there = gap.neighbours().map(|node| squeezed(node.text())).collect_vec();
        let found = chain!(
            scope.statements.iter().cloned(),
            self.exits(gap, &scope),
            (self.dialect.missing)(self, gap)
        );
        let stuck = gap
            .node
            .upwards()
            .skip(1)
            .find(|&outer| is_loop(outer))
            .map(never_stepped)
            .unwrap_or_default();
        let ranked = found.map(|missing| {
            let first_name =
                tokens(&missing.text).find(|word| self.names.find(word, gap.at).is_some());
            let rank =
                if missing.mirror_of.is_some_and(|original| gap.neighbours().contains(&original)) {
                    Rank::Classic.later_if(gap.after == missing.mirror_of)
                } else if missing.target.as_deref().is_some_and(|target| stuck.contains(&target))
                    && gap.after.is_none()
                {
                    missing.rank.earlier(2).max(Rank::Common)
                } else {
                    missing.rank.later_if(
                        first_name.is_some_and(|name| !beside.contains(&name))
                            && missing.rank > Rank::Classic,
                    )
                };
            Missing { rank: rank.later(2 * usize::from(gap.after.is_some_and(frees))), ..missing }
        });
        let ranked = ranked
            .sorted_by_key(|missing| missing.rank)
            .unique_by(|missing| squeezed(&missing.text));
        ranked
            .filter(|missing| !there.contains(&squeezed(&missing.text)))
            .take(MOST_STATEMENTS)
            .collect()
    }
}

/// The names in a loop's condition, if the loop writes to none of them.
fn never_stepped(node: Node<'_>) -> Vec<&str> {
    let asked = condition(node)
        .into_iter()
        .flat_map(Node::downwards)
        .filter(|inner| inner.kind() == Kind::Name);
    let names = asked.map(Node::text).collect_vec();
    if node.downwards().any(|inner| names.contains(&inner.text()) && is_written(inner)) {
        Vec::new()
    } else {
        names
    }
}
