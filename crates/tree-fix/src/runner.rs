//! Runs variants on examples.
//!
//! C and C++ take a process for each run. Java and Python start too slowly for that, so their
//! helpers take a whole job on standard input: a `VARIANT:EXAMPLE` for each run, and then each
//! example's budget, input and answer. They print a sign for each run, and `@n` before its notes.

use std::sync::Arc;
use std::{iter, thread};

use itertools::Itertools;
use tree_judge::{Crash, Judge, JudgeError, Trial, Verdict, first_on};

use crate::rewrite::TRACED;
use crate::trace::Trace;

/// What any run may take, however small its input.
pub(crate) const LEAST_STEPS: u64 = 5000;
/// The memory of all runs at one time. It decides how many cores are used.
const MOST_MEGABYTES: u64 = 450;
/// How many runs of Java or Python share a process: at most, at least, and if they write notes.
const JOB: usize = 250;
const LEAST_JOB: usize = 12;
const TRACED_JOB: usize = 16;
/// The budget of steps ends nearly every loop. These end the rest.
const RUN_MILLISECONDS: u64 = 100;
const JOB_MILLISECONDS: u64 = 2500;

/// An input with its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// What a program reads.
    pub input: String,
    /// What it must write.
    pub expected: String,
}

impl Example {
    pub(crate) fn numbers(&self) -> u64 {
        self.input.split_ascii_whitespace().count() as u64
    }
}

/// How well a run did, from the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// It gave another answer, or none.
    #[default]
    Wrong,
    /// Only its spaces or line ends differ.
    Misspaced,
    /// It passed.
    Right,
}

/// A program, and the number that makes it one of its variants.
#[derive(Clone)]
pub(crate) struct Variant {
    pub(crate) judge: Arc<Judge>,
    pub(crate) number: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) variant: &'a Variant,
    pub(crate) example: &'a Example,
    /// The steps that it may take.
    pub(crate) budget: u64,
}

impl Task<'_> {
    /// Runs it in a process of its own.
    fn trial(self) -> Result<Trial, JudgeError> {
        let Self { variant, example, budget } = self;
        let time = RUN_MILLISECONDS + budget / 50_000 + example.input.len() as u64 / 100;
        let setting = budget << 16 | variant.number as u64;
        variant.judge.timed_trial(&example.input, &example.expected, time, setting)
    }

    /// Only the sanitizers can tell a full stack from another bad access.
    pub(crate) fn may_fill_the_stack(self) -> Result<bool, JudgeError> {
        let Trial { crash, log, .. } = self.trial()?;
        Ok(crash == Some(Crash::Segmentation)
            || String::from_utf8_lossy(&log).contains("stack-overflow"))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Runner {
    /// Whether many runs share a process.
    pub(crate) has_jobs: bool,
    /// The limit of each process.
    pub(crate) megabytes: u64,
}

impl Runner {
    /// What each task showed. Only those of the traced variant have more than a grade.
    pub(crate) fn run<'a>(
        self,
        tasks: impl Iterator<Item = Task<'a>>,
    ) -> Result<Vec<Trace>, JudgeError> {
        let tasks = tasks.collect_vec();
        let share = tasks.len().div_ceil(self.cores());
        let size = match tasks.first() {
            _ if !self.has_jobs => return self.map(tasks, run_one),
            Some(task) if task.variant.number == TRACED => TRACED_JOB,
            _ => share.div_ceil(share.div_ceil(JOB).max(1)).max(LEAST_JOB),
        };
        let programs = tasks.chunk_by(|a, b| Arc::ptr_eq(&a.variant.judge, &b.variant.judge));
        let jobs = programs.flat_map(|tasks| tasks.chunks(size));
        Ok(self.map(jobs.collect(), run_job)?.into_iter().flatten().collect())
    }

    fn cores(self) -> usize {
        let fitting = (MOST_MEGABYTES / self.megabytes).max(2) as usize;
        thread::available_parallelism().map_or(1, usize::from).min(fitting)
    }

    /// Does the work for each item, on as many cores as the memory allows.
    pub(crate) fn map<I: Send, T: Send>(
        self,
        items: Vec<I>,
        work: impl Fn(I) -> Result<T, JudgeError> + Sync,
    ) -> Result<Vec<T>, JudgeError> {
        let mut results = items.iter().map(|_| None).collect_vec();
        let (cores, places) = (self.cores().min(items.len()), iter::zip(items, &mut results));
        // Each place was empty, so nothing is ever found, and all items are done.
        first_on(cores, places, |(item, place)| work(item).map(|result| place.replace(result)))?;
        Ok(results.into_iter().flatten().collect())
    }
}

fn run_one(task: Task) -> Result<Trace, JudgeError> {
    let trial = task.trial()?;
    let grade = match trial.run.verdict {
        Verdict::Accepted => Grade::Right,
        Verdict::PresentationError => Grade::Misspaced,
        _ => Grade::Wrong,
    };
    let notes = if task.variant.number == TRACED { &trial.log[..] } else { &[] };
    Ok(Trace::read(&String::from_utf8_lossy(notes), grade, trial.run.verdict.is_over_a_limit()))
}

fn run_job(tasks: &[Task]) -> Result<Vec<Trace>, JudgeError> {
    let mut traces = Vec::new();
    while let rest @ [first, ..] = &tasks[traces.len()..] {
        let trial = first.variant.judge.timed_trial(&job_text(rest), "", JOB_MILLISECONDS, 0)?;
        let (log, signs) = (String::from_utf8_lossy(&trial.log), &trial.run.output);
        let mut notes = log.split("@n").skip(1);
        let mut read =
            |grade, stopped| Trace::read(notes.next().unwrap_or_default(), grade, stopped);
        traces.extend(signs.iter().take(rest.len()).map(|sign| match sign {
            b'+' => read(Grade::Right, false),
            b'~' => read(Grade::Misspaced, false),
            _ => read(Grade::Wrong, false),
        }));
        // A job that was cut short goes on. The run that it was in has failed, unless others used up the time.
        let is_late = matches!(trial.run.verdict, Verdict::TimeLimit { .. });
        if signs.len() < rest.len() && (signs.is_empty() || !is_late) {
            traces.push(read(Grade::Wrong, trial.run.verdict.is_over_a_limit()));
        }
    }
    Ok(traces)
}

fn job_text(tasks: &[Task]) -> String {
    let (mut runs, mut examples) = (Vec::new(), Vec::<&Task>::new());
    for task in tasks {
        let known = examples.iter().position(|other| std::ptr::eq(other.example, task.example));
        runs.push(format!("{}:{}", task.variant.number, known.unwrap_or(examples.len())));
        examples.extend(known.is_none().then_some(task));
    }
    let examples = examples.iter().map(|Task { example, budget, .. }| {
        format!("\x1e{budget}\x1f{}\x1f{}", example.input, example.expected)
    });
    runs.join(" ") + &examples.collect::<String>()
}
