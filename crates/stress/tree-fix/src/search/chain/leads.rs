//! The edits that mend one fault of a program which has another. They are what is left of a search that
//! has found no fix.

use std::slice;

use itertools::Itertools;
use tree_judge::JudgeError;

use crate::edit::rules::Rank;
use crate::search::chain::dead_code::DeadCode;
use crate::search::chain::{FixSearch, Link, MOST_SECOND_LOOKS, NextStep};
use crate::search::round::{Improvement, Round};

/// An edit to the user's own text that helps.
#[derive(Clone)]
pub struct Lead {
    /// The edit, with the input on which it was found.
    pub link: Link,
    /// Whether it undoes a common slip, and breaks no example. Such an edit seldom helps by chance.
    pub is_convincing: bool,
    /// The less this is, the more the edit helps.
    pub cost: usize,
}

impl FixSearch<'_> {
    /// The edits that have helped most on their own so far, the best first.
    pub fn leads(&self) -> Vec<Lead> {
        let best_first = self
            .leads
            .iter()
            .sorted_by_key(|lead| (lead.cost, lead.link.edit.rule.rank));
        let distinct = best_first.unique_by(|lead| lead.link.edit.apply(&self.builder.source.text));
        distinct.cloned().collect()
    }

    /// Tries the edits on further failing examples, since the failing input may show the other fault alone.
    pub fn look_for_more_leads(&mut self) -> Result<(), JudgeError> {
        let waiting = self
            .agenda
            .iter_mut()
            .find_map(|branch| match &mut branch.next {
                NextStep::Continue(round) if branch.links.is_empty() => Some(round),
                _ => None,
            });
        if let Some(round) = waiting.or(self.ended_first_round.as_mut()) {
            for example in round.other_failing_examples(MOST_SECOND_LOOKS) {
                round.swap_failing_input(example);
                round.repeat_its_batches();
                while round.next_fix(self.builder)?.is_some() {}
                let improvements = round.improvements()?;
                self.leads.extend(among(&improvements, round));
                round.swap_failing_input(example);
            }
        }
        Ok(())
    }

    /// Whether an edit helps only by going round a fault.
    pub fn goes_round_a_fault(&self, link: &Link) -> Result<bool, JudgeError> {
        let dead_code = self.dead_code(slice::from_ref(link), &link.mends)?;
        Ok(dead_code != DeadCode::Nothing)
    }
}

/// The improvements of the first round that a teacher might think of. No whole run vouches for a lead,
/// so a far-fetched one is taken for chance.
pub(super) fn among(improvements: &[Improvement], round: &Round) -> Vec<Lead> {
    let likely = improvements
        .iter()
        .filter(|it| it.edit.rule.rank <= Rank::Likely);
    let lead = |improvement: &Improvement| Lead {
        link: Link {
            edit: improvement.edit.clone(),
            mends: round.program.target().clone(),
        },
        is_convincing: improvement.edit.rule.rank <= Rank::Common && !improvement.breaks_some,
        cost: improvement.cost,
    };
    likely.map(lead).collect()
}
