//! From a case that failed to the smallest one, and the evidence about it.

use std::mem::discriminant;
use std::sync::atomic::AtomicUsize;

use tree_cases::{Case, Problem};
use tree_judge::{Finding, Trial, Verdict};

use crate::candidate::Objection;
use crate::outcome::Result;
use crate::shrink::{Budget, Shrunk, shrink};
use crate::{Attempt, Candidate, Diagnosis, Failure, Slip, Suspect, growth, needs, plan};

/// Up to this many nodes, a program that ends takes hardly any time.
pub(crate) const TINY: usize = 8;
/// So while shrinking, a tiny case is stopped after this many milliseconds.
const HURRIED_MILLISECONDS: u64 = 40;
/// The same for Java and Python, and for a checked build, which take longer to start.
pub(crate) const SLOW_START_MILLISECONDS: u64 = 500;
/// Beyond this many nodes, a failure is first shown to the checked build.
const LARGE: usize = 20;
/// How often the smallest case is run again: at least, and if it ever passes.
const REPEATS: (usize, usize) = (8, 59);
const REPEATS_OF_A_TIMEOUT: (usize, usize) = (1, 9);

/// The smallest case, the judge's build on it, and how often it fails if it does not always.
type Smallest<P> = (Shrunk<P, Trial>, Option<(usize, usize)>);

impl Candidate {
    /// Shrinks and examines a failure that was found on the case with this number.
    pub fn investigate<P: Problem>(
        &self,
        suspect: Suspect<P>,
        number: usize,
        seed: u64,
    ) -> Result<Failure<P>> {
        let charge = suspect.charge();
        let Suspect { case, trial, objection } = suspect;
        let verdict =
            if objection.is_some() { Verdict::Accepted } else { trial.run.verdict.clone() };
        let (crash, input, expected) = (trial.crash, case.text.clone(), case.expected.clone());
        let first = Attempt {
            input,
            expected,
            output: trial.run.output.clone(),
            errors: trial.run.errors.clone(),
        };
        // A stray write may take a far larger case to do harm than to happen, and its harm is chance.
        let objection = match objection {
            None if case.tree().len() > LARGE => self
                .check(&case, &AtomicUsize::new(0))?
                .filter(|objection| matches!(objection, Objection::Finding(_))),
            objection => objection,
        };
        let ((Shrunk { case, evidence: trial, is_minimal }, frequency), finding) = match objection {
            Some(objection) => self.shrink_objection(case, objection)?,
            None => (self.shrink_verdict(case, trial)?, None),
        };
        let evidence = self.gather(&case, &trial, finding, frequency.is_some(), seed)?;
        let diagnosis = evidence.diagnose(&trial.run.verdict);
        let (finding, slip) = match diagnosis.clone() {
            Diagnosis::Fault(finding) => (Some(finding), None),
            Diagnosis::ExtraText(text, _) => (None, Some(Slip::ExtraText(text))),
            Diagnosis::Slip(slip) => (None, Some(slip)),
            _ => (None, None),
        };
        let is_open = !matches!(
            diagnosis,
            Diagnosis::Slip(_)
                | Diagnosis::NoMain(_)
                | Diagnosis::UnfitMain(_)
                | Diagnosis::ExtraText(..)
        );
        let is_checked = finding.as_ref().is_some_and(Finding::is_certain);
        let needs = if is_open && frequency.is_none() {
            needs::of(self, &case, is_checked, seed)?
        } else {
            Vec::new()
        };
        #[expect(deprecated)]
        Ok(Failure {
            slips: slip.into_iter().chain(needs.iter().map(|(need, _)| need.clone())).collect(),
            failed_sample: if frequency.is_none() { self.failed_sample::<P>()? } else { None },
            presentation_error: None,
            growth: finding
                .as_ref()
                .map_or(Ok(None), |finding| growth::of(self, &case, finding))?,
            number,
            first,
            charge,
            verdict,
            crash,
            case,
            is_minimal,
            trial,
            diagnosis,
            needs,
            finding,
            frequency,
        })
    }

