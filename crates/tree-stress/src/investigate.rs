//! From a case that failed to the smallest one, and the evidence about it.

use std::mem::discriminant;
use std::sync::atomic::AtomicUsize;

use tree_cases::{Case, Problem};
use tree_judge::{Finding, Trial, Verdict};

use crate::candidate::Objection;
use crate::outcome::Result;
use crate::shrink::{Budget, Shrunk, shrink};
use crate::{Attempt, Candidate, Diagnosis, Failure, Suspect, growth, needs, plan};

/// Up to this many nodes, a program that ends takes hardly any time.
pub(crate) const TINY: usize = 8;
/// So while shrinking, a tiny case is stopped after this many milliseconds.
const HURRIED_MILLISECONDS: u64 = 40;
/// The same for Java and Python, and for a checked build, which take longer to start.
pub(crate) const SLOW_START_MILLISECONDS: u64 = 500;
/// Beyond this many nodes, a failure is first shown to the checked build.
const LARGE: usize = 20;
/// How often the smallest case is run again: at least, and if it ever passes.
pub(crate) const REPEATS: (usize, usize) = (8, 59);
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
        let (charge, verdict, crash) = (suspect.charge(), suspect.verdict(), suspect.trial.crash);
        let (input, expected) = (suspect.case.text.clone(), suspect.case.expected.clone());
        let (output, errors) = (suspect.trial.run.output.clone(), suspect.trial.run.errors.clone());
        let ((Shrunk { case, evidence: trial, is_minimal }, frequency), finding) =
            self.smallest(suspect)?;
        let evidence = self.gather(&case, &trial, finding, frequency.is_some(), seed)?;
        let diagnosis = evidence.diagnose(&trial.run.verdict);
        let (finding, slip) = (diagnosis.finding().cloned(), diagnosis.slip());
        let starts = !matches!(diagnosis, Diagnosis::NoMain(_) | Diagnosis::UnfitMain(_));
        let needs = match slip.is_none() && starts && frequency.is_none() {
            true => needs::of(self, &case, finding.iter().any(Finding::is_certain), seed)?,
            false => Vec::new(),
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
            first: Attempt { input, expected, output, errors },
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

    /// With the finding of the checked build, if that was shrunk.
    fn smallest<P: Problem>(&self, suspect: Suspect<P>) -> Result<(Smallest<P>, Option<Finding>)> {
        let Suspect { case, trial, mut objection } = suspect;
        // A stray write may take a far larger case to do harm than to happen, and its harm is chance.
        if objection.is_none() && case.tree().len() > LARGE {
            objection =
                self.check(&case, &AtomicUsize::new(0))?.filter(|it| it.finding().is_some());
        }
        let Some(objection) = objection else {
            return Ok((self.shrink_verdict(case, trial)?, None));
        };
        let kind = |it: &Objection| it.finding().map(|finding| discriminant(&finding.cause));
        let (wanted, unfinished) = (kind(&objection), AtomicUsize::new(0));
        let again =
            |case: &Case<P>| Ok(self.check(case, &unfinished)?.filter(|it| kind(it) == wanted));
        let Shrunk { case, evidence, is_minimal } =
            shrink((case, objection), Budget::CHECKED, again)?;
        let trial = self.judge.trial_alone(&case.text, &case.expected)?;
        let is_minimal = is_minimal && unfinished.into_inner() == 0;
        Ok(((Shrunk { case, evidence: trial, is_minimal }, None), evidence.finding().cloned()))
    }

    fn shrink_verdict<P: Problem>(&self, case: Case<P>, trial: Trial) -> Result<Smallest<P>> {
        let verdict = trial.run.verdict.clone();
        let same = |trial: Trial| Result::Ok((trial.run.verdict == verdict).then_some(trial));
        let is_timeout = matches!(verdict, Verdict::TimeLimit { .. });
        let first = Case::fair(case.text.clone())?;
        if is_timeout {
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
                return Ok((Shrunk { case, evidence, is_minimal }, None));
            }
        }
        let budget = if is_timeout { Budget::TIMEOUTS } else { Budget::USUAL };
        let (few, many) = if is_timeout { REPEATS_OF_A_TIMEOUT } else { REPEATS };
        let shrunk = shrink((case, trial), budget, |case| same(self.trial(case)?))?;
        let frequency = self.frequency(&shrunk.case, (few, many))?;
        // Shrinking may end at an edge, such as that of the stack, where failing is chance.
        if frequency.is_some()
            && self.frequency(&first, (many, 0))?.is_none()
            && let Some(evidence) = same(self.trial(&first)?)?
        {
            return Ok((Shrunk { case: first, evidence, is_minimal: false }, None));
        }
        Ok((shrunk, frequency))
    }

    /// Runs a failed case again, alone: up to one count while it always fails, and else up to the other.
    pub(crate) fn frequency<P: Problem>(
        &self,
        case: &Case<P>,
        (while_failing, after_a_pass): (usize, usize),
    ) -> Result<Option<(usize, usize)>> {
        let (mut failures, mut runs) = (1, 1);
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
