//! Ranks all that is known about a failure into one diagnosis. A report only words that.

use itertools::Itertools;
use tree_cases::Unit;
use tree_judge::{Cause, Finding, Verdict, Warning};

use crate::cause::evidence::Evidence;
use crate::cause::explanation::{ErrorAtALine, Explanation};
use crate::cause::growth::Growth;
use crate::cause::lost_assignment::LostAssignment;
use crate::cause::number::DecisiveNumber;
use crate::cause::trigger::Trigger;
use crate::problem::condition::Condition;
use crate::search::failing::{is_timeout, is_worse_than_spacing};

/// All that a report tells about the cause of a failure.
pub struct Diagnosis {
    /// The surest cause.
    pub explanation: Explanation,
    /// Whether the case has no final line end, and passes with one.
    pub needs_final_newline: bool,
    /// Whether the program prints nothing on any input, unless the explanation says where its answer went.
    pub prints_nothing: bool,
    /// An assignment to a pointer parameter, which the caller never sees.
    pub lost_assignment: Option<LostAssignment>,
    /// The number of the source with which the smallest case fails, and without which it passes.
    pub number: Option<DecisiveNumber>,
    /// What an input must have for the program to fail.
    pub trigger: Option<Trigger>,
    /// The conditions of the trigger that come with their advice. One cause gets only one piece of advice.
    pub advice: Vec<Condition>,
    /// What the index or the depth of the fault goes with.
    pub growth: Option<Growth>,
    /// The compiler's warnings that bear on a question which the explanation leaves open.
    pub warnings: Vec<Warning>,
    /// Whether the program may have misread the rules, so that a walk through them helps.
    pub needs_a_lesson: bool,
    /// Why no small change is worth looking for, if none is.
    pub hopeless: Option<Hopeless>,
}

/// Why no small change could help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hopeless {
    /// The failure comes and goes, so a change could pass by chance.
    Flaky,
    /// The program is only slow.
    Slow,
    /// The rest of the diagnosis says what to do: the program does not start, or keeps a tree as a heap.
    Explained,
}

/// Weighs the evidence. `verdict` is that of the judge's build.
pub(crate) fn diagnose(evidence: &Evidence, verdict: &Verdict) -> Diagnosis {
    let explanation = surest_explanation(evidence, verdict);
    let trigger = evidence
        .trigger
        .clone()
        .filter(|it| !points_elsewhere(it, evidence, &explanation));
    let growth = evidence.growth.or_else(|| doubling_on_deep_trees(evidence));
    let lost_assignment = lost_assignment(evidence, &explanation, verdict);
    let has_advice = has_its_own_advice(&explanation) || lost_assignment.is_some();
    let mut advice = trigger
        .iter()
        .flat_map(|it| it.conditions.clone())
        .collect_vec();
    // The smallest case meets the first condition, so no other advice may come before that one's.
    let is_covered =
        |condition: &Condition| has_advice || growth.is_some() && is_about_depth(condition);
    advice.truncate(advice.iter().take_while(|it| !is_covered(it)).count());
    let may_have_misread = matches!(
        explanation,
        Explanation::Unknown | Explanation::Mistake { .. }
    );
    let has_another_cause = evidence.is_flaky
        || evidence.prints_nothing
        || evidence.needs_final_newline
        || lost_assignment.is_some();
    let mut warnings = evidence.warnings.clone();
    warnings.retain(|warning| is_worth_showing(warning, &explanation));
    Diagnosis {
        needs_final_newline: evidence.needs_final_newline,
        prints_nothing: evidence.prints_nothing
            && !matches!(explanation, Explanation::WritesAFile { .. }),
        lost_assignment,
        number: evidence.number.clone(),
        trigger,
        advice,
        growth,
        warnings,
        needs_a_lesson: *verdict == Verdict::WrongAnswer && may_have_misread && !has_another_cause,
        hopeless: hopeless(evidence, &explanation),
        explanation,
    }
}

