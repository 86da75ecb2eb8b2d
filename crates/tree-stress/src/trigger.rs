//! Finds the trigger of a failure: a property of the input without which the program passes.
//!
//! A hypothesis is a condition that every failure seen so far meets, or two of which each failure
//! meets one. The best hypothesis is put to the test on inputs that do not meet it. One failure
//! refutes it, and narrows the choice of the next.

mod hypotheses;
mod inputs;

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tree_cases::{Case, Condition, Features, Measure, NamedProperty, Problem, fair_input};
use tree_judge::{Trial, Verdict};

use self::hypotheses::Hypotheses;
use self::inputs::{Inputs, Sample, Start};
use crate::outcome::Result;
use crate::{Candidate, Slip};

/// How many hypotheses are tested at most.
const MOST_HYPOTHESES: usize = 24;
/// Only a program that is slow on every case meets this bound.
const MOST_TIME: Duration = Duration::from_secs(20);
/// With fewer passing inputs behind it, a hypothesis is not told.
const LEAST_PASSED: usize = 20;
/// A hypothesis must pass about one input for this many of the cases that its language usually gets.
const CASES_PER_INPUT: usize = 3;
/// It must pass no more than about this many if each of them goes through the checked build.
const MOST_CHECKED_INPUTS: usize = 80;
/// Where the judge's build shows the failure, one input in this many goes through the checked build.
const CHECKED_SHARE: usize = 16;

/// What a failing input must have.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trigger {
    /// Every failing input that was seen meets one of these. There are one or two of them.
    pub conditions: Vec<Condition>,
    /// How many inputs were tried that meet none of them. All of those passed.
    pub passed: usize,
}

impl Trigger {
    /// The same as a slip, for the triggers that have one.
    pub(crate) fn as_slip(&self) -> Option<(Slip, usize)> {
        let slip = match self.conditions[..] {
            [Condition::Has(it)] if it == NamedProperty::NEGATIVE_VALUE => Slip::NeedsNegative,
            [Condition::Has(it)] if it == NamedProperty::WIDE_VALUE => Slip::NeedsWideValue,
            [Condition::AtLeast(Measure::Nodes, nodes)] => Slip::NeedsNodes(nodes),
            [Condition::AtLeast(Measure::Levels, levels)] => Slip::NeedsLevels(levels),
            _ => return None,
        };
        Some((slip, self.passed))
    }
}

/// The failure whose trigger is looked for.
pub(crate) struct TriggerSearch<'a, P: Problem> {
    pub(crate) candidate: &'a Candidate,
    /// The shrunk case.
    pub(crate) case: &'a Case<P>,
    /// The judge's build on the shrunk case.
    pub(crate) trial: &'a Trial,
    /// The input as it was before shrinking.
    pub(crate) first_input: &'a str,
    /// Whether the checked build finds an error on the shrunk case.
    pub(crate) needs_checks: bool,
    pub(crate) seed: u64,
}

enum TestResult {
    /// This many inputs passed, and none failed.
    Stands(usize),
    /// An input with these features failed.
    Refuted(Features),
    OutOfTime,
}

impl<P: Problem> TriggerSearch<'_, P> {
    pub(crate) fn run(&self) -> Result<Option<Trigger>> {
        let deadline = Instant::now() + MOST_TIME;
        let sample = Sample::new::<P>(self.seed);
        let shrunk = Features::of::<P>(&self.case.input);
        let is_at_a_limit = self.is_timeout() || self.trial.run.verdict == Verdict::MemoryLimit;
        let mut hypotheses = Hypotheses::new::<P>(&sample, shrunk.clone(), is_at_a_limit);
        for input in self
            .candidate
            .failed_inputs()
            .iter()
            .filter_map(|it| fair_input::<P>(it))
        {
            hypotheses.add_failure(Features::of::<P>(&input));
        }
        let inputs = Inputs::<P>::new(
            &sample,
            shrunk,
            [&self.case.text, self.first_input],
            self.seed,
        );
        let passed = Mutex::new(HashSet::new());
        for _ in 0..MOST_HYPOTHESES {
            let Some(conditions) = hypotheses.best() else {
                break;
            };
            let starts = inputs.starts(&conditions, self.input_count());
            match self.test(&conditions, starts, &passed, deadline)? {
                TestResult::Refuted(features) => hypotheses.add_failure(features),
                TestResult::Stands(passed @ LEAST_PASSED..) => {
                    return Ok(Some(Trigger { conditions, passed }));
                }
                TestResult::Stands(_) | TestResult::OutOfTime => break,
            }
        }
        Ok(None)
    }

    fn is_timeout(&self) -> bool {
        matches!(self.trial.run.verdict, Verdict::TimeLimit { .. })
    }

    fn input_count(&self) -> usize {
        let count = self.candidate.usual_cases() / CASES_PER_INPUT;
        if self.needs_checks {
            count.min(MOST_CHECKED_INPUTS)
        } else {
            count
        }
    }

    /// Runs the program on inputs that meet none of the conditions. `passed` holds the inputs that
    /// have passed so far, which are not run again.
    fn test(
        &self,
        conditions: &[Condition],
        starts: impl Iterator<Item = Start> + Send,
        passed: &Mutex<HashSet<String>>,
        deadline: Instant,
    ) -> Result<TestResult> {
        let passed = || passed.lock().unwrap_or_else(PoisonError::into_inner);
        let tried = Mutex::new(HashSet::new());
        let try_one = |(number, start): (usize, Start)| -> Result<_> {
            if Instant::now() > deadline {
                return Ok(Some(TestResult::OutOfTime));
            }
            let Some(case) = start.case_without::<P>(conditions) else {
                return Ok(None);
            };
            tried
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(case.text.clone());
            let is_checked = self.needs_checks || number.is_multiple_of(CHECKED_SHARE);
            let has_passed = passed().contains(&case.text);
            if !has_passed && self.fails(&case, is_checked)? {
                return Ok(Some(TestResult::Refuted(Features::of::<P>(&case.input))));
            }
            passed().insert(case.text);
            Ok(None)
        };
        let end = tree_judge::par_find_first(starts.enumerate(), try_one)?;
        let count = tried
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .len();
        Ok(end.map_or(TestResult::Stands(count), |(_, result)| result))
    }

    /// A slow program is given less than its limit, since a run near that may miss it on another day.
    fn fails(&self, case: &Case<P>, is_checked: bool) -> Result<bool> {
        let trial = if self.is_timeout() {
            let milliseconds = self.trial.limits.milliseconds / 5 * 4;
            self.candidate
                .judge
                .timed_trial(&case.text, &case.expected, milliseconds, 0)?
        } else {
            self.candidate.trial(case)?
        };
        if trial.run.verdict != Verdict::Accepted {
            return Ok(true);
        }
        // The checked build takes long to print a long answer.
        let is_checked = is_checked && case.expected.len() < 100_000;
        Ok(is_checked && self.candidate.check_failure(case)?.is_some())
    }
}
