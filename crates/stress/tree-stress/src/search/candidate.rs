//! The program under test, which runs one case at a time.

use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use tree_core::Limits;
use tree_judge::{Build, ExtraAllowance, Finding, Judge, Run, Verdict, par_find_first};

use crate::error::Result;
use crate::problem::any::AnyProblem;
use crate::problem::case::Case;
use crate::search::failing::{CheckFailure, FailingCase, is_worse_than_spacing};
use crate::search::record::{Builds, Record};

/// After this many checked runs that did not get to their end, checking is given up.
const MOST_UNFINISHED: usize = 4;
/// The checked build must give a wrong answer this many times in a row before that counts.
const WRONG_ANSWERS_IN_A_ROW: usize = 3;

/// A user's program, ready to be tested.
pub struct Candidate {
    pub(crate) problem: &'static dyn AnyProblem,
    pub(crate) build: Build,
    pub(crate) limits: Limits,
    pub(crate) allowance: ExtraAllowance,
    judge: Judge,
    pub(super) record: Mutex<Record>,
    pub(super) unfinished_checks: AtomicUsize,
}

impl Candidate {
    /// The program of `build`, under these limits.
    pub fn new(
        problem: &'static dyn AnyProblem,
        build: Build,
        limits: Limits,
        allowance: ExtraAllowance,
    ) -> Result<Self> {
        Ok(Self {
            problem,
            judge: Judge::new(build.program.clone(), limits)?.with_allowance(allowance),
            build,
            limits,
            allowance,
            record: Mutex::default(),
            unfinished_checks: AtomicUsize::new(0),
        })
    }

    /// Runs both builds on one case, and gives it back if it fails.
    pub fn try_case(&self, case: Case) -> Result<Option<FailingCase>> {
        let run = self.run(&case)?;
        let needs_checking = !is_worse_than_spacing(&run.verdict);
        let check_failure = if needs_checking {
            self.check_failure(&case)?
        } else {
            None
        };
        let fails = check_failure.is_some() || run.verdict != Verdict::Accepted;
        Ok(fails.then_some(FailingCase {
            case,
            run,
            check_failure,
        }))
    }

    /// Whether these builds pass a case. A case that has passed is not run again.
    pub(crate) fn passes(&self, case: &Case, builds: Builds) -> Result<bool> {
        let has_passed = |builds| {
            self.record
                .lock()
                .passed
                .contains(&(case.text.clone(), builds))
        };
        if !has_passed(Builds::Judges) && self.run(case)?.verdict != Verdict::Accepted {
            return Ok(false);
        }
        Ok(has_passed(builds) || self.check_failure(case)?.is_none())
    }

    /// Whether there are cases, and `test` holds for each one with the judge's build.
    pub(crate) fn on_all(
        &self,
        cases: &[Case],
        test: impl Fn(&Case, Run) -> Result<bool> + Sync,
    ) -> Result<bool> {
        let exception = |case| {
            let holds = test(case, self.run(case)?)?;
            Result::Ok((!holds).then_some(()))
        };
        Ok(!cases.is_empty() && par_find_first(cases.iter(), exception)?.is_none())
    }

    /// Runs the judge's build. A limit counts only if a second run exceeds it too.
    pub(crate) fn run(&self, case: &Case) -> Result<Run> {
        Ok(self.recorded(case, self.judge.run(&case.text, &case.expected)?))
    }

    /// Runs the judge's build once, which confirms no limit.
    pub(crate) fn quick_run(&self, case: &Case) -> Result<Run> {
        Ok(self.recorded(case, self.judge.quick_run(&case.text, &case.expected)?))
    }

    /// Runs the judge's build with none of our other runs beside it.
    pub(crate) fn run_alone(&self, case: &Case) -> Result<Run> {
        Ok(self.recorded(case, self.judge.run_alone(&case.text, &case.expected)?))
    }

    /// Runs the judge's build for this much CPU time, whatever its limit is.
    pub(crate) fn run_within(&self, case: &Case, milliseconds: u64) -> Result<Run> {
        Ok(self
            .judge
            .timed_run(&case.text, &case.expected, milliseconds, 0)?)
    }

    /// Runs the checked build, unless that has too often not got to its end.
    pub(crate) fn check_failure(&self, case: &Case) -> Result<Option<CheckFailure>> {
        if self.unfinished_checks.load(Ordering::Relaxed) >= MOST_UNFINISHED {
            return Ok(None);
        }
        self.check(case, &self.unfinished_checks)
    }

    /// Runs the checked build. A run that does not get to its end is counted in `unfinished`.
    pub(crate) fn check(
        &self,
        case: &Case,
        unfinished: &AtomicUsize,
    ) -> Result<Option<CheckFailure>> {
        let Some(checker) = &self.build.checker else {
            return Ok(None);
        };
        for _ in 0..WRONG_ANSWERS_IN_A_ROW {
            let checked = checker.run(&case.text, &case.expected)?;
            if let Some(finding) = checked.finding.filter(Finding::is_certain) {
                return Ok(Some(CheckFailure::Finding(finding)));
            }
            if checked.verdict != Verdict::WrongAnswer || checked.overflow.is_some() {
                if is_worse_than_spacing(&checked.verdict) {
                    unfinished.fetch_add(1, Ordering::Relaxed);
                } else {
                    self.record
                        .lock()
                        .passed
                        .insert((case.text.clone(), Builds::Both));
                }
                return Ok(None);
            }
        }
        Ok(Some(CheckFailure::WrongAnswer))
    }

    fn recorded(&self, case: &Case, run: Run) -> Run {
        self.record.lock().add(&case.text, &run);
        run
    }
}
