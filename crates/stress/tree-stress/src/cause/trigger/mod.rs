//! Finds the trigger of a failure: a condition on the input without which the program passes.
//!
//! A hypothesis is a condition that every failure seen so far meets, or two of which each failure
//! meets one. The best hypothesis is put to the test on inputs that do not meet it. One failure
//! refutes it, and narrows the choice of the next. Many of those inputs are made from the failures
//! themselves, so each refutation starts a further step towards the other side of a bound.

mod hypotheses;
mod inputs;
mod mutations;
mod sample;

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;
use tree_judge::{Verdict, par_find_first};

use crate::cause::trigger::hypotheses::Hypotheses;
use crate::cause::trigger::inputs::Inputs;
use crate::cause::trigger::sample::Sample;
use crate::outcome::Result;
use crate::problem::any::{AnyInput, AnyProblem};
use crate::problem::case::Case;
use crate::problem::features::{Condition, Features};
use crate::search::candidate::{Candidate, FailingCase, is_timeout};
use crate::search::own_numbers;

/// How many hypotheses are tested at most. Most are refuted by one of their first inputs.
const MOST_HYPOTHESES: usize = 60;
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
pub struct Trigger {
    /// Every failing input that was seen meets one of these. There are one or two of them.
    pub conditions: Vec<Condition>,
    /// The lines of the source on which the numbers of the conditions stand.
    pub lines: Vec<usize>,
    /// How many inputs were tried that meet none of them. All of those passed.
    pub passed: usize,
}

/// A fair input with its features.
#[derive(Clone)]
struct Described {
    text: String,
    input: Arc<dyn AnyInput>,
    features: Features,
}

impl Described {
    fn of(problem: &dyn AnyProblem, text: String) -> Option<Self> {
        let input = problem.fair_input(&text).ok()?;
        let features = Features::of(&*input);
        Some(Self {
            text,
            input,
            features,
        })
    }
}

/// The failure whose trigger is looked for.
pub(crate) struct TriggerSearch<'a> {
    pub(crate) candidate: &'a Candidate,
    pub(crate) shrunk: &'a FailingCase,
    /// Whether the checked build finds an error on the shrunk case.
    pub(crate) needs_checks: bool,
    pub(crate) seed: u64,
}

enum TestResult {
    /// This many inputs passed, and none failed.
    Stands(usize),
    RefutedBy(Described),
    OutOfTime,
}

impl TriggerSearch<'_> {
    /// `failed` holds the other inputs that the program is known to fail. The search adds those that it finds.
    pub(crate) fn run(&self, failed: &mut Vec<String>) -> Result<Option<Trigger>> {
        let deadline = Instant::now() + MOST_TIME;
        let Candidate {
            problem,
            own_numbers,
            ..
        } = self.candidate;
        let plan = self.candidate.plan(self.seed, self.candidate.usual_cases());
        let sample = Sample::new(&plan, self.shrunk.case.nodes());
        let texts = [&self.shrunk.case.text]
            .into_iter()
            .chain(&*failed)
            .unique();
        let mut failures = texts
            .filter_map(|text| Described::of(*problem, text.clone()))
            .collect_vec();
        let verdict = &self.shrunk.run.verdict;
        for _ in 0..MOST_HYPOTHESES {
            let hypotheses = Hypotheses {
                problem: *problem,
                sample: &sample,
                own_numbers,
                failures: &failures,
                is_at_a_limit: is_timeout(verdict) || *verdict == Verdict::MemoryLimit,
            };
            let Some(conditions) = hypotheses.best() else {
                break;
            };
            let inputs = Inputs {
                plan: &plan,
                sample: &sample,
                failures: &failures,
                conditions: &conditions,
                count: self.input_count(),
            };
            match self.test(inputs.all(), deadline)? {
                TestResult::RefutedBy(failure) => {
                    failed.push(failure.text.clone());
                    failures.push(failure);
                }
                TestResult::Stands(passed @ LEAST_PASSED..) => {
                    let lines = conditions
                        .iter()
                        .flat_map(|&it| own_numbers::lines_of(own_numbers, it));
                    let lines = lines.sorted().dedup().collect();
                    return Ok(Some(Trigger {
                        conditions,
                        lines,
                        passed,
                    }));
                }
                TestResult::Stands(_) | TestResult::OutOfTime => break,
            }
        }
        Ok(None)
    }

    fn input_count(&self) -> usize {
        let count = self.candidate.usual_cases() / CASES_PER_INPUT;
        if self.needs_checks {
            count.min(MOST_CHECKED_INPUTS)
        } else {
            count
        }
    }

    fn test(
        &self,
        inputs: impl Iterator<Item = Described> + Send,
        deadline: Instant,
    ) -> Result<TestResult> {
        let try_one = |(number, described): (usize, Described)| -> Result<_> {
            if Instant::now() > deadline {
                return Ok(Some(TestResult::OutOfTime));
            }
            let case = Case::new(described.text.clone(), described.input.clone());
            let is_checked = self.needs_checks || number.is_multiple_of(CHECKED_SHARE);
            Ok(self
                .fails(&case, is_checked)?
                .then_some(TestResult::RefutedBy(described)))
        };
        let mut count = 0;
        let end = par_find_first(inputs.inspect(|_| count += 1).enumerate(), try_one)?;
        Ok(end.map_or(TestResult::Stands(count), |(_, result)| result))
    }

    fn fails(&self, case: &Case, is_checked: bool) -> Result<bool> {
        // The checked build takes long to print a long answer.
        let is_checked = is_checked && case.expected.len() < 100_000;
        Ok(!self.candidate.passes(case, is_checked)?)
    }
}
