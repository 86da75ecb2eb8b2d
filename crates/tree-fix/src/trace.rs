//! What the notes of one run of the user's own program show.
//!
//! The helpers write `@h SITE COUNT` when a site's count reaches a power of two, and `@e` when the
//! steps do, at which the counts start again. `@l SITE ROUNDS` is a new record of one entry into
//! a loop, `@r LINE` is a `scanf` that read nothing, and `@s`
//! says that the budget ran out. So the notes stay short, and survive any crash.

use std::collections::HashMap;

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::sites::{Site, condition};

/// A loop that was still running when its program was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StuckLoop {
    /// The line on which it starts.
    pub line: usize,
    /// It had gone round at least this often since it was last entered.
    pub rounds: u64,
}

#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) passes: bool,
    /// Whether it was stopped, by the budget or by a limit.
    pub(crate) was_stopped: bool,
    /// For each epoch, how often each site ran at least.
    epochs: Vec<HashMap<usize, u64>>,
    /// Each time that a loop went round twice as often as ever: the epoch, its site and the rounds.
    records: Vec<(usize, usize, u64)>,
    /// The line of each `scanf` that read nothing, as often as it did.
    pub(crate) idle_reads: Vec<usize>,
}

impl Trace {
    pub(crate) fn read(notes: &[u8], passes: bool, was_stopped: bool) -> Self {
        let mut trace =
            Self { passes, was_stopped, epochs: vec![HashMap::new()], ..Self::default() };
        for line in String::from_utf8_lossy(notes).lines() {
            let Some((kind, site, count)) = line.split(' ').collect_tuple() else { continue };
            match (kind, site.parse(), count.parse()) {
                ("@h", Ok(site), Ok(count)) => {
                    _ = trace.epochs.last_mut().map(|hits| hits.insert(site, count))
                }
                ("@l", Ok(site), Ok(rounds)) => {
                    trace.records.push((trace.epochs.len(), site, rounds))
                }
                ("@r", Ok(line), _) => trace.idle_reads.push(line),
                ("@e", ..) => trace.epochs.push(HashMap::new()),
                ("@s", ..) => trace.was_stopped = true,
                _ => {}
            }
        }
        trace
    }

    pub(crate) fn hits(&self, site: usize) -> u64 {
        self.epochs.iter().filter_map(|hits| hits.get(&site)).sum()
    }

    /// The run took no more steps than this.
    pub(crate) fn most_steps(&self) -> u64 {
        2 * self.epochs.iter().flat_map(HashMap::values).sum::<u64>()
    }

    /// The loop whose rounds last doubled, if that was in the last two epochs, which are at least
    /// half of the run, and if it has gone round at least `least` times.
    pub(crate) fn stuck_loop(&self, sites: &[Site], least: u64) -> Option<StuckLoop> {
        let late = self
            .records
            .iter()
            .rev()
            .take_while(|(epoch, ..)| self.was_stopped && epoch + 1 >= self.epochs.len());
        let &(_, site, rounds) = late.into_iter().find(|(.., rounds)| *rounds >= least)?;
        let node = sites.get(site)?.node;
        (!counts_to_a_bound(node)).then_some(StuckLoop { line: node.line(), rounds })
    }
}

/// Whether it is a `for` over a long, fixed range. Such a loop may be slow, but it ends.
fn counts_to_a_bound(node: Node) -> bool {
    let is_large = |part: Node| match part.kind() {
        Kind::Number => part.text().len() > 3 || part.text().contains('e'),
        Kind::Name => {
            part.text().len() > 1
                && !part.text().contains(char::is_lowercase)
                && part.text() != "EOF"
        }
        _ => false,
    };
    let bound = condition(node).filter(|_| node.part("update").is_some());
    node.kind() == Kind::For
        && (bound.is_some_and(|bound| bound.downwards().any(is_large))
            || node.part("right").is_some_and(|range| range.text().starts_with("range(")))
}
