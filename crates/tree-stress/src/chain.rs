//! Looks for a chain of up to three edits, one slip at a time.
//!
//! A shrunk input usually shows one slip alone. So a round looks for the edits that mend it, and the
//! best few each get a round of their own, on an input that still fails. The best-looking edit may be
//! a dead end, so rounds wait on an agenda, and the one that has strayed least from the best goes next.

use std::mem;

use itertools::Itertools;
use tree_cases::{Case, Problem};
use tree_fix::{Edit, Example, Grade, Improvement, Round, Setup, Target, Watched, most_batches};

use crate::outcome::Result;
use crate::shrink::{Budget, shrink_by};
use crate::watching::{Bench, example};
use crate::whole_run::WholeRun;
use crate::{Candidate, Diagnosis, Effort, Failure, Repair, RepairStage, Step, Stop};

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
    /// The edits have not been built yet.
    Open(Target),
    Begin(Box<Round>),
    Continue(Box<Round>),
    Retarget(Box<Round>),
}

struct Branch {
    steps: Vec<Step>,
    work: Work,
    straying: usize,
}

pub(crate) struct Search<'a, P: Problem> {
    candidate: &'a Candidate,
    bench: &'a Bench,
    failure: &'a Failure<P>,
    progress: &'a dyn Fn(RepairStage),
    setup: Setup,
    agenda: Vec<Branch>,
    /// The cases on which whole runs have failed.
    counterexamples: Vec<Target>,
    batches_left: usize,
    whole_runs_left: usize,
    pub(crate) effort: Effort,
}

impl<'a, P: Problem> Search<'a, P> {
    pub(crate) fn new(
        candidate: &'a Candidate,
        bench: &'a Bench,
        failure: &'a Failure<P>,
        progress: &'a dyn Fn(RepairStage),
    ) -> Self {
        Self {
            candidate,
            bench,
            failure,
            progress,
            setup: bench.setup::<P>(failure.trial.limits.megabytes),
            agenda: Vec::new(),
            counterexamples: Vec::new(),
            batches_left: most_batches(&bench.workshop.source),
            whole_runs_left: MOST_WHOLE_RUNS,
            effort: Effort::default(),
        }
    }

    pub(crate) fn run(&mut self) -> Result<Repair> {
        (self.progress)(RepairStage::Watching);
        let Failure { case, trial, diagnosis, .. } = self.failure;
        let finding = if let Diagnosis::Fault(finding) = diagnosis { Some(finding) } else { None };
        let kept = self.bench.kept().take().filter(|(input, _)| *input == case.text);
        let watched = match kept.map_or_else(
            || self.candidate.watch(self.bench, case, trial, finding),
            |(_, watch)| Ok(watch),
        )? {
            Ok(watched) => watched,
            Err(why) => return Ok(Repair::Unsearchable(why)),
        };
        self.effort.suspicion = watched.suspicion();
        self.agenda.push(Branch {
            steps: Vec::new(),
            work: Work::Begin(Box::new(Round::new(watched))),
            straying: 0,
        });
        while let Some(next) =
            self.agenda.iter().position_min_by_key(|branch| (branch.straying, branch.steps.len()))
            && self.batches_left > 0
            && self.whole_runs_left > 0
        {
            let branch = self.agenda.remove(next);
            if let Some(steps) = self.follow(branch)? {
                return Ok(Repair::Fixed(
                    steps,
                    self.bench.terms.cases + self.bench.terms.own_inputs.len(),
                ));
            }
        }
        Ok(Repair::NotFound(mem::take(&mut self.effort)))
    }

