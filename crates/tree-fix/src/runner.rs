//! Runs variants on examples.
//!
//! C and C++ take a process for each run. Java and Python start too slowly for that, so their
//! helpers take a whole job on standard input: a `VARIANT:EXAMPLE` for each run, and then each
//! example's budget, input and answer. They print a sign for each run, and `@n` before its notes.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use itertools::Itertools;
use tree_judge::{Judge, JudgeError, Verdict, first_on};

use crate::rewrite::TRACED;
use crate::trace::Trace;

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

#[derive(Clone, Copy)]
pub(crate) struct Runner {
    /// Whether many runs share a process.
    pub(crate) has_jobs: bool,
    /// The limit of each process.
    pub(crate) megabytes: u64,
}

impl Runner {
    /// What each task showed. Only those of the traced variant have more than a grade.
    pub(crate) fn run(self, tasks: &[Task]) -> Result<Vec<Trace>, JudgeError> {
        let share = tasks.len().div_ceil(self.cores());
        let size = match tasks.first() {
            _ if !self.has_jobs => 1,
            Some(task) if task.variant.number == TRACED => TRACED_JOB,
            _ => share.div_ceil(share.div_ceil(JOB).max(1)).max(LEAST_JOB),
        };
        let jobs = tasks
            .chunk_by(|a, b| Arc::ptr_eq(&a.variant.judge, &b.variant.judge))
            .flat_map(|same| same.chunks(size));
        let traces = self.map(jobs.collect(), |job| {
            if self.has_jobs { run_job(job) } else { Ok(vec![run_one(job[0])?]) }
        })?;
        Ok(traces.into_iter().flatten().collect())
    }

    fn cores(self) -> usize {
        thread::available_parallelism()
            .map_or(1, usize::from)
            .min((MOST_MEGABYTES / self.megabytes).max(2) as usize)
    }

    /// Does the work for each item, on as many cores as the memory allows.
    pub(crate) fn map<I: Send, T: Send>(
        self,
        items: Vec<I>,
        work: impl Fn(I) -> Result<T, JudgeError> + Sync,
    ) -> Result<Vec<T>, JudgeError> {
        let results = Mutex::new(Vec::new());
        first_on(self.cores().min(items.len()), items.into_iter().enumerate(), |(index, item)| {
            let result = work(item)?;
            results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
            Ok::<Option<()>, JudgeError>(None)
        })?;
        let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(results
            .into_iter()
            .sorted_by_key(|(index, _)| *index)
            .map(|(_, result)| result)
            .collect())
    }
}

fn run_one(Task { variant, example, budget }: Task) -> Result<Trace, JudgeError> {
    let time = RUN_MILLISECONDS + budget / 50_000 + example.input.len() as u64 / 100;
    let trial = variant.judge.timed_trial(
        &example.input,
        &example.expected,
        time,
        budget << 16 | variant.number as u64,
    )?;
    let grade = match trial.run.verdict {
        Verdict::Accepted => Grade::Right,
        Verdict::PresentationError => Grade::Misspaced,
        _ => Grade::Wrong,
    };
    let notes = if variant.number == TRACED { &trial.log[..] } else { &[] };
    Ok(Trace::read(&String::from_utf8_lossy(notes), grade, trial.run.verdict.is_over_a_limit()))
}

fn run_job(tasks: &[Task]) -> Result<Vec<Trace>, JudgeError> {
    let mut traces = Vec::new();
    while let rest @ [first, ..] = &tasks[traces.len()..] {
        let trial = first.variant.judge.timed_trial(&job_text(rest), "", JOB_MILLISECONDS, 0)?;
        let mut grades =
            Vec::from_iter(trial.run.output.iter().take(rest.len()).map(|sign| match sign {
                b'+' => (Grade::Right, false),
                b'~' => (Grade::Misspaced, false),
                _ => (Grade::Wrong, false),
            }));
        // A job that was cut short goes on. The run that it was in has failed, unless others used up the time.
        let is_late = matches!(trial.run.verdict, Verdict::TimeLimit { .. });
        if grades.len() < rest.len() && (grades.is_empty() || !is_late) {
            grades.push((Grade::Wrong, trial.run.verdict.is_over_a_limit()));
        }
        let log = String::from_utf8_lossy(&trial.log);
        let mut notes = log.split("@n").skip(1);
        traces.extend(grades.into_iter().map(|(grade, was_stopped)| {
            Trace::read(notes.next().unwrap_or_default(), grade, was_stopped)
        }));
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
