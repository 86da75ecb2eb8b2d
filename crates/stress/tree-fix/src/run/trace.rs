//! What one run showed.
//!
//! The traced variant writes *notes* to standard error, each a line of three words. A note is written
//! only when a count has doubled, so the notes stay short, and they survive any crash.
//!
//! | Note | Meaning |
//! |---|---|
//! | `@h COUNTER COUNT` | A site has run this often in the present epoch. |
//! | `@e 0 0` | The steps have doubled, so a new *epoch* starts, and the counts start again. |
//! | `@l COUNTER ROUNDS` | One entry into a loop has gone round more often than any before. |
//! | `@t COUNTER MILLISECONDS` | This much time has passed at a site. |
//! | `@r LINE 0` | A `scanf` read nothing. |
//! | `@x NAME 0` | A call was refused, since it is not known to be harmless. |
//! | `@s 0 0` | The budget of steps ran out. |

use std::collections::HashMap;

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use crate::source::nodes::covers;
use crate::source::sites::Site;

/// Where the time of a shorter run goes is mostly chance.
const LEAST_MILLISECONDS: u64 = 20;

/// How well a run did, from the worst to the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// The run gave another answer, or none.
    #[default]
    Wrong,
    /// Only the spaces or line ends of its answer differ.
    Misspaced,
    /// The run passed.
    Right,
}

#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) grade: Grade,
    /// Whether the run was stopped, by the budget of steps or by a limit.
    pub(crate) was_stopped: bool,
    /// Whether the run came to a normal end, whatever it has printed.
    pub(crate) has_ended_well: bool,
    /// For each epoch, how often each site ran at least.
    epochs: Vec<HashMap<usize, u64>>,
    records: Vec<LoopRecord>,
    /// The milliseconds that the run spent at each site.
    times: HashMap<usize, u64>,
    /// The line of each `scanf` that read nothing, as often as it did so.
    pub(crate) idle_reads: Vec<usize>,
    /// The name of the first call that was refused.
    pub(crate) refused: Option<String>,
}

/// A loop has gone round twice as often as ever before.
struct LoopRecord {
    epoch: usize,
    counter: usize,
    rounds: u64,
}

impl Trace {
    pub(crate) fn read(notes: &str, grade: Grade, was_stopped: bool) -> Self {
        let mut trace = Self {
            grade,
            was_stopped,
            epochs: vec![HashMap::new()],
            ..Self::default()
        };
        for (kind, first, second) in notes
            .lines()
            .filter_map(|line| line.split(' ').collect_tuple())
        {
            trace.add_note(kind, first, second);
        }
        trace
    }

    fn add_note(&mut self, kind: &str, first: &str, second: &str) {
        let epoch = self.epochs.len() - 1;
        match (kind, first.parse(), second.parse()) {
            ("@h", Ok(counter), Ok(count)) => _ = self.epochs[epoch].insert(counter, count),
            ("@l", Ok(counter), Ok(rounds)) => self.records.push(LoopRecord {
                epoch,
                counter,
                rounds,
            }),
            ("@t", Ok(counter), Ok(time)) => *self.times.entry(counter).or_default() += time,
            ("@r", Ok(line), _) => self.idle_reads.push(line),
            ("@x", ..) => {
                _ = self
                    .refused
                    .get_or_insert(first.escape_default().to_string())
            }
            ("@e", ..) => self.epochs.push(HashMap::new()),
            ("@s", ..) => self.was_stopped = true,
            _ => {}
        }
    }

    pub(crate) fn passes(&self) -> bool {
        self.grade == Grade::Right
    }

    /// How often a site ran at least.
    pub(crate) fn hits(&self, counter: usize) -> u64 {
        self.epochs
            .iter()
            .filter_map(|hits| hits.get(&counter))
            .sum()
    }

    /// The run took no more steps than this.
    pub(crate) fn most_steps(&self) -> u64 {
        2 * self.epochs.iter().flat_map(HashMap::values).sum::<u64>()
    }

    /// The innermost loop or function in which the run spent most of its time, if it took a while.
    pub(crate) fn hot_spot<'a>(&self, sites: &[Site<'a>]) -> Option<Node<'a>> {
        let total: u64 = self.times.values().sum();
        if total < LEAST_MILLISECONDS {
            return None;
        }
        let time_within = |outer: &Node| -> u64 {
            let inner = sites
                .iter()
                .filter(|site| covers(&outer.span(), &site.node.span()));
            inner
                .map(|site| site.counter)
                .unique()
                .filter_map(|it| self.times.get(&it))
                .sum()
        };
        let spots = sites
            .iter()
            .flat_map(|it| chain(it.as_loop(), it.node.within(Kind::Function)));
        let hot = spots
            .unique_by(|spot| spot.span())
            .filter(|spot| 2 * time_within(spot) > total);
        hot.min_by_key(|spot| spot.span().len())
    }

    /// The loop that the run was stopped in and its rounds, if it had gone round at least so often.
    pub(crate) fn long_loop<'a>(
        &self,
        sites: &[Site<'a>],
        least_rounds: u64,
    ) -> Option<(Node<'a>, u64)> {
        // The last two epochs are at least half of the run, so a loop that still runs has doubled in them.
        let mut recent = self
            .records
            .iter()
            .filter(|record| record.epoch + 2 >= self.epochs.len());
        let record = recent.rfind(|record| self.was_stopped && record.rounds >= least_rounds)?;
        let mut counted = sites.iter().filter(|site| site.counter == record.counter);
        Some((counted.find_map(|site| site.as_loop())?, record.rounds))
    }
}