    /// Takes one turn on a branch. Gives a fix, or puts what may lead to one on the agenda.
    fn follow(&mut self, Branch { steps, work, straying }: Branch) -> Result<Option<Vec<Step>>> {
        let is_first_turn = matches!(work, Work::Open(_) | Work::Begin(_));
        let round = match work {
            Work::Open(target) => self.open(&steps, target)?,
            Work::Begin(round) | Work::Continue(round) => Some(*round),
            Work::Retarget(round) => round.with_another_target()?,
        };
        let Some(mut round) = round else { return Ok(None) };
        let mut has_batch = true;
        for _ in 0..if is_first_turn { FIRST_BATCHES } else { 1 } {
            (self.progress)(RepairStage::Trying(steps.len() + 1, self.effort.tried));
            has_batch = self.batches_left > 0 && round.next_batch(&self.bench.workshop)?;
            self.batches_left =
                self.batches_left.saturating_sub(if has_batch { round.batch_cost() } else { 0 });
            match self.try_batch(&mut round, &steps)? {
                BatchEnd::Fixed(fix) => return self.pruned(fix, &round.watched).map(Some),
                BatchEnd::Blind => break,
                BatchEnd::Done => {}
            }
        }
        if steps.is_empty() && round.is_exhausted() {
            self.effort.stop = Stop::AllTried;
        }
        let has_branches = self.branch_out(&mut round, &steps, straying)?;
        let work = match is_first_turn
            && !has_branches
            && steps.len() + 1 < MOST_STEPS
            && round.has_another_target()
        {
            true => Work::Retarget(Box::new(round)),
            false if has_batch && !round.is_exhausted() => Work::Continue(Box::new(round)),
            false => return Ok(None),
        };
        self.agenda.push(Branch { steps, work, straying: straying + LATER_BATCH });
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

    /// Puts the round's best edits on the agenda, and tells whether there were any.
    fn branch_out(&mut self, round: &mut Round, steps: &[Step], straying: usize) -> Result<bool> {
        let improvements =
            if steps.len() + 1 < MOST_STEPS { round.improvements()? } else { Vec::new() };
        let chains = improvements.into_iter().filter_map(|better| {
            Some((self.extended(steps, &better.edit, round, better.grade)?, better))
        });
        let chains = chains.take(MOST_BRANCHES).collect_vec();
        let has_any = !chains.is_empty();
        for (place, (steps, Improvement { failing, breaks_some, .. })) in
            chains.into_iter().enumerate()
        {
            self.effort.longest_chain =
                self.effort.longest_chain.max(if breaks_some { 0 } else { steps.len() });
            let known =
                self.counterexamples.iter().find(|target| target.example == failing).cloned();
            let target = known.unwrap_or(Target {
                example: failing,
                needs_checks: false,
                lines: Vec::new(),
                lacks_room: false,
            });
            let straying = straying + place + if breaks_some { BREAKING } else { 0 };
            self.agenda.push(Branch { steps, work: Work::Open(target), straying });
        }
        Ok(has_any)
    }

    /// Builds the source with some changes, and shrinks the input that it still fails.
    fn open(&mut self, steps: &[Step], target: Target) -> Result<Option<Round>> {
        (self.progress)(RepairStage::Trying(steps.len() + 1, self.effort.tried));
        let (workshop, mut setup) = (&self.bench.workshop, self.setup.clone());
        let mended = steps.iter().filter_map(|step| Case::<P>::fair(step.mends.clone()?).ok());
        setup.examples.extend(mended.map(|case| example(&case)));
        let Ok(mut watched) = Watched::start(
            workshop,
            &workshop.edited(self.text(steps)),
            &setup,
            target.clone(),
            &[],
        )?
        else {
            self.batches_left = self.batches_left.saturating_sub(1);
            return Ok(None);
        };
        if !self.counterexamples.iter().any(|known| known.example == target.example) {
            let case = shrunk::<P>(&watched, &target.example)?;
            watched.aim(Target { example: example(&case), ..target })?;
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
        let edit = edit.before(
            &steps.iter().map(|step| &step.edit).collect_vec(),
            &self.bench.workshop.source.text,
        )?;
        let step = Step {
            edit,
            mends: Some(round.watched.target().input.clone()),
            leaves_spaces: grade != Grade::Right,
        };
        Some([steps, &[step]].concat())
    }

    fn text(&self, steps: &[Step]) -> String {
        Edit::apply_all(steps.iter().map(|step| &step.edit), &self.bench.workshop.source.text)
    }

    fn whole_run(&mut self, steps: &[Step]) -> Result<WholeRun> {
        (self.progress)(RepairStage::Checking);
        let failed = self.counterexamples.iter().map(|target| &target.example.input);
        let mended = steps.iter().filter_map(|step| step.mends.as_ref());
        let known = [&self.failure.case.text, &self.failure.first.input]
            .into_iter()
            .chain(failed)
            .chain(mended)
            .cloned()
            .collect_vec();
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

fn shrunk<P: Problem>(watched: &Watched, failing: &Example) -> Result<Case<P>> {
    let first_failing = |texts: &mut (dyn Iterator<Item = String> + Send)| {
        let cases = texts
            .enumerate()
            .filter_map(|(index, text)| Some((index, Case::<P>::fair(text).ok()?)));
        for chunk in &cases.chunks(SHRINKING_CHUNK) {
            let mut chunk = chunk.collect_vec();
            if let Some(at) =
                watched.first_failing(&chunk.iter().map(|(_, case)| example(case)).collect_vec())?
            {
                let (index, case) = chunk.swap_remove(at);
                return Ok(Some((index, (case, ()))));
            }
        }
        Ok(None)
    };
    Ok(shrink_by((Case::fair(failing.input.clone())?, ()), Budget::BRIEF, first_failing)?.case)
}
