//! The search for a fix as its caller sees it: what it is given, and what it finds.

use std::time::Instant;

use tree_fix::{FixSearch, Link, TracedProgram, Unsearchable};
use tree_judge::{JudgeError, Language};

use crate::cause::context::RepairContext;
use crate::cause::growth::Growth;
use crate::fix::verifier::ProblemVerifier;
use crate::outcome::{Failure, Result, StressError};
use crate::search::candidate::Candidate;

const NATIVE_SECONDS: u64 = 34;
const HOSTED_SECONDS: u64 = 75;
/// Windows starts processes slowly.
const WINDOWS_SECONDS: u64 = 90;

/// How long a user should have to wait for a fix at most, from the start of the command.
pub(crate) fn most_seconds(language: Language) -> u64 {
    if cfg!(windows) {
        WINDOWS_SECONDS
    } else if language.is_hosted() {
        HOSTED_SECONDS
    } else {
        NATIVE_SECONDS
    }
}

/// What a fix must pass, and how long it may be looked for.
pub struct RepairTerms {
    /// Whether [`Candidate::repair`] will be called, so that preparing for it pays.
    pub wants_a_fix: bool,
    /// The seed of the generated cases.
    pub seed: u64,
    /// How many generated cases a fix must pass.
    pub cases: usize,
    /// The user's own inputs, which a fix must pass too.
    pub own_inputs: Vec<String>,
    /// The search ends at this time at the latest. Usually its count of batches ends it first.
    pub deadline: Instant,
}

/// What the search is busy with.
#[derive(Clone, Copy, Debug)]
pub enum RepairStage {
    /// It runs a rewritten copy of the source.
    Watching,
    /// It tries edits. The fields are the number of the change that it looks for, from 1, and how
    /// many edits it has tried in all.
    Trying(usize, usize),
    /// It runs a fix on every case.
    Checking,
}

/// How the search for a fix ended.
#[derive(Debug)]
pub enum Repair {
    /// The changes of a fix, each of which is needed, and how many cases the program passed with them.
    Fixed(Vec<Link>, usize),
    /// Edits were tried, and none passed.
    NotFound,
    /// The deadline came first.
    OutOfTime,
    /// No edit could be tried on this source.
    Unsearchable(Unsearchable),
    /// Our own files or processes failed.
    Broken(StressError),
    /// No edit could help: the failure comes and goes, or the program does not start, is only slow, or
    /// keeps a tree as a heap. Or no fix is wanted, or there is no source in a language that can be edited.
    NotLookedFor,
}

impl Candidate {
    /// Looks for up to three small changes with which the program passes everything. The only error
    /// is an interrupt, since the failure stands whatever becomes of the search.
    pub fn repair(&self, failure: &Failure, progress: &dyn Fn(RepairStage)) -> Result<Repair> {
        let needs_another_method = matches!(failure.growth, Some(Growth::Doubling(..)));
        let is_hopeless = failure.frequency.is_some()
            || needs_another_method
            || !failure.diagnosis.may_have_a_fix();
        let context = self
            .context
            .as_ref()
            .filter(|context| context.terms.wants_a_fix && !is_hopeless);
        let Some(context) = context else {
            return Ok(Repair::NotLookedFor);
        };
        match self.search_for_a_fix(context, failure, progress) {
            Ok(repair) => Ok(repair),
            Err(interrupt @ StressError::Judge(JudgeError::Interrupted)) => Err(interrupt),
            Err(error) if is_late(&error) => Ok(Repair::OutOfTime),
            Err(error) => Ok(Repair::Broken(error)),
        }
    }

    fn search_for_a_fix(
        &self,
        context: &RepairContext,
        failure: &Failure,
        progress: &dyn Fn(RepairStage),
    ) -> Result<Repair> {
        progress(RepairStage::Watching);
        let settings = context.settings(self.problem, &failure.smallest.run);
        let mut traced = self.trace_failure(context, failure)?;
        if matches!(traced, Err(Unsearchable::NotFollowed)) && failure.diagnosis.finding().is_some()
        {
            // What C leaves undefined may spoil other inputs in the copy than in the judge's build.
            traced = TracedProgram::trace_on_any_example(&context.builder, &settings)?;
        }
        let program = match traced {
            Ok(program) => program,
            Err(why) => return Ok(Repair::Unsearchable(why)),
        };
        let mut search = FixSearch::new(&context.builder, settings, program);
        let mut verifier = ProblemVerifier {
            candidate: self,
            context,
            failure,
            progress,
        };
        let cases = context.terms.cases + context.terms.own_inputs.len();
        Ok(match search.run(&mut verifier)? {
            Some(links) => Repair::Fixed(links, cases),
            // The compiler has refused every edit.
            None if search.progress().tried == 0 => Repair::Unsearchable(Unsearchable::NotFollowed),
            None => Repair::NotFound,
        })
    }
}

fn is_late(error: &StressError) -> bool {
    matches!(error, StressError::Judge(error) if error.is_late())
}
