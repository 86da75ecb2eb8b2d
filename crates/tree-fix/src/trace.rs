//! What the notes of one run of the user's own program show.
//!
//! The helpers write `@h COUNTER COUNT` when a count reaches a power of two, and `@e` when the steps
//! do, at which the counts start again. `@l COUNTER ROUNDS` is a new record of one entry into a loop,
//! `@r LINE` is a `scanf` that read nothing, `@x NAME` a call that was refused, and `@s` says that the
//! budget ran out. `@t COUNTER MILLISECONDS` is time that has passed at a site. So the notes stay short, and survive any crash.

use std::collections::HashMap;

use itertools::{Itertools, chain};
use tree_judge::{Kind, Node};

use crate::Grade;
use crate::nodes::covers;
use crate::sites::Site;

/// The time of a shorter run is mostly chance.
const LEAST_MILLISECONDS: u64 = 20;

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
    /// The milliseconds that it spent at each site.
    times: HashMap<usize, u64>,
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
                ("@t", Ok(site), Ok(time)) => *trace.times.entry(site).or_default() += time,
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

    /// The innermost loop or function in which the run spent most of its time, if it took a while.
    pub(crate) fn hot_spot<'a>(&self, sites: &[Site<'a>]) -> Option<Node<'a>> {
        let total: u64 = self.times.values().sum();
        let time_within = |outer: &Node| -> u64 {
            let inner = sites.iter().filter(|site| covers(&outer.span(), &site.node.span()));
            inner.map(|site| site.counter).unique().filter_map(|it| self.times.get(&it)).sum()
        };
        let holders =
            sites.iter().flat_map(|site| chain(site.as_loop(), site.node.within(Kind::Function)));
        let holders = holders.unique_by(|holder| holder.span());
        let hot =
            holders.filter(|holder| total >= LEAST_MILLISECONDS && 2 * time_within(holder) > total);
        hot.min_by_key(|holder| holder.span().len())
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
