//! Examines a failure: shrinks its case, and finds its cause.

use itertools::Itertools;
use tree_cases::numbers;
use tree_judge::{Run, Verdict, par_find_first};

use crate::cause::diagnosis::{Diagnosis, diagnose};
use crate::cause::gather::{builds_that_show, gather};
use crate::cause::inquiry::Inquiry;
use crate::cause::tracing::Tracing;
use crate::error::Result;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;
use crate::search::failing::{FailingCase, FailureKind};
use crate::search::sweep::Found;
use crate::shrink::smallest::{self, Smallest};
use crate::shrink::steadiness::Frequency;

/// An input that was met on the way is shrunk in its turn if it has at most this share of the numbers.
const FAR_SMALLER: f64 = 0.9;

/// A failure, shrunk and examined.
pub struct Failure {
    /// The case that first showed it.
    pub found: Found,
    /// The smallest case found.
    pub smallest: FailingCase,
    /// Whether every simpler case was tried to its end.
    pub is_minimal: bool,
    /// How often that case fails, if it does not always.
    pub frequency: Option<Frequency>,
    /// The cause.
    pub diagnosis: Diagnosis,
    /// The first sample of the statement that the program fails.
    pub failed_sample: Option<FailedSample>,
}

/// A sample of the statement, and how a program fails it.
pub struct FailedSample {
    /// Its number, from 1.
    pub number: usize,
    /// What the program gets for it.
    pub kind: FailureKind,
}

/// Shrinks and examines a failure. `others` are further inputs that the program has failed. The search
/// for a fix can go on from the tracing.
pub(crate) fn investigate(
    inquiry: Inquiry,
    mut found: Found,
    others: Vec<String>,
) -> Result<(Failure, Option<Tracing>)> {
    let candidate = inquiry.candidate;
    found.failing = with_a_final_newline_if_that_fails_too(candidate, found.failing)?;
    let mut failed = [vec![found.failing.case.text.clone()], others].concat();
    let mut shrunk = smallest::smallest(candidate, found.failing.clone())?;
    let (mut evidence, mut tracing) = gather(inquiry, &shrunk, &mut failed)?;
    // Shrinking only cuts. The search for a trigger also reshapes, and may so have got further.
    if let Some(smaller) = far_smaller(candidate, &shrunk.failing, &failed)? {
        let further = smallest::smallest(candidate, smaller)?;
        if further.frequency.is_none() {
            failed.push(shrunk.failing.case.text);
            shrunk = further;
            (evidence, tracing) = gather(inquiry, &shrunk, &mut failed)?;
        }
    }

    let Smallest {
        failing,
        is_minimal,
        frequency,
    } = shrunk;
    let diagnosis = diagnose(&evidence, &failing.run.verdict);
    let is_steady = frequency.is_none();
    let builds = builds_that_show(&failing, diagnosis.explanation.finding());
    let failure = Failure {
        found,
        is_minimal: is_minimal
            && is_steady
            && smallest::passes_every_cut(candidate, &failing.case, builds)?,
        failed_sample: if is_steady {
            failed_sample(candidate)?
        } else {
            None
        },
        smallest: failing,
        frequency,
        diagnosis,
    };
    Ok((failure, tracing))
}

/// A case with no final line end may fail for any other reason.
fn with_a_final_newline_if_that_fails_too(
    candidate: &Candidate,
    failing: FailingCase,
) -> Result<FailingCase> {
    if failing.case.has_final_newline() {
        return Ok(failing);
    }
    let ended = candidate.try_case(failing.case.with_a_final_newline())?;
    Ok(ended
        .filter(|ended| ended.kind() == failing.kind())
        .unwrap_or(failing))
}

/// One of the failed inputs that is far smaller than a case, and fails in the same way.
fn far_smaller(
    candidate: &Candidate,
    failing: &FailingCase,
    failed: &[String],
) -> Result<Option<FailingCase>> {
    // A further shrinking would take too long.
    if failing.run.verdict.is_over_a_limit() {
        return Ok(None);
    }
    let count = |text: &String| numbers(text).count();
    let most = FAR_SMALLER * count(&failing.case.text) as f64;
    let smaller = failed.iter().filter(|text| count(text) as f64 <= most);
    for text in smaller.sorted_by_key(|text| count(text)) {
        let other = candidate.try_case(Case::fair(candidate.problem, text.clone())?)?;
        if other
            .as_ref()
            .is_some_and(|other| other.kind() == failing.kind())
        {
            return Ok(other);
        }
    }
    Ok(None)
}

fn failed_sample(candidate: &Candidate) -> Result<Option<FailedSample>> {
    let fails = |text: &&str| {
        let sample = Case::fair(candidate.problem, text.to_string())?;
        let Run { verdict, crash, .. } = candidate.quick_run(&sample)?;
        Result::Ok((verdict != Verdict::Accepted).then_some(FailureKind::Judged { verdict, crash }))
    };
    let found = par_find_first(candidate.problem.statement().samples.iter(), fails)?;
    Ok(found.map(|(index, kind)| FailedSample {
        number: index + 1,
        kind,
    }))
}
