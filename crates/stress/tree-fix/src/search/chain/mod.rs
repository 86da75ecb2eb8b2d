//! Looks for a chain of up to three edits, one slip at a time.
//!
//! A shrunk input usually shows one slip alone. So a round looks for the edits that mend it, and the
//! best few each get a round of their own, on an input that still fails. The edit that looks best may
//! be a dead end. So each chain waits on an agenda with a penalty, and the least penalty goes next.

mod dead_code;
pub(crate) mod leads;
mod pruning;

use std::mem;
use std::ops::Range;
use std::time::Instant;

use itertools::{Itertools, chain};
use tree_judge::{JudgeError, SourceBuilder};

use crate::edit::description::Edit;
use crate::language;
use crate::run::settings::{Example, FailingInput, Settings};
use crate::run::traced::TracedProgram;
use crate::search::chain::dead_code::DeadCode;
use crate::search::chain::leads::Lead;
use crate::search::round::Round;

const MOST_LINKS: usize = 3;
/// How many of a round's edits get a round of their own. Each has a penalty of 1 more than the one before.
const MOST_BRANCHES: usize = 3;
const MOST_WHOLE_RUNS: usize = 8;
/// A round tries this many batches before any longer chain, since fewer edits are better.
const FIRST_BATCHES: usize = 2;
/// The penalty for taking an edit that breaks an example.
const BROKEN_EXAMPLE_PENALTY: usize = 1;
/// The penalty for taking an edit that only ends a crash.
const UNPROVEN_EDIT_PENALTY: usize = 1;
/// The penalty for going on with the next batch of the first round.
const LATER_BATCH_PENALTY: usize = 2;
/// The penalty for going on with any other round. It is less, since a second slip is as hard to find as a first.
const LATER_BATCH_OF_A_CHAIN_PENALTY: usize = 1;
/// On how many further failing examples the first round tries its edits, if none has helped.
const MOST_SECOND_LOOKS: usize = 3;

/// The caller's part in a search. It knows the problem, and so can test a text on any input.
pub trait Verifier {
    /// The caller's own errors, and ours.
    type Error: From<JudgeError>;

    /// Builds an edited text as the judge does, and tests it on every case. Earlier texts have failed
    /// on the `known` examples, so those are worth trying first.
    fn whole_run(&mut self, text: String, known: &[&Example]) -> Result<WholeRun, Self::Error>;

    /// Whether a [whole run](Self::whole_run) passes. No input is wanted, so this may be quicker.
    fn passes(&mut self, text: String, known: &[&Example]) -> Result<bool, Self::Error> {
        Ok(matches!(self.whole_run(text, known)?, WholeRun::Passed))
    }

    /// A smaller input that a program fails too. By default it is the same one.
    fn shrink(&mut self, program: &TracedProgram) -> Result<Example, Self::Error> {
        Ok(program.target().clone())
    }

    /// Hears how far the search has got.
    fn report(&mut self, _progress: Progress) {}
}

/// The result of testing an edited text on every case.
pub enum WholeRun {
    /// The text is a fix.
    Passed,
    /// The text fails this input.
    Failed(FailingInput),
    /// The text does not compile, cannot be disarmed, or escapes the memory checks.
    Unusable,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The number of the link that is being looked for, from 1.
    pub link: usize,
    /// How many edits have been tried in all.
    pub tried: usize,
}

/// One edit of a chain.
#[derive(Clone, Debug)]
pub struct Link {
    /// The edit. Its patches apply to the user's own text.
    pub edit: Edit,
    /// The failing input of the round that has found the edit.
    pub mends: Example,
}

/// A chain that waits for its turn.
struct Branch {
    links: Vec<Link>,
    next: NextStep,
    penalty: usize,
}

enum NextStep {
    /// The text with the chain's edits is to be traced on this example, which it still fails.
    Trace(Example),
    /// The chain's round goes on with its next batch.
    Continue(Box<Round>),
}

enum BatchEnd {
    Fixed(Vec<Link>),
    NoFix,
    /// The round's variants do not show what a whole run has found, or no whole run is left.
    Inconclusive,
}

