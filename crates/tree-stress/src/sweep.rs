//! The search through generated cases: with the judge's build, and then with the checked one.

use std::sync::{Mutex, PoisonError};

use tree_cases::{Case, Problem};
use tree_judge::{Trial, Verdict, par_find_first};

use crate::candidate::is_worse_than_spacing;
use crate::outcome::Result;
use crate::smallest::TINY;
use crate::{Candidate, FailingCase, Outcome, Stage, plan};

/// A failing case, with its index among the generated ones.
type Found<P> = (usize, FailingCase<P>);
/// What a sweep found.
pub(crate) struct Swept<P: Problem> {
    /// The first failure.
    pub(crate) found: Option<Found<P>>,
    /// The index of the first presentation error.
    presentation: Option<usize>,
}

/// What the threads of a sweep share.
struct Sweep<'a> {
    candidate: &'a Candidate,
    progress: &'a (dyn Fn(Stage) + Sync),
    /// The index and the text of the earliest case with a presentation error.
    first_misspaced: Mutex<Option<(usize, String)>>,
    /// The index of the earliest case that is confirmed to exceed a limit.
    first_over_a_limit: Mutex<usize>,
}

impl Sweep<'_> {
    /// Runs the judge's build on a case, and gives the case back if it fails by more than its spacing.
    fn judge<P: Problem>(&self, index: usize, text: String) -> Result<Option<FailingCase<P>>> {
        (self.progress)(Stage::Judging(index));
        let case = Case::fair(text)?;
        let mut trial = self.candidate.quick_trial(&case)?;
        if matches!(
            trial.run.verdict,
            Verdict::TimeLimit { .. } | Verdict::MemoryLimit
        ) {
            let Some(again) = self.confirm_limit(index, &case)? else {
                return Ok(None);
            };
            trial = again;
        }
        self.candidate.record(&case, &trial);
        if trial.run.verdict == Verdict::PresentationError {
            let mut first = self
                .first_misspaced
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            if first.as_ref().is_none_or(|&(earliest, _)| index < earliest) {
                *first = Some((index, case.text.clone()));
            }
        }
        let fails = is_worse_than_spacing(&trial.run.verdict);
        Ok(fails.then_some(FailingCase {
            case,
            trial,
            check_failure: None,
        }))
    }

    /// Runs a case again, alone. That takes long, so it is skipped if an earlier case is confirmed.
    fn confirm_limit<P: Problem>(&self, index: usize, case: &Case<P>) -> Result<Option<Trial>> {
        let mut earliest = self
            .first_over_a_limit
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if *earliest < index {
            return Ok(None);
        }
        let trial = self
            .candidate
            .judge
            .trial_alone(&case.text, &case.expected)?;
        if is_worse_than_spacing(&trial.run.verdict) {
            *earliest = index;
        }
        Ok(Some(trial))
    }

    /// The chosen cases go through the judge's build and then the checked one. The random ones follow,
    /// and then the last ones.
    fn first_failure<P: Problem>(&self, seed: u64, count: usize) -> Result<Option<Found<P>>> {
        let chosen = plan::chosen_count::<P>(seed, count);
        let judge = |(index, text)| self.judge(index, text);
        let Candidate { own_numbers, .. } = self.candidate;
        let last =
            plan::last_cases::<P>(seed, count.max(self.candidate.usual_cases()), own_numbers);
        let mut cases = plan::cases::<P>(seed, count).chain(last).enumerate();
        if let Some(found) = par_find_first(cases.by_ref().take(chosen), judge)? {
            return Ok(Some(found));
        }
        if self.candidate.checker.is_some() {
            (self.progress)(Stage::Checking);
            let check = |text| self.candidate.checked_failure(Case::fair(text)?);
            if let Some(found) = par_find_first(plan::cases::<P>(seed, count).take(chosen), check)?
            {
                return Ok(Some(found));
            }
        }
        let found = par_find_first(cases, judge)?;
        Ok(found.map(|(index, failing)| (chosen + index, failing)))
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
        let Swept {
            found,
            presentation,
        } = self.sweep(seed, count, progress)?;
        let Some(found) = found else {
            return Ok(Outcome::Passed(self.notes::<P>()?));
        };
        progress(Stage::Shrinking);
        let (index, failing) = self.steadier(&found, seed, count)?.unwrap_or(found);
        let mut failure = self.investigate(failing, index + 1, seed)?;
        failure.presentation_error = presentation
            .filter(|&earlier| earlier < index)
            .map(|index| index + 1);
        Ok(Outcome::Failed(Box::new(failure)))
    }

    /// A case may lie at an edge where failing is chance, such as that of the stack. A later case of
    /// the suite is then better to show, if it fails each time and in the same way.
    fn steadier<P: Problem>(
        &self,
        (index, failing): &Found<P>,
        seed: u64,
        count: usize,
    ) -> Result<Option<Found<P>>> {
        // A limit and a finding of the checked build have been confirmed already.
        let is_confirmed = failing
            .trial()
            .is_none_or(|it| it.run.verdict.is_over_a_limit());
        if is_confirmed || failing.case.tree().len() <= TINY || self.is_steady(&failing.case)? {
            return Ok(None);
        }
        let chosen = plan::cases::<P>(seed, count).take(plan::chosen_count::<P>(seed, count));
        for (at, text) in chosen.enumerate().skip(index + 1) {
            let case = Case::<P>::fair(text)?;
            let later = FailingCase {
                trial: self.trial(&case)?,
                case,
                check_failure: None,
            };
            if later.kind() == failing.kind() && self.is_steady(&later.case)? {
                return Ok(Some((at, later)));
            }
        }
        Ok(None)
    }

    /// The first case that fails, if there is one.
    pub fn first_failure<P: Problem>(&self, seed: u64, count: usize) -> Result<Option<Case<P>>> {
        Ok(self
            .sweep(seed, count, &|_| {})?
            .found
            .map(|(_, failing)| failing.case))
    }

    pub(crate) fn sweep<P: Problem>(
        &self,
        seed: u64,
        count: usize,
        progress: &(dyn Fn(Stage) + Sync),
    ) -> Result<Swept<P>> {
        let sweep = Sweep {
            candidate: self,
            progress,
            first_misspaced: Mutex::new(None),
            first_over_a_limit: Mutex::new(usize::MAX),
        };
        let mut found = sweep.first_failure(seed, count)?;
        let misspaced = sweep
            .first_misspaced
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let presentation = misspaced.as_ref().map(|&(index, _)| index);
        if found.is_none()
            && let Some((index, text)) = misspaced
        {
            let case = Case::fair(text)?;
            found = Some((
                index,
                FailingCase {
                    trial: self.trial(&case)?,
                    case,
                    check_failure: None,
                },
            ));
        }
        Ok(Swept {
            found,
            presentation,
        })
    }

    fn checked_failure<P: Problem>(&self, case: Case<P>) -> Result<Option<FailingCase<P>>> {
        let check_failure = self.check_failure(&case)?;
        if check_failure.is_none() {
            return Ok(None);
        }
        Ok(Some(FailingCase {
            trial: self.trial(&case)?,
            case,
            check_failure,
        }))
    }
}
