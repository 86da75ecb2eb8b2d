//! One round of the search: tries the edits to one text, batch by batch, and keeps those that help.
//!
//! An edit helps if it does better on the failing input, and mends at least as many examples as it breaks.
//! Mending one slip often brings out another, on inputs that passed by luck. So a right edit may break many.

mod batches;
mod switching_off;

use std::collections::VecDeque;
use std::{iter, slice};

use itertools::Itertools;
use tree_judge::{JudgeError, SourceBuilder};

use crate::edit::description::Edit;
use crate::edit::rules::Rank;
use crate::run::rewrite::UNCHANGED;
use crate::run::runner::Variant;
use crate::run::settings::Example;
use crate::run::trace::Grade;
use crate::run::traced::{MOST_TRACED, TracedProgram};

/// An edit is run on this many examples at each stage, and is dropped as soon as it does not help.
const STAGES: [usize; 3] = [1, 6, MOST_TRACED];
/// When edits are compared, an example that one breaks counts this much more than one that it leaves wrong.
const BROKEN_WEIGHT: usize = 1;
/// How many of the edits that only help are run on all the examples.
const MOST_FINALISTS: usize = 8;

/// An edit that has been built, and how it did on the first examples.
#[derive(Clone)]
struct Entry {
    /// The index of the edit in the pool.
    index: usize,
    variant: Variant,
    grades: Vec<Grade>,
}

impl Entry {
    fn passes(&self) -> bool {
        self.grades.iter().all(|&grade| grade == Grade::Right)
    }

    /// How far the edit is from passing the first `count` examples.
    fn shortfall(&self, count: usize) -> usize {
        self.grades
            .iter()
            .take(count)
            .map(|&grade| Grade::Right as usize - grade as usize)
            .sum()
    }
}

/// An edit that helps, but does not pass everything.
pub(crate) struct Improvement {
    /// The edit.
    pub(crate) edit: Edit,
    /// The less this is, the more the edit helps.
    pub(crate) cost: usize,
    /// The smallest example that still fails.
    pub(crate) failing: Example,
    /// Whether the edit fails an example that passed without it.
    pub(crate) breaks_some: bool,
}

/// The search among the edits to one traced text.
pub(crate) struct Round {
    /// The text, and how it behaves.
    pub(crate) program: TracedProgram,
    /// How many edits have been tried.
    pub(crate) tried: usize,
    /// How many batches have been built.
    pub(crate) batches: usize,
    /// The edits that are in no batch yet, the likeliest first.
    untried: Vec<usize>,
    /// The rest of the present batch, in the slices that are run together.
    slices: VecDeque<Vec<usize>>,
    /// The slices that have been run.
    finished: Vec<Vec<usize>>,
    /// How the text does without an edit, on the first examples.
    baseline: Vec<Grade>,
    /// The edits and the probes that help.
    entries: Vec<Entry>,
    /// The edit that [`next_fix`](Self::next_fix) gave last.
    offered: Option<Entry>,
}

impl Round {
    /// A round in which no edit has been tried yet.
    pub(crate) fn new(program: TracedProgram) -> Self {
        Self {
            untried: program.fault_locations().order(&program.pool.edits),
            baseline: program.traces.iter().map(|trace| trace.grade).collect(),
            program,
            tried: 0,
            batches: 0,
            slices: VecDeque::new(),
            finished: Vec::new(),
            entries: Vec::new(),
            offered: None,
        }
    }

