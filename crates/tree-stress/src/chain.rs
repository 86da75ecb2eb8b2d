//! Looks for a chain of up to three edits, one slip at a time.
//!
//! A shrunk input usually shows one slip alone. So a round looks for the edits that mend it, and the
//! best few each get a round of their own, on an input that still fails. The best-looking edit may be
//! a dead end, so rounds wait on an agenda, and the one that has strayed least from the best goes next.

use std::mem;

use itertools::{Itertools, chain};
use tree_cases::{Case, Problem};
use tree_fix::{Edit, Example, Grade, Round, Target, Watched, most_batches};

use crate::outcome::Result;
use crate::shrink::{Budget, shrink_by};
use crate::watching::{Bench, example};
use crate::whole_run::WholeRun;
use crate::{Candidate, Effort, Failure, Repair, RepairStage, Step, Stop, StressError};

const MOST_STEPS: usize = 3;
/// How many of a round's edits get a round of their own.
const MOST_BRANCHES: usize = 3;
const MOST_WHOLE_RUNS: usize = 8;
/// A round tries this many batches before any longer chain, since fewer edits are better.
const FIRST_BATCHES: usize = 2;
/// What it counts as straying to take an edit that breaks an example, and to go on with a round's
/// later batches. Taking the second-best edit counts as 1.
const BREAKING: usize = 1;
const LATER_BATCH: usize = 2;
/// How many simpler cases are run together while shrinking.
const SHRINKING_CHUNK: usize = 32;

enum Work {
    /// The edits have not been built yet. With its steps, the program still fails this example.
    Open(Example),
    /// A round goes on with its next batch.
    Continue(Box<Round>),
}

struct Branch {
    steps: Vec<Step>,
    work: Work,
    straying: usize,
}

struct Search<'a, P: Problem> {
    candidate: &'a Candidate,
    bench: &'a Bench,
    failure: &'a Failure<P>,
    progress: &'a dyn Fn(RepairStage),
    agenda: Vec<Branch>,
    /// The cases on which whole runs have failed.
    counterexamples: Vec<Target>,
    batches_left: usize,
    whole_runs_left: usize,
    effort: Effort,
}

/// Running out of time is no error here.
pub(crate) fn search<P: Problem>(
    candidate: &Candidate,
    bench: &Bench,
    failure: &Failure<P>,
    progress: &dyn Fn(RepairStage),
) -> Result<Repair> {
    let mut search = Search {
        candidate,
        bench,
        failure,
        progress,
        agenda: Vec::new(),
        counterexamples: Vec::new(),
        batches_left: most_batches(&bench.workshop.source),
        whole_runs_left: MOST_WHOLE_RUNS,
        effort: Effort::default(),
    };
    match search.run() {
        Err(StressError::Judge(error)) if error.is_late() => {
            Ok(Repair::NotFound(Effort { stop: Stop::OutOfTime, ..search.effort }))
        }
        result => result,
    }
}

