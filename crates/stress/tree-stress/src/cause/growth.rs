//! Finds the measure of the input that a bad index, or a depth of calls, goes with.

use itertools::Itertools;
use tree_cases::numbers;
use tree_core::{Side, Tree};
use tree_judge::{Finding, Kind, Node, SourceFile};

use crate::error::Result;
use crate::problem::case::Case;
use crate::search::candidate::Candidate;

/// A recursion that stops on a shallower tree is more likely one without end.
const DEEP: usize = 100;
/// An index that doubles is at least this many times the number of nodes.
const FAR_BEYOND_THE_NODES: i64 = 8;

/// A measure of the input that a failing index or depth was seen to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// The bad index equalled an input value, and followed it when that value was replaced.
    Value {
        /// The value of the input.
        original: i64,
        /// The value that was put in its place.
        replacement: i64,
    },
    /// The bad index is far more than the number of nodes, and is where a heap would keep one of them.
    Doubling {
        /// The bad index.
        index: i64,
        /// The level of that node.
        level: usize,
    },
    /// The calls met the interpreter's limit on a deep tree.
    Depth {
        /// How many levels the tree has.
        levels: usize,
    },
    /// The program fails only on deep trees, and numbers children as a heap does.
    DoublingLine {
        /// The line that does so.
        line: usize,
    },
}

/// The line that works out `2i + 1`, if `2i` or `2i + 2` stands in the source too.
pub(crate) fn doubling_line(source: &SourceFile) -> Option<usize> {
    let has_operand = |node: Node, text| node.parts().any(|part| part.text() == text);
    let doubles = |node: &Node| match node.sign() {
        "*" => has_operand(*node, "2"),
        "<<" => node.parts().last().is_some_and(|shift| shift.text() == "1"),
        _ => false,
    };
    let adds_one = |doubling: Node| {
        let outer = doubling.upwards().skip(1).find(|it| !it.is(Kind::Brackets));
        outer.is_some_and(|sum| ["+", "|"].contains(&sum.sign()) && has_operand(sum, "1"))
    };
    let doublings = source.syntax.all(Kind::Binary).filter(doubles);
    // The size of an array is often twice a count and one more.
    let doublings = doublings.filter(|it| it.within(Kind::ArrayOf).is_none());
    let (odd, even): (Vec<_>, Vec<_>) = doublings.partition(|&it| adds_one(it));
    let has_a_twin = |odd: &Node| even.iter().any(|even| even.text() == odd.text());
    odd.into_iter().find(has_a_twin).map(Node::line)
}

pub(crate) fn of(candidate: &Candidate, case: &Case, finding: &Finding) -> Result<Option<Growth>> {
    let nodes = case.nodes() as i64;
    let levels = case.input.levels();
    let Some(index) = finding.index() else {
        let is_depth = finding.is_recursion_limit() && levels >= DEEP;
        return Ok(is_depth.then_some(Growth::Depth { levels }));
    };
    if numbers(&case.text).contains(&index) {
        return follows_a_value(candidate, case, index);
    }
    if index <= FAR_BEYOND_THE_NODES * nodes {
        return Ok(None);
    }
    // A heap's root may have the index 0 or 1.
    let level = |place| level_in_a_heap(&case.input.tree(), place);
    let level = level(index).or_else(|| level(index.saturating_add(1)));
    Ok(level.map(|level| Growth::Doubling { index, level }))
}

/// The index may equal a value of the input by chance. So this changes the value, and runs the program again.
fn follows_a_value(candidate: &Candidate, case: &Case, index: i64) -> Result<Option<Growth>> {
    let mut values = (2..6)
        .map(|step| index + step * index.signum())
        .filter(|&it| it != index);
    let changed =
        values.find_map(|value| Some((value, with_value(candidate, case, index, value)?)));
    let Some((value, other)) = changed else {
        return Ok(None);
    };
    let again = match (&candidate.build.checker, &candidate.build.source) {
        (Some(checker), _) => checker.run(&other.text, &other.expected)?.finding,
        (None, Some(source)) => source.trace(&candidate.run(&other)?),
        (None, None) => None,
    };
    let has_followed = again.and_then(|again| again.index()) == Some(value);
    Ok(has_followed.then_some(Growth::Value {
        original: index,
        replacement: value,
    }))
}

fn with_value(candidate: &Candidate, case: &Case, old: i64, new: i64) -> Option<Case> {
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
    Case::fair(candidate.problem, lines.collect()).ok()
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
