//! The test that a fix must pass before it is shown: the judge's build, on every case.

use itertools::Itertools;
use tree_cases::{Case, Problem};
use tree_fix::Target;

use crate::candidate::{Objection, is_grave};
use crate::outcome::Result;
use crate::shrink::{Budget, Shrunk, shrink};
use crate::watching::{Bench, target};
use crate::{Candidate, Note, Suspect};

pub(crate) enum WholeRun {
    Passed,
    /// With a shrunk input.
    Failed(Target),
    /// It does not compile, cannot be disarmed, or escapes the checks.
    Unusable,
}

impl Candidate {
    /// Tests another text of this program's source: on the `known` inputs, and then on all the others.
    pub(crate) fn whole_run<P: Problem>(
        &self,
        bench: &Bench,
        text: String,
        known: &[String],
    ) -> Result<WholeRun> {
        let Bench { workshop, terms, .. } = bench;
        let Some(build) = workshop.build_until(&workshop.edited(text), terms.deadline)? else {
            return Ok(WholeRun::Unusable);
        };
        let edited = Self::new(build, self.limits, self.room)?;
        let is_unchecked =
            |candidate: &Self| matches!(candidate.gap_in_checks(), Some(Note::Unchecked));
        if is_unchecked(&edited) && !is_unchecked(self) {
            return Ok(WholeRun::Unusable);
        }
        let given = known.iter().chain(&terms.own_inputs).unique();
        let suspect =
            match tree_judge::first(given, |text| edited.try_case(Case::<P>::fair(text.clone())?))?
            {
                Some((_, suspect)) => Some(suspect),
                None => edited.first_suspect(terms.seed, terms.cases)?,
            };
        suspect.map_or(Ok(WholeRun::Passed), |suspect| {
            edited.shrunk_target(suspect).map(WholeRun::Failed)
        })
    }

    /// The next slip is looked for on this case, so a short shrinking pays.
    fn shrunk_target<P: Problem>(&self, suspect: Suspect<P>) -> Result<Target> {
        let Suspect { case, trial, objection } = suspect;
        let (was_objected_to, was_grave) = (objection.is_some(), is_grave(&trial.run.verdict));
        let fails = |case: &Case<P>| {
            let again = match was_objected_to {
                true => self.objection(case)?.is_some(),
                false => {
                    self.judge.quick_trial(&case.text, &case.expected)?.run.verdict
                        == trial.run.verdict
                }
            };
            Ok(again.then_some(()))
        };
        let budget = if trial.run.verdict.is_over_a_limit() {
            Budget::BRIEF_TIMEOUTS
        } else {
            Budget::BRIEF
        };
        let Shrunk { case, .. } = shrink((case, ()), budget, fails)?;
        let finding = match self.objection(&case)? {
            Some(Objection::Finding(finding)) => Some(finding),
            _ => None,
        };
        let target = target(&case, &trial.run.verdict, finding.as_ref());
        Ok(Target { needs_checks: target.needs_checks || was_objected_to && !was_grave, ..target })
    }
}
