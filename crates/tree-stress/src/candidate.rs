//! The program under test, and what one case shows about it.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tree_cases::{Case, Problem};
use tree_core::Limits;
use tree_judge::{
    Build, Cause, Checker, Finding, Judge, Language, Remark, Room, SourceFile, Trial, Verdict,
    Warning, Workshop,
};

use crate::RepairTerms;
use crate::outcome::{Charge, Result};
use crate::watching::Bench;

/// After this many checked runs that did not get to their end, checking is given up.
const MOST_UNFINISHED: usize = 4;

/// A user's program, ready to be tested.
pub struct Candidate {
    pub(crate) judge: Judge,
    pub(crate) checker: Option<Checker>,
    pub(crate) limits: Limits,
    pub(crate) room: Room,
    /// Absent if the source cannot be watched or edited.
    pub(crate) bench: Option<Bench>,
    pub(crate) unfinished_checks: AtomicUsize,
    /// Every input that it has been seen to fail.
    failed_inputs: Mutex<BTreeSet<String>>,
    /// Absent for a command.
    pub source: Option<SourceFile>,
    /// The compiler's, if they point at real bugs.
    pub warnings: Vec<Warning>,
    /// Where the build differs from the judge's.
    pub remarks: Vec<Remark>,
}

/// Why the checked build objects to a case on which the judge's build may well pass.
pub(crate) enum Objection {
    Finding(Finding),
    /// Its answer is wrong there, each time.
    WrongAnswer,
}

impl Objection {
    pub(crate) fn finding(&self) -> Option<&Finding> {
        if let Self::Finding(finding) = self { Some(finding) } else { None }
    }
}

/// A case that a program has failed.
pub struct Suspect<P: Problem> {
    pub(crate) case: Case<P>,
    pub(crate) trial: Trial,
    pub(crate) objection: Option<Objection>,
}

impl<P: Problem> Suspect<P> {
    /// The judge's verdict and the kind of a crash, unless it is the checked build that objects.
    pub fn trial(&self) -> Option<&Trial> {
        self.objection.is_none().then_some(&self.trial)
    }

    /// What every report calls this failure.
    pub fn charge(&self) -> Charge {
        match self.objection.as_ref().map(|it| it.finding().map(|finding| &finding.cause)) {
            None => Charge::Verdict(self.verdict(), self.trial.crash),
            Some(Some(Cause::MissingReturn | Cause::DivisionByZero)) => Charge::UndefinedBehaviour,
            Some(_) => Charge::MemoryError,
        }
    }

    /// It is `Accepted` if it is the checked build that objects.
    pub(crate) fn verdict(&self) -> Verdict {
        self.trial().map_or(Verdict::Accepted, |trial| trial.run.verdict.clone())
    }
}

impl Candidate {
    /// The program of `build`, under these limits.
    pub fn new(build: Build, limits: Limits, room: Room) -> Result<Self> {
        let Build { program, checker, source, warnings, remarks, .. } = build;
        let judge = Judge::new(program, limits)?.with_room(room);
        let (bench, unfinished_checks) = Default::default();
        Ok(Self {
            judge,
            checker,
            limits,
            room,
            bench,
            unfinished_checks,
            failed_inputs: Mutex::default(),
            source,
            warnings,
            remarks,
        })
    }

    /// Runs both builds on one case, and gives it back if it fails.
    pub fn try_case<P: Problem>(&self, case: Case<P>) -> Result<Option<Suspect<P>>> {
        let trial = self.trial(&case)?;
        let is_grave = is_grave(&trial.run.verdict);
        let objection = if is_grave { None } else { self.objection(&case)? };
        let fails = objection.is_some() || trial.run.verdict != Verdict::Accepted;
        Ok(fails.then_some(Suspect { case, trial, objection }))
    }

    /// Whether the judge's build ends on a case within this much CPU time, whatever it prints.
    pub fn ends_within<P: Problem>(&self, case: &Case<P>, milliseconds: u64) -> Result<bool> {
        let trial = self.judge.timed_trial(&case.text, &case.expected, milliseconds, 0)?;
        Ok(!trial.run.verdict.is_over_a_limit())
    }

    /// Whether it is allowed more than its limits, for its language.
    pub(crate) fn has_room(&self) -> bool {
        self.room.time || self.room.memory
    }

    pub(crate) fn trial<P: Problem>(&self, case: &Case<P>) -> Result<Trial> {
        let trial = self.judge.trial(&case.text, &case.expected)?;
        self.record(case, &trial);
        Ok(trial)
    }

    /// Remembers a case if the program has failed it. A limit must have been confirmed.
    pub(crate) fn record<P: Problem>(&self, case: &Case<P>, trial: &Trial) {
        if trial.run.verdict != Verdict::Accepted {
            self.failed_inputs().insert(case.text.clone());
        }
    }

    pub(crate) fn failed_inputs(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.failed_inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many cases it gets through in a few seconds. A command that is given room may be Java.
    pub(crate) fn usual_cases(&self) -> usize {
        let of_a_command = if self.has_room() { Language::Java } else { Language::C };
        self.source.as_ref().map_or(of_a_command, |source| source.language).usual_cases()
    }

    pub(crate) fn quick_trial<P: Problem>(&self, case: &Case<P>) -> Result<Trial> {
        Ok(self.judge.quick_trial(&case.text, &case.expected)?)
    }

    /// What the checked build objects to, unless it has too often not got to its end.
    pub(crate) fn objection<P: Problem>(&self, case: &Case<P>) -> Result<Option<Objection>> {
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
    ) -> Result<Option<Objection>> {
        let Some(checker) = &self.checker else { return Ok(None) };
        for _ in 0..3 {
            let checked = checker.run(&case.text, &case.expected)?;
            if let Some(finding) = checked.finding.filter(Finding::is_certain) {
                self.failed_inputs().insert(case.text.clone());
                return Ok(Some(Objection::Finding(finding)));
            } else if checked.verdict != Verdict::WrongAnswer || checked.overflow.is_some() {
                unfinished.fetch_add(is_grave(&checked.verdict).into(), Ordering::Relaxed);
                return Ok(None);
            }
        }
        self.failed_inputs().insert(case.text.clone());
        Ok(Some(Objection::WrongAnswer))
    }

    /// The same program, with the workshop that built it. Its source can then be watched and edited.
    #[must_use]
    pub fn with_workshop(self, workshop: Arc<Workshop>, terms: RepairTerms) -> Self {
        let can_be_edited = workshop.source.language != Language::Rust;
        let bench = Bench::new(workshop, terms);
        Self { bench: can_be_edited.then_some(bench), ..self }
    }

    /// Whether there are cases, and `test` holds for each one with the judge's build.
    pub(crate) fn on_all<P: Problem>(
        &self,
        cases: &[Case<P>],
        test: impl Fn(&Case<P>, Trial) -> Result<bool> + Sync,
    ) -> Result<bool> {
        let miss = |case| Result::Ok((!test(case, self.trial(case)?)?).then_some(()));
        Ok(!cases.is_empty() && tree_judge::first(cases.iter(), miss)?.is_none())
    }
}

/// Whether a verdict is about more than whitespace.
pub(crate) fn is_grave(verdict: &Verdict) -> bool {
    !matches!(verdict, Verdict::Accepted | Verdict::PresentationError)
}
