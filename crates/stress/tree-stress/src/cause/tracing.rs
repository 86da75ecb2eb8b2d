//! Has `tree-fix` trace the program on a failing case. That is evidence, and the start of the search.

use std::thread::{self, JoinHandle};

use itertools::chain;
use tree_fix::{Example, TracedProgram, Unsearchable};
use tree_judge::{Finding, JudgeError, Run};

use crate::cause::context::{RepairContext, failing_input};
use crate::outcome::{Failure, Result};
use crate::problem::case::Case;
use crate::search::candidate::Candidate;

/// The traced program, or the reason why it cannot be traced.
pub(crate) type Traced = std::result::Result<TracedProgram, Unsearchable>;

/// The tracing of a program on one input.
pub(crate) struct Tracing {
    input: String,
    state: State,
}

enum State {
    Running(JoinHandle<Result<Traced>>),
    Done(Box<Result<Traced>>),
}

impl Drop for RepairContext {
    /// The tracing thread holds the builder, whose folder must be gone before the process ends.
    fn drop(&mut self) {
        self.take_tracing();
    }
}

impl RepairContext {
    /// Waits for the tracing to end. Gives its input and its result.
    pub(crate) fn take_tracing(&self) -> Option<(String, Result<Traced>)> {
        let Tracing { input, state } = self.tracing.lock().take()?;
        match state {
            State::Running(thread) => Some((input, thread.join().ok()?)),
            State::Done(result) => Some((input, *result)),
        }
    }

    /// Puts back what [`take_tracing`](Self::take_tracing) gave.
    pub(crate) fn keep_tracing(&self, input: String, result: Result<Traced>) {
        *self.tracing.lock() = Some(Tracing {
            input,
            state: State::Done(Box::new(result)),
        });
    }
}

impl Candidate {
    /// Starts to trace the program on a failing case. That takes a build, which leaves a core free for
    /// other work.
    pub(crate) fn start_tracing(
        &self,
        context: &RepairContext,
        case: &Case,
        run: &Run,
        finding: Option<&Finding>,
    ) -> Result<()> {
        let sample = Case::sample(self.problem)?;
        let on_the_sample = self.known_output(&sample, &self.quick_run(&sample)?)?;
        let on_the_case = self.known_output(case, run)?;
        let outputs = Vec::from_iter(chain(on_the_case, on_the_sample));
        let settings = context.settings(self.problem, run);
        let failing = failing_input(case, &run.verdict, finding);
        let builder = context.builder.clone();
        let trace = move || {
            Ok(TracedProgram::trace(
                &builder,
                &builder.source,
                &settings,
                failing,
                &outputs,
            )?)
        };
        let thread = thread::Builder::new()
            .spawn(trace)
            .map_err(JudgeError::Io)?;
        // The thread of an earlier tracing must not be left behind.
        context.take_tracing();
        *context.tracing.lock() = Some(Tracing {
            input: case.text.clone(),
            state: State::Running(thread),
        });
        Ok(())
    }

    /// The program as it was traced on the shrunk case of a failure.
    pub(crate) fn trace_failure(
        &self,
        context: &RepairContext,
        failure: &Failure,
    ) -> Result<Traced> {
        if let Some((input, result)) = context.take_tracing()
            && input == failure.smallest.case.text
        {
            return result;
        }
        self.start_tracing(
            context,
            &failure.smallest.case,
            &failure.smallest.run,
            failure.diagnosis.finding(),
        )?;
        match context.take_tracing() {
            Some((_, result)) => result,
            None => Ok(Err(Unsearchable::NotFollowed)),
        }
    }

    /// The case with what the program prints for it, if any build must print that: the program ends
    /// well, and its checked build finds nothing and prints the same.
    fn known_output(&self, case: &Case, run: &Run) -> Result<Option<Example>> {
        let output = &run.output;
        let has_ended_well = run.crash.is_none() && !run.verdict.is_over_a_limit();
        let is_plain_text = output
            .iter()
            .all(|byte| matches!(byte, b'\n' | b' '..=b'~'));
        if !has_ended_well || !is_plain_text {
            return Ok(None);
        }
        let is_known = match &self.checker {
            Some(checker) => {
                let checked = checker.run(&case.text, &case.expected)?;
                checked.finding.is_none() && checked.overflow.is_none() && checked.output == *output
            }
            None => self
                .source
                .as_ref()
                .is_some_and(|source| source.language.is_hosted()),
        };
        let expected = String::from_utf8_lossy(output).into_owned();
        Ok(is_known.then(|| Example {
            input: case.text.clone(),
            expected,
        }))
    }
}
