//! Gathers the evidence about one failing case. That decides nothing.

use tree_fix::{TracedProgram, Unsearchable};
use tree_judge::{Checked, Checker, Finding, JudgeError, Run};

use crate::cause::diagnosis::diagnose;
use crate::cause::evidence::Evidence;
use crate::cause::explanation::{ErrorAtALine, Explanation};
use crate::cause::inquiry::Inquiry;
use crate::cause::tracing::Tracing;
use crate::cause::{
    briefing, dangling, growth, lost_assignment, mistake, number, overflow, overrun, recursion,
    slips, trigger,
};
use crate::error::Result;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;
use crate::search::failing::{FailingCase, is_timeout};
use crate::search::record::Builds;
use crate::shrink::smallest::{SLOW_START_MILLISECONDS, Smallest};

/// A program that seems stuck gets this much more than its limit, in case it is only slow.
const GRACE_MILLISECONDS: u64 = 1500;

/// Gathers the evidence, and gives the tracing too if one was started. Some experiments are dear, so they are
/// made only if the evidence so far leaves their question open. `failed` holds the other inputs that the
/// program is known to fail, and gets those that are found.
pub(crate) fn gather(
    inquiry: Inquiry,
    smallest: &Smallest,
    failed: &mut Vec<String>,
) -> Result<(Evidence, Option<Tracing>)> {
    let failing = &smallest.failing;
    let FailingCase { case, run, .. } = failing;
    let mut evidence = from_a_few_runs(inquiry, smallest)?;
    let explanation = diagnose(&evidence, &run.verdict).explanation;
    let finding = explanation.finding();
    if let Some(finding) = finding {
        evidence.growth = growth::of(inquiry.candidate, case, finding)?;
    }
    if evidence.is_flaky {
        return Ok((evidence, None));
    }

    // Tracing takes a build, which runs beside the search for a trigger.
    let needs_tracing = needs_tracing(inquiry.candidate, &explanation, run);
    let may_have_a_fix = diagnose(&evidence, &run.verdict).hopeless.is_none();
    let editing = inquiry
        .editing
        .filter(|it| needs_tracing || it.wants_a_fix && may_have_a_fix);
    let tracing = editing.map(|editing| Tracing::start(inquiry, editing, failing, finding));
    let mut tracing = tracing.transpose()?;
    if !explanation.is_complete() && evidence.growth.is_none() && case.has_final_newline() {
        if let Some(editing) = inquiry.editing {
            evidence.number = number::find(inquiry.candidate, editing, failing)?;
        }
        let builds = builds_that_show(failing, finding);
        let own_number = evidence.number.as_ref().map(|number| number.value);
        evidence.trigger = trigger::find(inquiry, failing, builds, own_number, failed)?;
    }
    if let Some(tracing) = tracing.as_mut().filter(|_| needs_tracing) {
        add_from_tracing(&mut evidence, inquiry, failing, tracing)?;
    }
    Ok((evidence, tracing))
}

/// The builds that it takes to see a failure, and the error that is its cause.
pub(crate) fn builds_that_show(failing: &FailingCase, finding: Option<&Finding>) -> Builds {
    if failing.check_failure.is_some() || finding.is_some_and(Finding::is_certain) {
        Builds::Both
    } else {
        Builds::Judges
    }
}

