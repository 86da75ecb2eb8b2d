//! The search through generated cases: with the judge's build, and then with the checked one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use itertools::chain;
use tree_cases::{Case, Problem};
use tree_core::Limits;
use tree_judge::{Language, Trial, Verdict, first};

use crate::candidate::is_grave;
use crate::investigate::{REPEATS, TINY};
use crate::outcome::Result;
use crate::{Candidate, Note, Outcome, Stage, Suspect, plan};

/// What a sweep found.
pub(crate) struct Swept<P: Problem> {
    /// The first failure, with the index of its case.
    pub(crate) found: Option<(usize, Suspect<P>)>,
    tally: Tally,
}

/// What the runs of a sweep add up to.
struct Tally {
    /// The index of the first presentation error.
    presentation: Option<usize>,
    used: Limits,
}

impl Tally {
    fn count(&mut self, index: usize, trial: &Trial) {
        self.used.milliseconds = self.used.milliseconds.max(trial.used.milliseconds);
        self.used.megabytes = self.used.megabytes.max(trial.used.megabytes);
        if trial.run.verdict == Verdict::PresentationError {
            self.presentation = Some(index.min(self.presentation.unwrap_or(index)));
        }
    }
}

impl Candidate {
    /// Tries `count` cases, and examines the first failure. The tiny cases and the suite also go
    /// through the checked build. A presentation error stands only if nothing worse is found.
    pub fn stress<P: Problem>(
        &self,
        seed: u64,
        count: usize,
        progress: &(dyn Fn(Stage) + Sync),
    ) -> Result<Outcome<P>> {
        let Swept { found, tally: Tally { presentation, used } } =
            self.sweep(seed, count, progress)?;
        let Some(found) = found else {
            return Ok(Outcome::Passed(self.notes::<P>(used, seed)?));
        };
        progress(Stage::Shrinking);
        let (index, suspect) = self.steadier(&found, seed, count)?.unwrap_or(found);
        let mut failure = self.investigate(suspect, index + 1, seed)?;
        failure.presentation_error =
            presentation.filter(|&earlier| earlier < index).map(|index| index + 1);
        Ok(Outcome::Failed(Box::new(failure)))
    }

    /// A case may lie at an edge where failing is chance, such as that of the stack. A later case of
    /// the suite is then better to show, if it fails each time and in the same way.
    fn steadier<P: Problem>(
        &self,
        (index, suspect): &(usize, Suspect<P>),
        seed: u64,
        count: usize,
    ) -> Result<Option<(usize, Suspect<P>)>> {
        let is_steady =
            |case: &Case<P>| Result::Ok(self.frequency(case, (REPEATS.0, 0))?.is_none());
        // A limit and a finding of the checked build have been confirmed already.
        let is_confirmed = suspect.trial().is_none_or(|it| it.run.verdict.is_over_a_limit());
        if is_confirmed || suspect.case.tree().len() <= TINY || is_steady(&suspect.case)? {
            return Ok(None);
        }
        let chosen = plan::cases::<P>(seed, count).take(plan::chosen_count::<P>(seed, count));
        for (at, text) in chosen.enumerate().skip(index + 1) {
            let case = Case::<P>::fair(text)?;
            let later = Suspect { trial: self.trial(&case)?, case, objection: None };
            if later.charge() == suspect.charge() && is_steady(&later.case)? {
                return Ok(Some((at, later)));
            }
        }
        Ok(None)
    }

    /// The first case that fails, if there is one.
    pub fn first_failure<P: Problem>(&self, seed: u64, count: usize) -> Result<Option<Case<P>>> {
        Ok(self.sweep(seed, count, &|_| {})?.found.map(|(_, suspect)| suspect.case))
    }

    pub(crate) fn sweep<P: Problem>(
        &self,
        seed: u64,
        count: usize,
        progress: &(dyn Fn(Stage) + Sync),
    ) -> Result<Swept<P>> {
        let used = Limits { milliseconds: 0, megabytes: 0 };
        let tally = Mutex::new(Tally { presentation: None, used });
        let confirmed = Mutex::new(count);
        let cases = || plan::cases::<P>(seed, count);
        let chosen = plan::chosen_count::<P>(seed, count);
        let judge = |(index, text)| -> Result<_> {
            progress(Stage::Judging(index));
            let case = Case::<P>::fair(text)?;
            let mut trial = self.quick_trial(&case)?;
            if matches!(trial.run.verdict, Verdict::TimeLimit { .. } | Verdict::MemoryLimit) {
                // Confirming a limit takes long, and only the earliest case matters.
                let mut earliest = confirmed.lock().unwrap_or_else(PoisonError::into_inner);
                if *earliest < index {
                    return Ok(None);
                }
                trial = self.judge.trial_alone(&case.text, &case.expected)?;
                *earliest = if is_grave(&trial.run.verdict) { index } else { *earliest };
            }
            self.record(&case, &trial);
            tally.lock().unwrap_or_else(PoisonError::into_inner).count(index, &trial);
            Ok(is_grave(&trial.run.verdict).then_some(Suspect { case, trial, objection: None }))
        };
        let mut numbered = cases().enumerate();
        let mut found = first(numbered.by_ref().take(chosen), judge)?;
        if found.is_none() && self.checker.is_some() {
            progress(Stage::Checking);
            found = first(cases().take(chosen), |text| self.checked_suspect(Case::fair(text)?))?;
        }
        if found.is_none() {
            found = first(numbered, judge)?.map(|(index, suspect)| (chosen + index, suspect));
        }
        let tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let (None, Some(index)) = (&found, tally.presentation) {
            let case = Case::<P>::fair(cases().nth(index).unwrap_or_default())?;
            found = Some((index, Suspect { trial: self.trial(&case)?, case, objection: None }));
        }
        Ok(Swept { found, tally })
    }

    fn checked_suspect<P: Problem>(&self, case: Case<P>) -> Result<Option<Suspect<P>>> {
        let objection @ Some(_) = self.objection(&case)? else { return Ok(None) };
        Ok(Some(Suspect { trial: self.trial(&case)?, case, objection }))
    }

    fn notes<P: Problem>(&self, used: Limits, seed: u64) -> Result<Vec<Note>> {
        let Limits { milliseconds, megabytes } = self.limits;
        let is_over = used.milliseconds > milliseconds || used.megabytes > megabytes;
        let room = (is_over && self.has_room()).then_some(Note::NeededRoom(used));
        let needs_newline = |Case { text, expected, .. }: Case<P>| -> Result<_> {
            let passes =
                |text| self.judge.run(text, &expected).map(|it| it.verdict == Verdict::Accepted);
            Ok((!passes(text.trim_end())? && passes(&text)?).then_some(Note::NeedsFinalNewline))
        };
        let cases = Vec::from_iter(chain([plan::sample()?], plan::probes(seed, 8).take(3)));
        let newline = first(cases.into_iter(), needs_newline)?.map(|(_, note)| note);
        Ok(chain!(room, newline, self.gap_in_checks()).collect())
    }

    /// What the runs so far could not check.
    pub fn gap_in_checks(&self) -> Option<Note> {
        let language = self.source.as_ref().map(|source| source.language);
        match &self.checker {
            None => language.is_some_and(Language::is_native).then_some(Note::Unchecked),
            Some(_) if self.unfinished_checks.load(Relaxed) > 0 => Some(Note::ChecksUnfinished),
            Some(checker) => (!checker.has_sanitizers).then_some(Note::PartlyChecked),
        }
    }
}
