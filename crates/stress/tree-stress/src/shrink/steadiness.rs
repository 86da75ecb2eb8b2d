//! Tells a failure that always shows from one that comes and goes.

use tree_judge::Verdict;

use crate::error::Result;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;
use crate::search::failing::FailingCase;
use crate::search::plan::Plan;
use crate::search::sweep::Found;

/// How often a case has failed, if it does not always.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frequency {
    /// The runs that failed.
    pub failures: usize,
    /// All the runs.
    pub runs: usize,
}

/// How often a failing case is run again.
#[derive(Clone, Copy)]
pub(super) struct Repeats {
    /// The count if every run fails.
    while_failing: usize,
    /// The count once a run has passed.
    pub(super) after_a_pass: usize,
}

impl Repeats {
    pub(super) const USUAL: Self = Self {
        while_failing: 8,
        after_a_pass: 59,
    };
    pub(super) const OF_A_TIMEOUT: Self = Self {
        while_failing: 1,
        after_a_pass: 9,
    };
}

/// Runs a failed case again, alone. This gives `None` if every run fails.
pub(super) fn frequency(
    candidate: &Candidate,
    case: &Case,
    repeats: Repeats,
) -> Result<Option<Frequency>> {
    let mut failures = 1;
    let mut runs = 1;
    let mut last_run = repeats.while_failing;
    while runs <= last_run {
        runs += 1;
        if candidate.run_alone(case)?.verdict == Verdict::Accepted {
            last_run = repeats.after_a_pass;
        } else {
            failures += 1;
        }
    }
    Ok((failures < runs).then_some(Frequency { failures, runs }))
}

pub(super) fn fails_each_time(candidate: &Candidate, case: &Case, count: usize) -> Result<bool> {
    let repeats = Repeats {
        while_failing: count,
        after_a_pass: 0,
    };
    Ok(frequency(candidate, case, repeats)?.is_none())
}

/// A case may lie at an edge where failing is chance, such as that of the stack. A later case of
/// the plan is then better to show, if it fails each time and in the same way.
pub(crate) fn steadiest(candidate: &Candidate, plan: &Plan, found: Found) -> Result<Found> {
    let is_steady = |case: &Case| fails_each_time(candidate, case, Repeats::USUAL.while_failing);
    let first = &found.failing;
    // A limit and a finding of the checked build have been confirmed already.
    let is_confirmed = first
        .failed_run()
        .is_none_or(|it| it.verdict.is_over_a_limit());
    if is_confirmed || first.case.is_tiny() || is_steady(&first.case)? {
        return Ok(found);
    }
    let cases = plan.cases().take(plan.checked_count()).enumerate();
    for (index, text) in cases.skip(found.index + 1) {
        let case = Case::fair(plan.problem, text)?;
        let run = candidate.run(&case)?;
        let failing = FailingCase::judged(case, run);
        if failing.kind() == first.kind() && is_steady(&failing.case)? {
            return Ok(Found {
                index,
                failing,
                ..found
            });
        }
    }
    Ok(found)
}
