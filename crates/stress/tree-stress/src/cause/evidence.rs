//! Gathers the evidence about one failing case. That decides nothing.

use tree_fix::{TracedProgram, Unsearchable};
use tree_judge::{Checked, Checker, Finding, JudgeError, Run};

use crate::cause::context::example;
use crate::cause::diagnosis::Evidence;
use crate::cause::{mistake, overflow, recursion, slips};
use crate::outcome::{Diagnosis, Result, StressError};
use crate::problem::case::Case;
use crate::search::candidate::{Candidate, is_timeout};
use crate::shrink::smallest::{SLOW_START_MILLISECONDS, TINY};

/// A program that seems stuck gets this much more than its limit, in case it is only slow.
const GRACE_MILLISECONDS: u64 = 1500;

impl Candidate {
    pub(crate) fn gather(
        &self,
        case: &Case,
        run: &Run,
        finding: Option<Finding>,
        is_flaky: bool,
        seed: u64,
    ) -> Result<Evidence> {
        let mut evidence = Evidence {
            finding: finding.or_else(|| self.source.as_ref()?.trace(run)),
            has_crashed: run.crash.is_some(),
            is_tiny: case.nodes() <= TINY,
            is_flaky,
            ..Evidence::default()
        };
        if !is_flaky {
            evidence.io_fault = slips::io_fault(self, case, run)?;
            evidence.format_fault = slips::format_fault(self, case, run)?;
            evidence.extra_lines = slips::extra_lines(self, case, run)?;
            evidence.mistake = mistake::recognise(self, case, run, seed)?;
        }
        if let Some(checker) = self.checker.as_ref().filter(|_| evidence.finding.is_none()) {
            let checked = checked_run(checker, case, run)?;
            evidence.finding = checked.finding;
            evidence.unoptimised = Some(checked.verdict);
            // The cases that it would be compared with all have a final line end.
            if checked.overflow.is_some()
                && case.has_final_newline()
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

    /// Whether tracing the program could add to a diagnosis. Tracing takes a build.
    pub(crate) fn needs_tracing(&self, diagnosis: &Diagnosis, run: &Run) -> bool {
        let is_open = matches!(
            diagnosis,
            Diagnosis::Unknown
                | Diagnosis::ExtraLines(_)
                | Diagnosis::PassesUnoptimised
                | Diagnosis::UnsetMemory
        );
        let mut scanfs = self
            .source
            .iter()
            .flat_map(|source| source.syntax.calls(&["scanf"]));
        is_open && (scanfs.next().is_some() || run.verdict.is_over_a_limit())
    }

    /// Adds what tracing the program has shown.
    pub(crate) fn gather_from_tracing(
        &self,
        evidence: &mut Evidence,
        case: &Case,
        run: &Run,
    ) -> Result<()> {
        let Some(context) = &self.context else {
            return Ok(());
        };
        let grace = run.limits.milliseconds.saturating_add(GRACE_MILLISECONDS);
        evidence.ends_late = is_timeout(&run.verdict) && self.ends_within(case, grace)?;
        let Some((input, traced)) = context.take_tracing() else {
            return Ok(());
        };
        match &traced {
            Ok(Ok(program)) => {
                evidence.long_loop = program.long_loop();
                evidence.hot_spot = program.hot_spot();
                evidence.idle_scanf = program.idle_scanf();
            }
            // A rewritten copy is given more time, so it may pass where the program is only slow.
            Ok(Err(Unsearchable::NotFollowed)) if evidence.ends_late => {
                let settings = context.settings(self.problem, run);
                let hot_spot = TracedProgram::profile(&context.builder, &settings, example(case));
                evidence.hot_spot = hot_spot.ok().flatten();
            }
            Err(StressError::Judge(JudgeError::Interrupted)) => return traced.map(drop),
            // The verdict stands without this evidence. The search for a fix tells the trouble.
            Ok(Err(_)) | Err(_) => {}
        }
        context.keep_tracing(input, traced);
        Ok(())
    }
}

/// Runs the checked build on a case that the judge's build has failed in `run`.
fn checked_run(checker: &Checker, case: &Case, run: &Run) -> Result<Checked> {
    let has_timed_out = is_timeout(&run.verdict);
    if has_timed_out && case.nodes() <= TINY {
        return Ok(checker.run_within(&case.text, &case.expected, SLOW_START_MILLISECONDS)?);
    }
    let checked = checker.run(&case.text, &case.expected)?;
    // If only the checked build is too slow, it may have been on its way to the end of the stack.
    if checked.verdict.is_over_a_limit() && !has_timed_out {
        return Ok(checker.run_deep(&case.text, &case.expected)?);
    }
    Ok(checked)
}
