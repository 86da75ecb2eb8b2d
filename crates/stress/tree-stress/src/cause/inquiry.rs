//! What the experiments on a program may use.

use std::sync::Arc;
use std::time::Instant;

use tree_judge::{Language, SourceBuilder};

use crate::error::Result;
use crate::search::candidate::Candidate;
use crate::search::plan::Plan;

/// A trigger must pass one input for this many of the cases that its language usually gets.
const CASES_PER_TRIGGER_INPUT: usize = 3;

/// A program, and the means to examine it.
#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    /// The program.
    pub candidate: &'a Candidate,
    /// The cases that it is tested on.
    pub plan: &'a Plan,
    /// About how many inputs a trigger must pass. With none, no trigger is looked for.
    pub trigger_inputs: usize,
    /// Only a program whose source can be traced and edited has this.
    pub editing: Option<&'a Editing>,
}

/// What it takes to build other texts of a program's source.
#[derive(Clone)]
pub struct Editing {
    /// The builder that has built the program.
    pub builder: Arc<SourceBuilder>,
    /// All work on other texts ends at this time.
    pub deadline: Instant,
    /// Whether a search for a fix will follow, so that preparing for it pays.
    pub wants_a_fix: bool,
}

impl Editing {
    /// Builds another text as the judge does, but disarmed. It must have a checked build if `original` has one.
    pub(crate) fn build(&self, original: &Candidate, text: String) -> Result<Option<Candidate>> {
        let source = self.builder.edited(text);
        let Some(build) = self.builder.build_until(&source, self.deadline)? else {
            return Ok(None);
        };
        if original.build.checker.is_some() && build.checker.is_none() {
            return Ok(None);
        }
        Candidate::new(original.problem, build, original.limits, original.allowance).map(Some)
    }
}

/// How many inputs a trigger must pass for a user.
pub fn usual_trigger_inputs(language: Language) -> usize {
    language.usual_cases() / CASES_PER_TRIGGER_INPUT
}
