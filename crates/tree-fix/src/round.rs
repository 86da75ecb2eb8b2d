//! One round of the search: tries the edits to one text, batch by batch, and keeps those that help.
//!
//! An edit helps if it does better on the target, and breaks hardly anything that passed. A few
//! breaks are allowed, since mending one slip may bring out another on an input that passed by luck.

use std::collections::VecDeque;
use std::iter;

use itertools::{Itertools, chain};
use tree_judge::{JudgeError, Workshop};

use crate::language::dialect;
use crate::pool::Slot;
use crate::rewrite::UNCHANGED;
use crate::runner::Variant;
use crate::watch::MOST_TRACED;
use crate::{ChangeKind, Edit, Example, Grade, Target, Watched};

/// An edit is run on more and more examples: up to which, and how many of those it may break.
const SIEVES: [(usize, usize); 3] = [(1, 0), (6, 0), (MOST_TRACED, 2)];
const MOST_BROKEN: usize = 6;
/// How many edits that help without passing the traced examples are run on the rest.
const MOST_PARTIAL: usize = 8;
/// On a target with more numbers a run takes long, so a batch is this many times smaller.
const LARGE_TARGET: (u64, usize) = (500, 10);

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
    /// The edits that have not been tried yet, the likeliest first.
    untried: Vec<usize>,
    batches: usize,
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
        let (untried, baseline) = (
            watched.signs().order(&watched.pool.edits),
            watched.traces.iter().map(|trace| trace.grade).collect(),
        );
        Self {
            watched,
            tried: 0,
            untried,
            batches: 0,
            slices: VecDeque::new(),
            baseline,
            entries: Vec::new(),
            offered: None,
        }
    }

    /// Whether every edit to code that ran on the target has been tried.
    pub fn is_exhausted(&self) -> bool {
        self.untried.is_empty() && self.slices.is_empty()
    }

    /// What one of its batches counts as towards [`most_batches`](crate::most_batches).
    pub fn batch_cost(&self) -> usize {
        1 + usize::from(self.watched.pool.recipe.kit.is_checked)
    }

    /// Builds the next batch, unless the present one is unfinished. False if there is none.
    pub fn next_batch(&mut self, workshop: &Workshop) -> Result<bool, JudgeError> {
        let (pool, bounds) = (&self.watched.pool, &dialect(&self.watched.pool.source).bounds);
        let Some(&(shared, alone)) = bounds
            .batches
            .get(self.batches)
            .filter(|_| self.slices.is_empty() && !self.untried.is_empty())
        else {
            return Ok(!self.slices.is_empty());
        };
        let divisor =
            if self.watched.target.example.numbers() > LARGE_TARGET.0 { LARGE_TARGET.1 } else { 1 };
        // The first batch is what has been built already.
        let built = self
            .untried
            .iter()
            .copied()
            .filter(|&index| matches!(pool.slots[index], Slot::Built(_)))
            .collect_vec();
        let batch = match self.batches {
            0 if divisor == 1 && !built.is_empty() => built,
            0 if !built.is_empty() => pool.batch(built.into_iter(), shared / divisor),
            _ => pool.batch(self.untried.iter().copied(), shared / divisor),
        };
        let is_size = |&index: &usize| {
            self.watched.target.lacks_room && pool.edits[index].change.kind == ChangeKind::Enlarged
        };
        // A build of its own is dear, so before the last batch no edit gets one out of its turn.
        let end = self.untried.iter().rposition(|index| batch.contains(index));
        let turn = end.filter(|_| self.batches + 1 < bounds.batches.len()).unwrap_or(usize::MAX);
        let alone = self
            .untried
            .iter()
            .copied()
            .take(turn)
            .filter(|&index| pool.stands_alone(index))
            .take(alone);
        let (first, last): (Vec<_>, Vec<_>) = alone.partition(is_size);
        self.untried.retain(|index| {
            !batch.contains(index) && !first.contains(index) && !last.contains(index)
        });
        self.slices = chain!(first.chunks(2), batch.chunks(bounds.slice / divisor), last.chunks(2))
            .map(Vec::from)
            .collect();
        self.batches += 1;
        self.watched.pool.fill(workshop, &batch)?;
        Ok(true)
    }

    /// The next edit of the batch that passes all examples.
    pub fn next_fix(&mut self, workshop: &Workshop) -> Result<Option<Edit>, JudgeError> {
        loop {
            while let Some(at) =
                self.entries.iter().position(|entry| entry.passes() && !self.edit(entry).is_probe)
            {
                let mut entry = vec![self.entries.remove(at)];
                self.grade(&mut entry, self.watched.examples.len())?;
                match entry.pop() {
                    Some(entry) if !entry.passes() => self.entries.insert(at, entry),
                    Some(entry) if !self.only_switches_off(&entry)? => {
                        let edit = self.edit(&entry).clone();
                        self.offered = Some(entry);
                        return Ok(Some(edit));
                    }
                    _ => {}
                }
            }
            let Some(slice) = self.slices.pop_front() else { return Ok(None) };
            self.sift(workshop, slice)?;
        }
    }

    /// The last fix fails this example after all, which every later one must pass. Gives whether its
    /// variant fails it too: if not, this round cannot tell a better edit from it.
    pub fn refuse(&mut self, example: Example) -> Result<bool, JudgeError> {
        let Some(mut entry) = self.offered.take() else { return Ok(true) };
        let is_seen =
            !self.watched.run(&entry.variant, [&example])?.iter().all(|trace| trace.passes());
        self.watched.examples.push(example);
        self.complete_baseline()?;
        if !is_seen {
            self.baseline.pop();
            self.baseline.push(Grade::Wrong);
        }
        entry.grades.push(Grade::Wrong);
        self.entries.insert(0, entry);
        Ok(is_seen)
    }

    /// Takes the edits that have helped so far, the best first. Of those that behave alike, only the
    /// likeliest is kept.
    pub fn improvements(&mut self) -> Result<Vec<Improvement>, JudgeError> {
        let edits = &self.watched.pool.edits;
        let mut best = self
            .entries
            .extract_if(.., |entry| !edits[entry.index].is_probe && !entry.passes())
            .collect_vec();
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
        Ok(kept
            .iter()
            .unique_by(|entry| &entry.grades)
            .filter_map(|entry| self.improvement(entry))
            .collect())
    }

    /// Whether [`with_another_target`](Self::with_another_target) has one.
    pub fn has_another_target(&self) -> bool {
        self.another_target().is_some()
    }

    /// The same edits again, for another failing example. Two slips may both show on one input, so
    /// that no edit mends it.
    pub fn with_another_target(mut self) -> Result<Option<Self>, JudgeError> {
        let Some(example) = self.another_target().cloned() else { return Ok(None) };
        self.watched.aim(Target { example, ..self.watched.target.clone() })?;
        Ok(Some(Self::new(self.watched)))
    }

    /// If it can, one that avoids some of the code that the target runs.
    fn another_target(&self) -> Option<&Example> {
        let Watched { traces, examples, target, .. } = &self.watched;
        let failing = iter::zip(traces, examples)
            .filter(|(trace, example)| !trace.passes() && **example != target.example);
        failing
            .min_by_key(|(trace, example)| (trace.covers(&traces[0]), example.numbers()))
            .map(|(_, example)| example)
    }

    fn complete_baseline(&mut self) -> Result<(), JudgeError> {
        let rest = self
            .watched
            .run(&self.watched.variant(UNCHANGED), &self.watched.examples[self.baseline.len()..])?;
        self.baseline.extend(rest.iter().map(|trace| trace.grade));
        Ok(())
    }

    fn edit(&self, entry: &Entry) -> &Edit {
        &self.watched.pool.edits[entry.index]
    }

    fn broken(&self, entry: &Entry) -> usize {
        iter::zip(&entry.grades, &self.baseline).filter(|(with, without)| with < without).count()
    }

    fn improvement(&self, entry: &Entry) -> Option<Improvement> {
        let graded = iter::zip(&entry.grades, &self.watched.examples)
            .filter(|(grade, _)| **grade != Grade::Right);
        let (_, failing) = graded.min_by_key(|(grade, example)| (**grade, example.numbers()))?;
        Some(Improvement {
            edit: self.edit(entry).clone(),
            grade: entry.grades[0],
            failing: failing.clone(),
            breaks_some: self.broken(entry) > 0,
        })
    }

    /// Runs a slice of the batch, and keeps the edits that get through the sieves.
    fn sift(&mut self, workshop: &Workshop, slice: Vec<usize>) -> Result<(), JudgeError> {
        let pool = &self.watched.pool;
        let entry = |index: usize| {
            let variant = match &pool.slots[index] {
                Slot::Built(variant) => Some(variant.clone()),
                Slot::Unbuilt => {
                    pool.build_alone(workshop, pool.edits[index].apply(&pool.source.text))?
                }
                Slot::Refused => None,
            };
            Ok(variant.map(|variant| Entry { index, variant, grades: Vec::new() }))
        };
        let mut entries = pool.runner().map(slice, entry)?.into_iter().flatten().collect_vec();
        self.tried += entries.iter().filter(|entry| !self.edit(entry).is_probe).count();
        for (count, most_broken) in SIEVES {
            self.grade(&mut entries, count)?;
            entries.retain(|entry| {
                entry.grades[0] > self.baseline[0] && self.broken(entry) <= most_broken
            });
        }
        self.entries.extend(entries);
        Ok(())
    }

    /// Runs each entry on those of the first `count` examples that it has not had.
    fn grade(&self, entries: &mut [Entry], count: usize) -> Result<(), JudgeError> {
        let watched = &self.watched;
        let wanted = |entry: &Entry| watched.examples.iter().take(count).skip(entry.grades.len());
        let tasks = entries
            .iter()
            .flat_map(|entry| wanted(entry).map(|example| watched.task(&entry.variant, example)));
        let mut grades =
            watched.pool.runner().run(&tasks.collect_vec())?.into_iter().map(|trace| trace.grade);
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
        let moves_a_bound = change.kind == ChangeKind::Operator
            && ['<', '>']
                .iter()
                .any(|&sign| change.old.starts_with(sign) && change.new.starts_with(sign));
        let is_around = |probe: &&Entry| {
            let (probe, test) = (self.edit(probe), &self.edit(probe).places[0].span);
            probe.is_probe
                && places
                    .iter()
                    .any(|place| test.start <= place.span.start && place.span.end <= test.end)
        };
        let is_judged = !moves_a_bound && change.kind != ChangeKind::Shortened;
        let mut probes =
            self.entries.iter().filter(|_| is_judged).filter(is_around).cloned().collect_vec();
        self.grade(&mut probes, entry.grades.len())?;
        Ok(probes.iter().any(|probe| {
            iter::zip(&probe.grades, &entry.grades).all(|(off, edited)| off >= edited)
        }))
    }

    /// A round may wait for long, and should hold no processes meanwhile.
    fn rest(&self) {
        let built = self.watched.pool.slots.iter().filter_map(|slot| {
            if let Slot::Built(variant) = slot { Some(&variant.judge) } else { None }
        });
        built.chain([&self.watched.original]).for_each(|judge| judge.rest());
    }
}
