//! Has `tree-fix` trace the program on a failing case. That is evidence, and the start of the search.

use std::mem;
use std::thread::{self, JoinHandle};

use itertools::chain;
use tree_fix::{Example, TracedProgram, Unsearchable};
use tree_judge::{Build, Finding, JudgeError, Run};

use crate::cause::briefing;
use crate::cause::inquiry::{Editing, Inquiry};
use crate::error::Result;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;
use crate::search::failing::FailingCase;

/// The traced program, or the reason why it cannot be traced.
pub(crate) type Traced = std::result::Result<TracedProgram, Unsearchable>;

/// The tracing of a program on one input. That takes a build, which runs beside other work.
pub struct Tracing {
    thread: Option<JoinHandle<Result<Traced>>>,
    result: Result<Traced>,
}

impl Tracing {
    /// `finding` is the error that is known to stop the program on the case.
    pub(crate) fn start(
        inquiry: Inquiry,
        editing: &Editing,
        failing: &FailingCase,
        finding: Option<&Finding>,
    ) -> Result<Self> {
        let candidate = inquiry.candidate;
        let FailingCase { case, run, .. } = failing;
        let sample = Case::sample(candidate.problem)?;
        let on_the_sample = known_output(candidate, &sample, &candidate.quick_run(&sample)?)?;
        let on_the_case = known_output(candidate, case, run)?;
        let outputs = Vec::from_iter(chain(on_the_case, on_the_sample));

        let settings = briefing::settings(inquiry.plan, editing, run);
        let input = briefing::failing_input(case, &run.verdict, finding);
        let builder = editing.builder.clone();
        let source = candidate.build.source.clone();
        let trace = move || {
            let source = source.as_ref().unwrap_or(&builder.source);
            Ok(TracedProgram::trace(
                &builder, source, &settings, input, &outputs,
            )?)
        };
        let thread = thread::Builder::new()
            .spawn(trace)
            .map_err(JudgeError::Io)?;
        Ok(Self {
            thread: Some(thread),
            result: Ok(Err(Unsearchable::NotFollowed)),
        })
    }

    /// Waits for the tracing to end.
    pub(crate) fn wait(&mut self) -> &Result<Traced> {
        if let Some(Ok(result)) = self.thread.take().map(JoinHandle::join) {
            self.result = result;
        }
        &self.result
    }

    pub(crate) fn into_result(mut self) -> Result<Traced> {
        self.wait();
        mem::replace(&mut self.result, Ok(Err(Unsearchable::NotFollowed)))
    }
}

impl Drop for Tracing {
    /// The thread holds the builder, whose folder must be gone before the process ends.
    fn drop(&mut self) {
        self.wait();
    }
}

/// The case with what the program prints for it, if any build must print that: the program ends
/// well, and its checked build finds nothing and prints the same.
fn known_output(candidate: &Candidate, case: &Case, run: &Run) -> Result<Option<Example>> {
    let output = &run.output;
    let has_ended_well = run.crash.is_none() && !run.verdict.is_over_a_limit();
    let is_plain_text = output
        .iter()
        .all(|byte| matches!(byte, b'\n' | b' '..=b'~'));
    if !has_ended_well || !is_plain_text {
        return Ok(None);
    }
    let Build {
        checker, source, ..
    } = &candidate.build;
    let is_known = match checker {
        Some(checker) => {
            let checked = checker.run(&case.text, &case.expected)?;
            checked.finding.is_none() && checked.overflow.is_none() && checked.output == *output
        }
        None => source
            .as_ref()
            .is_some_and(|source| source.language.is_hosted()),
    };
    let expected = String::from_utf8_lossy(output).into_owned();
    Ok(is_known.then(|| Example {
        input: case.text.clone(),
        expected,
    }))
}
