//! The search through generated cases: with the judge's build, and then with the checked one.

use parking_lot::Mutex;
use tree_judge::{Run, Verdict, par_find_first};

use crate::outcome::{Outcome, Result, Stage};
use crate::problem::case::Case;
use crate::search::candidate::{Candidate, FailingCase, is_worse_than_spacing};
use crate::search::own_numbers;
use crate::search::plan::Plan;
use crate::shrink::smallest::TINY;

/// A failing case, with its index among the generated ones.
type Found = (usize, FailingCase);
/// What a sweep found.
pub(crate) struct Swept {
    /// The first failure.
    pub(crate) found: Option<Found>,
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
    fn judge(&self, index: usize, text: String) -> Result<Option<FailingCase>> {
        (self.progress)(Stage::Judging(index));
        let case = Case::fair(self.candidate.problem, text)?;
        let mut run = self.candidate.quick_run(&case)?;
        if matches!(
            run.verdict,
            Verdict::TimeLimit { .. } | Verdict::MemoryLimit
        ) {
            let Some(again) = self.confirm_limit(index, &case)? else {
                return Ok(None);
            };
            run = again;
        }
        self.candidate.record(&case, &run);
        if run.verdict == Verdict::PresentationError {
            let mut first = self.first_misspaced.lock();
            if first.as_ref().is_none_or(|&(earliest, _)| index < earliest) {
                *first = Some((index, case.text.clone()));
            }
        }
        let fails = is_worse_than_spacing(&run.verdict);
        Ok(fails.then_some(FailingCase {
            case,
            run,
            check_failure: None,
        }))
    }

    /// Runs a case again, alone. That takes long, so it is skipped if an earlier case is confirmed.
    fn confirm_limit(&self, index: usize, case: &Case) -> Result<Option<Run>> {
        let mut earliest = self.first_over_a_limit.lock();
        if *earliest < index {
            return Ok(None);
        }
        let run = self.candidate.judge.run_alone(&case.text, &case.expected)?;
        if is_worse_than_spacing(&run.verdict) {
            *earliest = index;
        }
        Ok(Some(run))
    }

    /// The first cases go through the judge's build and then the checked one. The others follow.
    fn first_failure(&self, plan: &Plan) -> Result<Option<Found>> {
        let chosen = plan.checked_count();
        let judge = |(index, text)| self.judge(index, text);
        let mut cases = plan.cases().enumerate();
        let mut to_check = Vec::new();
        let first = cases
            .by_ref()
            .take(chosen)
            .inspect(|(_, text)| to_check.push(text.clone()));
        if let Some(found) = par_find_first(first, judge)? {
            return Ok(Some(found));
        }
        if self.candidate.checker.is_some() {
            (self.progress)(Stage::Checking);
            let check = |text| {
                self.candidate
                    .checked_failure(Case::fair(plan.problem, text)?)
            };
            if let Some(found) = par_find_first(to_check.into_iter(), check)? {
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
    pub fn stress(
        &self,
        seed: u64,
        count: usize,
        progress: &(dyn Fn(Stage) + Sync),
    ) -> Result<Outcome> {
        let Swept {
            found,
            presentation,
        } = self.sweep(seed, count, progress)?;
        let Some(found) = found else {
            return Ok(Outcome::Passed(self.notes()?));
        };
        progress(Stage::Shrinking);
        let (index, failing) = self.steadier(&found, seed, count)?.unwrap_or(found);
        let mut failure = self.investigate(failing, index + 1, Vec::new(), seed)?;
        failure.presentation_error = presentation
            .filter(|&earlier| earlier < index)
            .map(|index| index + 1);
        Ok(Outcome::Failed(Box::new(failure)))
    }

    /// A case may lie at an edge where failing is chance, such as that of the stack. A later case of
    /// the suite is then better to show, if it fails each time and in the same way.
    fn steadier(&self, (index, failing): &Found, seed: u64, count: usize) -> Result<Option<Found>> {
        // A limit and a finding of the checked build have been confirmed already.
        let is_confirmed = failing
            .failed_run()
            .is_none_or(|it| it.verdict.is_over_a_limit());
        if is_confirmed || failing.case.nodes() <= TINY || self.is_steady(&failing.case)? {
            return Ok(None);
        }
        let plan = self.plan(seed, count);
        let chosen = plan.cases().take(plan.checked_count());
        for (at, text) in chosen.enumerate().skip(index + 1) {
            let case = Case::fair(self.problem, text)?;
            let later = FailingCase {
                run: self.run(&case)?,
                case,
                check_failure: None,
            };
            if later.kind() == failing.kind() && self.is_steady(&later.case)? {
                return Ok(Some((at, later)));
            }
        }
        Ok(None)
    }

    pub(crate) fn plan(&self, seed: u64, count: usize) -> Plan {
        Plan {
            problem: self.problem,
            seed,
            count,
            own_numbers: own_numbers::values(&self.own_numbers),
        }
    }

    pub(crate) fn sweep(
        &self,
        seed: u64,
        count: usize,
        progress: &(dyn Fn(Stage) + Sync),
    ) -> Result<Swept> {
        let sweep = Sweep {
            candidate: self,
            progress,
            first_misspaced: Mutex::new(None),
            first_over_a_limit: Mutex::new(usize::MAX),
        };
        let mut found = sweep.first_failure(&self.plan(seed, count))?;
        let misspaced = sweep.first_misspaced.into_inner();
        let presentation = misspaced.as_ref().map(|&(index, _)| index);
        if found.is_none()
            && let Some((index, text)) = misspaced
        {
            let case = Case::fair(self.problem, text)?;
            found = Some((
                index,
                FailingCase {
                    run: self.run(&case)?,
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

    fn checked_failure(&self, case: Case) -> Result<Option<FailingCase>> {
        let check_failure = self.check_failure(&case)?;
        if check_failure.is_none() {
            return Ok(None);
        }
        Ok(Some(FailingCase {
            run: self.run(&case)?,
            case,
            check_failure,
        }))
    }
}
