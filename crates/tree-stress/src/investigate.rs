//! From a case that failed to the smallest one, and the evidence about it.

use std::mem::discriminant;
use std::sync::atomic::AtomicUsize;

use tree_cases::{Case, Problem};
use tree_judge::{Finding, Trial, Verdict};

use crate::candidate::Objection;
use crate::outcome::Result;
use crate::shrink::{Budget, Shrunk, shrink};
use crate::trigger::TriggerSearch;
use crate::{Attempt, Candidate, Charge, Failure, Suspect, Trigger, growth, plan};

/// Up to this many nodes, a program that ends takes hardly any time.
pub(crate) const TINY: usize = 8;
/// So while shrinking, a tiny case is stopped after this many milliseconds.
const HURRIED_MILLISECONDS: u64 = 40;
/// The same for Java and Python, and for a checked build, which take longer to start.
pub(crate) const SLOW_START_MILLISECONDS: u64 = 500;
/// Beyond this many nodes, a failure is first shown to the checked build.
const LARGE: usize = 20;
/// A program that needs this many nodes to time out takes long on each case, and no small one fails.
const HUGE: usize = 1000;
/// How often the smallest case is run again: at least, and if it ever passes.
pub(crate) const REPEATS: (usize, usize) = (8, 59);
const REPEATS_OF_A_TIMEOUT: (usize, usize) = (1, 9);

/// Where shrinking has ended.
struct Smallest<P: Problem> {
    failing: Suspect<P>,
    /// Whether every simpler case was tried to its end.
    is_minimal: bool,
    /// If the case does not always fail: in how many runs it did, and of how many.
    frequency: Option<(usize, usize)>,
}

impl<P: Problem> Smallest<P> {
    /// A case that the judge's build always fails.
    fn steady(case: Case<P>, trial: Trial, is_minimal: bool) -> Self {
        Self { failing: Suspect { case, trial, objection: None }, is_minimal, frequency: None }
    }
}

impl Candidate {
    /// Shrinks and examines a failure that was found on the case with this number.
    pub fn investigate<P: Problem>(
        &self,
        suspect: Suspect<P>,
        number: usize,
        seed: u64,
    ) -> Result<Failure<P>> {
        let run = &suspect.trial.run;
        let first = Attempt {
            input: suspect.case.text.clone(),
            expected: suspect.case.expected.clone(),
            output: run.output.clone(),
            errors: run.errors.clone(),
        };
        let Smallest { failing, is_minimal, frequency } = self.smallest(suspect)?;
        let charge = failing.charge();
        let verdict = failing.verdict();
        let Suspect { case, trial, objection } = failing;
        let found = objection.as_ref().and_then(Objection::finding).cloned();
        let mut evidence = self.gather(&case, &trial, found, frequency.is_some(), seed)?;
        let diagnosis = evidence.diagnose(&trial.run.verdict);
        let finding = diagnosis.finding().cloned();
        let growth = finding.as_ref().map_or(Ok(None), |it| growth::of(self, &case, it))?;
        let is_steady = frequency.is_none();
        let needs_watching = is_steady && self.needs_watching(&diagnosis, &trial);
        if let Some(bench) = &self.bench
            && (needs_watching
                || is_steady && bench.terms.wants_a_fix && diagnosis.may_have_a_fix())
        {
            self.start_watching(bench, &case, &trial, finding.as_ref())?;
        }
        let search = TriggerSearch {
            candidate: self,
            case: &case,
            trial: &trial,
            first_input: &first.input,
            needs_checks: objection.is_some() || finding.iter().any(Finding::is_certain),
            seed,
        };
        let is_explained = diagnosis.is_complete() || growth.is_some();
        let trigger = if is_explained || frequency.is_some() { None } else { search.run()? };
        if needs_watching {
            self.gather_from_watching(&mut evidence, &case, &trial)?;
        }
        let diagnosis = evidence.diagnose(&trial.run.verdict);
        let need = trigger.as_ref().and_then(Trigger::as_slip);
        #[expect(deprecated)]
        Ok(Failure {
            slips: Vec::from_iter(diagnosis.slip().or(need.clone().map(|(slip, _)| slip))),
            needs: Vec::from_iter(need),
            failed_sample: if frequency.is_none() { self.failed_sample::<P>()? } else { None },
            presentation_error: None,
            crash: trial.crash.filter(|_| matches!(charge, Charge::Verdict(..))),
            growth,
            number,
            first,
            charge,
            verdict,
            case,
            is_minimal,
            trial,
            diagnosis,
            trigger,
            finding,
            frequency,
        })
    }