fn from_a_few_runs(
    Inquiry {
        candidate, plan, ..
    }: Inquiry,
    smallest: &Smallest,
) -> Result<Evidence> {
    let FailingCase { case, run, .. } = &smallest.failing;
    let source = candidate.build.source.as_ref();
    let mut evidence = Evidence {
        doubling_line: source.and_then(growth::doubling_line),
        lost_assignments: source.map(lost_assignment::all).unwrap_or_default(),
        warnings: candidate.build.warnings.clone(),
        has_crashed: run.crash.is_some(),
        is_tiny: case.is_tiny(),
        is_flaky: smallest.frequency.is_some(),
        ..Evidence::default()
    };
    if !evidence.is_flaky {
        evidence.io_fault = slips::io_fault(candidate, case, run)?;
        evidence.format_fault = slips::format_fault(candidate, case, run)?;
        evidence.extra_lines = slips::extra_lines(candidate, case, run)?;
        evidence.prints_nothing = slips::prints_nothing(candidate, run)?;
        evidence.mistake = mistake::recognise(candidate, case, run, plan.seed)?;
        evidence.needs_final_newline = !case.has_final_newline()
            && candidate.passes(&case.with_a_final_newline(), Builds::Judges)?;
    }
    let Some(source) = source else {
        return Ok(evidence);
    };
    let at_a_line = |mut finding: Finding| {
        finding.is_endless = recursion::is_endless(&finding, case, source);
        ErrorAtALine {
            overrun: overrun::of(&finding, source),
            follows_a_link: dangling::follows_a_link(&finding, source),
            finding,
        }
    };
    let mut finding = smallest
        .failing
        .finding()
        .cloned()
        .or_else(|| source.trace(run));
    if let Some(checker) = &candidate.build.checker
        && finding.is_none()
    {
        let checked = checked_run(checker, case, run)?;
        finding = checked.finding;
        evidence.unoptimised = Some(checked.verdict);
        // The cases that it would be compared with all have a final line end.
        if checked.overflow.is_some()
            && case.has_final_newline()
            && overflow::causes_the_failure(candidate, checker, case, plan.seed)?
        {
            evidence.overflow = checked.overflow.map(at_a_line);
        }
    }
    evidence.error = finding.map(at_a_line);
    Ok(evidence)
}

/// Whether tracing the program could add to an explanation.
fn needs_tracing(candidate: &Candidate, explanation: &Explanation, run: &Run) -> bool {
    let is_open = matches!(
        explanation,
        Explanation::Unknown
            | Explanation::ExtraLines { .. }
            | Explanation::PassesUnoptimised
            | Explanation::UnsetMemory
    );
    let syntax = candidate.build.source.iter().map(|source| &source.syntax);
    let mut scanfs = syntax.flat_map(|syntax| syntax.calls(syntax.library.scanning));
    is_open && (scanfs.next().is_some() || run.verdict.is_over_a_limit())
}

fn add_from_tracing(
    evidence: &mut Evidence,
    inquiry: Inquiry,
    FailingCase { case, run, .. }: &FailingCase,
    tracing: &mut Tracing,
) -> Result<()> {
    let candidate = inquiry.candidate;
    let grace = run.limits.milliseconds.saturating_add(GRACE_MILLISECONDS);
    evidence.ends_late =
        is_timeout(&run.verdict) && !candidate.run_within(case, grace)?.verdict.is_over_a_limit();
    match tracing.wait() {
        Ok(Ok(program)) => {
            evidence.long_loop = program.long_loop();
            evidence.hot_spot = program.hot_spot();
            evidence.idle_scanf = program.idle_scanf();
        }
        // A rewritten copy is given more time, so it may pass where the program is only slow.
        Ok(Err(Unsearchable::NotFollowed)) if evidence.ends_late => {
            if let Some((editing, source)) = inquiry.editing.zip(candidate.build.source.as_ref()) {
                let settings = briefing::settings(inquiry.plan, editing, run);
                let hot_spot = TracedProgram::profile(
                    &editing.builder,
                    source,
                    &settings,
                    briefing::example(case),
                );
                evidence.hot_spot = hot_spot.ok().flatten();
            }
        }
        Err(error) if error.is_an_interrupt() => {
            return Err(JudgeError::Interrupted.into());
        }
        // The verdict stands without this evidence. The search for a fix tells the trouble.
        Ok(Err(_)) | Err(_) => {}
    }
    Ok(())
}

/// Runs the checked build on a case that the judge's build has failed in `run`.
fn checked_run(checker: &Checker, case: &Case, run: &Run) -> Result<Checked> {
    let has_timed_out = is_timeout(&run.verdict);
    if has_timed_out && case.is_tiny() {
        return Ok(checker.run_within(&case.text, &case.expected, SLOW_START_MILLISECONDS)?);
    }
    let checked = checker.run(&case.text, &case.expected)?;
    // If only the checked build is too slow, it may have been on its way to the end of the stack.
    if checked.verdict.is_over_a_limit() && !has_timed_out {
        return Ok(checker.run_deep(&case.text, &case.expected)?);
    }
    Ok(checked)
}
