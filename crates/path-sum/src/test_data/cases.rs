//! Test cases: made by hand, made at random, and made simpler.

use std::iter;

use itertools::{Itertools, chain};
use tree_cases::{
    Cut, Grower, Random, Renaming, Shape, cuts, extreme_trees, renamings, renumberings,
    smaller_numbers,
};
use tree_core::{Tree, tr};

use crate::input::{Input, text};
use crate::solver::path_sums;
use crate::test_data::guarantees::MOST_NODES;

/// A shape describes the encoding of what is below the root, since a root with a sibling would
/// make a forest. So a left chain is one long path, and a right chain is a root with many leaves.
pub(crate) const SHAPES: &[Shape] = &[
    Shape::Random,
    Shape::Balanced,
    Shape::LeftChain,
    Shape::RightChain,
    Shape::Zigzag,
    Shape::Wide,
];

pub(crate) const CORNERS: &[(&str, &str)] = &[
    (
        "the statement's figure: three paths match",
        "8 5 1 0 6 0 2 0 0 3 4 0 0 7 0 0 0\n15\n",
    ),
    ("one node, which matches", "7 0 0\n7\n"),
    ("no path matches", "1 2 0 3 0 0 0\n9\n"),
    ("the matching leaf has a sibling", "1 2 0 3 0 0 0\n3\n"),
    ("only an inner node has the sum", "1 2 4 0 0 0 0\n3\n"),
    ("the sum overshoots and comes back", "5 4 -6 0 0 0 0\n3\n"),
    (
        "the sum is reached early, left, and reached again",
        "3 2 -2 0 0 0 0\n3\n",
    ),
    ("only the binary reading has a match", "1 2 0 3 0 0 0\n6\n"),
    (
        "a zero target, and repeated values",
        "2 2 2 0 -4 0 0 -2 0 0 0\n0\n",
    ),
    (
        "the 32-bit extremes",
        "-1 2147483647 0 -2147483647 0 0 0\n-2147483648\n",
    ),
];

pub(crate) fn generate(
    shape: Grower,
    nodes: usize,
    most: Option<i64>,
    random: &mut Random,
) -> Option<String> {
    let bound = most;
    let most = i64::from(i32::MAX);
    let windows = [
        (-3, 3),
        (-3, 3),
        (-9, 20),
        (-9, 20),
        (-1000, 1000),
        (0, most),
        (-most, 0),
    ];
    let (least, most) = random.pick(&windows);
    let mut tree = with_root(&shape(nodes - 1, random));
    if let Some(bound) = bound {
        // Sums that lie within a window of this width differ by no more, so the target is bounded too.
        let least = -random.within(0..=(bound > 0).then_some(bound / 2)?);
        set_sums(&mut tree, || random.within(least..=least + bound));
    } else if random.one_in(4) {
        tree.values_mut().fill_with(|| random.within(1..=3));
    } else {
        set_sums(&mut tree, || match random.below(8) {
            0 => least,
            1 => most,
            _ => random.within(least..=most),
        });
    }
    let (leaves, inner): (Vec<_>, Vec<_>) = path_sums(&tree).partition(|(visit, _)| visit.is_leaf);
    let leaf = random.pick(&leaves).1 as i64;
    let target = match random.below(10) {
        0 => 0,
        1 => leaf - leaf.signum(),
        2 | 3 if !inner.is_empty() => random.pick(&inner).1 as i64,
        _ => leaf,
    };
    Some(text(&tree, target))
}

/// Only the rightmost path matches, so the whole tree must be searched.
pub(crate) fn largest(random: &mut Random) -> String {
    let mut tree = under_one_root(Shape::Random, MOST_NODES, random);
    set_sums(&mut tree, || random.within(-1_000_000_000..=1_000_000_000));
    text(&tree, last_sum(&tree))
}

/// The deepest and the widest tree, with a match at the very end and with none. Then the longest
/// first line that keeps every sum within 32 bits, and the longest answer. Then those that fill a stack or a list of paths most.
pub(crate) fn boundaries(random: &mut Random) -> Vec<(String, String)> {
    let mut cases = Vec::new();
    let shapes = [
        (Shape::LeftChain, tr!("the deepest tree")),
        (Shape::RightChain, tr!("the widest tree")),
    ];
    for (shape, tree_name) in shapes {
        let mut tree = under_one_root(shape, MOST_NODES, random);
        tree.values_mut()
            .iter_mut()
            .zip(1..)
            .for_each(|(value, serial)| *value = serial);
        cases.push((
            tr!("{tree_name}: the last path matches", tree_name),
            text(&tree, last_sum(&tree)),
        ));
        cases.push((
            tr!("{tree_name}: no path matches", tree_name),
            text(&tree, last_sum(&tree) + 1),
        ));
    }
    let mut wide = under_one_root(Shape::RightChain, MOST_NODES, random);
    wide.values_mut()
        .iter_mut()
        .zip(0..)
        .for_each(|(value, serial)| *value = -1_000_000_000 - serial);
    cases.push((tr!("the longest line"), text(&wide, last_sum(&wide))));
    // Two long negative values and one long positive one cancel.
    let mut deep = under_one_root(Shape::LeftChain, MOST_NODES, random);
    let cycle = [-1_000_000_000, 2_000_000_000, -1_000_000_000]
        .into_iter()
        .cycle();
    deep.values_mut()
        .iter_mut()
        .zip(cycle)
        .for_each(|(value, long)| *value = long);
    cases.push((tr!("the longest answer"), text(&deep, last_sum(&deep))));
    for (tree_name, below) in extreme_trees(MOST_NODES - 1) {
        let tree = with_root(&below);
        cases.push((
            tr!("{tree_name}: the last path matches", tree_name),
            text(&tree, last_sum(&tree)),
        ));
    }
    // Every path of a broom matches: with the most paths, and with the most values on them all.
    for handle in [1, MOST_NODES / 2] {
        let marked = chain!(
            iter::repeat_n(1, handle),
            [1, 0].repeat(MOST_NODES - handle),
            iter::repeat_n(0, handle + 1)
        );
        let broom = Tree::from_marked(&marked.collect_vec());
        let paths = MOST_NODES - handle;
        cases.push((
            tr!("all {paths} paths match", paths),
            text(&broom, handle as i64 + 1),
        ));
    }
    cases
}

