//! Examines a failure: shrinks its case, finds its cause, and finds what an input needs to show it.

use tree_cases::{Case, Problem};
use tree_judge::{Finding, Verdict, par_find_first};

use crate::candidate::CheckFailure;
use crate::outcome::Result;
use crate::smallest::Smallest;
use crate::trigger::TriggerSearch;
use crate::{
    Attempt, Candidate, Diagnosis, FailingCase, Failure, Growth, Trigger, growth, lost_assignment,
    plan,
};

/// What further runs have shown about the smallest failing case.
struct Explanation {
    diagnosis: Diagnosis,
    growth: Option<Growth>,
    trigger: Option<Trigger>,
}

impl Candidate {
    /// Shrinks and examines a failure that was found on the case with this number.
    pub fn investigate<P: Problem>(
        &self,
        failing: FailingCase<P>,
        number: usize,
        seed: u64,
    ) -> Result<Failure<P>> {
        let first = attempt(&failing);
        let Smallest {
            failing,
            is_minimal,
            frequency,
        } = self.smallest(failing)?;
        let is_flaky = frequency.is_some();
        let needs_final_newline = !is_flaky && self.passes_with_a_final_newline(&failing.case)?;
        let Explanation {
            diagnosis,
            growth,
            trigger,
        } = self.explain(&failing, is_flaky, &first.input, seed)?;
        let failed_sample = if is_flaky {
            None
        } else {
            self.failed_sample::<P>()?
        };
        let source = self
            .source
            .as_ref()
            .filter(|_| failing.verdict() != Verdict::PresentationError);
        let lost_assignment = source.and_then(|source| lost_assignment::find(source, &diagnosis));
        let need = trigger.as_ref().and_then(Trigger::as_slip);
        let slip = diagnosis.slip().or(need.clone().map(|(slip, _)| slip));
        #[expect(deprecated)]
        Ok(Failure {
            number,
            first,
            charge: failing.kind(),
            verdict: failing.verdict(),
            crash: failing.trial().and_then(|trial| trial.crash),
            case: failing.case,
            trial: failing.trial,
            is_minimal,
            frequency,
            lost_assignment,
            needs_final_newline,
            failed_sample,
            presentation_error: None,
            finding: diagnosis.finding().cloned(),
            slips: Vec::from_iter(slip),
            needs: Vec::from_iter(need),
            diagnosis,
            growth,
            trigger,
        })
    }

    /// Tracing takes a build. So it starts only if a first diagnosis calls for it, and it runs beside
    /// the search for a trigger.
    fn explain<P: Problem>(
        &self,
        failing: &FailingCase<P>,
        is_flaky: bool,
        first_input: &str,
        seed: u64,
    ) -> Result<Explanation> {
        let FailingCase {
            case,
            trial,
            check_failure,
        } = failing;
        let checked_finding = check_failure
            .as_ref()
            .and_then(CheckFailure::finding)
            .cloned();
        let mut evidence = self.gather(case, trial, checked_finding, is_flaky, seed)?;
        let diagnosis = evidence.diagnose(&trial.run.verdict);
        let finding = diagnosis.finding();
        let growth = match finding {
            Some(finding) => growth::of(self, case, finding)?,
            None => None,
        };
        if is_flaky {
            return Ok(Explanation {
                diagnosis,
                growth,
                trigger: None,
            });
        }

        let needs_tracing = self.needs_tracing(&diagnosis, trial);
        if let Some(context) = &self.context {
            let search_follows = context.terms.wants_a_fix && diagnosis.may_have_a_fix();
            if needs_tracing || search_follows {
                self.start_tracing(context, case, trial, finding)?;
            }
        }

        let needs_checks = check_failure.is_some() || finding.is_some_and(Finding::is_certain);
        let search = TriggerSearch {
            candidate: self,
            case,
            trial,
            first_input,
            needs_checks,
            seed,
        };
        let would_repeat_the_cause =
            diagnosis.is_complete() || growth.is_some() || !case.has_final_newline();
        let trigger = if would_repeat_the_cause {
            None
        } else {
            search.run()?
        };

        if needs_tracing {
            self.gather_from_tracing(&mut evidence, case, trial)?;
        }
        Ok(Explanation {
            diagnosis: evidence.diagnose(&trial.run.verdict),
            growth,
            trigger,
        })
    }

    fn passes_with_a_final_newline<P: Problem>(&self, case: &Case<P>) -> Result<bool> {
        if case.has_final_newline() {
            return Ok(false);
        }
        let ended = Case::<P>::fair(format!("{}\n", case.text))?;
        Ok(self.trial(&ended)?.run.verdict == Verdict::Accepted)
    }

    /// The number of the first sample that the program fails, from 1.
    fn failed_sample<P: Problem>(&self) -> Result<Option<usize>> {
        let fails = |text: &str| {
            let sample = Case::<P>::fair(text.to_owned())?;
            let verdict = self.quick_trial(&sample)?.run.verdict;
            Result::Ok((verdict != Verdict::Accepted).then_some(()))
        };
        let found = par_find_first(plan::samples::<P>(), fails)?;
        Ok(found.map(|(index, ())| index + 1))
    }
}

fn attempt<P: Problem>(FailingCase { case, trial, .. }: &FailingCase<P>) -> Attempt {
    Attempt {
        input: case.text.clone(),
        expected: case.expected.clone(),
        output: trial.run.output.clone(),
        errors: trial.run.errors.clone(),
    }
}
