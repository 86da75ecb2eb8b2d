//! The preorder of the encoding is also the preorder of the general tree, and it meets the leaves
//! from left to right. So one pass finds the answer: keep the sum down to the latest node at each
//! depth, and stop at the first leaf whose sum is the target.
//!
//! ```text
//!         8              preorder   8   5   1   6   2   3   4   7
//!     ┌───┴───┬───┐      depth      0   1   2   2   2   1   2   1
//!     5       3   7      sum        8  13  14  19  15  11  15  15
//! ┌───┼───┐   │          leaf               *   *   *       *   *
//! 1   6   2   4
//! ```
//!
//! Nothing is pruned, since a negative value further down can bring any sum back. Sums have 128
//! bits, which no path of 64-bit values can overflow. It takes O(n).

use std::io::{self, Write};

use tree_core::{GeneralVisit, NodeId, Tree};

use crate::input::Input;

pub(crate) fn solve(input: &Input, output: &mut impl Write) -> io::Result<()> {
    let path = matches(input)
        .next()
        .map(|leaf| input.tree.general_path(leaf));
    write_path(&input.tree, path, output)
}

/// The leaves whose paths add up to the target, from left to right.
pub(crate) fn matches(Input { tree, target }: &Input) -> impl Iterator<Item = NodeId> {
    let target = i128::from(*target);
    let matches = path_sums(tree).filter(move |&(visit, sum)| sum == target && visit.is_leaf);
    matches.map(|(leaf, _)| leaf.node)
}

/// Each node in preorder, with the sum of the path from its root down to it.
pub(crate) fn path_sums(tree: &Tree) -> impl Iterator<Item = (GeneralVisit, i128)> {
    // `above[d]` is the sum over the ancestors of a node at depth `d`.
    let mut above = vec![0];
    tree.general().map(move |visit| {
        let sum = above[visit.depth] + i128::from(visit.value);
        match above.get_mut(visit.depth + 1) {
            Some(below) => *below = sum,
            None => above.push(sum),
        }
        (visit, sum)
    })
}

pub(crate) fn write_path(
    tree: &Tree,
    path: Option<Vec<NodeId>>,
    output: &mut impl Write,
) -> io::Result<()> {
    let Some(path) = path else {
        return output.write_all(b"0\n");
    };
    let mut digits = itoa::Buffer::new();
    for node in path {
        output.write_all(digits.format(tree.value(node)).as_bytes())?;
        output.write_all(b" ")?;
    }
    output.write_all(b"\n")
}
