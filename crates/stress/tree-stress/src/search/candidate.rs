//! The program under test, and what one case shows about it.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use tree_core::Limits;
use tree_judge::{
    Build, Cause, Checker, Constant, ExtraAllowance, Finding, Judge, Language, Obstacle, Remark,
    Run, SourceBuilder, SourceFile, Verdict, Warning,
};

use crate::cause::context::RepairContext;
use crate::fix::repair::RepairTerms;
use crate::outcome::{FailureKind, Result};
use crate::problem::any::AnyProblem;
use crate::problem::case::Case;
use crate::search::notes::Usage;
use crate::search::own_numbers;

/// After this many checked runs that did not get to their end, checking is given up.
const MOST_UNFINISHED: usize = 4;

/// The checked build must give a wrong answer this many times in a row before that counts.
const WRONG_ANSWERS_IN_A_ROW: usize = 3;

/// A user's program, ready to be tested.
pub struct Candidate {
    pub(crate) problem: &'static dyn AnyProblem,
    pub(crate) judge: Judge,
    pub(crate) checker: Option<Checker>,
    pub(crate) limits: Limits,
    pub(crate) allowance: ExtraAllowance,
    /// Only a program whose source can be traced and edited has this.
    pub(crate) context: Option<RepairContext>,
    pub(crate) unfinished_checks: AtomicUsize,
    /// The inputs that the program has passed, each with whether the checked build has passed it too.
    passed: Mutex<HashSet<(String, bool)>>,
    pub(crate) usage: Mutex<Usage>,
    /// The numbers from which further cases are made.
    pub(crate) own_numbers: Vec<Constant>,
    /// The source. A command has none.
    pub source: Option<SourceFile>,
    /// The compiler's warnings that point at real bugs.
    pub warnings: Vec<Warning>,
    /// Where the build differs from the judge's.
    pub remarks: Vec<Remark>,
    /// What works here and not with the judge's tools, each with its line.
    pub obstacles: Vec<(Obstacle, usize)>,
}

/// How the checked build fails a case, which the judge's build may well pass.
#[derive(Clone)]
pub(crate) enum CheckFailure {
    Finding(Finding),
    /// The checked build gives a wrong answer each time.
    WrongAnswer,
}

impl CheckFailure {
    pub(crate) fn finding(&self) -> Option<&Finding> {
        if let Self::Finding(finding) = self {
            Some(finding)
        } else {
            None
        }
    }
}

/// A case that a program has failed.
#[derive(Clone)]
pub struct FailingCase {
    /// The input and its answer.
    pub case: Case,
    /// What the judge's build did with it.
    pub run: Run,
    pub(crate) check_failure: Option<CheckFailure>,
}

impl FailingCase {
    /// The run of the judge's build, unless the failure is one of the checked build.
    pub(crate) fn failed_run(&self) -> Option<&Run> {
        self.check_failure.is_none().then_some(&self.run)
    }

    /// What every report calls this failure.
    pub fn kind(&self) -> FailureKind {
        let Some(check_failure) = &self.check_failure else {
            return FailureKind::Verdict(self.verdict(), self.run.crash);
        };
        match check_failure.finding().map(|finding| &finding.cause) {
            Some(Cause::MissingReturn | Cause::DivisionByZero) => FailureKind::UndefinedBehaviour,
            _ => FailureKind::MemoryError,
        }
    }

    /// The verdict is `Accepted` if the failure is one of the checked build.
    pub fn verdict(&self) -> Verdict {
        self.failed_run()
            .map_or(Verdict::Accepted, |run| run.verdict.clone())
    }
}
impl Candidate {
    /// The program of `build`, under these limits.
    pub fn new(
        problem: &'static dyn AnyProblem,
        build: Build,
        limits: Limits,
        allowance: ExtraAllowance,
    ) -> Result<Self> {
        let Build {
            program,
            checker,
            source,
            warnings,
            remarks,
            obstacles,
        } = build;
        Ok(Self {
            problem,
            judge: Judge::new(program, limits)?.with_allowance(allowance),
            checker,
            limits,
            allowance,
            context: None,
            unfinished_checks: AtomicUsize::new(0),
            passed: Mutex::default(),
            usage: Mutex::default(),
            own_numbers: source.as_ref().map(own_numbers::of).unwrap_or_default(),
            source,
            warnings,
            remarks,
            obstacles,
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

    /// Whether the judge's build ends on a case within this much CPU time, whatever it prints.
    pub(crate) fn ends_within(&self, case: &Case, milliseconds: u64) -> Result<bool> {
        let run = self
            .judge
            .timed_run(&case.text, &case.expected, milliseconds, 0)?;
        Ok(!run.verdict.is_over_a_limit())
    }

    /// Whether the program gets more time or memory than the limits, because of its language.
    pub(crate) fn has_allowance(&self) -> bool {
        self.allowance.time || self.allowance.memory
    }

    pub(crate) fn run(&self, case: &Case) -> Result<Run> {
        let run = self.judge.run(&case.text, &case.expected)?;
        self.record(case, &run);
        Ok(run)
    }

    /// Remembers a case if the program has passed it, and what the run has used.
    pub(crate) fn record(&self, case: &Case, run: &Run) {
        if run.verdict == Verdict::Accepted {
            self.usage.lock().count(&case.text, run);
            self.passed.lock().insert((case.text.clone(), false));
        }
    }

    /// Whether the judge's build passes a case, and if asked the checked build too. A case that has passed
    /// is not run again.
    pub(crate) fn passes(&self, case: &Case, is_checked: bool) -> Result<bool> {
        let has_passed = |is_checked| {
            self.passed
                .lock()
                .contains(&(case.text.clone(), is_checked))
        };
        if !has_passed(false) && self.run(case)?.verdict != Verdict::Accepted {
            return Ok(false);
        }
        Ok(!is_checked || has_passed(true) || self.check_failure(case)?.is_none())
    }

    /// How many cases the program gets through in a few seconds. A command with an allowance may be Java.
    pub(crate) fn usual_cases(&self) -> usize {
        let of_a_command = if self.has_allowance() {
            Language::Java
        } else {
            Language::C
        };
        self.source
            .as_ref()
            .map_or(of_a_command, |source| source.language)
            .usual_cases()
    }

    pub(crate) fn quick_run(&self, case: &Case) -> Result<Run> {
        Ok(self.judge.quick_run(&case.text, &case.expected)?)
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
        let Some(checker) = &self.checker else {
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
                    self.passed.lock().insert((case.text.clone(), true));
                }
                return Ok(None);
            }
        }

        Ok(Some(CheckFailure::WrongAnswer))
    }

    /// Adds the builder that built this program. Its source can then be traced and edited.
    #[must_use]
    pub fn with_builder(self, builder: Arc<SourceBuilder>, terms: RepairTerms) -> Self {
        let can_be_edited = builder.source.language != Language::Rust;
        let context = RepairContext::new(builder, terms);
        Self {
            context: can_be_edited.then_some(context),
            ..self
        }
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
        Ok(!cases.is_empty() && tree_judge::par_find_first(cases.iter(), exception)?.is_none())
    }
}
/// Whether a verdict is a failure that is about more than whitespace.
pub(crate) fn is_worse_than_spacing(verdict: &Verdict) -> bool {
    !matches!(verdict, Verdict::Accepted | Verdict::PresentationError)
}

pub(crate) fn is_timeout(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit { .. })
}
