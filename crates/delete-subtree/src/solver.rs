//! A subtree is one unbroken range of the inorder, so deleting it cuts a range out of a line of
//! text that never needs to be formatted again.
//!
//! ```text
//!     1          text        8 5 1 6
//!   ┌─┴─┐        delete 5    ----1 6
//!   5   6        delete 8    its range is gone: print 0
//! ┌─┘            delete 6    ----1--
//! 8
//! ```
//!
//! We keep the ranges that survive, in order. Two subtrees are either apart or one inside the
//! other, so a node is still there exactly if some of its subtree's range is. Every surviving range
//! holds a value that gets printed, so keeping the list costs no more than the output does:
//! O(n + m log n + output) in all, whatever the tree's shape.

use std::io::{self, Write};
use std::ops::Range;

use crate::input::Input;

pub(crate) fn solve(Input { tree, nodes, .. }: &Input, output: &mut impl Write) -> io::Result<()> {
    // The value of inorder rank `r` starts at `offsets[r]`. The node limit keeps those in 32 bits.
    let mut text = Vec::with_capacity(tree.len() * (<i64 as itoa::Integer>::MAX_STR_LEN + 1));
    let mut offsets = Vec::with_capacity(tree.len() + 1);
    let mut digits = itoa::Buffer::new();
    for node in tree.inorder() {
        offsets.push(text.len() as u32);
        text.extend_from_slice(digits.format(tree.value(node)).as_bytes());
        text.push(b' ');
    }
    offsets.push(text.len() as u32);

    let sizes = tree.subtree_sizes();
    let mut surviving = Vec::from([Range {
        start: 0,
        end: text.len(),
    }]);
    for node in nodes {
        let subtree = node.map(|node| {
            let first = tree.inorder_start(node);
            offsets[first] as usize..offsets[first + sizes[node.index()] as usize] as usize
        });
        if subtree.is_some_and(|subtree| cut_out(&mut surviving, subtree)) {
            for range in &surviving {
                output.write_all(&text[range.clone()])?;
            }
            output.write_all(b"\n")?;
        } else {
            output.write_all(b"0\n")?;
        }
    }
    Ok(())
}

/// Removes `cut` from sorted ranges that do not touch. False if none of it was left.
fn cut_out(ranges: &mut Vec<Range<usize>>, cut: Range<usize>) -> bool {
    let first = ranges.partition_point(|range| range.end <= cut.start);
    let end = ranges.partition_point(|range| range.start < cut.end);
    if first == end {
        return false;
    }
    let stubs = [ranges[first].start..cut.start, cut.end..ranges[end - 1].end];
    ranges.splice(
        first..end,
        stubs.into_iter().filter(|stub| !stub.is_empty()),
    );
    true
}