/// The search for a fix to one program.
pub struct FixSearch<'a> {
    builder: &'a SourceBuilder,
    settings: Settings,
    /// The bytes of the statements that were seen to run in the user's program.
    statements_that_ran: Vec<Range<usize>>,
    agenda: Vec<Branch>,
    /// The round of the user's own text, once it has left the agenda.
    ended_first_round: Option<Box<Round>>,
    leads: Vec<Lead>,
    /// The inputs on which whole runs have failed.
    counterexamples: Vec<FailingInput>,
    batches_left: usize,
    whole_runs_left: usize,
    progress: Progress,
}

impl<'a> FixSearch<'a> {
    /// A search for the builder's own source, which has been traced with these settings.
    pub fn new(builder: &'a SourceBuilder, settings: Settings, program: TracedProgram) -> Self {
        let batches_left = program.pool.bounds().most_batches;
        let statements_that_ran = dead_code::statements_that_ran(&program);
        let next = NextStep::Continue(Box::new(Round::new(program)));
        Self {
            builder,
            settings,
            statements_that_ran,
            agenda: vec![Branch {
                links: Vec::new(),
                next,
                penalty: 0,
            }],
            ended_first_round: None,
            leads: Vec::new(),
            counterexamples: Vec::new(),
            batches_left,
            whole_runs_left: MOST_WHOLE_RUNS,
            progress: Progress::default(),
        }
    }

    /// Gives a chain that has passed a whole run and that needs all its links, if one is found.
    pub fn run<V: Verifier>(&mut self, verifier: &mut V) -> Result<Option<Vec<Link>>, V::Error> {
        self.run_until(verifier, None)
    }

    /// Does the same, but starts no turn after the `pause`. A later call goes on from there.
    pub fn run_until<V: Verifier>(
        &mut self,
        verifier: &mut V,
        pause: Option<Instant>,
    ) -> Result<Option<Vec<Link>>, V::Error> {
        let has_time = || pause.is_none_or(|pause| Instant::now() < pause);
        while self.batches_left > 0 && self.whole_runs_left > 0 && has_time() {
            let most_penalty = language::of(&self.builder.source).bounds.most_penalty;
            self.agenda
                .retain(|branch| branch.links.is_empty() || branch.penalty <= most_penalty);
            let next = self.agenda.iter().position_min_by_key(|branch| {
                let needs_a_trace = matches!(branch.next, NextStep::Trace(_));
                (branch.penalty, branch.links.len(), needs_a_trace)
            });
            let Some(branch) = next.map(|index| self.agenda.remove(index)) else {
                break;
            };
            if let Some(fix) = self.take_a_turn(verifier, branch)? {
                return Ok(Some(fix));
            }
        }
        Ok(None)
    }

    /// How far the search has got.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Gives a fix, or else puts what may lead to one on the agenda.
    fn take_a_turn<V: Verifier>(
        &mut self,
        verifier: &mut V,
        branch: Branch,
    ) -> Result<Option<Vec<Link>>, V::Error> {
        let Branch {
            links,
            next,
            penalty,
        } = branch;
        self.progress.link = links.len() + 1;
        let round = match next {
            NextStep::Trace(failing) => self.start_round(verifier, &links, failing)?,
            NextStep::Continue(round) => Some(*round),
        };
        let Some(mut round) = round else {
            return Ok(None);
        };
        let is_first_turn = round.batches == 0;
        let batches = if is_first_turn { FIRST_BATCHES } else { 1 };
        let mut has_batch = true;
        for _ in 0..batches {
            verifier.report(self.progress);
            has_batch = self.next_batch(&mut round)?;
            match self.try_batch(verifier, &mut round, &links)? {
                BatchEnd::Fixed(fix) => {
                    return self.pruned(verifier, fix, &round).map(Some);
                }
                BatchEnd::Inconclusive => break,
                BatchEnd::NoFix => {}
            }
        }
        if links.len() + 1 < MOST_LINKS {
            let has_a_lead = self.branch_out(&mut round, &links, penalty)?;
            if !has_a_lead
                && is_first_turn
                && links.is_empty()
                && let Some(fix) = self.look_again(verifier, &mut round)?
            {
                return self.pruned(verifier, fix, &round).map(Some);
            }
        }
        if is_first_turn && links.is_empty() {
            self.branch_past_the_crash(&round)?;
        }
        if has_batch && !round.is_exhausted() {
            let next = NextStep::Continue(Box::new(round));
            let more = if links.is_empty() {
                LATER_BATCH_PENALTY
            } else {
                LATER_BATCH_OF_A_CHAIN_PENALTY
            };
            self.agenda.push(Branch {
                links,
                next,
                penalty: penalty + more,
            });
        } else if links.is_empty() {
            self.ended_first_round = Some(Box::new(round));
        }
        Ok(None)
    }

