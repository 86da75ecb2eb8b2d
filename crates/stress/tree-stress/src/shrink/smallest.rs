//! Chooses how to shrink each kind of failure, and checks that the smallest case fails every time.

use std::mem::discriminant;
use std::sync::atomic::AtomicUsize;

use tree_judge::{Run, Verdict};

use crate::outcome::Result;
use crate::problem::case::Case;
use crate::search::candidate::{Candidate, CheckFailure, FailingCase, is_timeout};
use crate::shrink::simplify::shrink;
use crate::shrink::simplify::{Budget, Shrunk};

/// On a case of up to this many nodes, a program that ends takes hardly any time.
pub(crate) const TINY: usize = 8;
/// While a timeout is shrunk, a tiny case is stopped after this many milliseconds.
const SHORT_LIMIT_MILLISECONDS: u64 = 40;
/// The short limit for Java, Python and a checked build, which take longer to start.
pub(crate) const SLOW_START_MILLISECONDS: u64 = 500;
/// A failing case of more nodes than this is first run with the checked build.
const LARGE: usize = 20;
/// A program that needs this many nodes to time out takes long on each case, and no small one fails.
pub(crate) const HUGE: usize = 1000;

/// How often a failing case is run again.
#[derive(Clone, Copy)]
struct Repeats {
    /// The count if every run fails.
    while_failing: usize,
    /// The count once a run has passed.
    after_a_pass: usize,
}

const REPEATS: Repeats = Repeats {
    while_failing: 8,
    after_a_pass: 59,
};
const REPEATS_OF_A_TIMEOUT: Repeats = Repeats {
    while_failing: 1,
    after_a_pass: 9,
};

/// Where shrinking has ended.
pub(crate) struct Smallest {
    pub(crate) failing: FailingCase,
    /// Whether every simpler case was tried to its end.
    pub(crate) is_minimal: bool,
    /// The number of failures and of runs, if the case does not always fail.
    pub(crate) frequency: Option<(usize, usize)>,
}

impl Smallest {
    /// A case that the judge's build always fails.
    fn steady(case: Case, run: Run, is_minimal: bool) -> Self {
        let failing = FailingCase {
            case,
            run,
            check_failure: None,
        };
        Self {
            failing,
            is_minimal,
            frequency: None,
        }
    }
}

impl Candidate {
    /// A report tells of one input. So a failure that the judge would see is shrunk to an input on
    /// which the judge would see it too, unless that is a matter of chance.
    pub(crate) fn smallest(&self, failing: FailingCase) -> Result<Smallest> {
        let FailingCase {
            case,
            run,
            check_failure,
        } = failing;
        if let Some(check_failure) = check_failure {
            return self.shrink_check_failure(case, check_failure);
        }
        // A stray write may take a far larger case to do harm than to happen, and its harm is chance.
        let is_large = case.nodes() > LARGE;
        let check_failure = if is_large {
            self.check(&case, &AtomicUsize::new(0))?
        } else {
            None
        };
        let Some(check_failure @ CheckFailure::Finding(_)) = check_failure else {
            return self.shrink_verdict(case, run, Budget::USUAL);
        };
        let copy = case.clone();
        let mut checked = self.shrink_check_failure(copy, check_failure)?;
        if checked.failing.run.verdict == run.verdict {
            checked.failing.check_failure = None;
            return Ok(checked);
        }
        // Each step would wait for a timeout that the stray write has caused.
        if is_timeout(&run.verdict) {
            return Ok(checked);
        }
        let judged = self.shrink_verdict(case, run, Budget::CHECKED)?;
        Ok(if judged.frequency.is_none() {
            judged
        } else {
            checked
        })
    }

