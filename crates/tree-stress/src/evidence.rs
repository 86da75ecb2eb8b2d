//! Gathers the evidence about one failing case. That decides nothing.

use std::thread;

use tree_cases::{Case, Problem};
use tree_fix::Watched;
use tree_judge::{Finding, JudgeError, Trial, Verdict};

use crate::diagnosis::Evidence;
use crate::investigate::{SLOW_START_MILLISECONDS, TINY};
use crate::outcome::Result;
use crate::{Candidate, Diagnosis, Slip, StressError, mistake, needs, slips};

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
            let checked = match trial.run.verdict {
                Verdict::TimeLimit { .. } if evidence.is_tiny => {
                    checker.run_within(&case.text, &case.expected, SLOW_START_MILLISECONDS)?
                }
                _ => checker.run(&case.text, &case.expected)?,
            };
            (evidence.finding, evidence.unoptimised) = (checked.finding, Some(checked.verdict));
            if checked.overflow.is_some() && needs::goes_with_overflow(self, checker, case, seed)? {
                evidence.overflow = checked.overflow;
            }
        }
        // Watching takes a build, so it is left out where it could not change the diagnosis.
        let is_open = match evidence.diagnose(&trial.run.verdict) {
            Diagnosis::Slip(slip) => {
                matches!(slip, Slip::PassesUnoptimised | Slip::NeedsCleanMemory)
            }
            diagnosis => matches!(diagnosis, Diagnosis::Unknown),
        };
        if is_open && !is_flaky {
            self.gather_by_watching(&mut evidence, case, trial)?;
        }
        Ok(evidence)
    }

    fn gather_by_watching<P: Problem>(
        &self,
        evidence: &mut Evidence,
        case: &Case<P>,
        trial: &Trial,
    ) -> Result<()> {
        let mut scanfs = self.source.iter().flat_map(|source| source.syntax.calls(&["scanf"]));
        let may_tell = scanfs.next().is_some() || trial.run.verdict.is_over_a_limit();
        let Some(bench) = self.bench.as_ref().filter(|_| may_tell) else { return Ok(()) };
        let is_timeout = matches!(trial.run.verdict, Verdict::TimeLimit { .. });
        let grace = trial.limits.milliseconds.saturating_add(GRACE_MILLISECONDS);
        let (watch, ends) = thread::scope(|scope| {
            let ends = is_timeout.then(|| scope.spawn(|| self.ends_within(case, grace)));
            (self.watch(bench, case, trial, None), ends.and_then(|ends| ends.join().ok()))
        });
        evidence.ends_late = ends.transpose()? == Some(true);
        match watch {
            Ok(watch) => {
                evidence.long_loop = watch.as_ref().ok().and_then(Watched::long_loop);
                evidence.idle_scanf = watch.as_ref().ok().and_then(Watched::idle_scanf);
                *bench.kept() = Some((case.text.clone(), watch));
            }
            Err(interrupt @ StressError::Judge(JudgeError::Interrupted)) => return Err(interrupt),
            // The verdict stands without this evidence. The search meets the same trouble, and tells it.
            Err(_) => {}
        }
        Ok(())
    }
}