    /// Even a shrunk input may show two slips, so that no single edit mends it. The edits that are built
    /// already are then tried on other failing examples, until one of them helps.
    fn look_again<V: Verifier>(
        &mut self,
        verifier: &mut V,
        round: &mut Round,
    ) -> Result<Option<Vec<Link>>, V::Error> {
        for example in round.other_failing_examples(MOST_SECOND_LOOKS) {
            round.swap_failing_input(example);
            round.repeat_its_batches();
            if let BatchEnd::Fixed(fix) = self.try_batch(verifier, round, &[])? {
                return Ok(Some(fix));
            }
            let has_a_lead = self.branch_out(round, &[], 0)?;
            round.swap_failing_input(example);
            if has_a_lead {
                break;
            }
        }
        Ok(None)
    }

    /// Puts edits on the agenda that end a crash, and may leave every answer wrong.
    fn branch_past_the_crash(&mut self, round: &Round) -> Result<(), JudgeError> {
        for edit in round.edits_that_end_the_crash()?.iter().take(MOST_BRANCHES) {
            if let Some(links) = self.extended(&[], edit, round)
                && !self.is_on_the_agenda(&links)
            {
                let next = NextStep::Trace(round.program.target().clone());
                self.agenda.push(Branch {
                    links,
                    next,
                    penalty: UNPROVEN_EDIT_PENALTY,
                });
            }
        }
        Ok(())
    }

    fn is_on_the_agenda(&self, links: &[Link]) -> bool {
        let text = self.text(links);
        self.agenda
            .iter()
            .any(|branch| self.text(&branch.links) == text)
    }

    /// Builds a round's next batch if the search can afford one. Tells whether there is a batch to run.
    fn next_batch(&mut self, round: &mut Round) -> Result<bool, JudgeError> {
        let has_batch = self.batches_left > 0 && round.next_batch(self.builder)?;
        if has_batch {
            self.batches_left = self.batches_left.saturating_sub(round.batch_cost());
        }
        Ok(has_batch)
    }

    /// Gives a whole run to each edit of the batch that passes all examples. One that leaves a branch dead
    /// gives way to the rest of the batch.
    fn try_batch<V: Verifier>(
        &mut self,
        verifier: &mut V,
        round: &mut Round,
        links: &[Link],
    ) -> Result<BatchEnd, V::Error> {
        let mut second_best = None;
        let mut end = BatchEnd::Inconclusive;
        while self.whole_runs_left > 0 && (second_best.is_none() || self.has_time()) {
            let edit = round.next_fix(self.builder);
            self.progress.tried += mem::take(&mut round.tried);
            let edit = match edit {
                Err(error) if error.is_late() && second_best.is_some() => break,
                edit => edit?,
            };
            let Some(edit) = edit else {
                end = BatchEnd::NoFix;
                break;
            };
            let Some(longer) = self.extended(links, &edit, round) else {
                continue;
            };
            let dead_code = self.dead_code(&longer, round.program.target())?;
            if dead_code == DeadCode::Certain
                || dead_code == DeadCode::Branch && second_best.is_some()
            {
                self.whole_runs_left -= 1;
                continue;
            }
            match self.whole_run(verifier, &longer)? {
                WholeRun::Passed if dead_code == DeadCode::Nothing => {
                    return Ok(BatchEnd::Fixed(longer));
                }
                WholeRun::Passed => second_best = Some(longer),
                WholeRun::Failed(failing)
                    if !round.add_counterexample(failing.example.clone())? =>
                {
                    break;
                }
                WholeRun::Failed(_) | WholeRun::Unusable => verifier.report(self.progress),
            }
        }
        Ok(second_best.map_or(end, BatchEnd::Fixed))
    }