    /// Shrinks a case for as long as the checked build fails it in the same way.
    fn shrink_check_failure(&self, case: Case, check_failure: CheckFailure) -> Result<Smallest> {
        let kind = |failure: &CheckFailure| {
            failure
                .finding()
                .map(|finding| discriminant(&finding.cause))
        };
        let wanted = kind(&check_failure);
        let unfinished = AtomicUsize::new(0);
        let fails = |case: &Case| {
            Ok(self
                .check(case, &unfinished)?
                .filter(|failure| kind(failure) == wanted))
        };
        let Shrunk {
            case,
            evidence,
            is_minimal,
        } = shrink(self.problem, (case, check_failure), Budget::CHECKED, fails)?;
        let run = self.judge.run_alone(&case.text, &case.expected)?;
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
    fn shrink_verdict(&self, case: Case, run: Run, mut budget: Budget) -> Result<Smallest> {
        let verdict = run.verdict.clone();
        let mut repeats = REPEATS;
        if is_timeout(&verdict) {
            let is_huge = case.nodes() > HUGE;
            if !is_huge && let Some(smallest) = self.shrink_with_a_short_limit(&case, &verdict)? {
                return Ok(smallest);
            }
            budget = if is_huge {
                Budget::BRIEF_TIMEOUTS
            } else {
                Budget::TIMEOUTS
            };
            repeats = REPEATS_OF_A_TIMEOUT;
        }
        let fails = |case: &Case| {
            let run = self.run(case)?;
            Ok((run.verdict == verdict).then_some(run))
        };
        let original = case.clone();
        let shrunk = shrink(self.problem, (case, run), budget, fails)?;
        let frequency = self.frequency(&shrunk.case, repeats)?;
        // Shrinking may end at an edge, such as that of the stack, where failing is chance.
        if frequency.is_some()
            && self.fails_each_time(&original, repeats.after_a_pass)?
            && let Some(run) = fails(&original)?
        {
            return Ok(Smallest::steady(original, run, false));
        }
        Ok(Smallest {
            frequency,
            ..Smallest::steady(shrunk.case, shrunk.evidence, shrunk.is_minimal)
        })
    }

    /// Shrinks a timeout quickly, by stopping tiny cases early. Only the real limit counts, so this gives
    /// `None` if the result is within that.
    fn shrink_with_a_short_limit(
        &self,
        case: &Case,
        verdict: &Verdict,
    ) -> Result<Option<Smallest>> {
        let limit = if self.has_allowance() {
            SLOW_START_MILLISECONDS
        } else {
            SHORT_LIMIT_MILLISECONDS
        };
        let fails = |case: &Case| {
            let run = if case.nodes() <= TINY {
                self.judge.timed_run(&case.text, &case.expected, limit, 0)?
            } else {
                self.run(case)?
            };
            Ok((run.verdict == *verdict).then_some(()))
        };
        let copy = case.clone();
        let Shrunk {
            case, is_minimal, ..
        } = shrink(self.problem, (copy, ()), Budget::SHORT_TIMEOUTS, fails)?;
        let run = self.judge.run_alone(&case.text, &case.expected)?;
        Ok((run.verdict == *verdict).then(|| Smallest::steady(case, run, is_minimal)))
    }

    /// Whether a failed case fails again in each of a few runs.
    pub(crate) fn is_steady(&self, case: &Case) -> Result<bool> {
        self.fails_each_time(case, REPEATS.while_failing)
    }

    fn fails_each_time(&self, case: &Case, count: usize) -> Result<bool> {
        let repeats = Repeats {
            while_failing: count,
            after_a_pass: 0,
        };
        Ok(self.frequency(case, repeats)?.is_none())
    }

    /// Runs a failed case again, alone. Gives the number of failures and of runs, if some run passes.
    fn frequency(&self, case: &Case, repeats: Repeats) -> Result<Option<(usize, usize)>> {
        let mut failures = 1;
        let mut runs = 1;
        let mut last_run = repeats.while_failing;
        while runs <= last_run {
            let run = self.judge.run_alone(&case.text, &case.expected)?;
            runs += 1;
            if run.verdict == Verdict::Accepted {
                last_run = repeats.after_a_pass;
            } else {
                failures += 1;
            }
        }
        Ok((failures < runs).then_some((failures, runs)))
    }
}
