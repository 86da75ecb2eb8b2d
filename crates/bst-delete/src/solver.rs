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

use std::hint;
use std::io::{self, Write};

use tree_core::Tree;

use crate::input::Input;
use crate::neighbour_set::NeighbourSet;
use crate::parallel;
use crate::rank_set::RankSet;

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
    for (first_ranks, ranks) in input.ranks.chunks(BATCH).zip(current_ranks.chunks(BATCH)) {
        // In a bushy tree, a key stays near the slot where it began. Touching those slots first
        // lets a batch's cache misses overlap, where the loop below would wait for each in turn.
        hint::black_box(
            first_ranks.iter().fold(0, |sum, &slot| sum ^ slots.parents[slot as usize]),
        );
        for (&first_slot, &rank) in first_ranks.iter().zip(ranks) {
            slots.delete(slots.surviving.select(rank as usize, first_slot as usize));
        }
    }
    slots.level_order(keys.members().map(|key| input.sorted_keys[key]))
}

/// The keys that survive, and each deleted key's rank among those that are left at its turn.
fn delete_keys(count: usize, first_ranks: &[u32]) -> (RankSet, Vec<u32>) {
    let mut keys = RankSet::full(count);
    let ranks = first_ranks.iter().map(|&key| keys.take(key as usize)).collect();
    (keys, ranks)
}

/// The shape of the tree.
struct Slots {
    surviving: RankSet,
    /// The surviving slots that lack a left child, and those that lack a right one.
    lacking: [NeighbourSet; 2],
    /// The root is its own parent.
    parents: Vec<u32>,
    depths: Vec<u32>,
}

impl Slots {
    fn of(tree: &Tree, slot_of: &[u32]) -> Self {
        let mut slots = Self {
            surviving: RankSet::full(tree.len()),
            lacking: [(); 2].map(|()| NeighbourSet::full(tree.len())),
            parents: vec![0; tree.len()],
            depths: vec![0; tree.len()],
        };
        for visit in tree.preorder() {
            let slot = slot_of[visit.node.index()] as usize;
            slots.parents[slot] = slot as u32;
            if let Some((parent, side)) = visit.parent {
                let parent = slot_of[parent.index()];
                slots.parents[slot] = parent;
                slots.depths[slot] = slots.depths[parent as usize] + 1;
                slots.lacking[side as usize].remove(parent as usize);
            }
        }
        slots
    }

    /// Removes the leaf at which the cascade from the slot `start` ends.
    fn delete(&mut self, start: usize) {
        let [no_left, no_right] = &mut self.lacking;
        let ends = no_left.at_or_before(start).zip(no_right.at_or_after(start));
        let (leftwards, rightwards) = ends.expect("a subtree has a first slot and a last one");
        let leaf = hint::select_unpredictable(leftwards < start, leftwards, rightwards);
        let parent = self.parents[leaf] as usize;
        no_left.remove(leaf);
        no_right.remove(leaf);
        self.surviving.remove(leaf);
        self.lacking[usize::from(leaf > parent)].insert(parent);
    }

    /// Fills the surviving slots with `keys`. Slots never move, and within a level the inorder
    /// runs from left to right, so a counting sort by depth gives the level order.
    fn level_order(&self, keys: impl Iterator<Item = i64>) -> Vec<i64> {
        let depths = || self.surviving.members().map(|slot| self.depths[slot] as usize);
        let mut next_place =
            vec![0u32; self.depths.iter().max().map_or(0, |&most| most as usize + 1)];
        depths().for_each(|depth| next_place[depth] += 1);
        let mut total = 0;
        for place in &mut next_place {
            total += std::mem::replace(place, total);
        }
        let mut order = vec![0; total as usize];
        for (depth, key) in depths().zip(keys) {
            order[next_place[depth] as usize] = key;
            next_place[depth] += 1;
        }
        order
    }
}
