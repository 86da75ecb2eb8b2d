//! One round of the search: tries the edits to one text, batch by batch, and keeps those that help.
//!
//! An edit helps if it does better on the target, and breaks hardly anything that passed. A few
//! breaks are allowed, since mending one slip may bring out another on an input that passed by luck.

use std::collections::VecDeque;
use std::{iter, slice};

use itertools::{Itertools, chain};
use tree_judge::{JudgeError, Workshop};

use crate::nodes::covers;
use crate::rewrite::UNCHANGED;
use crate::runner::Variant;
use crate::watch::MOST_TRACED;
use crate::{ChangeKind, Edit, Example, Grade, Watched};

/// An edit is run on more and more examples: up to which, and how many of those it may break.
const SIEVES: [(usize, usize); 3] = [(1, 0), (6, 0), (MOST_TRACED, 2)];
const MOST_BROKEN: usize = 6;
/// How many edits that help without passing the traced examples are run on the rest.
const MOST_PARTIAL: usize = 8;
/// A run takes long on a target with more numbers than this, and under the checks. A batch is then
/// this many times smaller.
const MANY_NUMBERS: u64 = 500;
const FEWER_FOR_MANY_NUMBERS: usize = 10;
const FEWER_UNDER_CHECKS: usize = 3;

/// An edit, and how it did on the first examples.
#[derive(Clone)]
struct Entry {
    index: usize,
    variant: Variant,
    grades: Vec<Grade>,
}

impl Entry {
    fn passes(&self) -> bool {
        self.grades.iter().all(|&grade| grade == Grade::Right)
    }

    /// How far it is from passing the first `count` examples.
    fn faults(&self, count: usize) -> usize {
        self.grades.iter().take(count).map(|&grade| Grade::Right as usize - grade as usize).sum()
    }
}

/// An edit that helps, but does not pass everything.
pub struct Improvement {
    /// The edit.
    pub edit: Edit,
    /// How it does on the target.
    pub grade: Grade,
    /// The smallest example that still fails.
    pub failing: Example,
    /// Whether it fails an example that passed without it.
    pub breaks_some: bool,
}

/// The search among the edits to one watched text.
pub struct Round {
    /// The text, and how it behaves.
    pub watched: Watched,
    /// How many edits have been tried.
    pub tried: usize,
    /// How many batches have been built.
    pub batches: usize,
    /// The edits that have not been tried yet, the likeliest first.
    untried: Vec<usize>,
    /// What is left of the present batch.
    slices: VecDeque<Vec<usize>>,
    /// How the text does without an edit, on the first examples.
    baseline: Vec<Grade>,
    /// The edits and the probes that have passed the sieves.
    entries: Vec<Entry>,
    /// The edit that [`next_fix`](Self::next_fix) gave last.
    offered: Option<Entry>,
}

impl Round {
    /// No edit is tried yet.
    pub fn new(watched: Watched) -> Self {
        let untried = watched.signs().order(&watched.pool.edits);
        let baseline = watched.traces.iter().map(|trace| trace.grade).collect();
        let (slices, entries, offered) = Default::default();
        Self { watched, tried: 0, untried, batches: 0, slices, baseline, entries, offered }
    }

    /// Whether every edit to code that ran on the target has been tried.
    pub fn is_exhausted(&self) -> bool {
        self.untried.is_empty() && self.slices.is_empty() && !self.watched.pool.has_lost_some
    }

    /// What one of its batches counts as towards [`most_batches`](crate::most_batches).
    pub fn batch_cost(&self) -> usize {
        1 + usize::from(self.watched.pool.recipe.kit.is_checked)
    }

