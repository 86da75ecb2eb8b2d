//! The shape of the tree without its keys: which slots survive, and which lack a child.

use std::hint;

use tree_core::Tree;

use crate::structures::neighbour_set::NeighbourSet;
use crate::structures::rank_set::RankSet;

/// The places of a tree, numbered in inorder.
pub(crate) struct Slots {
    surviving: RankSet,
    /// The surviving slots that lack a left child, and those that lack a right one.
    lacking: [NeighbourSet; 2],
    /// The parent of each slot. The root counts as its own parent.
    parents: Vec<u32>,
    depths: Vec<u32>,
}

impl Slots {
    /// `slot_of` holds each node's position in the inorder.
    pub(crate) fn of(tree: &Tree, slot_of: &[u32]) -> Self {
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

    /// Brings the neighbourhoods of these slots into the cache. Their misses overlap here, where
    /// [`delete`](Self::delete) would wait for each in turn.
    pub(crate) fn warm(&self, slots: &[u32]) {
        hint::black_box(
            slots
                .iter()
                .fold(0, |sum, &slot| sum ^ self.parents[slot as usize]),
        );
    }

    /// Deletes the key of this rank: removes the leaf at which its cascade ends. It is quickest if
    /// the key is in a slot close to `guess`.
    pub(crate) fn delete(&mut self, rank: usize, guess: usize) {
        let start = self.surviving.select(rank, guess);
        let [no_left, no_right] = &mut self.lacking;
        let ends = no_left.at_or_before(start).zip(no_right.at_or_after(start));
        let (leftwards, rightwards) = ends.expect("a subtree has a first slot and a last one");
        // With no left child, `leftwards` is `start` itself; with no child at all, both are.
        let leaf = if leftwards < start {
            leftwards
        } else {
            rightwards
        };
        let parent = self.parents[leaf] as usize;
        no_left.remove(leaf);
        no_right.remove(leaf);
        self.surviving.remove(leaf);
        self.lacking[usize::from(leaf > parent)].insert(parent);
    }

    /// Fills the surviving slots with `keys`. Slots never move, and within a level the inorder
    /// runs from left to right, so a counting sort by depth gives the level order.
    pub(crate) fn level_order(&self, keys: impl Iterator<Item = i64>) -> Vec<i64> {
        let depths = || {
            self.surviving
                .members()
                .map(|slot| self.depths[slot] as usize)
        };
        let mut next_place = vec![
            0u32;
            self.depths
                .iter()
                .max()
                .map_or(0, |&most| most as usize + 1)
        ];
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
