//! The search for a fix as its caller sees it: what it is given, and what it finds.

use std::time::Instant;

use tree_fix::{FixSearch, TracedProgram, Unsearchable};

use crate::cause::briefing;
use crate::cause::diagnosis::Hopeless;
use crate::cause::inquiry::{Editing, Inquiry};
use crate::cause::investigate::Failure;
use crate::cause::tracing::Tracing;
use crate::error::{Result, StressError};
use crate::fix::changes::{self, Change};
use crate::fix::partial::{Examiner, PartialFix};
use crate::fix::verifier::{ProblemVerifier, RepairStage};

/// A search stops twice to examine the edits that help, lest the deadline lose them. It does so after these
/// shares of its time, or when it has nothing left to try.
const PAUSES: [f64; 2] = [0.3, 0.55];
/// How many of the best edits are examined at the second pause. The first pause is short, and has one.
const MOST_LEADS: usize = 2;

/// What a fix must pass, besides the inputs that the program is known to fail.
pub struct RepairTerms {
    /// How many generated cases a fix must pass.
    pub cases: usize,
    /// The user's own inputs.
    pub own_inputs: Vec<String>,
}

/// How the search for a fix ended.
pub enum Repair {
    /// The program passes everything with some changes.
    Fixed {
        /// The changes, each of which is needed.
        changes: Vec<Change>,
        /// How many cases the program has passed with them.
        cases: usize,
    },
    /// A change mends one fault, and the program still fails for another.
    Partial(Box<PartialFix>),
    /// Edits were tried, and none passed.
    NotFound,
    /// The deadline came first.
    OutOfTime,
    /// No edit could be tried on this source.
    Unsearchable(Unsearchable),
    /// Our own files or processes failed.
    Broken(StressError),
    /// No edit could help.
    Hopeless(Hopeless),
}

/// Looks for up to three small changes with which the program passes everything. The only error
/// is an interrupt, since the failure stands whatever becomes of the search.
pub fn repair(
    inquiry: Inquiry,
    editing: &Editing,
    terms: &RepairTerms,
    failure: &Failure,
    tracing: Option<Box<Tracing>>,
    progress: &dyn Fn(RepairStage),
) -> Result<Repair> {
    if let Some(why) = failure.diagnosis.hopeless {
        return Ok(Repair::Hopeless(why));
    }
    progress(RepairStage::Watching);
    let mut verifier = ProblemVerifier {
        inquiry,
        editing,
        cases: terms.cases,
        own_inputs: &terms.own_inputs,
        failure,
        progress,
    };
    match search(&mut verifier, tracing) {
        Ok(repair) => Ok(repair),
        Err(error) if error.is_an_interrupt() => Err(error),
        Err(error) if error.is_late() => Ok(Repair::OutOfTime),
        Err(error) => Ok(Repair::Broken(error)),
    }
}

fn search(verifier: &mut ProblemVerifier, tracing: Option<Box<Tracing>>) -> Result<Repair> {
    let ProblemVerifier {
        inquiry,
        editing,
        failure,
        ..
    } = *verifier;
    let finding = failure.diagnosis.explanation.finding();
    let tracing = match tracing {
        Some(tracing) => *tracing,
        None => Tracing::start(inquiry, editing, &failure.smallest, finding)?,
    };
    let settings = briefing::settings(inquiry.plan, editing, &failure.smallest.run);
    let mut traced = tracing.into_result()?;
    if matches!(traced, Err(Unsearchable::NotFollowed)) && finding.is_some() {
        // What C leaves undefined may spoil other inputs in the copy than in the judge's build.
        traced = TracedProgram::trace_on_any_example(&editing.builder, &settings)?;
    }
    let program = match traced {
        Ok(program) => program,
        Err(why) => return Ok(Repair::Unsearchable(why)),
    };
    run(
        FixSearch::new(&editing.builder, settings, program),
        verifier,
    )
}

/// A whole fix is better than a partial one, so the search goes on after a pause.
fn run(mut search: FixSearch, verifier: &mut ProblemVerifier) -> Result<Repair> {
    let ProblemVerifier {
        inquiry,
        editing,
        failure,
        ..
    } = *verifier;
    let now = Instant::now();
    let time_left = editing.deadline.saturating_duration_since(now);
    let [first_pause, second_pause] = PAUSES.map(|share| Some(now + time_left.mul_f64(share)));
    let mut examiner = Examiner::new(inquiry, editing, failure);
    let mut partial = None;
    let mut fix = search.run_until(verifier, first_pause)?;
    if fix.is_none() {
        partial = examiner.best_of(1, &search)?;
    }
    if fix.is_none() && partial.is_none() {
        fix = search.run_until(verifier, second_pause)?;
    }
    if fix.is_none() && partial.is_none() {
        search.look_for_more_leads()?;
        partial = examiner.best_of(MOST_LEADS, &search)?;
    }
    if fix.is_none() {
        fix = match search.run(verifier) {
            Err(error) if error.is_late() && partial.is_some() => None,
            result => result?,
        };
    }
    Ok(match (fix, partial) {
        (Some(links), _) => Repair::Fixed {
            changes: changes::of_a_fix(inquiry, editing, links)?,
            cases: verifier.cases + verifier.own_inputs.len(),
        },
        (None, Some(partial)) => Repair::Partial(Box::new(partial)),
        // The compiler has refused every edit.
        (None, None) if search.progress().tried == 0 => {
            Repair::Unsearchable(Unsearchable::NotFollowed)
        }
        (None, None) => Repair::NotFound,
    })
}
