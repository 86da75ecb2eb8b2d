//! A change that mends one of two faults, with the cause of the other.
//!
//! Many edits help by chance. So one is told only if the mended program has a confirmed cause, and the
//! edit mends an input which that cause does not explain.

use std::collections::HashSet;
use std::mem;

use tree_fix::{FixSearch, Lead};
use tree_judge::{Finding, SourceFile};

use crate::cause::explanation::Explanation;
use crate::cause::inquiry::{Editing, Inquiry};
use crate::cause::investigate::Failure;
use crate::cause::outcome::{Outcome, stress};
use crate::error::Result;
use crate::fix::changes::{self, Change};
use crate::problem::case::Case;
use crate::problem::features::Features;
use crate::search::candidate::Candidate;

/// How many small cases are looked at for one that a change mends.
const MOST_INPUTS: usize = 120;

/// A change that helps, and the fault that it leaves.
pub struct PartialFix {
    /// The change, with an input that it mends.
    pub change: Change,
    /// The source with that change. The lines of `remaining` are its lines.
    pub mended: SourceFile,
    /// How the program still fails.
    pub remaining: Failure,
}

/// Examines the edits that have helped a search most, each of them once.
pub(crate) struct Examiner<'a> {
    inquiry: Inquiry<'a>,
    editing: &'a Editing,
    /// The failure of the user's own program.
    failure: &'a Failure,
    /// The texts that have been examined.
    examined: HashSet<String>,
}

impl<'a> Examiner<'a> {
    pub(crate) fn new(inquiry: Inquiry<'a>, editing: &'a Editing, failure: &'a Failure) -> Self {
        Self {
            inquiry,
            editing,
            failure,
            examined: HashSet::new(),
        }
    }

    /// The first of the `count` best leads that can be told.
    pub(crate) fn best_of(
        &mut self,
        count: usize,
        search: &FixSearch,
    ) -> Result<Option<PartialFix>> {
        for lead in search.leads().iter().take(count) {
            let text = lead.link.edit.apply(&self.editing.builder.source.text);
            if self.examined.insert(text)
                && let Some(partial) = partial_fix(self.inquiry, self.editing, self.failure, lead)?
                && !search.goes_round_a_fault(&lead.link)?
            {
                return Ok(Some(partial));
            }
        }
        Ok(None)
    }
}

/// Examines the program with one edit. This gives `None` unless both the edit and what it leaves can be told.
pub fn partial_fix(
    inquiry: Inquiry,
    editing: &Editing,
    failure: &Failure,
    lead: &Lead,
) -> Result<Option<PartialFix>> {
    let original = inquiry.candidate;
    let text = lead.link.edit.apply(&editing.builder.source.text);
    let Some(mended) = editing.build(original, text.clone())? else {
        return Ok(None);
    };
    let without_a_fix = Editing {
        wants_a_fix: false,
        ..editing.clone()
    };
    let of_the_mended = Inquiry {
        candidate: &mended,
        editing: Some(&without_a_fix),
        ..inquiry
    };
    let Outcome::Failed {
        failure: remaining, ..
    } = stress(of_the_mended, &|_| {})?
    else {
        return Ok(None);
    };
    if remaining.frequency.is_some() || !is_a_second_cause(&remaining, failure, lead) {
        return Ok(None);
    }
    let is_unexplained =
        |case: &Case| !is_a_known_mistake(failure, case) && !explains(&remaining, original, case);
    let cases = changes::cases_to_try(inquiry.plan, &lead.link)
        .take(MOST_INPUTS)
        .filter(is_unexplained);
    let Some(input) = changes::first_mended(cases, original, Some(&mended))? else {
        return Ok(None);
    };
    Ok(Some(PartialFix {
        change: Change {
            edit: lead.link.edit.clone(),
            mends: Some(input),
        },
        mended: editing.builder.edited(text),
        remaining: *remaining,
    }))
}

/// Whether what is left has a known mistake, the line of an error, or a trigger. Nearly any wrong program
/// has a trigger, so the edit must then speak for itself. And if one condition held for all of the user's
/// failures, a further trigger only tells which of them an edit has dodged.
fn is_a_second_cause(remaining: &Failure, original: &Failure, lead: &Lead) -> bool {
    let had_one_condition = original
        .diagnosis
        .trigger
        .as_ref()
        .is_some_and(|it| it.conditions.len() == 1);
    match remaining.diagnosis.explanation {
        Explanation::Mistake { .. } | Explanation::Error(_) => true,
        _ => remaining.diagnosis.trigger.is_some() && lead.is_convincing && !had_one_condition,
    }
}

/// Whether the remaining cause may be why the user's own program fails a case.
fn explains(remaining: &Failure, original: &Candidate, case: &Case) -> bool {
    let diagnosis = &remaining.diagnosis;
    let is_the_same_error = |error: &Finding| {
        let is_alike =
            |other: Finding| mem::discriminant(&other.cause) == mem::discriminant(&error.cause);
        // A run that goes wrong rules nothing out.
        error_on(original, case).map_or(true, |other| other.is_some_and(is_alike))
    };
    let mut triggers = diagnosis.trigger.iter();
    is_a_known_mistake(remaining, case)
        || triggers.any(|it| Features::of(&*case.input).meet_any(&it.conditions))
        || diagnosis
            .explanation
            .finding()
            .is_some_and(is_the_same_error)
}

/// Whether a failure's cause is a known mistake, which gets this case wrong.
fn is_a_known_mistake(failure: &Failure, case: &Case) -> bool {
    match failure.diagnosis.explanation {
        Explanation::Mistake { index, .. } => case.input.mistaken_answer(index) != case.expected,
        _ => false,
    }
}

fn error_on(candidate: &Candidate, case: &Case) -> Result<Option<Finding>> {
    if let Some(checker) = &candidate.build.checker {
        return Ok(checker.run(&case.text, &case.expected)?.finding);
    }
    let run = candidate.quick_run(case)?;
    Ok(candidate
        .build
        .source
        .as_ref()
        .and_then(|source| source.trace(&run)))
}
