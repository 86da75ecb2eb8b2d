//! Has `tree-fix` watch the program on a failing case. That is evidence, and the start of the search.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use tree_cases::{Case, Problem, Random, numbers};
use tree_fix::{Example, Setup, Target, Unsearchable, Watched};
use tree_judge::{Cause, Checked, Finding, JudgeError, Trial, Verdict, Workshop};

use crate::outcome::Result;
use crate::{Candidate, Failure, RepairTerms, plan, small_cases};

/// How many small cases an edit must pass before it gets a whole run.
const EXAMPLES: usize = 120;
/// A failure that needs this many nodes may be one of room.
const MANY_NODES: usize = 10;

pub(crate) type Watch = std::result::Result<Watched, Unsearchable>;

/// What it takes to build other texts of a program's source.
pub(crate) struct Bench {
    pub(crate) workshop: Arc<Workshop>,
    pub(crate) terms: RepairTerms,
    /// The input that the program is being watched on, and the thread that does so. The search for a
    /// fix goes on from its result.
    watcher: Mutex<Option<(String, Watcher)>>,
}

enum Watcher {
    Running(JoinHandle<Result<Watch>>),
    Done(Box<Result<Watch>>),
}

impl Drop for Bench {
    /// The thread holds the workshop, whose folder must be gone before the process ends.
    fn drop(&mut self) {
        self.take_watch();
    }
}

impl Bench {
    pub(crate) fn new(workshop: Arc<Workshop>, terms: RepairTerms) -> Self {
        Self { workshop, terms, watcher: Mutex::new(None) }
    }

    fn watcher(&self) -> MutexGuard<'_, Option<(String, Watcher)>> {
        self.watcher.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the watching to end. Gives its input and its result.
    pub(crate) fn take_watch(&self) -> Option<(String, Result<Watch>)> {
        match self.watcher().take()? {
            (input, Watcher::Running(thread)) => Some((input, thread.join().ok()?)),
            (input, Watcher::Done(watch)) => Some((input, *watch)),
        }
    }

    /// Puts back what [`take_watch`](Self::take_watch) gave.
    pub(crate) fn keep_watch(&self, input: String, watch: Result<Watch>) {
        *self.watcher() = Some((input, Watcher::Done(Box::new(watch))));
    }

    /// The variants get the limit of memory that `trial` had.
    pub(crate) fn setup<P: Problem>(&self, trial: &Trial) -> Setup {
        let RepairTerms { seed, wants_a_fix, deadline, .. } = self.terms;
        let examples = small_cases::<P>(seed).take(EXAMPLES).map(|case| example(&case)).collect();
        // Twice the numbers of the largest input, rounded up to one digit and zeros.
        let needed = 2 * numbers(&P::largest_case(&mut Random::new(1))).count().max(1) as u64;
        let room = needed.next_multiple_of(10u64.pow(needed.ilog10()));
        Setup { examples, megabytes: trial.limits.megabytes, room, wants_a_fix, deadline }
    }
}

pub(crate) fn example<P: Problem>(case: &Case<P>) -> Example {
    Example { input: case.text.clone(), expected: case.expected.clone() }
}

/// `verdict` is that of the judge's build.
pub(crate) fn target<P: Problem>(
    case: &Case<P>,
    verdict: &Verdict,
    finding: Option<&Finding>,
) -> Target {
    let frames = finding.iter().flat_map(|it| it.frames.first().into_iter().chain(&it.freed));
    let cause = finding.map(|finding| &finding.cause);
    Target {
        example: example(case),
        // A missing `return` seldom shows in a build that is not optimised.
        needs_checks: *verdict == Verdict::Accepted || cause == Some(&Cause::MissingReturn),
        lines: frames.map(|frame| frame.line).collect(),
        lacks_room: case.tree().len() >= MANY_NODES
            || matches!(cause, Some(Cause::Index { index: 1.., .. })),
    }
}

impl Candidate {
    /// Starts to watch the program on a failing case. That takes a build, which leaves a core free for
    /// other work.
    pub(crate) fn start_watching<P: Problem>(
        &self,
        bench: &Bench,
        case: &Case<P>,
        trial: &Trial,
        finding: Option<&Finding>,
    ) -> Result<()> {
        let sample = plan::sample::<P>()?;
        let on_the_sample = self.sure_output(&sample, &self.quick_trial(&sample)?)?;
        let outputs =
            Vec::from_iter(self.sure_output(case, trial)?.into_iter().chain(on_the_sample));
        let setup = bench.setup::<P>(trial);
        let target = target(case, &trial.run.verdict, finding);
        let workshop = bench.workshop.clone();
        let watch =
            move || Ok(Watched::start(&workshop, &workshop.source, &setup, target, &outputs)?);
        let thread = thread::Builder::new().spawn(watch).map_err(JudgeError::Io)?;
        bench.take_watch();
        *bench.watcher() = Some((case.text.clone(), Watcher::Running(thread)));
        Ok(())
    }

    /// The program as it was watched on the shrunk case of a failure.
    pub(crate) fn watch_failure<P: Problem>(
        &self,
        bench: &Bench,
        failure: &Failure<P>,
    ) -> Result<Watch> {
        if let Some((input, watch)) = bench.take_watch()
            && input == failure.case.text
        {
            return watch;
        }
        self.start_watching(bench, &failure.case, &failure.trial, failure.diagnosis.finding())?;
        bench.take_watch().map_or(Ok(Err(Unsearchable::NotFollowed)), |(_, watch)| watch)
    }

    /// The case with what the program prints for it, if any build must print that: it ends well, and
    /// its checked build finds nothing and prints the same.
    fn sure_output<P: Problem>(&self, case: &Case<P>, trial: &Trial) -> Result<Option<Example>> {
        let output = &trial.run.output;
        let has_ended_well = trial.crash.is_none() && !trial.run.verdict.is_over_a_limit();
        let is_plain = output.iter().all(|byte| matches!(byte, b'\n' | b' '..=b'~'));
        let agrees = |it: Checked| it.finding.or(it.overflow).is_none() && it.output == *output;
        let is_sure = match &self.checker {
            _ if !has_ended_well || !is_plain => false,
            Some(checker) => agrees(checker.run(&case.text, &case.expected)?),
            None => self.source.as_ref().is_some_and(|source| source.language.is_hosted()),
        };
        let expected = String::from_utf8_lossy(output).into_owned();
        Ok(is_sure.then(|| Example { input: case.text.clone(), expected }))
    }
}
