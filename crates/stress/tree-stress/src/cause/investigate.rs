//! Examines a failure: shrinks its case, finds its cause, and finds what an input needs to show it.

use itertools::Itertools;
use tree_cases::numbers;
use tree_judge::{Finding, Verdict, par_find_first};

use crate::cause::growth::{self, Growth};
use crate::cause::lost_assignment;
use crate::cause::trigger::{Trigger, TriggerSearch};
use crate::outcome::{Diagnosis, Failure, Result};
use crate::problem::case::Case;
use crate::search::candidate::{Candidate, CheckFailure, FailingCase};
use crate::shrink::smallest::Smallest;

/// What further runs have shown about the smallest failing case.
struct Explanation {
    diagnosis: Diagnosis,
    growth: Option<Growth>,
    trigger: Option<Trigger>,
}

impl Candidate {
    /// Shrinks and examines a failure that was found on the case with this number. `others` are further
    /// inputs that the program has failed.
    pub(crate) fn investigate(
        &self,
        first: FailingCase,
        number: usize,
        others: Vec<String>,
        seed: u64,
    ) -> Result<Failure> {
        let first = self.with_a_final_newline_if_that_fails_too(first)?;
        let mut failed = [vec![first.case.text.clone()], others].concat();
        let mut smallest = self.smallest(first.clone())?;
        let mut explanation = self.explain(&smallest, &mut failed, seed)?;
        // Shrinking only cuts. The search for a trigger also reshapes, and may so have got further.
        if let Some(smaller) = self.far_smaller(&smallest.failing, &failed)? {
            let shrunk = self.smallest(smaller)?;
            if shrunk.frequency.is_none() {
                failed.push(smallest.failing.case.text);
                smallest = shrunk;
                explanation = self.explain(&smallest, &mut failed, seed)?;
            }
        }
        let Smallest {
            failing,
            is_minimal,
            frequency,
        } = smallest;
        let Explanation {
            diagnosis,
            growth,
            trigger,
        } = explanation;
        let is_flaky = frequency.is_some();
        let is_checked =
            failing.check_failure.is_some() || diagnosis.finding().is_some_and(Finding::is_certain);
        let source = self
            .source
            .as_ref()
            .filter(|_| failing.verdict() != Verdict::PresentationError);
        Ok(Failure {
            number,
            first,
            is_minimal: is_minimal
                && !is_flaky
                && self.passes_every_cut(&failing.case, is_checked)?,
            frequency,
            lost_assignment: source.and_then(|source| lost_assignment::find(source, &diagnosis)),
            needs_final_newline: !is_flaky && self.passes_with_a_final_newline(&failing.case)?,
            failed_sample: if is_flaky {
                None
            } else {
                self.failed_sample()?
            },
            presentation_error: None,
            smallest: failing,
            diagnosis,
            growth,
            trigger,
        })
    }

    /// A case with no final line end may fail for any other reason.
    fn with_a_final_newline_if_that_fails_too(&self, failing: FailingCase) -> Result<FailingCase> {
        if failing.case.has_final_newline() {
            return Ok(failing);
        }
        let ended = Case::fair(self.problem, format!("{}\n", failing.case.text))?;
        let other = self.try_case(ended)?;
        Ok(other
            .filter(|other| other.kind() == failing.kind())
            .unwrap_or(failing))
    }

    /// Tracing takes a build. So it starts only if a first diagnosis calls for it, and it runs beside
    /// the search for a trigger.
    fn explain(
        &self,
        smallest: &Smallest,
        failed: &mut Vec<String>,
        seed: u64,
    ) -> Result<Explanation> {
        let is_flaky = smallest.frequency.is_some();
        let FailingCase {
            case,
            run,
            check_failure,
        } = &smallest.failing;
        let checked_finding = check_failure
            .as_ref()
            .and_then(CheckFailure::finding)
            .cloned();
        let mut evidence = self.gather(case, run, checked_finding, is_flaky, seed)?;
        let diagnosis = evidence.diagnose(&run.verdict);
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
        let needs_tracing = self.needs_tracing(&diagnosis, run);
        if let Some(context) = &self.context {
            let search_follows = context.terms.wants_a_fix && diagnosis.may_have_a_fix();
            if needs_tracing || search_follows {
                self.start_tracing(context, case, run, finding)?;
            }
        }
        let search = TriggerSearch {
            candidate: self,
            shrunk: &smallest.failing,
            needs_checks: check_failure.is_some() || finding.is_some_and(Finding::is_certain),
            seed,
        };
        let would_repeat_the_cause =
            diagnosis.is_complete() || growth.is_some() || !case.has_final_newline();
        let trigger = if would_repeat_the_cause {
            None
        } else {
            search.run(failed)?
        };
        if needs_tracing {
            self.gather_from_tracing(&mut evidence, case, run)?;
        }
        let doubling = || growth::in_the_source(self.source.as_ref()?, trigger.as_ref()?);
        Ok(Explanation {
            diagnosis: evidence.diagnose(&run.verdict),
            growth: growth.or_else(doubling),
            trigger,
        })
    }

    /// One of the failed inputs that has at least a tenth fewer numbers than a case, and fails in the same way.
    fn far_smaller(&self, failing: &FailingCase, failed: &[String]) -> Result<Option<FailingCase>> {
        // A further shrinking would take too long.
        if failing.run.verdict.is_over_a_limit() {
            return Ok(None);
        }
        let count = |text: &String| numbers(text).count();
        let smaller = failed
            .iter()
            .filter(|text| 10 * count(text) <= 9 * count(&failing.case.text));
        for text in smaller.sorted_by_key(|text| count(text)) {
            let other = self.try_case(Case::fair(self.problem, text.clone())?)?;
            if other
                .as_ref()
                .is_some_and(|other| other.kind() == failing.kind())
            {
                return Ok(other);
            }
        }
        Ok(None)
    }

    /// Shrinking keeps to one way of failing. This tells whether no smaller case fails in any other.
    fn passes_every_cut(&self, case: &Case, is_checked: bool) -> Result<bool> {
        let count = numbers(&case.text).count();
        let cuts = case
            .input
            .simpler_cases()
            .filter(|text| numbers(text).count() < count);
        let fails = |text| {
            let Ok(cut) = Case::fair(self.problem, text) else {
                return Ok(None);
            };
            Result::Ok((!self.passes(&cut, is_checked)?).then_some(()))
        };
        Ok(par_find_first(cuts.unique(), fails)?.is_none())
    }

    fn passes_with_a_final_newline(&self, case: &Case) -> Result<bool> {
        if case.has_final_newline() {
            return Ok(false);
        }
        self.passes(
            &Case::fair(self.problem, format!("{}\n", case.text))?,
            false,
        )
    }

    /// The number of the first sample that the program fails, from 1.
    fn failed_sample(&self) -> Result<Option<usize>> {
        let fails = |text: &&str| {
            let sample = Case::fair(self.problem, text.to_string())?;
            let verdict = self.quick_run(&sample)?.verdict;
            Result::Ok((verdict != Verdict::Accepted).then_some(()))
        };
        let found = par_find_first(self.problem.statement().samples.iter(), fails)?;
        Ok(found.map(|(index, ())| index + 1))
    }
}
