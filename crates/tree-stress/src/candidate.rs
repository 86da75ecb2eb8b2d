//! The program under test, and what one case shows about it.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tree_cases::{Case, Problem};
use tree_core::Limits;
use tree_judge::{
    Build, Cause, Checker, ExtraAllowance, Finding, Judge, Language, Obstacle, Remark,
    SourceBuilder, SourceFile, Trial, Verdict, Warning,
};

use crate::context::RepairContext;
use crate::notes::Usage;
use crate::outcome::{FailureKind, Result};
use crate::{RepairTerms, own_numbers};

/// After this many checked runs that did not get to their end, checking is given up.
const MOST_UNFINISHED: usize = 4;

/// The checked build must give a wrong answer this many times in a row before that counts.
const WRONG_ANSWERS_IN_A_ROW: usize = 3;

/// A user's program, ready to be tested.
pub struct Candidate {
    pub(crate) judge: Judge,
    pub(crate) checker: Option<Checker>,
    pub(crate) limits: Limits,
    pub(crate) allowance: ExtraAllowance,
    /// Only a program whose source can be traced and edited has this.
    pub(crate) context: Option<RepairContext>,
    pub(crate) unfinished_checks: AtomicUsize,
    /// Every input that the program has been seen to fail.
    failed_inputs: Mutex<BTreeSet<String>>,
    usage: Mutex<Usage>,
    /// The numbers from which further cases are made.
    pub(crate) own_numbers: Vec<i64>,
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
pub struct FailingCase<P: Problem> {
    pub(crate) case: Case<P>,
    pub(crate) trial: Trial,
    pub(crate) check_failure: Option<CheckFailure>,
}

impl<P: Problem> FailingCase<P> {
    /// The run of the judge's build, unless the failure is one of the checked build.
    pub fn trial(&self) -> Option<&Trial> {
        self.check_failure.is_none().then_some(&self.trial)
    }

    /// What every report calls this failure.
    pub fn kind(&self) -> FailureKind {
        let Some(check_failure) = &self.check_failure else {
            return FailureKind::Verdict(self.verdict(), self.trial.crash);
        };
        match check_failure.finding().map(|finding| &finding.cause) {
            Some(Cause::MissingReturn | Cause::DivisionByZero) => FailureKind::UndefinedBehaviour,
            _ => FailureKind::MemoryError,
        }
    }

    /// The verdict is `Accepted` if the failure is one of the checked build.
    pub(crate) fn verdict(&self) -> Verdict {
        self.trial()
            .map_or(Verdict::Accepted, |trial| trial.run.verdict.clone())
    }
}
impl Candidate {
    /// The program of `build`, under these limits.
    pub fn new(build: Build, limits: Limits, allowance: ExtraAllowance) -> Result<Self> {
        let Build {
            program,
            checker,
            source,
            warnings,
            remarks,
            obstacles,
            ..
        } = build;
        Ok(Self {
            judge: Judge::new(program, limits)?.with_allowance(allowance),
            checker,
            limits,
            allowance,
            context: None,
            unfinished_checks: AtomicUsize::new(0),
            failed_inputs: Mutex::default(),
            usage: Mutex::default(),
            own_numbers: source.as_ref().map(own_numbers::of).unwrap_or_default(),
            source,
            warnings,
            remarks,
            obstacles,
        })
    }

    /// Runs both builds on one case, and gives it back if it fails.
    pub fn try_case<P: Problem>(&self, case: Case<P>) -> Result<Option<FailingCase<P>>> {
        let trial = self.trial(&case)?;
        let needs_checking = !is_worse_than_spacing(&trial.run.verdict);
        let check_failure = if needs_checking {
            self.check_failure(&case)?
        } else {
            None
        };
        let fails = check_failure.is_some() || trial.run.verdict != Verdict::Accepted;
        Ok(fails.then_some(FailingCase {
            case,
            trial,
            check_failure,
        }))
    }

    /// Whether the judge's build ends on a case within this much CPU time, whatever it prints.
    pub fn ends_within<P: Problem>(&self, case: &Case<P>, milliseconds: u64) -> Result<bool> {
        let trial = self
            .judge
            .timed_trial(&case.text, &case.expected, milliseconds, 0)?;
        Ok(!trial.run.verdict.is_over_a_limit())
    }

    /// Whether the program gets more time or memory than the limits, because of its language.
    pub(crate) fn has_allowance(&self) -> bool {
        self.allowance.time || self.allowance.memory
    }

    pub(crate) fn trial<P: Problem>(&self, case: &Case<P>) -> Result<Trial> {
        let trial = self.judge.trial(&case.text, &case.expected)?;
        self.record(case, &trial);
        Ok(trial)
    }

    /// Remembers a case that the program has failed, or else what it used. A limit must have been confirmed.
    pub(crate) fn record<P: Problem>(&self, case: &Case<P>, trial: &Trial) {
        if trial.run.verdict == Verdict::Accepted {
            self.usage().count(&case.text, trial);
        } else {
            self.failed_inputs().insert(case.text.clone());
        }
    }

    pub(crate) fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn failed_inputs(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.failed_inputs
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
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

    pub(crate) fn quick_trial<P: Problem>(&self, case: &Case<P>) -> Result<Trial> {
        Ok(self.judge.quick_trial(&case.text, &case.expected)?)
    }

    /// Runs the checked build, unless that has too often not got to its end.
    pub(crate) fn check_failure<P: Problem>(&self, case: &Case<P>) -> Result<Option<CheckFailure>> {
        if self.unfinished_checks.load(Ordering::Relaxed) >= MOST_UNFINISHED {
            return Ok(None);
        }
        self.check(case, &self.unfinished_checks)
    }

    /// Runs the checked build. A run that does not get to its end is counted in `unfinished`.
    pub(crate) fn check<P: Problem>(
        &self,
        case: &Case<P>,
        unfinished: &AtomicUsize,
    ) -> Result<Option<CheckFailure>> {
        let Some(checker) = &self.checker else {
            return Ok(None);
        };
        for _ in 0..WRONG_ANSWERS_IN_A_ROW {
            let checked = checker.run(&case.text, &case.expected)?;
            if let Some(finding) = checked.finding.filter(Finding::is_certain) {
                self.failed_inputs().insert(case.text.clone());
                return Ok(Some(CheckFailure::Finding(finding)));
            }
            if checked.verdict != Verdict::WrongAnswer || checked.overflow.is_some() {
                if is_worse_than_spacing(&checked.verdict) {
                    unfinished.fetch_add(1, Ordering::Relaxed);
                }
                return Ok(None);
            }
        }
        self.failed_inputs().insert(case.text.clone());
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
    pub(crate) fn on_all<P: Problem>(
        &self,
        cases: &[Case<P>],
        test: impl Fn(&Case<P>, Trial) -> Result<bool> + Sync,
    ) -> Result<bool> {
        let exception = |case| {
            let holds = test(case, self.trial(case)?)?;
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
