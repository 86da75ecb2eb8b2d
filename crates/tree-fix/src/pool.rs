//! The edits to one source, and the builds that hold them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use tree_judge::{DraftFault, DraftKit, Judge, JudgeError, Kind, Limits, SourceFile, Workshop};

use crate::edit::Place;
use crate::language::{Bounds, dialect};
use crate::rewrite::{self, FIRST_EDIT, UNCHANGED, edits_on};
use crate::runner::{LEAST_STEPS, Runner, Task, Variant};
use crate::sites::{self, Site};
use crate::{ChangeKind, Edit, Example, kinds};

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
    /// Each build is run on this example, to see that its variants leave room on the stack.
    pub(crate) sample: Example,
}

pub(crate) struct Pool {
    pub(crate) source: SourceFile,
    pub(crate) recipe: Recipe,
    pub(crate) edits: Vec<Edit>,
    /// By the index of each edit that has been in a build. `None` if the compiler refused it.
    pub(crate) variants: HashMap<usize, Option<Variant>>,
    /// The edits whose variants would together fill the stack with copies of local variables.
    bulky: HashSet<usize>,
    /// Whether some edits were given up untried, since their batch could not be built.
    pub(crate) has_lost_some: bool,
}

impl Pool {
    pub(crate) fn new(source: SourceFile, recipe: Recipe) -> Self {
        let (edits, variants, bulky, has_lost_some) = Default::default();
        Self { source, recipe, edits, variants, bulky, has_lost_some }
    }

    pub(crate) fn list_edits(&mut self, room: u64) -> Result<(), JudgeError> {
        self.edits = kinds::all(&self.source, &self.sites(), room, Some(self.recipe.deadline))?;
        Ok(())
    }