    fn shrink_verdict<P: Problem>(&self, case: Case<P>, trial: Trial) -> Result<Smallest<P>> {
        let verdict = trial.run.verdict.clone();
        let same = |trial: Trial| Ok((trial.run.verdict == verdict).then_some(trial));
        let is_timeout = matches!(verdict, Verdict::TimeLimit { .. });
        if is_timeout && let Ok(copy) = Case::fair(case.text.clone()) {
            let hurry =
                if self.has_room() { SLOW_START_MILLISECONDS } else { HURRIED_MILLISECONDS };
            let Shrunk { case, is_minimal, .. } =
                shrink((copy, ()), Budget::HURRIED, |case: &Case<P>| {
                    let trial = match case.tree().len() {
                        ..=TINY => self.judge.timed_trial(&case.text, &case.expected, hurry, 0)?,
                        _ => self.trial(case)?,
                    };
                    Ok(same(trial)?.map(drop))
                })?;
            // Only the real limit counts. If the case is within that, it is shrunk again, in no hurry.
            if let Some(evidence) = same(self.judge.trial_alone(&case.text, &case.expected)?)? {
                return Ok((Shrunk { case, evidence, is_minimal }, None));
            }
        }
        let (budget, repeats) = if is_timeout {
            (Budget::TIMEOUTS, REPEATS_OF_A_TIMEOUT)
        } else {
            (Budget::USUAL, REPEATS)
        };
        let shrunk = shrink((case, trial), budget, |case| same(self.trial(case)?))?;
        let frequency = self.frequency(&shrunk.case, repeats)?;
        Ok((shrunk, frequency))
    }

    fn shrink_objection<P: Problem>(
        &self,
        case: Case<P>,
        objection: Objection,
    ) -> Result<(Smallest<P>, Option<Finding>)> {
        let kind = |objection: &Objection| match objection {
            Objection::Finding(finding) => Some(discriminant(&finding.cause)),
            Objection::WrongAnswer => None,
        };
        let (wanted, unfinished) = (kind(&objection), AtomicUsize::new(0));
        let again = |case: &Case<P>| {
            Ok(self.check(case, &unfinished)?.filter(|again| kind(again) == wanted))
        };
        let Shrunk { case, evidence, is_minimal } =
            shrink((case, objection), Budget::CHECKED, again)?;
        let finding = if let Objection::Finding(finding) = evidence { Some(finding) } else { None };
        let evidence = self.judge.trial_alone(&case.text, &case.expected)?;
        let is_minimal = is_minimal && unfinished.into_inner() == 0;
        Ok(((Shrunk { case, evidence, is_minimal }, None), finding))
    }

    /// Runs a failed case again, alone: a few times, and many if it ever passes.
    fn frequency<P: Problem>(
        &self,
        case: &Case<P>,
        (few, many): (usize, usize),
    ) -> Result<Option<(usize, usize)>> {
        let (mut failures, mut runs) = (1, 1);
        while runs <= if failures == runs { few } else { many } {
            let trial = self.judge.trial_alone(&case.text, &case.expected)?;
            (failures, runs) =
                (failures + usize::from(trial.run.verdict != Verdict::Accepted), runs + 1);
        }
        Ok((failures < runs).then_some((failures, runs)))
    }

    fn failed_sample<P: Problem>(&self) -> Result<Option<usize>> {
        let fails = |text: &str| {
            let Case { text, expected, .. } = Case::<P>::fair(text.to_owned())?;
            let verdict = self.judge.quick_trial(&text, &expected)?.run.verdict;
            Result::Ok((verdict != Verdict::Accepted).then_some(()))
        };
        Ok(tree_judge::first(plan::samples::<P>(), fails)?.map(|(index, ())| index + 1))
    }
}
