//! The search for a fix as its caller sees it: what it is given, and what it finds.

use std::time::Instant;

use tree_cases::Problem;
use tree_fix::{Edit, FixSearch, Link, Progress, Unsearchable};
use tree_judge::{JudgeError, Language};

use crate::context::RepairContext;
use crate::outcome::Result;
use crate::verifier::ProblemVerifier;
use crate::{Candidate, Failure, StressError};

const NATIVE_SECONDS: u64 = 34;
const HOSTED_SECONDS: u64 = 75;
/// Windows starts processes slowly.
const WINDOWS_SECONDS: u64 = 90;

/// How long a user should have to wait for a fix at most, from the start of the command.
pub fn most_seconds(language: Language) -> u64 {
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
#[non_exhaustive]
pub enum RepairStage {
    /// It runs a rewritten copy of the source.
    Watching,
    /// It tries edits. The fields are the number of the change that it looks for, from 1, and how
    /// many edits it has tried in all.
    Trying(usize, usize),
    /// It runs a fix on every case.
    Checking,
}

/// One change of a fix.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The edit. Its patches apply to the user's own text.
    pub edit: Edit,
    /// An input that fails with the earlier changes alone, and gets the right numbers with this one.
    pub mends: Option<String>,
    /// Whether the spaces of that answer are still wrong.
    pub leaves_spaces: bool,
}

impl Step {
    /// A change that is not known to mend any particular input.
    pub fn new(edit: Edit) -> Self {
        Self {
            edit,
            mends: None,
            leaves_spaces: false,
        }
    }
    fn of(
        Link {
            edit,
            mends,
            leaves_spaces,
            ..
        }: Link,
    ) -> Self {
        Self {
            edit,
            mends: mends.map(|example| example.input),
            leaves_spaces,
        }
    }
}

/// How the search for a fix ended.
#[derive(Debug)]
#[non_exhaustive]
pub enum Repair {
    /// The changes of a fix, each of which is needed, and how many cases the program passed with them.
    Fixed(Vec<Step>, usize),
    /// Edits were tried, and none passed.
    NotFound(Effort),
    /// No edit could be tried on this source.
    Unsearchable(Unsearchable),
    /// Our own files or processes failed.
    Broken(StressError),
    /// No edit could help: the failure comes and goes, or the program does not start or is only slow.
    /// Or no fix is wanted, or there is no source in a language that can be edited.
    NotLookedFor,
}

/// How far a search got that found no fix.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Effort {
    /// Why it ended.
    pub stop: Stop,
    /// How many edits it tried.
    pub tried: usize,
    /// The most changes in a row that each mended an input, and broke none.
    pub longest_chain: usize,
    /// This is always `None`.
    #[allow(deprecated)]
    #[deprecated = "use `Failure::trigger`"]
    pub suspicion: Option<tree_fix::Suspicion>,
}

impl Effort {
    fn of(progress: Progress, stop: Stop) -> Self {
        Self {
            stop,
            tried: progress.tried,
            longest_chain: progress.longest_chain,
            ..Self::default()
        }
    }
}

/// Why a search ended without a fix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Every edit that was listed for the source has been tried.
    AllTried,
    /// The search has tried as many edits as it may.
    #[default]
    CountReached,
    /// The deadline came.
    OutOfTime,
}

impl Candidate {
    /// Looks for up to three small changes with which the program passes everything. The only error
    /// is an interrupt, since the failure stands whatever becomes of the search.
    pub fn repair<P: Problem>(
        &self,
        failure: &Failure<P>,
        progress: &dyn Fn(RepairStage),
    ) -> Result<Repair> {
        let is_hopeless = failure.frequency.is_some() || !failure.diagnosis.may_have_a_fix();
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
            Err(error) if is_late(&error) => Ok(Repair::NotFound(Effort::of(
                Progress::default(),
                Stop::OutOfTime,
            ))),
            Err(error) => Ok(Repair::Broken(error)),
        }
    }

    fn search_for_a_fix<P: Problem>(
        &self,
        context: &RepairContext,
        failure: &Failure<P>,
        progress: &dyn Fn(RepairStage),
    ) -> Result<Repair> {
        progress(RepairStage::Watching);
        let program = match self.trace_failure(context, failure)? {
            Ok(program) => program,
            Err(why) => return Ok(Repair::Unsearchable(why)),
        };
        let mut search = FixSearch::new(
            &context.builder,
            context.settings::<P>(&failure.trial),
            program,
        );
        let mut verifier = ProblemVerifier {
            candidate: self,
            context,
            failure,
            progress,
        };
        let stop = match search.run(&mut verifier) {
            Ok(Some(links)) => {
                let cases = context.terms.cases + context.terms.own_inputs.len();
                return Ok(Repair::Fixed(
                    links.into_iter().map(Step::of).collect(),
                    cases,
                ));
            }
            // The compiler has refused every edit.
            Ok(None) if search.progress().tried == 0 => {
                return Ok(Repair::Unsearchable(Unsearchable::NotFollowed));
            }
            Ok(None) if search.progress().has_tried_all => Stop::AllTried,
            Ok(None) => Stop::CountReached,
            Err(error) if is_late(&error) => Stop::OutOfTime,
            Err(error) => return Err(error),
        };
        Ok(Repair::NotFound(Effort::of(search.progress(), stop)))
    }
}

fn is_late(error: &StressError) -> bool {
    matches!(error, StressError::Judge(error) if error.is_late())
}
