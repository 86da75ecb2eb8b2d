//! From a case that failed to the smallest one, its line and its cause.

use std::mem::discriminant;

use tree_cases::{Case, Problem};
use tree_judge::{Trial, Verdict};

use crate::candidate::{Objection, is_grave};
use crate::outcome::Result;
use crate::shrink::{Budget, Shrunk, shrink};
use crate::{Candidate, Failure, Slip, Suspect, mistake, needs, slips};

/// Up to this many nodes, only a program that never ends meets a time limit.
const TINY: usize = 8;
/// Beyond this many, a failure is first shown to the checked build.
const LARGE: usize = 20;

impl Candidate {
    /// Shrinks and examines a failure that was found on the case with this number.
    pub fn investigate<P: Problem>(
        &self,
        suspect: Suspect<P>,
        number: usize,
        seed: u64,
    ) -> Result<Failure<P>> {
        let Suspect { case, trial, objection } = suspect;
        let verdict =
            if objection.is_some() { Verdict::Accepted } else { trial.run.verdict.clone() };
        let mut failure = Failure {
            number,
            verdict,
            crash: trial.crash,
            case,
            is_minimal: true,
            trial,
            finding: None,
            slips: Vec::new(),
            frequency: None,
            presentation_error: None,
        };
        // A stray write may take a far larger case to do harm than to happen, and its harm is chance.
        let objection = match objection {
            None if failure.case.tree().len() > LARGE => self
                .objection(&failure.case)?
                .filter(|objection| matches!(objection, Objection::Finding(_))),
            objection => objection,
        };
        failure = match objection {
            Some(objection) => self.follow_objection(failure, objection)?,
            None => self.follow_verdict(failure, seed)?,
        };
        if failure.frequency.is_none() && failure.slips.is_empty() {
            failure.slips = needs::of(self, &failure, seed)?;
        }
        Ok(failure)
    }

    fn follow_verdict<P: Problem>(&self, mut failure: Failure<P>, seed: u64) -> Result<Failure<P>> {
        let is_timeout = matches!(failure.verdict, Verdict::TimeLimit { .. });
        let budget = if is_timeout { Budget::TIMEOUTS } else { Budget::USUAL };
        let shrunk = shrink((failure.case, failure.trial), budget, |case| {
            let is_beyond_doubt = is_timeout && case.tree().len() <= TINY;
            let trial = if is_beyond_doubt {
                self.judge.quick_trial(&case.text, &case.expected)?
            } else {
                self.trial(case)?
            };
            Ok((trial.run.verdict == failure.verdict).then_some(trial))
        })?;
        Shrunk { case: failure.case, evidence: failure.trial, is_minimal: failure.is_minimal } =
            shrunk;
        failure.frequency =
            self.frequency(&failure.case, if is_timeout { (1, 9) } else { (8, 59) })?;
        if failure.frequency.is_none() {
            failure.slips.extend(slips::of(self, &failure.case, &failure.trial)?);
        }
        if failure.slips.is_empty() {
            self.locate(&mut failure)?;
        }
        if failure.frequency.is_none() && failure.finding.is_none() {
            failure.slips.extend(mistake::recognise(
                self,
                &failure.case,
                &failure.trial.run,
                seed,
            )?);
        }
        Ok(failure)
    }

    fn follow_objection<P: Problem>(
        &self,
        mut failure: Failure<P>,
        objection: Objection,
    ) -> Result<Failure<P>> {
        let kind = |objection: &Objection| match objection {
            Objection::Finding(finding) => Some(discriminant(&finding.cause)),
            Objection::WrongAnswer => None,
        };
        let wanted = kind(&objection);
        let again =
            |case: &Case<P>| Ok(self.objection(case)?.filter(|again| kind(again) == wanted));
        let Shrunk { case, evidence, is_minimal } =
            shrink((failure.case, objection), Budget::CHECKED, again)?;
        match evidence {
            Objection::Finding(finding) => failure.finding = Some(finding),
            Objection::WrongAnswer => failure.slips.push(Slip::NeedsCleanMemory),
        }
        let trial = self.judge.trial_alone(&case.text, &case.expected)?;
        Ok(Failure { case, trial, is_minimal, ..failure })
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

    /// Finds the line, in the program's own trace or with the checked build.
    fn locate<P: Problem>(&self, failure: &mut Failure<P>) -> Result<()> {
        let Failure { case, trial: trial @ Trial { run, .. }, .. } = &*failure;
        let Some(checker) = &self.checker else {
            failure.finding = self.source.as_ref().and_then(|source| source.trace(trial));
            return Ok(());
        };
        let checked = checker.run(&case.text, &case.expected)?;
        let is_wrong = run.verdict == Verdict::WrongAnswer;
        let has_ended_badly = is_grave(&run.verdict) && !is_wrong;
        let is_behaviour = is_wrong || trial.crash.is_some();
        let finding = checked.finding.filter(|finding| finding.is_certain() || has_ended_badly);
        failure.finding = finding.or(checked.overflow.filter(|_| is_wrong));
        if failure.finding.is_none()
            && failure.frequency.is_none()
            && is_behaviour
            && !is_grave(&checked.verdict)
        {
            failure.slips.push(Slip::PassesUnoptimised);
        }
        Ok(())
    }
}
