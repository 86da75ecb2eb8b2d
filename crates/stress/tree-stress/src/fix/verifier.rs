//! The engine's part in the search for a fix. It tests edited texts on every case, and shrinks inputs.

use itertools::{Itertools, chain};
use tree_fix::{Example, FailingInput, Progress, TracedProgram, Verifier, WholeRun};
use tree_judge::par_find_first;

use crate::cause::context::{RepairContext, example, failing_input};
use crate::fix::repair::RepairStage;
use crate::outcome::{Failure, Result, StressError};
use crate::problem::case::Case;
use crate::search::candidate::{Candidate, CheckFailure, FailingCase};
use crate::shrink::simplify::shrink;
use crate::shrink::simplify::{Budget, shrink_by};
use crate::shrink::smallest::HUGE;

/// How many simpler cases the traced program runs together while its input is shrunk.
const SHRINKING_CHUNK: usize = 32;

pub(crate) struct ProblemVerifier<'a> {
    pub(crate) candidate: &'a Candidate,
    pub(crate) context: &'a RepairContext,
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
                |(index, text)| Some((index, Case::fair(self.candidate.problem, text).ok()?));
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
        let case = Case::fair(self.candidate.problem, program.target().input.clone())?;
        let shrunk = shrink_by(
            self.candidate.problem,
            (case, ()),
            Budget::BRIEF,
            first_failing,
        )?;
        Ok(example(&shrunk.case))
    }

    fn report(&mut self, progress: Progress) {
        (self.progress)(RepairStage::Trying(progress.link, progress.tried));
    }
}

impl ProblemVerifier<'_> {
    /// Builds an edited text as the judge does. It must have a checked build if the user's text has one.
    fn build(&self, text: String) -> Result<Option<Candidate>> {
        (self.progress)(RepairStage::Checking);
        let RepairContext { builder, terms, .. } = self.context;
        let Candidate {
            checker,
            limits,
            allowance,
            ..
        } = self.candidate;
        let Some(build) = builder.build_until(&builder.edited(text), terms.deadline)? else {
            return Ok(None);
        };
        if checker.is_some() && build.checker.is_none() {
            return Ok(None);
        }
        let mut edited = Candidate::new(self.candidate.problem, build, *limits, *allowance)?;
        // An edit may drop a number from the source, and keep its effect.
        edited.own_numbers.extend(&self.candidate.own_numbers);
        Ok(Some(edited))
    }

    /// Tries the inputs that other texts have failed, and then every case.
    fn first_failure(&self, edited: &Candidate, known: &[&Example]) -> Result<Option<FailingCase>> {
        let terms = &self.context.terms;
        let reported = [
            &self.failure.smallest.case.text,
            &self.failure.first.case.text,
        ];
        let known = known.iter().map(|example| &example.input);
        let likeliest = chain!(reported, known, &terms.own_inputs).unique();
        let try_text = |text: &String| edited.try_case(Case::fair(edited.problem, text.clone())?);
        let mut found = par_find_first(likeliest, try_text)?;
        if found.is_none() {
            found = edited.sweep(terms.seed, terms.cases, &|_| {})?.found;
        }
        Ok(found.map(|(_, failing)| failing))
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
