//! Finds the trigger of a failure: a condition on the input without which the program passes.
//!
//! A hypothesis is a condition that every failure seen so far meets, or two of which each failure
//! meets one. The best hypothesis is put to the test on inputs that do not meet it. One failure
//! refutes it, and narrows the choice of the next. Many of those inputs are made from the failures
//! themselves, so each refutation starts a further step towards the other side of a bound.

mod described;
mod hypotheses;
mod inputs;
mod mutations;
mod sample;

use std::time::{Duration, Instant};

use itertools::{Itertools, chain};
use tree_judge::{Verdict, par_find_first};

use crate::cause::inquiry::Inquiry;
use crate::cause::trigger::described::Described;
use crate::cause::trigger::hypotheses::Hypotheses;
use crate::cause::trigger::inputs::Inputs;
use crate::cause::trigger::sample::Sample;
use crate::error::Result;
use crate::problem::case::Case;
use crate::problem::condition::Condition;
use crate::search::candidate::Candidate;
use crate::search::failing::{FailingCase, is_timeout};
use crate::search::record::Builds;

/// How many hypotheses are tested at most. Most are refuted by one of their first inputs.
const MOST_HYPOTHESES: usize = 60;
/// Only a program that is slow on every case meets this bound.
const MOST_TIME: Duration = Duration::from_secs(20);
/// With fewer passing inputs behind it, a hypothesis is not told.
const LEAST_PASSED: usize = 20;
/// A hypothesis must pass no more than about this many inputs if each of them goes through the checked build.
const MOST_CHECKED_INPUTS: usize = 80;
/// Where the judge's build shows the failure, one input in this many goes through the checked build.
const INPUTS_PER_CHECKED_INPUT: usize = 16;
/// The checked build takes too long to print an answer of this many bytes.
const LONG_ANSWER: usize = 100_000;

/// What a failing input must have.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// Every failing input that was seen meets one of these. There are one or two of them.
    pub conditions: Vec<Condition>,
    /// How many inputs were tried that meet none of them. All of those passed.
    pub passed: usize,
}

enum TestResult {
    /// No input has failed.
    Stands {
        passed: usize,
    },
    RefutedBy(Described),
    OutOfTime,
}

/// Looks for the trigger of a shrunk failure, which these builds show. `own_number` is the number of the source
/// that the failure depends on. `failed` holds the other inputs that the program is known to fail, and gets
/// those that are found.
pub(crate) fn find(
    inquiry: Inquiry,
    shrunk: &FailingCase,
    builds: Builds,
    own_number: Option<i64>,
    failed: &mut Vec<String>,
) -> Result<Option<Trigger>> {
    let Inquiry {
        candidate, plan, ..
    } = inquiry;
    let count = match builds {
        Builds::Judges => inquiry.trigger_inputs,
        Builds::Both => inquiry.trigger_inputs.min(MOST_CHECKED_INPUTS),
    };
    if count == 0 {
        return Ok(None);
    }
    let deadline = Instant::now() + MOST_TIME;
    let sample = Sample::new(plan, shrunk.case.nodes());
    let texts = chain([&shrunk.case.text], &*failed).unique();
    let mut failures = texts
        .filter_map(|text| Described::of(plan.problem, text.clone()))
        .collect_vec();
    let verdict = &shrunk.run.verdict;
    for _ in 0..MOST_HYPOTHESES {
        let hypotheses = Hypotheses {
            problem: plan.problem,
            sample: &sample,
            own_number,
            failures: &failures,
            is_at_a_limit: is_timeout(verdict) || *verdict == Verdict::MemoryLimit,
        };
        let Some(conditions) = hypotheses.best() else {
            break;
        };
        let inputs = Inputs {
            plan,
            sample: &sample,
            failures: &failures,
            conditions: &conditions,
            count,
        };
        match test(candidate, inputs.all(), builds, deadline)? {
            TestResult::RefutedBy(failure) => {
                failed.push(failure.text.clone());
                failures.push(failure);
            }
            TestResult::Stands {
                passed: passed @ LEAST_PASSED..,
            } => {
                return Ok(Some(Trigger { conditions, passed }));
            }
            TestResult::Stands { .. } | TestResult::OutOfTime => break,
        }
    }
    Ok(None)
}

fn test(
    candidate: &Candidate,
    inputs: impl Iterator<Item = Described> + Send,
    builds: Builds,
    deadline: Instant,
) -> Result<TestResult> {
    let try_one = |(number, described): (usize, Described)| -> Result<_> {
        if Instant::now() > deadline {
            return Ok(Some(TestResult::OutOfTime));
        }
        let case = Case::new(described.text.clone(), described.input.clone());
        let builds = if case.expected.len() >= LONG_ANSWER {
            Builds::Judges
        } else if number.is_multiple_of(INPUTS_PER_CHECKED_INPUT) {
            Builds::Both
        } else {
            builds
        };
        let passes = candidate.passes(&case, builds)?;
        Ok((!passes).then_some(TestResult::RefutedBy(described)))
    };
    let mut passed = 0;
    let end = par_find_first(inputs.inspect(|_| passed += 1).enumerate(), try_one)?;
    Ok(end.map_or(TestResult::Stands { passed }, |(_, result)| result))
}
