//! The edits to one source, and the builds that hold them.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use tree_judge::{DraftFault, DraftKit, Judge, JudgeError, Limits, SourceFile, Workshop};

use crate::language::dialect;
use crate::rewrite::{self, FIRST_EDIT, UNCHANGED, variant_on};
use crate::runner::{Runner, Variant};
use crate::sites::{self, Site};
use crate::{ChangeKind, Edit};

/// How often a source is built again without the variants that the compiler refused.
const MOST_REBUILDS: usize = 4;
/// A batch that cannot be built is halved, down to this size.
const LEAST_HALVED: usize = 120;
/// The checks need this much memory besides the program's own.
const CHECKS_MEGABYTES: u64 = 100;

type Built = Result<Result<Arc<Judge>, DraftFault>, JudgeError>;

/// One way to rewrite and build a source.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub(crate) kit: DraftKit,
    /// The indices of the sites that would break the rewriting.
    pub(crate) dropped: HashSet<usize>,
    /// The program's own limit.
    pub(crate) megabytes: u64,
    pub(crate) deadline: Instant,
}

#[derive(Clone)]
pub(crate) enum Slot {
    Unbuilt,
    Refused,
    Built(Variant),
}

pub(crate) struct Pool {
    pub(crate) source: SourceFile,
    pub(crate) recipe: Recipe,
    pub(crate) edits: Vec<Edit>,
    /// One for each edit.
    pub(crate) slots: Vec<Slot>,
}

impl Pool {
    pub(crate) fn sites(&self) -> Vec<Site<'_>> {
        let all = sites::of(&self.source).into_iter().enumerate();
        all.filter(|(index, _)| !self.recipe.dropped.contains(index))
            .map(|(_, site)| site)
            .collect()
    }

    pub(crate) fn runner(&self) -> Runner {
        let shared = dialect(&self.source).bounds.shared_megabytes;
        let own = self.recipe.megabytes.saturating_add(if self.recipe.kit.is_checked {
            CHECKS_MEGABYTES
        } else {
            0
        });
        Runner { has_jobs: shared.is_some(), megabytes: shared.unwrap_or(own).max(1) }
    }

    /// Whether an edit needs a build of its own. Copies of a large array would fill the stack.
    pub(crate) fn stands_alone(&self, index: usize) -> bool {
        let Edit { change, places, .. } = &self.edits[index];
        dialect(&self.source).rewriting.is_some()
            && (change.kind == ChangeKind::Enlarged
                || places.iter().any(|place| place.site.is_none()))
    }

    /// The first of these edits that can share a build, up to `most` and to the bytes of one build.
    pub(crate) fn batch(&self, order: impl Iterator<Item = usize>, most: usize) -> Vec<usize> {
        let (sites, dialect) = (self.sites(), dialect(&self.source));
        let weight = |index: usize| match dialect.rewriting {
            Some(_) => self.edits[index]
                .places
                .iter()
                .map(|place| {
                    place
                        .added
                        .as_ref()
                        .map_or(sites[place.site.unwrap_or(0)].node.span().len(), String::len)
                })
                .sum(),
            None => self.source.text.len(),
        };
        let (mut bytes, mut count) = (dialect.bounds.build_bytes, 0);
        let shared = order.filter(|&index| !self.stands_alone(index)).take_while(|&index| {
            count += usize::from(!self.edits[index].is_probe);
            count <= most
        });
        // One long site must not take the room of all others.
        let fits = |&index: &usize| {
            self.edits[index].is_probe
                || weight(index) <= bytes / 8 && {
                    bytes -= weight(index);
                    true
                }
        };
        shared.filter(fits).collect()
    }

    fn build_text(&self, workshop: &Workshop, text: &str) -> Built {
        let limits = Limits { milliseconds: 1000, megabytes: self.runner().megabytes };
        Ok(match workshop.draft_until(&self.recipe.kit, text, Some(self.recipe.deadline))? {
            Ok(program) => Ok(Arc::new(Judge::new(program, limits)?)),
            Err(fault) => Err(fault),
        })
    }

    /// Builds the source with these edits as its variants, but for those that the compiler refuses.
    pub(crate) fn build(&mut self, workshop: &Workshop, batch: &[usize]) -> Built {
        let (mut batch, mut round) = (batch.to_vec(), 0);
        loop {
            let text = rewrite::with_variants(
                &self.source,
                &self.sites(),
                &batch.iter().map(|&index| &self.edits[index]).collect_vec(),
            );
            let lines = match self.build_text(workshop, &text)? {
                Ok(judge) => {
                    for (number, index) in (FIRST_EDIT..).zip(batch) {
                        self.slots[index] = Slot::Built(Variant { judge: judge.clone(), number });
                    }
                    return Ok(Ok(judge));
                }
                Err(DraftFault::Refused(lines)) if round < MOST_REBUILDS => lines,
                fault => return Ok(fault),
            };
            let text = text.lines().collect_vec();
            let refused = lines
                .iter()
                .filter_map(|&line| {
                    batch.get(variant_on(text.get(line.checked_sub(1)?)?)? - FIRST_EDIT).copied()
                })
                .collect_vec();
            if refused.is_empty() {
                return Ok(Err(DraftFault::Refused(lines)));
            }
            // gcc names an unknown word only once in a function, so edits that are alike go too.
            let is_alike = |index: usize| {
                round > 0
                    && refused
                        .iter()
                        .any(|&other| self.edits[other].change == self.edits[index].change)
            };
            let dropped = batch
                .extract_if(.., |&mut index| refused.contains(&index) || is_alike(index))
                .collect_vec();
            dropped.into_iter().for_each(|index| self.slots[index] = Slot::Refused);
            round += 1;
        }
    }

    /// Builds those of these edits that have no variant yet. Where a variant spoils another line
    /// than its own, halving leaves few with it.
    pub(crate) fn fill(&mut self, workshop: &Workshop, batch: &[usize]) -> Result<(), JudgeError> {
        let unbuilt = batch
            .iter()
            .copied()
            .filter(|&index| matches!(self.slots[index], Slot::Unbuilt))
            .collect_vec();
        if unbuilt.is_empty() || self.build(workshop, &unbuilt)?.is_ok() {
            return Ok(());
        } else if unbuilt.len() <= LEAST_HALVED {
            unbuilt.into_iter().for_each(|index| self.slots[index] = Slot::Refused);
            return Ok(());
        }
        unbuilt.chunks(unbuilt.len().div_ceil(2)).try_for_each(|half| self.fill(workshop, half))
    }

    /// Builds another text of the source, with no variants.
    pub(crate) fn build_alone(
        &self,
        workshop: &Workshop,
        text: String,
    ) -> Result<Option<Variant>, JudgeError> {
        let source = workshop.edited(text);
        // Which of its sites would break the rewriting is not known.
        let sites = if self.recipe.dropped.is_empty() { sites::of(&source) } else { Vec::new() };
        let built = self.build_text(workshop, &rewrite::with_variants(&source, &sites, &[]))?;
        Ok(built.ok().map(|judge| Variant { judge, number: UNCHANGED }))
    }
}