    /// Whether every edit to code that ran on the failing input has been tried.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.untried.is_empty() && self.slices.is_empty()
    }

    /// The next edit of the batch that passes all examples.
    pub(crate) fn next_fix(&mut self, builder: &SourceBuilder) -> Result<Option<Edit>, JudgeError> {
        loop {
            let may_fix = |entry: &Entry| entry.passes() && !self.edit(entry).is_probe;
            if let Some(at) = self.entries.iter().position(may_fix) {
                let mut entry = self.entries.remove(at);
                self.grade(slice::from_mut(&mut entry), self.program.examples.len())?;
                if !entry.passes() {
                    self.entries.insert(at, entry);
                } else if !self.only_switches_off(&entry)?
                    && !self.has_an_idle_test(builder, &entry)?
                {
                    let edit = self.edit(&entry).clone();
                    self.offered = Some(entry);
                    return Ok(Some(edit));
                }
            } else if let Some(slice) = self.slices.pop_front() {
                self.run_slice(builder, &slice)?;
                self.finished.push(slice);
            } else {
                return Ok(None);
            }
        }
    }

    /// The indices of a few traced examples that the text fails too, from small ones to middling ones. There
    /// are none where runs take long.
    pub(crate) fn other_failing_examples(&self, most: usize) -> Vec<usize> {
        let program = &self.program;
        if self.batch_divisor() > 1 || !self.slices.is_empty() {
            return Vec::new();
        }
        let is_another = |&index: &usize| {
            !program.traces[index].passes() && program.examples[index] != *program.target()
        };
        let failing = (1..program.traces.len()).filter(is_another);
        let by_size = failing.sorted_by_key(|&index| program.examples[index].numbers());
        let step = by_size.len().div_ceil(2 * most).max(1);
        by_size.skip(step - 1).step_by(step).take(most).collect()
    }

    /// Lets the failing input change places with the traced example of this index.
    pub(crate) fn swap_failing_input(&mut self, index: usize) {
        self.program.swap_failing_input(index);
        self.baseline.swap(0, index);
        for entry in &mut self.entries {
            entry.grades.swap(0, index);
        }
    }

    /// Adds an example that the last fix fails after all. Tells whether that fix's variant fails it too.
    /// If not, this round cannot tell a better edit from that one.
    pub(crate) fn add_counterexample(&mut self, example: Example) -> Result<bool, JudgeError> {
        let Some(mut entry) = self.offered.take() else {
            return Ok(true);
        };
        let is_reproduced = !self.program.run(&entry.variant, [&example])?[0].passes();
        self.complete_baseline()?;
        self.program.examples.push(example);
        if is_reproduced {
            self.complete_baseline()?;
        } else {
            self.baseline.push(Grade::Wrong);
        }
        entry.grades.push(Grade::Wrong);
        self.entries.insert(0, entry);
        Ok(is_reproduced)
    }

    /// Takes the edits that have helped so far, the best first. Of those that behave alike, only the
    /// likeliest is kept.
    pub(crate) fn improvements(&mut self) -> Result<Vec<Improvement>, JudgeError> {
        let mut finalists = self.take_finalists()?;
        let count = self.program.examples.len();
        if !finalists.is_empty() {
            self.complete_baseline()?;
        }
        self.grade(&mut finalists, count)?;
        self.stop_idle_processes();
        finalists.retain(|entry| self.helps(entry));
        finalists.sort_by_key(|entry| self.cost(entry, count));
        let distinct = finalists.iter().unique_by(|entry| &entry.grades);
        Ok(distinct
            .filter_map(|entry| self.improvement(entry))
            .collect())
    }

    /// The classic edits with which the text no longer crashes on any traced example. Those may
    /// show a second slip too, so that no single edit gets them right.
    pub(crate) fn edits_that_end_the_crash(&self) -> Result<Vec<Edit>, JudgeError> {
        let mut edits = Vec::new();
        let program = &self.program;
        if program.traces[0].has_ended_well || program.traces[0].was_stopped {
            return Ok(edits);
        }
        let ends_well = |variant, count| -> Result<bool, JudgeError> {
            let traces = program.run(variant, program.examples.iter().take(count))?;
            Ok(traces.iter().all(|trace| trace.has_ended_well))
        };
        for index in self.finished.iter().flatten() {
            let edit = &program.pool.edits[*index];
            if edit.rule.rank == Rank::Classic
                && !edit.is_probe
                && let Some(Some(variant)) = program.pool.variants.get(index)
                && ends_well(variant, 1)?
                && ends_well(variant, MOST_TRACED)?
            {
                edits.push(edit.clone());
            }
        }
        Ok(edits)
    }

    /// The edits that help most on the traced examples. At most two of them behave alike there.
    fn take_finalists(&mut self) -> Result<Vec<Entry>, JudgeError> {
        let edits = &self.program.pool.edits;
        let only_helps = |entry: &mut Entry| !edits[entry.index].is_probe && !entry.passes();
        let mut helpers = self.entries.extract_if(.., only_helps).collect_vec();
        helpers.sort_by_key(|entry| self.cost(entry, MOST_TRACED));
        let mut finalists: Vec<Entry> = Vec::new();
        for entry in helpers.into_iter().take(4 * MOST_FINALISTS) {
            let alike = finalists
                .iter()
                .filter(|other| other.grades == entry.grades)
                .count();
            if finalists.len() < MOST_FINALISTS && alike < 2 && !self.only_switches_off(&entry)? {
                finalists.push(entry);
            }
        }
        Ok(finalists)
    }

    fn improvement(&self, entry: &Entry) -> Option<Improvement> {
        let results = iter::zip(&entry.grades, &self.program.examples);
        let failures = results.filter(|(grade, _)| **grade != Grade::Right);
        let (_, failing) = failures.min_by_key(|(grade, example)| (**grade, example.numbers()))?;
        Some(Improvement {
            edit: self.edit(entry).clone(),
            cost: self.cost(entry, self.program.examples.len()),
            failing: failing.clone(),
            breaks_some: self.broken(entry) > 0,
        })
    }

    /// Runs the unchanged text on the examples that it has not had.
    fn complete_baseline(&mut self) -> Result<(), JudgeError> {
        let rest = &self.program.examples[self.baseline.len()..];
        let traces = self.program.run(&self.program.variant(UNCHANGED), rest)?;
        self.baseline.extend(traces.iter().map(|trace| trace.grade));
        Ok(())
    }

    fn edit(&self, entry: &Entry) -> &Edit {
        &self.program.pool.edits[entry.index]
    }

    /// On how many examples an edit does worse than the unchanged text.
    fn broken(&self, entry: &Entry) -> usize {
        iter::zip(&entry.grades, &self.baseline)
            .filter(|(with, without)| with < without)
            .count()
    }

    /// Whether an edit does better on the failing input, and mends at least as many examples as it breaks.
    fn helps(&self, entry: &Entry) -> bool {
        let results = iter::zip(&entry.grades, &self.baseline);
        let mended = results.filter(|(with, without)| with > without).count();
        entry.grades[0] > self.baseline[0] && self.broken(entry) <= mended
    }

    /// The less this is, the better an edit does on the first `count` examples.
    fn cost(&self, entry: &Entry, count: usize) -> usize {
        entry.shortfall(count) + BROKEN_WEIGHT * self.broken(entry)
    }

    /// Runs a slice of the batch, and keeps the edits that help.
    fn run_slice(&mut self, builder: &SourceBuilder, slice: &[usize]) -> Result<(), JudgeError> {
        self.program.pool.fill_one_by_one(builder, slice)?;
        let entry = |&index: &usize| {
            let variant = self.program.pool.variants.get(&index)?.clone()?;
            Some(Entry {
                index,
                variant,
                grades: Vec::new(),
            })
        };
        let mut entries = slice.iter().filter_map(entry).collect_vec();
        self.tried += entries
            .iter()
            .filter(|entry| !self.edit(entry).is_probe)
            .count();
        for examples in STAGES {
            self.grade(&mut entries, examples)?;
            entries.retain(|entry| self.helps(entry));
        }
        self.entries.extend(entries);
        Ok(())
    }

    /// Runs each entry on those of the first `count` examples that it has not had.
    fn grade(&self, entries: &mut [Entry], count: usize) -> Result<(), JudgeError> {
        let program = &self.program;
        let due = |entry: &Entry| program.examples.iter().take(count).skip(entry.grades.len());
        let tasks = entries
            .iter()
            .flat_map(|it| due(it).map(|example| program.task(&it.variant, example)));
        let mut grades = program
            .pool
            .runner()
            .run(tasks)?
            .into_iter()
            .map(|trace| trace.grade);
        for entry in entries {
            let count = due(entry).count();
            entry.grades.extend(grades.by_ref().take(count));
        }
        Ok(())
    }

    /// A round may wait for long on the agenda, and should hold no processes meanwhile.
    fn stop_idle_processes(&self) {
        let variants = self.program.pool.variants.values().flatten();
        for judge in variants
            .map(|variant| &variant.judge)
            .chain([&self.program.judge])
        {
            judge.rest();
        }
    }
}