/// The sum of the rightmost path.
fn last_sum(tree: &Tree) -> i64 {
    path_sums(tree).last().map_or(0, |(_, sum)| sum as i64)
}

fn under_one_root(shape: Shape, nodes: usize, random: &mut Random) -> Tree {
    with_root(&shape.tree(nodes - 1, random))
}

pub(crate) fn with_root(below: &Tree) -> Tree {
    let below = below.marked().map(|value| value.unwrap_or(0));
    Tree::from_marked(&iter::once(1).chain(below).collect_vec())
}

/// Chooses each node's path sum, and lets the values follow. Sums from a window around zero that
/// is 31 bits wide keep every path within 32 bits, at any depth; a narrow window makes many match.
fn set_sums(tree: &mut Tree, mut draw: impl FnMut() -> i64) {
    let mut above = vec![0];
    let values = tree.general().map(|visit| {
        above.truncate(visit.depth + 1);
        let value = iter::repeat_with(|| draw() - above[visit.depth]).find(|&value| value != 0);
        above.extend(value.map(|value| above[visit.depth] + value));
        value.unwrap_or(1)
    });
    let values = values.collect_vec();
    tree.values_mut().copy_from_slice(&values);
}

/// The case with another tree of as many nodes. The target moves along with the first node that had it as its sum.
pub(crate) fn with_tree(Input { tree, target }: &Input, other: &Tree) -> String {
    let hit = path_sums(tree).position(|(_, sum)| sum == (*target).into());
    let moved = hit.and_then(|index| path_sums(other).nth(index));
    text(other, moved.map_or(*target, |(_, sum)| sum as i64))
}

pub(crate) fn reshaped(input: &Input, shape: Grower, random: &mut Random) -> String {
    let mut other = with_root(&shape(input.tree.len() - 1, random));
    other.values_mut().copy_from_slice(input.tree.values());
    with_tree(input, &other)
}

/// A changed tree has other sums, so it is also tried with the target moved along: to the new sum
/// of each node that had the target as its sum. A tiny tree is tried with every tiny target.
pub(crate) fn simpler(Input { tree, target }: &Input) -> impl Iterator<Item = String> + Send {
    let was_hit = path_sums(tree)
        .map(|(_, sum)| sum == (*target).into())
        .collect_vec();
    let rename = |renaming: Renaming| Cut {
        tree: renaming.tree(tree),
        kept: tree.nodes().collect(),
    };
    let values = tree.values();
    let changes = chain!(
        renumberings(values).map(rename),
        cuts(tree),
        renamings(values).map(rename)
    );
    let usable = changes.filter(|cut| !cut.tree.values().contains(&0));
    let changed_trees = usable.flat_map(move |Cut { tree, kept }| {
        let hits = path_sums(&tree).filter(|(visit, _)| was_hit[kept[visit.node.index()].index()]);
        let targets = iter::once(*target).chain(hits.map(|(_, sum)| sum as i64));
        let tiny_targets = (-3..=3).filter(|_| tree.len() <= 3);
        targets
            .chain(tiny_targets)
            .unique()
            .map(|target| text(&tree, target))
            .collect_vec()
    });
    changed_trees.chain(smaller_numbers(*target).map(|target| text(tree, target)))
}

/// A small tree whose values repeat, with values that do not, since `1 1 1` against `1 1` shows
/// nothing. They count up at first, and then are drawn at random. Any sum may be the target.
pub(crate) fn with_distinct_values(Input { tree, target }: &Input) -> Vec<String> {
    if tree.len() > 8 || tree.values().iter().all_unique() {
        return Vec::new();
    }
    let mut random = Random::new(1);
    let most = tree.len() as i64 + 2;
    let choices = (0..60).map(|round| {
        let least = if round < 20 { 1 } else { -most };
        let mut values = (least..=most).filter(|&value| value != 0).collect_vec();
        if round > 0 {
            random.shuffle(&mut values);
        }
        let mut other = tree.clone();
        other.values_mut().copy_from_slice(&values[..tree.len()]);
        other
    });
    let cases = choices.flat_map(|other| {
        let sums = path_sums(&other).map(|(_, sum)| sum as i64);
        sums.chain([*target])
            .map(|target| text(&other, target))
            .collect_vec()
    });
    cases.unique().collect()
}
