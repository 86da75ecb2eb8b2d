//! What the notes of one run of the user's own program show.
//!
//! The helpers write `@h COUNTER COUNT` when a count reaches a power of two, and `@e` when the steps
//! do, at which the counts start again. `@l COUNTER ROUNDS` is a new record of one entry into a loop,
//! `@r LINE` is a `scanf` that read nothing, `@x NAME` a call that was refused, and `@s` says that the
//! budget ran out. So the notes stay short, and survive any crash.

use std::collections::HashMap;

use itertools::Itertools;
use tree_judge::{Kind, Node};

use crate::Grade;
use crate::sites::Site;

/// A loop that was still running when its program was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StuckLoop {
    /// The line on which it starts.
    pub line: usize,
    /// It had gone round at least this often since it was last entered.
    pub rounds: u64,
}

/// Lines that ran on every failing example that was traced, and on no passing one.
#[derive(Debug)]
pub struct Suspicion {
    /// Their numbers.
    pub lines: Vec<usize>,
    /// How many examples failed.
    pub failing: usize,
    /// How many passed.
    pub passing: usize,
}

#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) grade: Grade,
    /// Whether it was stopped, by the budget or by a limit.
    pub(crate) was_stopped: bool,
    /// For each epoch, how often each site ran at least.
    epochs: Vec<HashMap<usize, u64>>,
    /// Each time that a loop went round twice as often as ever: the epoch, its site and the rounds.
    records: Vec<(usize, usize, u64)>,
    /// The line of each `scanf` that read nothing, as often as it did.
    pub(crate) idle_reads: Vec<usize>,
    /// The first call that was refused, since it is not known to be harmless.
    pub(crate) refused: Option<String>,
}

impl Trace {
    pub(crate) fn read(notes: &str, grade: Grade, was_stopped: bool) -> Self {
        let mut trace =
            Self { grade, was_stopped, epochs: vec![HashMap::new()], ..Self::default() };
        for (kind, site, count) in notes.lines().filter_map(|line| line.split(' ').collect_tuple())
        {
            let epoch = trace.epochs.len() - 1;
            match (kind, site.parse(), count.parse()) {
                ("@h", Ok(site), Ok(count)) => _ = trace.epochs[epoch].insert(site, count),
                ("@l", Ok(site), Ok(rounds)) => trace.records.push((epoch, site, rounds)),
                ("@r", Ok(line), _) => trace.idle_reads.push(line),
                ("@x", ..) => _ = trace.refused.get_or_insert(site.escape_default().to_string()),
                ("@e", ..) => trace.epochs.push(HashMap::new()),
                ("@s", ..) => trace.was_stopped = true,
                _ => {}
            }
        }
        trace
    }

    pub(crate) fn passes(&self) -> bool {
        self.grade == Grade::Right
    }

    pub(crate) fn hits(&self, counter: usize) -> u64 {
        self.epochs.iter().filter_map(|hits| hits.get(&counter)).sum()
    }

    /// The run took no more steps than this.
    pub(crate) fn most_steps(&self) -> u64 {
        2 * self.epochs.iter().flat_map(HashMap::values).sum::<u64>()
    }

    /// The loop whose rounds last doubled, if that was in the last two epochs, which are at least
    /// half of the run, and if it has gone round at least `least` times.
    pub(crate) fn long_loop<'a>(&self, sites: &[Site<'a>], least: u64) -> Option<(Node<'a>, u64)> {
        let mut late = self.records.iter().filter(|(epoch, ..)| epoch + 2 >= self.epochs.len());
        let &(_, counter, rounds) =
            late.rfind(|(.., rounds)| self.was_stopped && *rounds >= least)?;
        let mut sites = sites.iter().filter(|site| site.counter == counter);
        Some((sites.find_map(|site| site.as_loop())?, rounds))
    }
}

impl Suspicion {
    pub(crate) fn of(traces: &[Trace], sites: &[Site]) -> Option<Self> {
        let shown = sites.iter().filter(|site| !site.node.is(Kind::Block));
        let mut by_line = shown.map(|site| (site.node.line(), site.counter)).into_group_map();
        by_line.retain(|_, counters| {
            traces
                .iter()
                .all(|trace| counters.iter().any(|&it| trace.hits(it) > 0) != trace.passes())
        });
        let lines = by_line.into_keys().sorted().collect_vec();
        let passing = traces.iter().filter(|trace| trace.passes()).count();
        let failing = traces.len() - passing;
        (passing > 0 && !lines.is_empty()).then_some(Self { lines, failing, passing })
    }
}
