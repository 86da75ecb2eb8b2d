//! Chooses how to shrink each kind of failure, and checks that the smallest case fails every time.

use std::mem::discriminant;
use std::sync::atomic::AtomicUsize;

use itertools::Itertools;
use tree_cases::numbers;
use tree_judge::{Run, Verdict, par_find_first};

use crate::error::Result;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;
use crate::search::failing::{CheckFailure, FailingCase, is_timeout};
use crate::search::record::Builds;
use crate::shrink::simplify::{Budget, Shrunk, shrink};
use crate::shrink::steadiness::{self, Frequency, Repeats};

/// While a timeout is shrunk, a tiny case is stopped after this many milliseconds.
const SHORT_LIMIT_MILLISECONDS: u64 = 40;
/// The short limit for Java, Python and a checked build, which take longer to start.
pub(crate) const SLOW_START_MILLISECONDS: u64 = 500;
/// A failing case of more nodes than this is first run with the checked build.
const LARGE: usize = 20;
/// A program that needs this many nodes to time out takes long on each case, and no small one fails.
pub(crate) const HUGE: usize = 1000;

/// Where shrinking has ended.
pub(crate) struct Smallest {
    pub(crate) failing: FailingCase,
    /// Whether every simpler case was tried to its end.
    pub(crate) is_minimal: bool,
    pub(crate) frequency: Option<Frequency>,
}

impl Smallest {
    /// Where shrinking has ended on a case that the judge's build always fails.
    fn steady(
        Shrunk {
            case,
            evidence: run,
            is_minimal,
        }: Shrunk<Run>,
    ) -> Self {
        Self {
            failing: FailingCase::judged(case, run),
            is_minimal,
            frequency: None,
        }
    }
}

/// A report tells of one input. So a failure that the judge would see is shrunk to an input on
/// which the judge would see it too, unless that is a matter of chance.
pub(crate) fn smallest(candidate: &Candidate, failing: FailingCase) -> Result<Smallest> {
    let FailingCase {
        case,
        run,
        check_failure,
    } = failing;
    if let Some(check_failure) = check_failure {
        return shrink_check_failure(candidate, case, check_failure);
    }
    // A stray write may take a far larger case to do harm than to happen, and its harm is chance.
    let is_large = case.nodes() > LARGE;
    let check_failure = if is_large {
        candidate.check(&case, &AtomicUsize::new(0))?
    } else {
        None
    };
    let Some(check_failure @ CheckFailure::Finding(_)) = check_failure else {
        return shrink_verdict(candidate, case, run, Budget::USUAL);
    };
    let copy = case.clone();
    let mut checked = shrink_check_failure(candidate, copy, check_failure)?;
    if checked.failing.run.verdict == run.verdict {
        checked.failing.check_failure = None;
        return Ok(checked);
    }
    // Each step would wait for a timeout that the stray write has caused.
    if is_timeout(&run.verdict) {
        return Ok(checked);
    }
    let judged = shrink_verdict(candidate, case, run, Budget::CHECKED)?;
    Ok(if judged.frequency.is_none() {
        judged
    } else {
        checked
    })
}

/// Shrinks a case for as long as the checked build fails it in the same way.
fn shrink_check_failure(
    candidate: &Candidate,
    case: Case,
    check_failure: CheckFailure,
) -> Result<Smallest> {
    let kind = |failure: &CheckFailure| {
        failure
            .finding()
            .map(|finding| discriminant(&finding.cause))
    };
    let wanted = kind(&check_failure);
    let unfinished = AtomicUsize::new(0);
    let fails = |case: &Case| {
        Ok(candidate
            .check(case, &unfinished)?
            .filter(|failure| kind(failure) == wanted))
    };
    let Shrunk {
        case,
        evidence,
        is_minimal,
    } = shrink(
        candidate.problem,
        (case, check_failure),
        Budget::CHECKED,
        fails,
    )?;
    let run = candidate.run_alone(&case)?;
    Ok(Smallest {
        failing: FailingCase {
            case,
            run,
            check_failure: Some(evidence),
        },
        is_minimal: is_minimal && unfinished.into_inner() == 0,
        frequency: None,
    })
}

/// Shrinks a case for as long as the judge's build gets the same verdict on it.
fn shrink_verdict(
    candidate: &Candidate,
    case: Case,
    run: Run,
    mut budget: Budget,
) -> Result<Smallest> {
    let verdict = run.verdict.clone();
    let mut repeats = Repeats::USUAL;
    if is_timeout(&verdict) {
        let is_huge = case.nodes() > HUGE;
        if !is_huge && let Some(smallest) = shrink_with_a_short_limit(candidate, &case, &verdict)? {
            return Ok(smallest);
        }
        budget = if is_huge {
            Budget::BRIEF_TIMEOUTS
        } else {
            Budget::TIMEOUTS
        };
        repeats = Repeats::OF_A_TIMEOUT;
    }
    let fails = |case: &Case| {
        let run = candidate.run(case)?;
        Ok((run.verdict == verdict).then_some(run))
    };
    let original = case.clone();
    let shrunk = shrink(candidate.problem, (case, run), budget, fails)?;
    let frequency = steadiness::frequency(candidate, &shrunk.case, repeats)?;
    // Shrinking may end at an edge, such as that of the stack, where failing is chance.
    if frequency.is_some()
        && steadiness::fails_each_time(candidate, &original, repeats.after_a_pass)?
        && let Some(run) = fails(&original)?
    {
        return Ok(Smallest::steady(Shrunk {
            case: original,
            evidence: run,
            is_minimal: false,
        }));
    }
    Ok(Smallest {
        frequency,
        ..Smallest::steady(shrunk)
    })
}

/// Shrinks a timeout quickly, by stopping tiny cases early. Only the real limit counts, so this gives
/// `None` if the result is within that.
fn shrink_with_a_short_limit(
    candidate: &Candidate,
    case: &Case,
    verdict: &Verdict,
) -> Result<Option<Smallest>> {
    let limit = if candidate.allowance.is_for_a_language() {
        SLOW_START_MILLISECONDS
    } else {
        SHORT_LIMIT_MILLISECONDS
    };
    let fails = |case: &Case| {
        let run = if case.is_tiny() {
            candidate.run_within(case, limit)?
        } else {
            candidate.run(case)?
        };
        Ok((run.verdict == *verdict).then_some(()))
    };
    let copy = case.clone();
    let Shrunk {
        case, is_minimal, ..
    } = shrink(candidate.problem, (copy, ()), Budget::SHORT_TIMEOUTS, fails)?;
    let run = candidate.run_alone(&case)?;
    let is_confirmed = run.verdict == *verdict;
    Ok(is_confirmed.then(|| {
        Smallest::steady(Shrunk {
            case,
            evidence: run,
            is_minimal,
        })
    }))
}

/// Shrinking keeps to one way of failing. This tells whether no smaller case fails in any other.
pub(crate) fn passes_every_cut(candidate: &Candidate, case: &Case, builds: Builds) -> Result<bool> {
    let count = numbers(&case.text).count();
    let cuts = case
        .input
        .simpler_cases()
        .filter(|text| numbers(text).count() < count);
    let fails = |text| {
        let Ok(cut) = Case::fair(candidate.problem, text) else {
            return Ok(None);
        };
        Result::Ok((!candidate.passes(&cut, builds)?).then_some(()))
    };
    Ok(par_find_first(cuts.unique(), fails)?.is_none())
}