    /// Builds the next batch, unless the present one is unfinished. False if there is none.
    pub fn next_batch(&mut self, workshop: &Workshop) -> Result<bool, JudgeError> {
        let Watched { pool, target, .. } = &self.watched;
        let (bounds, is_due) = (pool.bounds(), self.slices.is_empty() && !self.untried.is_empty());
        let Some(&(shared, alone)) = bounds.batches.get(self.batches).filter(|_| is_due) else {
            return Ok(!self.slices.is_empty());
        };
        let divisor = match self.batches {
            _ if target.example.numbers() > MANY_NUMBERS => FEWER_FOR_MANY_NUMBERS,
            1.. if pool.recipe.kit.is_checked => FEWER_UNDER_CHECKS,
            _ => 1,
        };
        // The first batch is what has been built already.
        let mut ready = self.untried.clone();
        if self.batches == 0 && !pool.variants.is_empty() {
            ready.retain(|index| pool.variants.contains_key(index));
        }
        let batch = pool.batch(&ready, shared / divisor);
        // A build of its own is dear, so before the last batch no edit gets one out of its turn.
        let end = self.untried.iter().rposition(|index| batch.contains(index));
        let turn = end.filter(|_| self.batches + 1 < bounds.batches.len()).unwrap_or(usize::MAX);
        let lone = self.untried.iter().take(turn).filter(|&&index| pool.stands_alone(index));
        let is_size = |index: usize| pool.edits[index].change.kind == ChangeKind::Enlarged;
        let (first, last): (Vec<_>, Vec<_>) =
            lone.take(alone).partition(|&&index| target.lacks_room && is_size(index));
        let slices = chain!(first.chunks(2), batch.chunks(bounds.slice / divisor), last.chunks(2));
        self.slices = slices.map(Vec::from).collect();
        self.untried.retain(|index| !self.slices.iter().any(|slice| slice.contains(index)));
        self.batches += 1;
        self.watched.pool.fill(workshop, &batch)?;
        Ok(true)
    }

    /// The next edit of the batch that passes all examples.
    pub fn next_fix(&mut self, workshop: &Workshop) -> Result<Option<Edit>, JudgeError> {
        loop {
            let may_fix = |entry: &Entry| entry.passes() && !self.edit(entry).is_probe;
            if let Some(at) = self.entries.iter().position(may_fix) {
                let mut entry = self.entries.remove(at);
                self.grade(slice::from_mut(&mut entry), self.watched.examples.len())?;
                if !entry.passes() {
                    self.entries.insert(at, entry);
                } else if !self.only_switches_off(&entry)? {
                    self.offered = Some(entry.clone());
                    return Ok(Some(self.edit(&entry).clone()));
                }
            } else if let Some(slice) = self.slices.pop_front() {
                self.sift(workshop, slice)?;
            } else {
                return Ok(None);
            }
        }
    }

    /// The last fix fails this example after all, which every later one must pass. Gives whether its
    /// variant fails it too: if not, this round cannot tell a better edit from it.
    pub fn refuse(&mut self, example: Example) -> Result<bool, JudgeError> {
        let Some(mut entry) = self.offered.take() else { return Ok(true) };
        let is_seen = !self.watched.run(&entry.variant, [&example])?[0].passes();
        self.complete_baseline()?;
        self.watched.examples.push(example);
        self.baseline.extend((!is_seen).then_some(Grade::Wrong));
        self.complete_baseline()?;
        entry.grades.push(Grade::Wrong);
        self.entries.insert(0, entry);
        Ok(is_seen)
    }

    /// Takes the edits that have helped so far, the best first. Of those that behave alike, only the
    /// likeliest is kept.
    pub fn improvements(&mut self) -> Result<Vec<Improvement>, JudgeError> {
        let edits = &self.watched.pool.edits;
        let only_helps = |entry: &mut Entry| !edits[entry.index].is_probe && !entry.passes();
        let mut best = self.entries.extract_if(.., only_helps).collect_vec();
        best.sort_by_key(|entry| (self.broken(entry) > 0, entry.faults(MOST_TRACED)));
        let mut kept = Vec::new();
        for entry in best.into_iter().take(4 * MOST_PARTIAL) {
            let alike = kept.iter().filter(|other: &&Entry| other.grades == entry.grades).count();
            if kept.len() < MOST_PARTIAL && alike < 2 && !self.only_switches_off(&entry)? {
                kept.push(entry);
            }
        }
        let count = self.watched.examples.len();
        if !kept.is_empty() {
            self.complete_baseline()?;
        }
        self.grade(&mut kept, count)?;
        self.rest();
        kept.retain(|entry| self.broken(entry) <= MOST_BROKEN);
        kept.sort_by_key(|entry| (self.broken(entry) > 0, entry.faults(count)));
        let distinct = kept.iter().unique_by(|entry| &entry.grades);
        Ok(distinct.filter_map(|entry| self.improvement(entry)).collect())
    }