    /// Puts the round's best edits on the agenda. Tells whether one of them breaks no example.
    fn branch_out(
        &mut self,
        round: &mut Round,
        links: &[Link],
        penalty: usize,
    ) -> Result<bool, JudgeError> {
        let mut taken = 0;
        let mut has_a_lead = false;
        let improvements = round.improvements()?;
        if links.is_empty() {
            self.leads.extend(leads::among(&improvements, round));
        }
        for improvement in improvements {
            let Some(links) = self.extended(links, &improvement.edit, round) else {
                continue;
            };
            if self.is_on_the_agenda(&links) {
                continue;
            }
            let mut penalty = penalty + taken;
            if improvement.breaks_some {
                penalty += BROKEN_EXAMPLE_PENALTY;
            } else {
                has_a_lead = true;
            }
            self.agenda.push(Branch {
                links,
                next: NextStep::Trace(improvement.failing),
                penalty,
            });
            taken += 1;
            if taken == MOST_BRANCHES {
                break;
            }
        }
        Ok(has_a_lead)
    }

    /// Traces the text with a chain's edits, on a shrunk form of an example that it still fails.
    fn start_round<V: Verifier>(
        &mut self,
        verifier: &mut V,
        links: &[Link],
        example: Example,
    ) -> Result<Option<Round>, V::Error> {
        verifier.report(self.progress);
        let mut settings = self.settings.clone();
        settings
            .examples
            .extend(links.iter().map(|link| link.mends.clone()));
        // A counterexample has been shrunk already, and more is known about it.
        let counterexample = self
            .counterexamples
            .iter()
            .find(|known| known.example == example);
        let failing = counterexample
            .cloned()
            .unwrap_or(FailingInput::new(example));
        let source = self.builder.edited(self.text(links));
        let Ok(mut program) = TracedProgram::trace(self.builder, &source, &settings, failing, &[])?
        else {
            self.batches_left -= 1;
            return Ok(None);
        };
        if counterexample.is_none() {
            let shrunk = verifier.shrink(&program)?;
            program.set_failing_input(FailingInput::new(shrunk))?;
        }
        Ok(Some(Round::new(program)))
    }

    /// The chain with one more edit, unless that changes what the others wrote.
    fn extended(&self, links: &[Link], edit: &Edit, round: &Round) -> Option<Vec<Link>> {
        let earlier = links.iter().map(|link| &link.edit).collect_vec();
        let link = Link {
            edit: edit.rebased(&earlier, &self.builder.source.text)?,
            mends: round.program.target().clone(),
        };
        Some([links, &[link]].concat())
    }

    fn text(&self, links: &[Link]) -> String {
        Edit::apply_all(
            links.iter().map(|link| &link.edit),
            &self.builder.source.text,
        )
    }

    fn whole_run<V: Verifier>(
        &mut self,
        verifier: &mut V,
        links: &[Link],
    ) -> Result<WholeRun, V::Error> {
        let result = verifier.whole_run(self.text(links), &self.known_examples(links))?;
        self.whole_runs_left = self.whole_runs_left.saturating_sub(1);
        if let WholeRun::Failed(failing) = &result {
            self.counterexamples.push(failing.clone());
        }
        Ok(result)
    }

    /// The examples that other texts have failed.
    fn known_examples<'s>(&'s self, links: &'s [Link]) -> Vec<&'s Example> {
        let failed = self.counterexamples.iter().map(|failing| &failing.example);
        let mended = links.iter().map(|link| &link.mends);
        chain(failed, mended).collect()
    }
}