impl<P: Problem> Search<'_, P> {
    fn run(&mut self) -> Result<Repair> {
        (self.progress)(RepairStage::Watching);
        let watched = match self.candidate.watch_failure(self.bench, self.failure)? {
            Ok(watched) => watched,
            Err(why) => return Ok(Repair::Unsearchable(why)),
        };
        let work = Work::Continue(Box::new(Round::new(watched)));
        self.agenda.push(Branch { steps: Vec::new(), work, straying: 0 });
        while self.batches_left > 0
            && self.whole_runs_left > 0
            && let Some(next) =
                self.agenda.iter().position_min_by_key(|it| (it.straying, it.steps.len()))
        {
            let branch = self.agenda.remove(next);
            if let Some(steps) = self.follow(branch)? {
                let terms = &self.bench.terms;
                return Ok(Repair::Fixed(steps, terms.cases + terms.own_inputs.len()));
            }
        }
        Ok(Repair::NotFound(mem::take(&mut self.effort)))
    }

    /// Takes one turn on a branch. Gives a fix, or puts what may lead to one on the agenda.
    fn follow(&mut self, Branch { steps, work, straying }: Branch) -> Result<Option<Vec<Step>>> {
        let round = match work {
            Work::Open(failing) => self.open(&steps, failing)?,
            Work::Continue(round) => Some(*round),
        };
        let Some(mut round) = round else { return Ok(None) };
        let mut has_batch = true;
        for _ in 0..if round.batches == 0 { FIRST_BATCHES } else { 1 } {
            (self.progress)(RepairStage::Trying(steps.len() + 1, self.effort.tried));
            has_batch = self.batches_left > 0 && round.next_batch(&self.bench.workshop)?;
            self.batches_left -= self.batches_left.min(usize::from(has_batch) * round.batch_cost());
            match self.try_batch(&mut round, &steps)? {
                BatchEnd::Fixed(fix) => return self.pruned(fix, &round.watched).map(Some),
                BatchEnd::Blind => break,
                BatchEnd::Done => {}
            }
        }
        if steps.is_empty() && round.is_exhausted() {
            self.effort.stop = Stop::AllTried;
        }
        if steps.len() + 1 < MOST_STEPS {
            self.branch_out(&mut round, &steps, straying)?;
        }
        if has_batch && !round.is_exhausted() {
            let work = Work::Continue(Box::new(round));
            self.agenda.push(Branch { steps, work, straying: straying + LATER_BATCH });
        }
        Ok(None)
    }

    /// Gives each edit of the batch that passes all examples a whole run.
    fn try_batch(&mut self, round: &mut Round, steps: &[Step]) -> Result<BatchEnd> {
        while self.whole_runs_left > 0 {
            let edit = round.next_fix(&self.bench.workshop);
            self.effort.tried += mem::take(&mut round.tried);
            let Some(edit) = edit? else { return Ok(BatchEnd::Done) };
            let Some(longer) = self.extended(steps, &edit, round, Grade::Right) else { continue };
            match self.whole_run(&longer)? {
                WholeRun::Passed => return Ok(BatchEnd::Fixed(longer)),
                WholeRun::Failed(target) if !round.refuse(target.example.clone())? => {
                    return Ok(BatchEnd::Blind);
                }
                _ => (self.progress)(RepairStage::Trying(longer.len(), self.effort.tried)),
            }
        }
        Ok(BatchEnd::Blind)
    }

    /// Puts the round's best edits on the agenda.
    fn branch_out(&mut self, round: &mut Round, steps: &[Step], straying: usize) -> Result<()> {
        let chains = (round.improvements()?.into_iter())
            .filter_map(|it| Some((self.extended(steps, &it.edit, round, it.grade)?, it)));
        for (place, (steps, better)) in chains.take(MOST_BRANCHES).enumerate().collect_vec() {
            if !better.breaks_some {
                self.effort.longest_chain = self.effort.longest_chain.max(steps.len());
            }
            let straying = straying + place + if better.breaks_some { BREAKING } else { 0 };
            self.agenda.push(Branch { steps, work: Work::Open(better.failing), straying });
        }
        Ok(())
    }

    /// Builds the source with some changes, and shrinks the input that it still fails.
    fn open(&mut self, steps: &[Step], failing: Example) -> Result<Option<Round>> {
        (self.progress)(RepairStage::Trying(steps.len() + 1, self.effort.tried));
        let (workshop, mut setup) =
            (&self.bench.workshop, self.bench.setup::<P>(&self.failure.trial));
        let mended = steps.iter().filter_map(|step| Case::<P>::fair(step.mends.clone()?).ok());
        setup.examples.extend(mended.map(|case| example(&case)));
        let known = self.counterexamples.iter().find(|target| target.example == failing);
        let target = known.cloned().unwrap_or(Target::of(failing));
        let source = workshop.edited(self.text(steps));
        let Ok(mut watched) = Watched::start(workshop, &source, &setup, target, &[])? else {
            self.batches_left -= 1;
            return Ok(None);
        };
        if known.is_none() {
            watched.aim(Target::of(example(&shrunk::<P>(&watched)?)))?;
        }
        Ok(Some(Round::new(watched)))
    }

    /// The steps with one more, unless its edit changes what they wrote.
    fn extended(
        &self,
        steps: &[Step],
        edit: &Edit,
        round: &Round,
        grade: Grade,
    ) -> Option<Vec<Step>> {
        let earlier = steps.iter().map(|step| &step.edit).collect_vec();
        let edit = edit.before(&earlier, &self.bench.workshop.source.text)?;
        let mends = Some(round.watched.target().input.clone());
        Some([steps, &[Step { edit, mends, leaves_spaces: grade != Grade::Right }]].concat())
    }

    fn text(&self, steps: &[Step]) -> String {
        Edit::apply_all(steps.iter().map(|step| &step.edit), &self.bench.workshop.source.text)
    }

    fn whole_run(&mut self, steps: &[Step]) -> Result<WholeRun> {
        (self.progress)(RepairStage::Checking);
        let failed = self.counterexamples.iter().map(|target| &target.example.input);
        let mended = steps.iter().filter_map(|step| step.mends.as_ref());
        let first = [&self.failure.case.text, &self.failure.first.input];
        let known = chain!(first, failed, mended).cloned().collect_vec();
        let result = self.candidate.whole_run::<P>(self.bench, self.text(steps), &known)?;
        self.whole_runs_left = self.whole_runs_left.saturating_sub(1);
        if let WholeRun::Failed(target) = &result {
            self.counterexamples.push(target.clone());
        }
        Ok(result)
    }

    /// Drops each step that the chain passes without. It is known to fail without its last.
    fn pruned(&mut self, mut steps: Vec<Step>, watched: &Watched) -> Result<Vec<Step>> {
        for index in (0..steps.len() - 1).rev() {
            let mut fewer = steps.clone();
            fewer.remove(index);
            if watched.is_passed_by(&self.bench.workshop, self.text(&fewer))?
                && matches!(self.whole_run(&fewer)?, WholeRun::Passed)
            {
                // What the later steps mend was seen only with the one that is gone.
                fewer[index..].iter_mut().for_each(|step| step.mends = None);
                steps = fewer;
            }
        }
        Ok(steps)
    }
}

enum BatchEnd {
    Fixed(Vec<Step>),
    Done,
    /// The round's variants do not show what a whole run has found, or no whole run is left.
    Blind,
}

/// Shrinks the target with the watched build, which runs many cases at once.
fn shrunk<P: Problem>(watched: &Watched) -> Result<Case<P>> {
    let first_failing = |texts: &mut (dyn Iterator<Item = String> + Send)| {
        let cases =
            (0..).zip(texts).filter_map(|(at, text)| Some((at, Case::<P>::fair(text).ok()?)));
        for chunk in &cases.chunks(SHRINKING_CHUNK) {
            let mut chunk = chunk.collect_vec();
            let examples = chunk.iter().map(|(_, case)| example(case)).collect_vec();
            if let Some(at) = watched.first_failing(&examples)? {
                let (index, case) = chunk.swap_remove(at);
                return Ok(Some((index, (case, ()))));
            }
        }
        Ok(None)
    };
    let case = Case::fair(watched.target().input.clone())?;
    Ok(shrink_by((case, ()), Budget::BRIEF, first_failing)?.case)
}
