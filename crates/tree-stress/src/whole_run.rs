//! The test that a fix must pass before it is shown: the judge's build, on every case.

use itertools::Itertools;
use tree_cases::{Case, Problem};
use tree_fix::Target;

use crate::candidate::Objection;
use crate::outcome::Result;
use crate::shrink::{Budget, shrink};
use crate::watching::{Bench, target};
use crate::{Candidate, Suspect};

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
        let build = workshop.build_until(&workshop.edited(text), terms.deadline)?;
        let Some(build) = build.filter(|it| it.checker.is_some() || self.checker.is_none()) else {
            return Ok(WholeRun::Unusable);
        };
        let edited = Self::new(build, self.limits, self.room)?;
        let given = known.iter().chain(&terms.own_inputs).unique();
        let try_text = |text: &String| edited.try_case(Case::<P>::fair(text.clone())?);
        let found = match tree_judge::first(given, try_text)? {
            None => edited.sweep(terms.seed, terms.cases, &|_| {})?.found,
            found => found,
        };
        let Some((_, suspect)) = found else { return Ok(WholeRun::Passed) };
        Ok(WholeRun::Failed(edited.shrunk_target(suspect)?))
    }

    /// The next slip is looked for on this case, so a short shrinking pays.
    fn shrunk_target<P: Problem>(&self, suspect: Suspect<P>) -> Result<Target> {
        let verdict = suspect.verdict();
        let fails = |case: &Case<P>| match suspect.objection {
            Some(_) => Ok(self.objection(case)?.map(drop)),
            None => Ok((self.quick_trial(case)?.run.verdict == verdict).then_some(())),
        };
        let budget = if verdict.is_over_a_limit() { Budget::BRIEF_TIMEOUTS } else { Budget::BRIEF };
        let case = shrink((suspect.case, ()), budget, fails)?.case;
        Ok(target(&case, &verdict, self.objection(&case)?.as_ref().and_then(Objection::finding)))
    }
}