    /// A report tells of one input. So a failure that the judge would see is shrunk to an input on
    /// which the judge would see it too, unless that is a matter of chance.
    fn smallest<P: Problem>(&self, suspect: Suspect<P>) -> Result<Smallest<P>> {
        let Suspect { case, trial, objection } = suspect;
        if let Some(objection) = objection {
            return self.shrink_objection(case, objection);
        }
        // A stray write may take a far larger case to do harm than to happen, and its harm is chance.
        let is_large = case.tree().len() > LARGE;
        let objection = if is_large { self.check(&case, &AtomicUsize::new(0))? } else { None };
        let Some(objection) = objection.filter(|it| it.finding().is_some()) else {
            return self.shrink_verdict(case, trial, Budget::USUAL);
        };
        let mut checked = self.shrink_objection(Case::fair(case.text.clone())?, objection)?;
        if checked.failing.trial.run.verdict == trial.run.verdict {
            checked.failing.objection = None;
            return Ok(checked);
        }
        let judged = self.shrink_verdict(case, trial, Budget::CHECKED)?;
        Ok(if judged.frequency.is_none() { judged } else { checked })
    }

    /// Shrinks a case for as long as the checked build objects to it in the same way.
    fn shrink_objection<P: Problem>(
        &self,
        case: Case<P>,
        objection: Objection,
    ) -> Result<Smallest<P>> {
        let kind = |it: &Objection| it.finding().map(|finding| discriminant(&finding.cause));
        let wanted = kind(&objection);
        let unfinished = AtomicUsize::new(0);
        let again =
            |case: &Case<P>| Ok(self.check(case, &unfinished)?.filter(|it| kind(it) == wanted));
        let Shrunk { case, evidence, is_minimal } =
            shrink((case, objection), Budget::CHECKED, again)?;
        let trial = self.judge.trial_alone(&case.text, &case.expected)?;
        Ok(Smallest {
            failing: Suspect { case, trial, objection: Some(evidence) },
            is_minimal: is_minimal && unfinished.into_inner() == 0,
            frequency: None,
        })
    }

    fn shrink_verdict<P: Problem>(
        &self,
        case: Case<P>,
        trial: Trial,
        budget: Budget,
    ) -> Result<Smallest<P>> {
        let verdict = trial.run.verdict.clone();
        let same = |trial: Trial| Result::Ok((trial.run.verdict == verdict).then_some(trial));
        let is_timeout = matches!(verdict, Verdict::TimeLimit { .. });
        let first = Case::fair(case.text.clone())?;
        let is_huge = case.tree().len() > HUGE;
        if is_timeout && !is_huge {
            let hurry =
                if self.has_room() { SLOW_START_MILLISECONDS } else { HURRIED_MILLISECONDS };
            let hurried = |case: &Case<P>| match case.tree().len() {
                ..=TINY => Ok(self.judge.timed_trial(&case.text, &case.expected, hurry, 0)?),
                _ => self.trial(case),
            };
            let fails = |case: &Case<P>| Ok(same(hurried(case)?)?.map(drop));
            let copy = Case::fair(case.text.clone())?;
            let Shrunk { case, is_minimal, .. } = shrink((copy, ()), Budget::HURRIED, fails)?;
            // Only the real limit counts. If the case is within that, it is shrunk again, in no hurry.
            if let Some(evidence) = same(self.judge.trial_alone(&case.text, &case.expected)?)? {
                return Ok(Smallest::steady(case, evidence, is_minimal));
            }
        }
        let budget = match is_timeout {
            true if is_huge => Budget::BRIEF_TIMEOUTS,
            true => Budget::TIMEOUTS,
            false => budget,
        };
        let (few, many) = if is_timeout { REPEATS_OF_A_TIMEOUT } else { REPEATS };
        let shrunk = shrink((case, trial), budget, |case| same(self.trial(case)?))?;
        let frequency = self.frequency(&shrunk.case, (few, many))?;
        // Shrinking may end at an edge, such as that of the stack, where failing is chance.
        if frequency.is_some()
            && self.frequency(&first, (many, 0))?.is_none()
            && let Some(evidence) = same(self.trial(&first)?)?
        {
            return Ok(Smallest::steady(first, evidence, false));
        }
        Ok(Smallest {
            frequency,
            ..Smallest::steady(shrunk.case, shrunk.evidence, shrunk.is_minimal)
        })
    }

    /// Runs a failed case again, alone: up to one count while it always fails, and else up to the other.
    pub(crate) fn frequency<P: Problem>(
        &self,
        case: &Case<P>,
        (while_failing, after_a_pass): (usize, usize),
    ) -> Result<Option<(usize, usize)>> {
        let mut failures = 1;
        let mut runs = 1;
        while runs <= if failures == runs { while_failing } else { after_a_pass } {
            let trial = self.judge.trial_alone(&case.text, &case.expected)?;
            failures += usize::from(trial.run.verdict != Verdict::Accepted);
            runs += 1;
        }
        Ok((failures < runs).then_some((failures, runs)))
    }

    fn failed_sample<P: Problem>(&self) -> Result<Option<usize>> {
        let fails = |text: &str| {
            let verdict = self.quick_trial(&Case::<P>::fair(text.to_owned())?)?.run.verdict;
            Result::Ok((verdict != Verdict::Accepted).then_some(()))
        };
        Ok(tree_judge::first(plan::samples::<P>(), fails)?.map(|(index, ())| index + 1))
    }
}
