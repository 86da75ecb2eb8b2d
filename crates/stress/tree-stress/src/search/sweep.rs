//! The search through generated cases: with the judge's build, and then with the checked one.

use parking_lot::Mutex;
use tree_judge::{Run, Verdict, par_find_first};

use crate::error::Result;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;
use crate::search::failing::{FailingCase, is_worse_than_spacing};
use crate::search::plan::Plan;

/// What the search for a failure is busy with.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    /// It runs the judge's build.
    Judging {
        /// How many cases it has handed out.
        done: usize,
    },
    /// It runs the checked build.
    Checking,
    /// It has found a failure.
    Shrinking,
}

/// The first failure of a sweep.
pub struct Found {
    /// The index of its case in the plan.
    pub index: usize,
    /// The case, and what the program did with it.
    pub failing: FailingCase,
    /// The index of an earlier case with a presentation error, which is the lesser fault.
    pub misspaced: Option<usize>,
}

/// Tries the cases of a plan until one fails. A presentation error stands only if nothing worse is found.
pub(crate) fn sweep(
    candidate: &Candidate,
    plan: &Plan,
    progress: &(dyn Fn(Stage) + Sync),
) -> Result<Option<Found>> {
    let sweep = Sweep {
        candidate,
        progress,
        first_misspaced: Mutex::new(None),
        first_over_a_limit: Mutex::new(usize::MAX),
    };
    let worse = sweep.first_failure(plan)?;
    let first_misspaced = sweep.first_misspaced.into_inner();
    let misspaced = first_misspaced.as_ref().map(|&(index, _)| index);
    Ok(worse.or(first_misspaced).map(|(index, failing)| Found {
        index,
        failing,
        misspaced: misspaced.filter(|&earlier| earlier < index),
    }))
}

/// What the threads of a sweep share.
struct Sweep<'a> {
    candidate: &'a Candidate,
    progress: &'a (dyn Fn(Stage) + Sync),
    /// The earliest case with a presentation error, and its index.
    first_misspaced: Mutex<Option<(usize, FailingCase)>>,
    /// The index of the earliest case that is confirmed to exceed a limit.
    first_over_a_limit: Mutex<usize>,
}

impl Sweep<'_> {
    /// Runs the judge's build on a case, and gives the case back if it fails by more than its spacing.
    fn judge(&self, index: usize, text: String) -> Result<Option<FailingCase>> {
        (self.progress)(Stage::Judging { done: index });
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
        if run.verdict == Verdict::PresentationError {
            let mut first = self.first_misspaced.lock();
            if first.as_ref().is_none_or(|&(earliest, _)| index < earliest) {
                *first = Some((index, FailingCase::judged(case, run)));
            }
            return Ok(None);
        }
        Ok(is_worse_than_spacing(&run.verdict).then(|| FailingCase::judged(case, run)))
    }

    /// Runs a case again, alone. That takes long, so it is skipped if an earlier case is confirmed.
    fn confirm_limit(&self, index: usize, case: &Case) -> Result<Option<Run>> {
        let mut earliest = self.first_over_a_limit.lock();
        if *earliest < index {
            return Ok(None);
        }
        let run = self.candidate.run_alone(case)?;
        if is_worse_than_spacing(&run.verdict) {
            *earliest = index;
        }
        Ok(Some(run))
    }

    /// The first cases go through the judge's build and then the checked one. The others follow.
    fn first_failure(&self, plan: &Plan) -> Result<Option<(usize, FailingCase)>> {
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
        if self.candidate.build.checker.is_some() {
            (self.progress)(Stage::Checking);
            let check = |text| self.check(Case::fair(plan.problem, text)?);
            if let Some(found) = par_find_first(to_check.into_iter(), check)? {
                return Ok(Some(found));
            }
        }
        let found = par_find_first(cases, judge)?;
        Ok(found.map(|(index, failing)| (chosen + index, failing)))
    }

    /// Runs the checked build on a case, and gives the case back if it fails.
    fn check(&self, case: Case) -> Result<Option<FailingCase>> {
        let check_failure = self.candidate.check_failure(&case)?;
        if check_failure.is_none() {
            return Ok(None);
        }
        let run = self.candidate.run(&case)?;
        Ok(Some(FailingCase {
            case,
            run,
            check_failure,
        }))
    }
}
