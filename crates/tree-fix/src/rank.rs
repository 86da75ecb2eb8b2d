//! The order in which edits are tried, which is also the order of preference among those that pass.

use std::ops::Range;

use itertools::{Itertools, chain};
use tree_judge::SourceFile;

use crate::spelling::tokens;
use crate::trace::Trace;
use crate::{ChangeKind, Edit};

/// How soon a teacher would think of an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// `<` for `<=`, the other child, a result that is not used, a missing `&`.
    Classic,
    /// A condition too many, `if` for `while`, a missing mirror image or undoing.
    Common,
    /// Another variable, a missing test, a statement too many or out of place.
    Likely,
    /// A missing assignment, or a value from further away.
    Possible,
    /// A constant for a variable, or a further term.
    Unlikely,
    /// A size or a type with no sign that it is too small, or a `free` less.
    Remote,
}

impl Rank {
    const ALL: [Self; 6] =
        [Self::Classic, Self::Common, Self::Likely, Self::Possible, Self::Unlikely, Self::Remote];

    pub(crate) fn later(self, steps: usize) -> Self {
        *Self::ALL.get(self as usize + steps).unwrap_or(&Self::Remote)
    }

    pub(crate) fn earlier(self, steps: usize) -> Self {
        Self::ALL[(self as usize).saturating_sub(steps)]
    }

    pub(crate) fn later_if(self, is_so: bool) -> Self {
        self.later(is_so.into())
    }
}

// What a place adds to a rank, in ranks.
/// For a place that runs on every failing example and on no passing one.
const GOES_WITH_FAILURE: f64 = -1.25;
/// For a place at which the program was seen to go wrong.
const AT_THE_FAULT: f64 = -1.25;
/// For each doubling of how often a place runs, up to 16 times.
const RUNS_OFTEN: f64 = 0.125;

/// What is known about where a program goes wrong.
#[derive(Default)]
pub(crate) struct Signs<'a> {
    /// The first is that of the failing example. There are none before the first build.
    pub(crate) traces: &'a [Trace],
    /// The lines and the loop at which it was seen to go wrong.
    pub(crate) faults: Vec<Range<usize>>,
    pub(crate) lacks_room: bool,
}

impl Signs<'_> {
    /// All that is known is that it went wrong on these lines.
    pub(crate) fn of_lines(source: &SourceFile, lines: &[usize]) -> Self {
        let ends = source.text.match_indices('\n').map(|(at, _)| at + 1);
        let spans = chain!([0], ends, [source.text.len()]).tuple_windows().zip(1..);
        let faults =
            spans.filter_map(|((start, end), line)| lines.contains(&line).then_some(start..end));
        Self { faults: faults.collect(), ..Self::default() }
    }

    /// The indices of the edits to code that ran on the failing example, the likeliest first.
    pub(crate) fn order(&self, edits: &[Edit]) -> Vec<usize> {
        let keyed = edits.iter().enumerate().filter_map(|(index, edit)| {
            let eighths = (8.0 * self.score(edit)?) as i32;
            let written: usize = edit.patches.iter().map(|patch| tokens(&patch.text).count()).sum();
            // Of two lines that are alike, it is the later that was copied.
            let start = edit.places[0].span.start;
            let position = if edit.change.kind == ChangeKind::Mirrored { !start } else { start };
            Some((!edit.is_probe, eighths, edit.count(), written, position, index))
        });
        keyed.sorted_unstable().map(|(.., index)| index).collect()
    }

    fn score(&self, edit: &Edit) -> Option<f64> {
        if self.lacks_room && edit.change.kind == ChangeKind::Enlarged {
            return Some(GOES_WITH_FAILURE + AT_THE_FAULT);
        }
        let places = edit.places.iter().filter_map(|place| {
            let is_at_fault = self.faults.iter().any(|fault| fault.contains(&place.span.start));
            Some(self.coverage(place.counter)? + if is_at_fault { AT_THE_FAULT } else { 0.0 })
        });
        Some(f64::from(edit.rank as u8) + places.reduce(f64::min)?)
    }

    /// `None` for a place that did not run on the failing example.
    fn coverage(&self, counter: Option<usize>) -> Option<f64> {
        let (Some(counter), Some(first)) = (counter, self.traces.first()) else {
            return Some(GOES_WITH_FAILURE / 2.0);
        };
        let doublings = first.hits(counter).min(16).checked_ilog2()?;
        let failing = || self.traces.iter().filter(|trace| !trace.passes());
        let ran = |trace: &&Trace| trace.hits(counter) > 0;
        let (both, all_that_ran) =
            (failing().filter(ran).count(), self.traces.iter().filter(ran).count());
        // This is Ochiai's measure.
        let likeness = both as f64 / ((failing().count() * all_that_ran) as f64).sqrt().max(1.0);
        Some(GOES_WITH_FAILURE * likeness + RUNS_OFTEN * f64::from(doublings))
    }
}
