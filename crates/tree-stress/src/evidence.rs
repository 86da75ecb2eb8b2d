//! Gathers the evidence about one failing case. That decides nothing.

use tree_cases::{Case, Problem};
use tree_fix::{Target, Unsearchable, Watched};
use tree_judge::{Finding, JudgeError, Trial, Verdict};

use crate::diagnosis::Evidence;
use crate::investigate::{SLOW_START_MILLISECONDS, TINY};
use crate::outcome::Result;
use crate::watching::example;
use crate::{Candidate, Diagnosis, Slip, StressError, mistake, overflow, recursion, slips};

/// A program that seems stuck gets this much more than its limit, in case it is only slow.
const GRACE_MILLISECONDS: u64 = 1500;

impl Candidate {
    pub(crate) fn gather<P: Problem>(
        &self,
        case: &Case<P>,
        trial: &Trial,
        finding: Option<Finding>,
        is_flaky: bool,
        seed: u64,
    ) -> Result<Evidence> {
        let mut evidence = Evidence {
            finding: finding.or_else(|| self.source.as_ref()?.trace(trial)),
            has_crashed: trial.crash.is_some(),
            is_tiny: case.tree().len() <= TINY,
            is_flaky,
            ..Evidence::default()
        };
        if !is_flaky {
            evidence.disconnection = slips::disconnection(self, case, trial)?;
            evidence.spoilt_answer = slips::spoilt_answer(self, case, trial)?;
            evidence.mistake = mistake::recognise(self, case, &trial.run, seed)?;
        }
        if let Some(checker) = self.checker.as_ref().filter(|_| evidence.finding.is_none()) {
            let is_timeout = matches!(trial.run.verdict, Verdict::TimeLimit { .. });
            let mut checked = if is_timeout && evidence.is_tiny {
                checker.run_within(&case.text, &case.expected, SLOW_START_MILLISECONDS)?
            } else {
                checker.run(&case.text, &case.expected)?
            };
            if checked.verdict.is_over_a_limit() && !is_timeout {
                checked = checker.run_deep(&case.text, &case.expected)?;
            }
            evidence.finding = checked.finding;
            evidence.unoptimised = Some(checked.verdict);
            if checked.overflow.is_some()
                && overflow::causes_the_failure(self, checker, case, seed)?
            {
                evidence.overflow = checked.overflow;
            }
        }
        if let (Some(finding), Some(source)) = (&mut evidence.finding, &self.source) {
            finding.is_endless = recursion::is_endless(finding, case, source);
        }
        Ok(evidence)
    }

    /// Whether watching the program run could add to a diagnosis. It takes a build.
    pub(crate) fn needs_watching(&self, diagnosis: &Diagnosis, trial: &Trial) -> bool {
        let is_open = match diagnosis {
            Diagnosis::Slip(slip) => {
                matches!(slip, Slip::PassesUnoptimised | Slip::NeedsCleanMemory)
            }
            diagnosis => matches!(diagnosis, Diagnosis::Unknown),
        };
        let mut scanfs = self.source.iter().flat_map(|source| source.syntax.calls(&["scanf"]));
        is_open && (scanfs.next().is_some() || trial.run.verdict.is_over_a_limit())
    }

    /// Adds what watching the program has shown.
    pub(crate) fn gather_from_watching<P: Problem>(
        &self,
        evidence: &mut Evidence,
        case: &Case<P>,
        trial: &Trial,
    ) -> Result<()> {
        let Some(bench) = &self.bench else { return Ok(()) };
        let is_timeout = matches!(trial.run.verdict, Verdict::TimeLimit { .. });
        let grace = trial.limits.milliseconds.saturating_add(GRACE_MILLISECONDS);
        evidence.ends_late = is_timeout && self.ends_within(case, grace)?;
        let Some((input, watch)) = bench.take_watch() else { return Ok(()) };
        match &watch {
            Ok(Ok(watched)) => {
                evidence.long_loop = watched.long_loop();
                evidence.hot_spot = watched.hot_spot();
                evidence.idle_scanf = watched.idle_scanf();
            }
            // A rewritten copy is given more time, so it may pass where the program is only slow.
            Ok(Err(Unsearchable::NotFollowed)) if evidence.ends_late => {
                let target = Target::of(example(case));
                let profile = Watched::profile(&bench.workshop, &bench.setup::<P>(trial), &target);
                evidence.hot_spot = profile.ok().flatten();
            }
            Err(StressError::Judge(JudgeError::Interrupted)) => return watch.map(drop),
            // The verdict stands without this evidence. The search for a fix tells the trouble.
            Ok(Err(_)) | Err(_) => {}
        }
        bench.keep_watch(input, watch);
        Ok(())
    }
}
