//! Runs variants on examples.
//!
//! C and C++ take a process for each run. Java and Python start too slowly for that, so their
//! helpers take a whole *job* on standard input: a `VARIANT:EXAMPLE` for each run, and then each
//! example's budget, input and answer. They print a sign for each run, and `@n` before its notes.

use std::sync::Arc;
use std::{io, ptr, thread};

use itertools::Itertools;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use tree_judge::{Crash, Judge, JudgeError, Run, Verdict};

use crate::run::rewrite::TRACED;
use crate::run::settings::Example;
use crate::run::trace::{Grade, Trace};

/// Any run may take this many steps, however small its input.
pub(crate) const LEAST_STEPS: u64 = 5000;
/// All runs at one time may take this much memory together. That decides how many cores are used.
const MOST_MEGABYTES: u64 = 450;
/// How many runs share a job at most.
const MOST_RUNS_PER_JOB: usize = 250;
/// Fewer runs than this are not worth a further process.
const LEAST_RUNS_PER_JOB: usize = 12;
/// How many runs share a job if they write notes, of which only so many are kept.
const TRACED_RUNS_PER_JOB: usize = 16;
/// The budget of steps ends nearly every loop. These limits on a run and on a job end the rest.
const RUN_MILLISECONDS: u64 = 100;
const JOB_MILLISECONDS: u64 = 2500;

/// A program, and the number that makes it one of its variants.
#[derive(Clone)]
pub(crate) struct Variant {
    pub(crate) judge: Arc<Judge>,
    pub(crate) number: usize,
}

/// One run that is to be made.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) variant: &'a Variant,
    pub(crate) example: &'a Example,
    /// How many steps the run may take.
    pub(crate) budget: u64,
}

impl Task<'_> {
    /// Makes the run in a process of its own.
    fn run(self) -> Result<Run, JudgeError> {
        let Self {
            variant,
            example,
            budget,
        } = self;
        let milliseconds = RUN_MILLISECONDS + budget / 50_000 + example.input.len() as u64 / 100;
        let setting = budget << 16 | variant.number as u64;
        variant
            .judge
            .timed_run(&example.input, &example.expected, milliseconds, setting)
    }

    /// Only the sanitizers can tell a full stack from another bad access, so any such crash counts.
    pub(crate) fn may_fill_the_stack(self) -> Result<bool, JudgeError> {
        let run = self.run()?;
        let is_reported = String::from_utf8_lossy(&run.errors).contains("stack-overflow");
        Ok(is_reported || run.crash == Some(Crash::Segmentation))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Runner {
    /// Whether many runs share a process.
    pub(crate) has_jobs: bool,
    /// The limit of memory for each process.
    pub(crate) megabytes: u64,
}

impl Runner {
    /// What each task showed. Only the traced variant gives more than a grade.
    pub(crate) fn run<'a>(
        self,
        tasks: impl Iterator<Item = Task<'a>>,
    ) -> Result<Vec<Trace>, JudgeError> {
        let tasks = tasks.collect_vec();
        if !self.has_jobs {
            return self.map(tasks, run_one);
        }
        let size = self.job_size(&tasks);
        let by_program =
            tasks.chunk_by(|one, next| Arc::ptr_eq(&one.variant.judge, &next.variant.judge));
        let jobs = by_program.flat_map(|tasks| tasks.chunks(size)).collect();
        Ok(self.map(jobs, run_job)?.into_iter().flatten().collect())
    }

    /// The size that gives each core the same number of jobs.
    fn job_size(self, tasks: &[Task]) -> usize {
        if tasks
            .first()
            .is_some_and(|task| task.variant.number == TRACED)
        {
            return TRACED_RUNS_PER_JOB;
        }
        let runs_per_core = tasks.len().div_ceil(self.cores());
        let jobs_per_core = runs_per_core.div_ceil(MOST_RUNS_PER_JOB).max(1);
        runs_per_core
            .div_ceil(jobs_per_core)
            .max(LEAST_RUNS_PER_JOB)
    }

    fn cores(self) -> usize {
        let fitting = (MOST_MEGABYTES / self.megabytes).max(2) as usize;
        thread::available_parallelism()
            .map_or(1, usize::from)
            .min(fitting)
    }

    /// Does the work for each item, on as many cores as the memory allows.
    pub(crate) fn map<I: Send, T: Send>(
        self,
        items: Vec<I>,
        work: impl Fn(I) -> Result<T, JudgeError> + Sync,
    ) -> Result<Vec<T>, JudgeError> {
        let threads = ThreadPoolBuilder::new().num_threads(self.cores()).build();
        let threads = threads.map_err(io::Error::other)?;
        threads.install(|| items.into_par_iter().with_max_len(1).map(&work).collect())
    }
}

fn run_one(task: Task) -> Result<Trace, JudgeError> {
    let run = task.run()?;
    let grade = match run.verdict {
        Verdict::Accepted => Grade::Right,
        Verdict::PresentationError => Grade::Misspaced,
        _ => Grade::Wrong,
    };
    let notes = if task.variant.number == TRACED {
        &run.errors[..]
    } else {
        &[]
    };
    let mut trace = Trace::read(
        &String::from_utf8_lossy(notes),
        grade,
        run.verdict.is_over_a_limit(),
    );
    trace.has_ended_well = grade != Grade::Wrong || run.verdict == Verdict::WrongAnswer;
    Ok(trace)
}

/// A process may end before its job is done. Another then takes the runs that are left.
fn run_job(tasks: &[Task]) -> Result<Vec<Trace>, JudgeError> {
    let mut traces = Vec::new();
    while let rest @ [first, ..] = &tasks[traces.len()..] {
        let run = first
            .variant
            .judge
            .timed_run(&job_text(rest), "", JOB_MILLISECONDS, 0)?;
        let log = String::from_utf8_lossy(&run.errors);
        let mut notes = log.split("@n").skip(1);
        let signs = &run.output;
        for sign in signs.iter().take(rest.len()) {
            let grade = match sign {
                b'+' => Grade::Right,
                b'~' => Grade::Misspaced,
                _ => Grade::Wrong,
            };
            let mut trace = Trace::read(notes.next().unwrap_or_default(), grade, false);
            trace.has_ended_well = *sign != b'!';
            traces.push(trace);
        }
        // The run that the process ended in has failed, unless earlier runs had used up the time.
        let verdict = &run.verdict;
        let had_no_time = matches!(verdict, Verdict::TimeLimit { .. }) && !signs.is_empty();
        if signs.len() < rest.len() && !had_no_time {
            let notes = notes.next().unwrap_or_default();
            traces.push(Trace::read(notes, Grade::Wrong, verdict.is_over_a_limit()));
        }
    }
    Ok(traces)
}

fn job_text(tasks: &[Task]) -> String {
    let mut runs = Vec::new();
    // This holds the first task with each example.
    let mut firsts: Vec<&Task> = Vec::new();
    for task in tasks {
        let known = firsts
            .iter()
            .position(|first| ptr::eq(first.example, task.example));
        runs.push(format!(
            "{}:{}",
            task.variant.number,
            known.unwrap_or(firsts.len())
        ));
        if known.is_none() {
            firsts.push(task);
        }
    }
    let examples = firsts.iter().map(
        |Task {
             example, budget, ..
         }| { format!("\x1e{budget}\x1f{}\x1f{}", example.input, example.expected) },
    );
    runs.join(" ") + &examples.collect::<String>()
}
