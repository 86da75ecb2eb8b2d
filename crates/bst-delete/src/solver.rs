//! Keep the tree's shape and its keys apart, and no deletion has to walk the tree.
//!
//! Call a place in the tree a *slot*, and number the slots in inorder. A deletion moves keys from
//! slot to slot, and in the end removes exactly one slot, a leaf. The tree stays a search tree, so
//! the surviving keys, sorted, always fill the surviving slots in order. We need not follow the
//! keys at all: only find which leaf goes.
//!
//! ```text
//!     delete 40: 30 moves up, and then 20
//!
//!        [40]                    30          slot    0   1   2   3   4
//!       ┌──┴──┐               ┌──┴──┐        before  10  20  30  40  50
//!      10    50              10    50        after   10  --  20  30  50
//!       └─┐                   └─┐
//!       (30)                   20            40 has rank 3, so it is in slot 3. That has a left
//!       ┌─┘                                  child. Going back, slot 2 has one too, and slot 1
//!     (20)                                   has none: slot 1 goes.
//! ```
//!
//! The largest key of a left subtree is in the slot just before, and that slot has no right child.
//! So a cascade that starts leftwards goes on leftwards, slot by slot, and ends at the nearest slot
//! with no left child. One that starts rightwards ends at the nearest slot with no right child.
//! Each step is a query on a bit set, which makes it O((n + k) log n) for a tree of any shape.

use std::io::{self, Write};

use crate::input::Input;
use crate::structures::parallel;
use crate::structures::rank_set::RankSet;
use crate::structures::slots::Slots;

/// How many deletions are prepared at a time.
const BATCH: usize = 64;

pub(crate) fn solve(input: &Input, output: &mut impl Write) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for (index, key) in final_level_order(input).into_iter().enumerate() {
        if index > 0 {
            output.write_all(b" ")?;
        }
        output.write_all(digits.format(key).as_bytes())?;
    }
    output.write_all(b"\n")
}

pub(crate) fn final_level_order(input: &Input) -> Vec<i64> {
    let ((keys, current_ranks), mut slots) = parallel::both(
        input.ranks.len(),
        || delete_keys(input.tree.len(), &input.ranks),
        || Slots::of(&input.tree, &input.inorder_ranks),
    );
    // A key's first rank is the slot where it began, and in a bushy tree it stays near there.
    for (first_slots, ranks) in input.ranks.chunks(BATCH).zip(current_ranks.chunks(BATCH)) {
        slots.warm(first_slots);
        for (&first_slot, &rank) in first_slots.iter().zip(ranks) {
            slots.delete(rank as usize, first_slot as usize);
        }
    }
    slots.level_order(keys.members().map(|key| input.sorted_keys[key]))
}

/// The keys that survive, and each deleted key's rank among those that are left at its turn.
fn delete_keys(count: usize, first_ranks: &[u32]) -> (RankSet, Vec<u32>) {
    let mut keys = RankSet::full(count);
    let ranks = first_ranks
        .iter()
        .map(|&key| keys.take(key as usize))
        .collect();
    (keys, ranks)
}
