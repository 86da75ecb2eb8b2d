//! Finds for each change of a fix an input that it mends, by running the judge's builds with and without it.

use itertools::chain;
use tree_fix::{Edit, Grade, Link};
use tree_judge::{Verdict, par_find_first};

use crate::cause::inquiry::{Editing, Inquiry};
use crate::error::Result;
use crate::problem::case::Case;
use crate::problem::random_cases;
use crate::search::candidate::Candidate;
use crate::search::plan::Plan;

/// How many small cases are tried for one change.
const MOST_INPUTS: usize = 24;

/// One edit of a fix, as a report tells it.
pub struct Change {
    /// The edit. Its patches apply to the user's own text.
    pub edit: Edit,
    /// An input that fails with the earlier changes alone, and gets the right numbers with this one too.
    pub mends: Option<Mended>,
}

/// An input that a change mends.
pub struct Mended {
    /// The text of the input.
    pub input: String,
    /// Whether the spaces of its answer are still wrong.
    pub leaves_spaces: bool,
}

/// The changes of a chain that has passed everything. A single one needs no input, since it mends them all.
pub(crate) fn of_a_fix(
    inquiry: Inquiry,
    editing: &Editing,
    links: Vec<Link>,
) -> Result<Vec<Change>> {
    let mut changes = Vec::from_iter(links.iter().map(|link| Change {
        edit: link.edit.clone(),
        mends: None,
    }));
    if links.len() > 1 {
        // The fix stands without these inputs.
        match add_inputs(inquiry, editing, &links, &mut changes) {
            Err(error) if error.is_an_interrupt() => return Err(error),
            Ok(()) | Err(_) => {}
        }
    }
    Ok(changes)
}

fn add_inputs(
    inquiry: Inquiry,
    editing: &Editing,
    links: &[Link],
    changes: &mut [Change],
) -> Result<()> {
    let mut earlier = None;
    for (index, change) in changes.iter_mut().enumerate() {
        // The text with all the changes is known to pass, and is not built again.
        let mut later = None;
        if index + 1 < links.len() {
            let edits = links[..=index].iter().map(|link| &link.edit);
            let text = Edit::apply_all(edits, &editing.builder.source.text);
            let Some(built) = editing.build(inquiry.candidate, text)? else {
                return Ok(());
            };
            later = Some(built);
        }
        let before = earlier.as_ref().unwrap_or(inquiry.candidate);
        let cases = cases_to_try(inquiry.plan, &links[index]).take(MOST_INPUTS);
        change.mends = first_mended(cases, before, later.as_ref())?;
        earlier = later;
    }
    Ok(())
}

/// The input that the search has seen a link mend, and then small cases.
pub(crate) fn cases_to_try(plan: &Plan, link: &Link) -> impl Iterator<Item = Case> + Send {
    let likeliest = Case::fair(plan.problem, link.mends.input.clone());
    chain(likeliest, random_cases::examples(plan.problem, plan.seed))
}

/// The first case on which a program does better `after` a change. Where that is `None`, it passes them all.
pub(crate) fn first_mended(
    cases: impl Iterator<Item = Case> + Send,
    before: &Candidate,
    after: Option<&Candidate>,
) -> Result<Option<Mended>> {
    let mended = |case: Case| {
        let old = grade(before, &case)?;
        let new = match after {
            Some(after) if old != Grade::Right => grade(after, &case)?,
            _ => Grade::Right,
        };
        let leaves_spaces = new == Grade::Misspaced;
        Result::Ok((new > old).then_some(Mended {
            input: case.text,
            leaves_spaces,
        }))
    };
    Ok(par_find_first(cases, mended)?.map(|(_, mended)| mended))
}

fn grade(candidate: &Candidate, case: &Case) -> Result<Grade> {
    Ok(
        match candidate
            .try_case(case.clone())?
            .map(|failing| failing.verdict())
        {
            None => Grade::Right,
            Some(Verdict::PresentationError) => Grade::Misspaced,
            Some(_) => Grade::Wrong,
        },
    )
}
