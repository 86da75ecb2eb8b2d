//! Puts edits in order, by their rank and by what is known about their places. Of two edits that pass,
//! the one that comes first is shown.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::{Itertools, chain};
use tree_judge::SourceFile;

use crate::edit::description::{Edit, Place};
use crate::edit::rules::{self, ChangeKind};
use crate::run::settings::FailingInput;
use crate::run::trace::Trace;
use crate::source::tokens::tokens;

/// What a place adds to a rank if it runs on every failing example and on no passing one.
const GOES_WITH_FAILURE: f64 = -1.25;
/// What a place adds to a rank if the program was seen to go wrong there.
const AT_THE_FAULT: f64 = -1.25;
/// What a place adds to a rank for each doubling of how often it runs, up to 16 times.
const RUNS_OFTEN: f64 = 0.125;

/// What is known about where a program goes wrong.
#[derive(Default)]
pub(crate) struct FaultLocations<'a> {
    /// The first trace is that of the failing input. There are none before the first build.
    pub(crate) traces: &'a [Trace],
    /// The bytes of the lines and of the loop at which the program was seen to go wrong.
    pub(crate) faults: Vec<Range<usize>>,
    pub(crate) may_need_larger_array: bool,
    pub(crate) frees_twice: bool,
}

/// Edits are sorted by these fields, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    /// Probes come first, since other edits are judged by them.
    is_probe: Reverse<bool>,
    /// The score in eighths of a rank, so that a tiny difference decides nothing.
    eighths: i32,
    places: usize,
    new_tokens: usize,
    position: usize,
}

impl FaultLocations<'_> {
    /// The locations for a program that has not been traced yet.
    pub(crate) fn of(source: &SourceFile, failing: &FailingInput) -> Self {
        let ends = source.text.match_indices('\n').map(|(at, _)| at + 1);
        let bounds = chain!([0], ends, [source.text.len()]);
        let lines = bounds.tuple_windows().map(|(start, end)| start..end);
        let faults = lines
            .zip(1..)
            .filter(|(_, number)| failing.lines.contains(number));
        Self {
            faults: faults.map(|(line, _)| line).collect(),
            frees_twice: failing.frees_twice,
            ..Self::default()
        }
    }

    /// The indices of the edits to code that ran on the failing input, the likeliest first.
    pub(crate) fn order(&self, edits: &[Edit]) -> Vec<usize> {
        let keyed = edits
            .iter()
            .enumerate()
            .filter_map(|(index, edit)| Some((self.key(edit)?, index)));
        keyed.sorted_unstable().map(|(_, index)| index).collect()
    }

    fn key(&self, edit: &Edit) -> Option<SortKey> {
        let start = edit.places[0].span.start;
        // Of two lines that are alike, the later is the one that was copied and not mirrored.
        let prefers_later = edit.description.kind == ChangeKind::Mirrored;
        Some(SortKey {
            is_probe: Reverse(edit.is_probe),
            eighths: (8.0 * self.score(edit)?) as i32,
            places: edit.count(),
            new_tokens: edit
                .patches
                .iter()
                .map(|patch| tokens(&patch.text).count())
                .sum(),
            position: if prefers_later {
                usize::MAX - start
            } else {
                start
            },
        })
    }

    /// An edit's rank, with what its best place adds. An edit none of whose places ran has no score.
    fn score(&self, edit: &Edit) -> Option<f64> {
        if self.may_need_larger_array && edit.description.kind.is_growth() {
            return Some(GOES_WITH_FAILURE + AT_THE_FAULT);
        }
        let best_place = edit
            .places
            .iter()
            .filter_map(|it| self.score_of_place(it))
            .reduce(f64::min)?;
        let mut rule = edit.rule;
        if self.frees_twice
            && rule == rules::DELETED_FREE
            && edit.places.iter().all(|it| self.is_at_a_fault(it))
        {
            rule = rules::DELETED_SECOND_FREE;
        }
        Some(f64::from(rule.rank as u8) + best_place)
    }

    fn score_of_place(&self, place: &Place) -> Option<f64> {
        let coverage = match (place.counter, self.traces.first()) {
            (Some(counter), Some(on_the_failing_input)) => {
                let doublings = on_the_failing_input.hits(counter).min(16).checked_ilog2()?;
                GOES_WITH_FAILURE * self.ochiai(counter) + RUNS_OFTEN * f64::from(doublings)
            }
            _ => GOES_WITH_FAILURE / 2.0,
        };
        Some(
            coverage
                + if self.is_at_a_fault(place) {
                    AT_THE_FAULT
                } else {
                    0.0
                },
        )
    }

    fn is_at_a_fault(&self, place: &Place) -> bool {
        self.faults
            .iter()
            .any(|fault| fault.contains(&place.span.start))
    }

    /// Ochiai's measure of how well the running of a site goes with failure, from 0 to 1.
    fn ochiai(&self, counter: usize) -> f64 {
        let has_run = |trace: &&Trace| trace.hits(counter) > 0;
        let failing = || self.traces.iter().filter(|trace| !trace.passes());
        let ran = self.traces.iter().filter(has_run).count();
        let ran_and_failed = failing().filter(has_run).count();
        ran_and_failed as f64 / ((failing().count() * ran) as f64).sqrt().max(1.0)
    }
}