    pub(crate) fn sites(&self) -> Vec<Site<'_>> {
        let mut sites = sites::of(&self.source);
        sites.retain(|site| !self.recipe.dropped.contains(&site.counter));
        sites
    }

    pub(crate) fn bounds(&self) -> &'static Bounds {
        &dialect(&self.source).bounds
    }

    pub(crate) fn runner(&self) -> Runner {
        let more = if self.recipe.kit.is_checked { CHECKS_MEGABYTES } else { 0 };
        let (shared, own) =
            (self.bounds().shared_megabytes, self.recipe.megabytes.saturating_add(more));
        Runner { has_jobs: shared.is_some(), megabytes: shared.unwrap_or(own).max(1) }
    }

    /// Whether an edit needs a build of its own. Copies of a large array would fill the stack.
    pub(crate) fn stands_alone(&self, index: usize) -> bool {
        let Edit { change, places, .. } = &self.edits[index];
        let is_bulky = change.kind == ChangeKind::Enlarged || self.bulky.contains(&index);
        dialect(&self.source).rewriting.is_some()
            && (is_bulky || places.iter().any(|it| it.site.is_none()))
    }

    /// The first of these edits that can share a build, up to `most` and to the bytes of one build.
    pub(crate) fn batch(&self, order: &[usize], most: usize) -> Vec<usize> {
        let (sites, is_rewritten) = (self.sites(), dialect(&self.source).rewriting.is_some());
        let weight = |place: &Place| match (&place.added, place.site) {
            (Some(statement), _) if is_rewritten => statement.len(),
            (None, Some(site)) if is_rewritten => sites[site].node.span().len(),
            _ => self.source.text.len(),
        };
        let shared = order.iter().filter(|&&index| !self.stands_alone(index));
        let (mut batch, others): (Vec<usize>, Vec<usize>) =
            shared.partition(|&&it| self.edits[it].is_probe);
        let mut room = self.bounds().build_bytes;
        for index in others.into_iter().take(most) {
            let bytes: usize = self.edits[index].places.iter().map(weight).sum();
            // One long site must not take the room of all others.
            if bytes <= room / 8 {
                room -= bytes;
                batch.push(index);
            }
        }
        batch
    }

    fn build_text(&self, workshop: &Workshop, text: &str) -> Built {
        let limits = Limits { milliseconds: 1000, megabytes: self.runner().megabytes };
        Ok(match workshop.draft_until(&self.recipe.kit, text, Some(self.recipe.deadline))? {
            Ok(program) => Ok(Arc::new(Judge::new(program, limits)?)),
            Err(fault) => Err(fault),
        })
    }

    /// Builds the source with these edits as its variants. A full stack would fail them all, so the
    /// edits that copy a declaration are taken out if that helps.
    pub(crate) fn build(&mut self, workshop: &Workshop, mut batch: Vec<usize>) -> Built {
        let built = self.build_accepted(workshop, batch.clone())?;
        if !self.fills_the_stack(built.as_ref().ok())? {
            return Ok(built);
        }
        let sites = self.sites();
        let declares = |site: usize| sites[site].node.all(Kind::Declaration).next().is_some();
        let copies = |place: &Place| place.added.is_none() && place.site.is_some_and(declares);
        let bulky =
            HashSet::from_iter(self.edits.iter().positions(|it| it.places.iter().any(copies)));
        batch.retain(|index| !bulky.contains(index));
        let lean = self.build_accepted(workshop, batch)?;
        if !self.fills_the_stack(lean.as_ref().ok())? {
            self.variants.retain(|index, _| !bulky.contains(index));
            self.bulky = bulky;
        }
        Ok(lean)
    }

    fn fills_the_stack(&self, judge: Option<&Arc<Judge>>) -> Result<bool, JudgeError> {
        let Some(judge) = judge.filter(|_| self.source.language.is_native()) else {
            return Ok(false);
        };
        let variant = &Variant { judge: judge.clone(), number: UNCHANGED };
        Task { variant, example: &self.recipe.sample, budget: LEAST_STEPS }.may_fill_the_stack()
    }

    /// Builds these variants, but for those that the compiler refuses.
    fn build_accepted(&mut self, workshop: &Workshop, mut batch: Vec<usize>) -> Built {
        let mut rebuilds = 0;
        loop {
            let edits = batch.iter().map(|&index| &self.edits[index]).collect_vec();
            let text = rewrite::with_variants(&self.source, &self.sites(), &edits);
            let lines = match self.build_text(workshop, &text)? {
                Ok(judge) => {
                    let variant = |number| Some(Variant { judge: judge.clone(), number });
                    self.variants.extend(batch.into_iter().zip((FIRST_EDIT..).map(variant)));
                    return Ok(Ok(judge));
                }
                Err(DraftFault::Refused(lines)) if rebuilds < MOST_REBUILDS => lines,
                fault => return Ok(fault),
            };
            let blamed = edits_on(&text, &lines).into_iter();
            let refused = blamed.filter_map(|at| edits.get(at)).collect_vec();
            if refused.is_empty() {
                return Ok(Err(DraftFault::Refused(lines)));
            }
            // gcc names an unknown word only once in a function, so edits that are alike go too.
            let is_like = |edit: &Edit, other: &Edit| {
                edit.patches == other.patches || rebuilds > 0 && edit.change == other.change
            };
            let goes =
                |&mut index: &mut usize| refused.iter().any(|it| is_like(it, &self.edits[index]));
            self.variants.extend(batch.extract_if(.., goes).map(|index| (index, None)));
            rebuilds += 1;
        }
    }

    /// Builds those of these edits that have no variant yet. Where a variant spoils another line
    /// than its own, halving leaves few with it.
    pub(crate) fn fill(&mut self, workshop: &Workshop, batch: &[usize]) -> Result<(), JudgeError> {
        let mut unbuilt = batch.to_vec();
        unbuilt.retain(|index| !self.variants.contains_key(index));
        if unbuilt.is_empty() || self.build(workshop, unbuilt.clone())?.is_ok() {
            return Ok(());
        } else if unbuilt.len() <= LEAST_HALVED {
            self.variants.extend(unbuilt.into_iter().map(|index| (index, None)));
            self.has_lost_some = true;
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