    fn complete_baseline(&mut self) -> Result<(), JudgeError> {
        let rest = &self.watched.examples[self.baseline.len()..];
        let traces = self.watched.run(&self.watched.variant(UNCHANGED), rest)?;
        self.baseline.extend(traces.iter().map(|trace| trace.grade));
        Ok(())
    }

    fn edit(&self, entry: &Entry) -> &Edit {
        &self.watched.pool.edits[entry.index]
    }

    fn broken(&self, entry: &Entry) -> usize {
        iter::zip(&entry.grades, &self.baseline).filter(|(with, without)| with < without).count()
    }

    fn improvement(&self, entry: &Entry) -> Option<Improvement> {
        let (_, failing) = iter::zip(&entry.grades, &self.watched.examples)
            .filter(|(grade, _)| **grade != Grade::Right)
            .min_by_key(|(grade, example)| (**grade, example.numbers()))?;
        let (edit, breaks_some) = (self.edit(entry).clone(), self.broken(entry) > 0);
        Some(Improvement { edit, grade: entry.grades[0], failing: failing.clone(), breaks_some })
    }

    /// Runs a slice of the batch, and keeps the edits that get through the sieves.
    fn sift(&mut self, workshop: &Workshop, slice: Vec<usize>) -> Result<(), JudgeError> {
        let pool = &self.watched.pool;
        let entry = |index: usize| {
            let variant = match pool.variants.get(&index) {
                Some(variant) => variant.clone(),
                None => pool.build_alone(workshop, pool.edits[index].apply(&pool.source.text))?,
            };
            Ok(variant.map(|variant| Entry { index, variant, grades: Vec::new() }))
        };
        let mut entries = pool.runner().map(slice, entry)?.into_iter().flatten().collect_vec();
        self.tried += entries.iter().filter(|entry| !self.edit(entry).is_probe).count();
        for (count, most_broken) in SIEVES {
            self.grade(&mut entries, count)?;
            entries.retain(|it| it.grades[0] > self.baseline[0] && self.broken(it) <= most_broken);
        }
        self.entries.extend(entries);
        Ok(())
    }

    /// Runs each entry on those of the first `count` examples that it has not had.
    fn grade(&self, entries: &mut [Entry], count: usize) -> Result<(), JudgeError> {
        let watched = &self.watched;
        let wanted = |entry: &Entry| watched.examples.iter().take(count).skip(entry.grades.len());
        let tasks = (entries.iter())
            .flat_map(|entry| wanted(entry).map(|example| watched.task(&entry.variant, example)));
        let mut grades = watched.pool.runner().run(tasks)?.into_iter().map(|trace| trace.grade);
        for entry in entries {
            let count = wanted(entry).count();
            entry.grades.extend(grades.by_ref().take(count));
        }
        Ok(())
    }

    /// Whether an edit changes a condition, and does no better than switching that condition off.
    /// Dropping the condition is then the honest edit. Moving a bound by one never switches it off.
    fn only_switches_off(&self, entry: &Entry) -> Result<bool, JudgeError> {
        let Edit { change, places, .. } = self.edit(entry);
        let is_bound = |sign| change.old.starts_with(sign) && change.new.starts_with(sign);
        let moves_a_bound = change.kind == ChangeKind::Operator && (is_bound('<') || is_bound('>'));
        if moves_a_bound || change.kind == ChangeKind::Shortened {
            return Ok(false);
        }
        let is_around =
            |probe: &Edit| places.iter().any(|it| covers(&probe.places[0].span, &it.span));
        let probes = self.entries.iter().filter(|other| self.edit(other).is_probe);
        let mut probes = probes.filter(|probe| is_around(self.edit(probe))).cloned().collect_vec();
        self.grade(&mut probes, entry.grades.len())?;
        Ok(probes
            .iter()
            .any(|probe| iter::zip(&probe.grades, &entry.grades).all(|(off, on)| off >= on)))
    }

    /// A round may wait for long, and should hold no processes meanwhile.
    fn rest(&self) {
        let built = self.watched.pool.variants.values().flatten().map(|variant| &variant.judge);
        built.chain([&self.watched.original]).for_each(|judge| judge.rest());
    }
}
