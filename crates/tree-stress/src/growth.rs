//! Finds the measure of the input that a bad index, or a depth of calls, goes with.

use itertools::Itertools;
use tree_cases::{Case, Problem, numbers};
use tree_core::{Side, Tree};
use tree_judge::Finding;

use crate::Candidate;
use crate::outcome::Result;

/// A recursion that stops on a shallower tree is more likely one without end.
const DEEP: usize = 100;
/// An index that doubles is at least this many times the number of nodes.
const FAR_BEYOND_THE_NODES: i64 = 8;

/// A measure of the input that a failing index or depth was seen to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Growth {
    /// The bad index equalled an input value, and followed it when that value was replaced. The fields
    /// are the original value and its replacement.
    Value(i64, i64),
    /// The bad index is far more than the number of nodes, and is where a heap would keep one of them.
    /// The fields are the index and the level of that node.
    Doubling(i64, usize),
    /// The calls met the interpreter's limit on a tree of this many levels.
    Depth(usize),
}

pub(crate) fn of<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    finding: &Finding,
) -> Result<Option<Growth>> {
    let nodes = case.tree().len() as i64;
    let levels = case.levels();
    let Some(index) = finding.index() else {
        let is_depth = finding.is_recursion_limit() && levels >= DEEP;
        return Ok(is_depth.then_some(Growth::Depth(levels)));
    };
    if numbers(&case.text).contains(&index) {
        return follows_a_value(candidate, case, index);
    }
    if index <= FAR_BEYOND_THE_NODES * nodes {
        return Ok(None);
    }
    // A heap's root may have the index 0 or 1.
    let level = |place| level_in_a_heap(&case.tree(), place);
    let level = level(index).or_else(|| level(index.saturating_add(1)));
    Ok(level.map(|level| Growth::Doubling(index, level)))
}

/// The index may equal a value of the input by chance. So this changes the value, and runs the program again.
fn follows_a_value<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    index: i64,
) -> Result<Option<Growth>> {
    let mut values = (2..6)
        .map(|step| index + step * index.signum())
        .filter(|&it| it != index);
    let changed = values.find_map(|value| Some((value, with_value(case, index, value)?)));
    let Some((value, other)) = changed else {
        return Ok(None);
    };
    let again = match (&candidate.checker, &candidate.source) {
        (Some(checker), _) => checker.run(&other.text, &other.expected)?.finding,
        (None, Some(source)) => source.trace(&candidate.trial(&other)?),
        (None, None) => None,
    };
    let has_followed = again.and_then(|again| again.index()) == Some(value);
    Ok(has_followed.then_some(Growth::Value(index, value)))
}

fn with_value<P: Problem>(case: &Case<P>, old: i64, new: i64) -> Option<Case<P>> {
    let swap = |word: &str| {
        if word.parse() == Ok(old) {
            new.to_string()
        } else {
            word.to_owned()
        }
    };
    let lines = case
        .text
        .lines()
        .map(|line| line.split(' ').map(swap).join(" ") + "\n");
    Case::fair(lines.collect()).ok()
}
/// The level of the node, or of the missing child, that has this place if the root has 1 and the
/// children of `i` have `2i` and `2i + 1`. Its binary digits are then the way there.
fn level_in_a_heap(tree: &Tree, place: i64) -> Option<usize> {
    let links = tree.links();
    let depth = place.checked_ilog2()?;
    let side = |digit| {
        if place >> digit & 1 == 0 {
            Side::Left
        } else {
            Side::Right
        }
    };
    let mut turns = (1..depth).rev().map(side);
    let parent = turns.try_fold(links.root()?, |node, side| links.child(node, side));
    parent.map(|_| depth as usize + 1)
}