fn surest_explanation(evidence: &Evidence, verdict: &Verdict) -> Explanation {
    let at_a_line = |error: &ErrorAtALine| Explanation::Error(Box::new(error.clone()));
    let hot_spot = evidence.hot_spot.filter(|_| is_timeout(verdict));
    let surest_first = [
        evidence.io_fault.clone(),
        evidence.mistake.clone(),
        confirmed_error(evidence, verdict).map(at_a_line),
        evidence.format_fault.clone(),
        stuck_or_slow(evidence, verdict),
        evidence.overflow.as_ref().map(at_a_line),
        evidence
            .idle_scanf
            .map(|line| Explanation::IdleScanf { line }),
        hot_spot.map(|line| Explanation::HotSpot { line }),
        difference_between_builds(evidence, verdict),
        evidence
            .extra_lines
            .map(|count| Explanation::ExtraLines { count }),
    ];
    surest_first
        .into_iter()
        .flatten()
        .next()
        .unwrap_or(Explanation::Unknown)
}

/// The error, if it explains the verdict. The checked build needs more stack, and has other values
/// in its memory. So a full stack or an exception counts only if the judge's build has crashed too.
fn confirmed_error<'a>(evidence: &'a Evidence, verdict: &Verdict) -> Option<&'a ErrorAtALine> {
    let error = evidence.error.as_ref()?;
    // The optimiser may turn an endless recursion into a loop, which then exceeds a limit.
    let has_not_ended = is_worse_than_spacing(verdict) && *verdict != Verdict::WrongAnswer;
    let became_a_loop =
        error.finding.cause == Cause::Recursion && evidence.is_tiny && has_not_ended;
    (error.finding.is_certain() || evidence.has_crashed || became_a_loop).then_some(error)
}

fn stuck_or_slow(evidence: &Evidence, verdict: &Verdict) -> Option<Explanation> {
    let Evidence {
        idle_scanf,
        hot_spot,
        ends_late,
        ..
    } = *evidence;
    if let Some(long_loop) = evidence.long_loop {
        if verdict.is_over_a_limit() && !long_loop.counts_to_a_bound && !ends_late {
            return Some(Explanation::Stuck {
                long_loop,
                idle_scanf,
            });
        }
        // After an idle `scanf`, a loop may count to a bound that was never read.
        if is_timeout(verdict) && idle_scanf.is_none() {
            return Some(Explanation::Slow {
                hot_spot: hot_spot.or(Some(long_loop.line)),
            });
        }
    }
    ends_late.then_some(Explanation::Slow { hot_spot })
}

fn difference_between_builds(evidence: &Evidence, verdict: &Verdict) -> Option<Explanation> {
    if evidence.is_flaky {
        return None;
    }
    match evidence.unoptimised.as_ref()? {
        Verdict::WrongAnswer if !is_worse_than_spacing(verdict) => Some(Explanation::UnsetMemory),
        Verdict::Accepted if *verdict == Verdict::WrongAnswer || evidence.has_crashed => {
            Some(Explanation::PassesUnoptimised)
        }
        _ => None,
    }
}

/// An error at a line and the number that it depends on have said it all. A trigger without that number
/// only names what came with it.
fn points_elsewhere(trigger: &Trigger, evidence: &Evidence, explanation: &Explanation) -> bool {
    let is_explained = explanation.finding().is_some() && evidence.number.is_some();
    is_explained && !trigger.conditions.iter().any(|it| it.has_an_own_number())
}

/// This needs no bad index, so it also serves where the program guards its array, or its index overflows.
fn doubling_on_deep_trees(evidence: &Evidence) -> Option<Growth> {
    let conditions = &evidence.trigger.as_ref()?.conditions;
    let needs_depth = conditions.iter().any(is_about_depth);
    let line = evidence.doubling_line.filter(|_| needs_depth)?;
    Some(Growth::DoublingLine { line })
}

fn is_about_depth(condition: &Condition) -> bool {
    condition
        .threshold()
        .is_some_and(|(measure, _)| measure.unit == Unit::Levels)
}

