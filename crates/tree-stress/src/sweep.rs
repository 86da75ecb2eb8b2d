//! The search through generated cases: with the judge's build, and then with the checked one.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use tree_cases::{Case, Problem};
use tree_core::Limits;
use tree_judge::{Language, Verdict, first};

use crate::candidate::is_grave;
use crate::outcome::Result;
use crate::{Candidate, Note, Outcome, Stage, Suspect, plan};

/// What a sweep found.
struct Swept<P: Problem> {
    /// The first failure, with the index of its case.
    found: Option<(usize, Suspect<P>)>,
    /// The index of the first presentation error.
    presentation: Option<usize>,
    used: Limits,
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
        let Swept { found, presentation, used } = self.sweep(seed, count, progress)?;
        let Some((index, suspect)) = found else {
            return Ok(Outcome::Passed(self.notes::<P>(used, seed)?));
        };
        progress(Stage::Shrinking);
        let mut failure = self.investigate(suspect, index + 1, seed)?;
        failure.presentation_error =
            presentation.filter(|&earlier| earlier < index).map(|index| index + 1);
        Ok(Outcome::Failed(Box::new(failure)))
    }

    /// The case that [`stress`](Self::stress) would examine, if there is one.
    pub fn first_failure<P: Problem>(&self, seed: u64, count: usize) -> Result<Option<Case<P>>> {
        Ok(self.first_suspect(seed, count)?.map(|suspect| suspect.case))
    }

    pub(crate) fn first_suspect<P: Problem>(
        &self,
        seed: u64,
        count: usize,
    ) -> Result<Option<Suspect<P>>> {
        Ok(self.sweep(seed, count, &|_| {})?.found.map(|(_, suspect)| suspect))
    }

    fn sweep<P: Problem>(
        &self,
        seed: u64,
        count: usize,
        progress: &(dyn Fn(Stage) + Sync),
    ) -> Result<Swept<P>> {
        let (presentation, milliseconds, megabytes) =
            (AtomicUsize::new(usize::MAX), AtomicU64::new(0), AtomicU64::new(0));
        let confirmed = Mutex::new(usize::MAX);
        let cases = || plan::cases::<P>(seed, count);
        let chosen = plan::chosen_count::<P>(seed, count);
        let judge = |(index, text)| -> Result<_> {
            progress(Stage::Judging(index));
            let case = Case::<P>::fair(text)?;
            let mut trial = self.judge.quick_trial(&case.text, &case.expected)?;
            if matches!(trial.run.verdict, Verdict::TimeLimit { .. } | Verdict::MemoryLimit) {
                // Confirming a limit takes long, and only the earliest case matters.
                let mut earliest = confirmed.lock().unwrap_or_else(PoisonError::into_inner);
                if *earliest < index {
                    return Ok(None);
                }
                trial = self.judge.trial_alone(&case.text, &case.expected)?;
                *earliest = if is_grave(&trial.run.verdict) { index } else { *earliest };
            }
            milliseconds.fetch_max(trial.used.milliseconds, Relaxed);
            megabytes.fetch_max(trial.used.megabytes, Relaxed);
            if trial.run.verdict == Verdict::PresentationError {
                presentation.fetch_min(index, Relaxed);
            }
            Ok(is_grave(&trial.run.verdict).then_some(Suspect { case, trial, objection: None }))
        };
        let check = |text| -> Result<_> {
            let case = Case::<P>::fair(text)?;
            let Some(objection) = self.objection(&case)? else { return Ok(None) };
            Ok(Some(Suspect { trial: self.trial(&case)?, case, objection: Some(objection) }))
        };
        let mut numbered = cases().enumerate();
        let mut found = first(numbered.by_ref().take(chosen), judge)?;
        if found.is_none() && self.checker.is_some() {
            progress(Stage::Checking);
            found = first(cases().take(chosen), check)?;
        }
        if found.is_none() {
            found = first(numbered, judge)?.map(|(index, suspect)| (chosen + index, suspect));
        }
        let presentation = Some(presentation.into_inner()).filter(|&index| index < count);
        if let (None, Some(index)) = (&found, presentation) {
            let case = Case::<P>::fair(cases().nth(index).unwrap_or_default())?;
            found = Some((index, Suspect { trial: self.trial(&case)?, case, objection: None }));
        }
        let used =
            Limits { milliseconds: milliseconds.into_inner(), megabytes: megabytes.into_inner() };
        Ok(Swept { found, presentation, used })
    }

    fn notes<P: Problem>(&self, used: Limits, seed: u64) -> Result<Vec<Note>> {
        let is_over = self.has_room()
            && (used.milliseconds > self.limits.milliseconds
                || used.megabytes > self.limits.megabytes);
        let sample = Case::<P>::fair(P::STATEMENT.sample.to_owned())?;
        let fails_without_newline = |case: Case<P>| -> Result<_> {
            let trial = self.judge.trial(case.text.trim_end(), &case.expected)?;
            Ok((trial.run.verdict != Verdict::Accepted
                && self.trial(&case)?.run.verdict == Verdict::Accepted)
                .then_some(()))
        };
        let cases = Vec::from_iter([sample].into_iter().chain(plan::probes::<P>(seed, 8).take(3)));
        let newline =
            first(cases.into_iter(), fails_without_newline)?.map(|_| Note::NeedsFinalNewline);
        Ok([is_over.then_some(Note::NeededRoom(used)), newline, self.gap_in_checks()]
            .into_iter()
            .flatten()
            .collect())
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
