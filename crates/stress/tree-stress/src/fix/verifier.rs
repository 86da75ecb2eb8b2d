//! The engine's part in the search for a fix. It tests edited texts on every case, and shrinks inputs.

use itertools::{Itertools, chain};
use tree_fix::{Example, FailingInput, Progress, TracedProgram, Verifier, WholeRun};
use tree_judge::par_find_first;

use crate::cause::briefing::{example, failing_input};
use crate::cause::inquiry::{Editing, Inquiry};
use crate::cause::investigate::Failure;
use crate::error::{Result, StressError};
use crate::problem::case::Case;
use crate::search::candidate::Candidate;
use crate::search::failing::{CheckFailure, FailingCase};
use crate::search::plan::Plan;
use crate::search::sweep::sweep;
use crate::shrink::simplify::{Budget, shrink, shrink_by};
use crate::shrink::smallest::HUGE;

/// How many simpler cases the traced program runs together while its input is shrunk.
const SHRINKING_CHUNK: usize = 32;

/// What the search for a fix is busy with.
#[derive(Clone, Copy, Debug)]
pub enum RepairStage {
    /// It runs a rewritten copy of the source.
    Watching,
    /// It tries edits.
    Trying(Progress),
    /// It runs a fix on every case.
    Checking,
}

pub(crate) struct ProblemVerifier<'a> {
    pub(crate) inquiry: Inquiry<'a>,
    pub(crate) editing: &'a Editing,
    /// How many generated cases a text must pass.
    pub(crate) cases: usize,
    pub(crate) own_inputs: &'a [String],
    pub(crate) failure: &'a Failure,
    pub(crate) progress: &'a dyn Fn(RepairStage),
}

impl Verifier for ProblemVerifier<'_> {
    type Error = StressError;

    fn whole_run(&mut self, text: String, known: &[&Example]) -> Result<WholeRun> {
        let Some(edited) = self.build(text)? else {
            return Ok(WholeRun::Unusable);
        };
        match self.first_failure(&edited, known)? {
            None => Ok(WholeRun::Passed),
            Some(failing) => Ok(WholeRun::Failed(shrink_briefly(&edited, failing)?)),
        }
    }

    fn passes(&mut self, text: String, known: &[&Example]) -> Result<bool> {
        let Some(edited) = self.build(text)? else {
            return Ok(false);
        };
        Ok(self.first_failure(&edited, known)?.is_none())
    }

    fn shrink(&mut self, program: &TracedProgram) -> Result<Example> {
        let first_failing = |texts: &mut (dyn Iterator<Item = String> + Send)| {
            let fair =
                |(index, text)| Some((index, Case::fair(self.inquiry.plan.problem, text).ok()?));
            for chunk in &texts.enumerate().filter_map(fair).chunks(SHRINKING_CHUNK) {
                let mut chunk = chunk.collect_vec();
                let examples = chunk.iter().map(|(_, case)| example(case)).collect_vec();
                if let Some(position) = program.first_failing(&examples)? {
                    let (index, case) = chunk.swap_remove(position);
                    return Ok(Some((index, (case, ()))));
                }
            }
            Ok(None)
        };
        let case = Case::fair(self.inquiry.plan.problem, program.target().input.clone())?;
        let shrunk = shrink_by(
            self.inquiry.plan.problem,
            (case, ()),
            Budget::BRIEF,
            first_failing,
        )?;
        Ok(example(&shrunk.case))
    }

    fn report(&mut self, progress: Progress) {
        (self.progress)(RepairStage::Trying(progress));
    }
}

impl ProblemVerifier<'_> {
    fn build(&self, text: String) -> Result<Option<Candidate>> {
        (self.progress)(RepairStage::Checking);
        self.editing.build(self.inquiry.candidate, text)
    }

    /// Tries the inputs that other texts have failed, and then every case.
    fn first_failure(&self, edited: &Candidate, known: &[&Example]) -> Result<Option<FailingCase>> {
        let reported = [
            &self.failure.smallest.case.text,
            &self.failure.found.failing.case.text,
        ];
        let known = known.iter().map(|example| &example.input);
        let likeliest = chain!(reported, known, self.own_inputs).unique();
        let try_text = |text: &String| edited.try_case(Case::fair(edited.problem, text.clone())?);
        if let Some((_, failing)) = par_find_first(likeliest, try_text)? {
            return Ok(Some(failing));
        }
        let original = self.inquiry.plan;
        let mut plan = Plan::new(
            original.problem,
            original.seed,
            self.cases,
            edited.build.source.as_ref(),
        );
        // An edit may drop a number from the source, and keep its effect.
        plan.own_numbers = chain(&original.own_numbers, &plan.own_numbers)
            .copied()
            .unique()
            .collect();
        Ok(sweep(edited, &plan, &|_| {})?.map(|found| found.failing))
    }
}

/// The next slip is looked for on this case, so a short shrinking pays.
fn shrink_briefly(edited: &Candidate, failing: FailingCase) -> Result<FailingInput> {
    let verdict = failing.verdict();
    let fails = |case: &Case| match failing.check_failure {
        Some(_) => Ok(edited.check_failure(case)?.map(drop)),
        None => Ok((edited.quick_run(case)?.verdict == verdict).then_some(())),
    };
    let budget = if failing.case.nodes() > HUGE {
        Budget::BRIEF_HUGE
    } else if verdict.is_over_a_limit() {
        Budget::BRIEF_TIMEOUTS
    } else {
        Budget::BRIEF
    };
    let case = shrink(edited.problem, (failing.case, ()), budget, fails)?.case;
    let check_failure = edited.check_failure(&case)?;
    Ok(failing_input(
        &case,
        &verdict,
        check_failure.as_ref().and_then(CheckFailure::finding),
    ))
}