/// The most telling one, unless the cause lies elsewhere.
fn lost_assignment(
    evidence: &Evidence,
    explanation: &Explanation,
    verdict: &Verdict,
) -> Option<LostAssignment> {
    let finding = explanation.finding();
    let uses_freed_memory =
        finding.is_some_and(|it| matches!(it.cause, Cause::UseAfterFree | Cause::DoubleFree));
    let is_open = matches!(
        explanation,
        Explanation::Unknown | Explanation::ExtraLines { .. }
    ) && *verdict != Verdict::PresentationError;
    let may_be_the_cause =
        is_open || uses_freed_memory || finding.is_some_and(Finding::is_about_a_pointer);
    // `free(p); p = NULL;` is a habit of many right programs.
    let mut telling = evidence
        .lost_assignments
        .iter()
        .filter(|it| uses_freed_memory || !it.follows_a_free);
    telling.next().filter(|_| may_be_the_cause).cloned()
}

/// Whether the words for a cause also say what to do about it.
fn has_its_own_advice(explanation: &Explanation) -> bool {
    use Cause::{BadScanf, LargeLocals, MissingReturn, Overflow, PointerNeverSet};
    match explanation {
        Explanation::Error(error) => {
            let has_a_remedy = matches!(
                error.finding.cause,
                PointerNeverSet | MissingReturn | BadScanf | LargeLocals | Overflow
            );
            has_a_remedy
                || error.finding.was_outgrown
                || error.overrun.is_some()
                || error.follows_a_link
        }
        Explanation::TrailingSpace { .. }
        | Explanation::UnsetMemory
        | Explanation::PassesUnoptimised => true,
        _ => false,
    }
}

/// A warning is never the cause. It is shown where the explanation leaves a question open.
fn is_worth_showing(warning: &Warning, explanation: &Explanation) -> bool {
    if warning.hides_code {
        return true;
    }
    let Some(finding) = explanation.finding() else {
        return !explanation.is_complete()
            && !matches!(explanation, Explanation::TrailingSpace { .. });
    };
    match finding.cause {
        Cause::DeadVariable => true,
        Cause::OutsideBlock { .. } => finding
            .frames
            .first()
            .is_some_and(|it| it.line == warning.line),
        _ => finding.is_about_a_pointer(),
    }
}

fn hopeless(evidence: &Evidence, explanation: &Explanation) -> Option<Hopeless> {
    match explanation {
        _ if evidence.is_flaky => Some(Hopeless::Flaky),
        Explanation::Slow { .. } => Some(Hopeless::Slow),
        Explanation::NoMain { .. } | Explanation::UnfitMain { .. } => Some(Hopeless::Explained),
        _ => {
            matches!(evidence.growth, Some(Growth::Doubling { .. })).then_some(Hopeless::Explained)
        }
    }
}

#[cfg(test)]
mod tests {
    use tree_fix::LongLoop;

    use super::*;

    #[test]
    fn a_loop_that_ends_is_slow_and_not_stuck() {
        let explain = |counts_to_a_bound, ends_late| {
            let long_loop = Some(LongLoop {
                line: 7,
                rounds: 1000,
                counts_to_a_bound,
            });
            let evidence = Evidence {
                long_loop,
                ends_late,
                ..Evidence::default()
            };
            diagnose(&evidence, &Verdict::TimeLimit { asleep: false }).explanation
        };
        assert!(matches!(
            explain(false, false),
            Explanation::Stuck {
                long_loop: LongLoop { line: 7, .. },
                idle_scanf: None
            }
        ));
        for slow in [explain(true, false), explain(false, true)] {
            assert!(matches!(slow, Explanation::Slow { hot_spot: Some(7) }));
        }
    }

    #[test]
    fn a_known_mistake_comes_before_a_format_fault_and_that_before_an_idle_scanf() {
        let explain = |evidence: &Evidence| diagnose(evidence, &Verdict::WrongAnswer).explanation;
        let mut evidence = Evidence {
            idle_scanf: Some(3),
            ..Evidence::default()
        };
        assert!(matches!(
            explain(&evidence),
            Explanation::IdleScanf { line: 3 }
        ));
        evidence.format_fault = Some(Explanation::RunTogether);
        assert!(matches!(explain(&evidence), Explanation::RunTogether));
        evidence.mistake = Some(Explanation::Mistake {
            description: "",
            index: 0,
        });
        assert!(matches!(explain(&evidence), Explanation::Mistake { .. }));
    }
}
