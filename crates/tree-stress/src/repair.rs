//! The search for a fix as its caller sees it: what it is given, and what it finds.

use std::time::Instant;

use tree_cases::Problem;
use tree_fix::{Edit, Suspicion, Unsearchable};
use tree_judge::{JudgeError, Language};

use crate::outcome::Result;
use crate::{Candidate, Failure, StressError, chain};

const NATIVE_SECONDS: u64 = 34;
const HOSTED_SECONDS: u64 = 75;
/// Windows starts processes slowly.
const WINDOWS_SECONDS: u64 = 90;

/// How long a user should have to wait for a fix at most, from the start of the command.
pub fn most_seconds(language: Language) -> u64 {
    match language.is_hosted() {
        _ if cfg!(windows) => WINDOWS_SECONDS,
        true => HOSTED_SECONDS,
        false => NATIVE_SECONDS,
    }
}

/// What a fix must pass, and how long it may be looked for.
pub struct RepairTerms {
    /// Whether [`Candidate::repair`] will be called, so that preparing for it pays.
    pub wants_a_fix: bool,
    /// The seed of the generated cases.
    pub seed: u64,
    /// How many of those it must pass.
    pub cases: usize,
    /// The user's own inputs, which it must pass too.
    pub own_inputs: Vec<String>,
    /// The last resort. Counts bound the search before that.
    pub deadline: Instant,
}

/// What the search is busy with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum RepairStage {
    /// It runs a rewritten copy of the source.
    Watching,
    /// It looks for the change with this number, from 1, and has tried this many edits in all.
    Trying(usize, usize),
    /// It runs a fix on every case.
    Checking,
}

/// One change of a fix.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Its patches apply to the user's own text.
    pub edit: Edit,
    /// An input that fails with the earlier changes alone, and gets the right numbers with this one.
    pub mends: Option<String>,
    /// Whether the spaces of that answer are still wrong.
    pub leaves_spaces: bool,
}

/// How the search for a fix ended.
#[derive(Debug)]
#[non_exhaustive]
pub enum Repair {
    /// With all these changes, and with no fewer, the program passed this many cases.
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
    /// It is always `None`.
    #[deprecated = "use `Failure::trigger`"]
    pub suspicion: Option<Suspicion>,
}

/// Why a search ended without a fix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Every edit that was listed for the source has been tried.
    AllTried,
    /// It has tried as many as it may.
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
        let bench = self.bench.as_ref().filter(|bench| bench.terms.wants_a_fix && !is_hopeless);
        let Some(bench) = bench else { return Ok(Repair::NotLookedFor) };
        match chain::search(self, bench, failure, progress) {
            Err(interrupt @ StressError::Judge(JudgeError::Interrupted)) => Err(interrupt),
            result => Ok(result.unwrap_or_else(Repair::Broken)),
        }
    }
}
