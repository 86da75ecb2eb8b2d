//! Shapes that are made of parts: stalks, forks, full trees and random trees.

use std::iter;

use itertools::chain;
use tree_core::{Side, Tree};

use crate::compose::telling::TellingNumbers;
use crate::random::Random;
use crate::shape::{Shape, complete_tree};

/// Parts hang from one another up to this many times. A random tree ends the deepest.
const MOST_NESTING: usize = 4;
const FEW_NODES: usize = 8;

/// The shape of a subtree, as a marked preorder with 1 for each node.
pub(super) struct Part(Vec<i64>);

impl Part {
    /// The tree of this many nodes whose levels are full, but for the last.
    pub(super) fn full(nodes: usize) -> Self {
        Self::of(&complete_tree(nodes))
    }

    /// A node with these two subtrees.
    pub(super) fn fork(left: Self, right: Self) -> Self {
        Self(chain!([1], left.0, right.0).collect())
    }

    /// Any shape of this many nodes.
    pub(super) fn any(nodes: usize, telling: &TellingNumbers, random: &mut Random) -> Self {
        Self::nested(nodes, MOST_NESTING, telling, random)
    }

    pub(super) fn into_tree(self) -> Tree {
        Tree::from_marked(&self.0)
    }

    fn of(tree: &Tree) -> Self {
        let marks = tree.marked().map(|value| i64::from(value.is_some()));
        Self(marks.collect())
    }

    fn nested(nodes: usize, nesting: usize, telling: &TellingNumbers, random: &mut Random) -> Self {
        // Among few nodes, a random tree is as likely as any other to have a rare shape.
        let odds = if nodes <= FEW_NODES { 2 } else { 8 };
        if nodes <= 2 || nesting == 0 || random.one_in(odds) {
            return Self::of(&Shape::Random.tree(nodes, random));
        }
        let inner = |nodes, random: &mut Random| Self::nested(nodes, nesting - 1, telling, random);
        match random.below(9) {
            0 => Self::full(nodes),
            1 | 2 => {
                let left = share_of(nodes - 1, telling, random);
                Self::fork(inner(left, random), inner(nodes - 1 - left, random))
            }
            3 => {
                // The two sides of this fork are of one size, and each is a stalk.
                let arm =
                    |nodes, random: &mut Random| Stalk::any(nodes, random).grow(nodes, Self::full);
                Self::fork(arm(nodes / 2, random), arm((nodes - 1) / 2, random))
            }
            _ => {
                let length = share_of(nodes, telling, random).max(1);
                Stalk::any(length, random).grow(nodes, |rest| inner(rest, random))
            }
        }
    }
}

/// How many of these nodes one part gets: nearly none, nearly all, half, a telling number, or any number.
fn share_of(nodes: usize, telling: &TellingNumbers, random: &mut Random) -> usize {
    match random.below(9) {
        0 | 1 => random.below(4).min(nodes),
        2 | 3 => nodes,
        4 | 5 => nodes.saturating_sub(1 + random.below(FEW_NODES)),
        6 => nodes / 2,
        7 => telling.count(nodes, random).min(nodes),
        _ => random.below(nodes + 1),
    }
}

/// A chain of nodes, each of which may have a small subtree, a *twig*, on its other side.
pub(super) struct Stalk {
    /// How many nodes the chain has.
    pub(super) length: usize,
    /// The sides on which the chain goes on. The pattern repeats.
    pub(super) turns: Vec<Side>,
    /// The sizes of the twigs. The pattern repeats.
    pub(super) twigs: Vec<usize>,
}

impl Stalk {
    /// A stalk with no twigs that never turns.
    pub(super) fn straight(length: usize, side: Side) -> Self {
        Self {
            length,
            turns: vec![side],
            twigs: vec![0],
        }
    }

    fn any(length: usize, random: &mut Random) -> Self {
        let turn_count = random.pick(&[1, 1, 1, 1, 2, 3, 5, length]);
        let turns = (0..turn_count)
            .map(|_| random.pick(&[Side::Left, Side::Right]))
            .collect();
        let twig_count = random.pick(&[1, 2, 3, length, length]);
        let sizes: [&[usize]; 8] = [
            &[0],
            &[0],
            &[0],
            &[0],
            &[1],
            &[0, 1],
            &[0, 0, 0, 0, 1, 2],
            &[0, 1, 2, 3],
        ];
        let sizes = random.pick(&sizes);
        let twigs = (0..twig_count).map(|_| random.pick(sizes)).collect();
        Self {
            length,
            turns,
            twigs,
        }
    }

    /// A part of `nodes` nodes that starts with this stalk, or with as much of it as fits. `end` makes the
    /// part at its end from the nodes that are left.
    pub(super) fn grow(&self, mut nodes: usize, end: impl FnOnce(usize) -> Part) -> Part {
        let mut marks = Vec::new();
        // In a preorder, the twigs on the right come after all of the stalk below them.
        let mut right_twigs = Vec::new();
        let steps = iter::zip(self.turns.iter().cycle(), self.twigs.iter().cycle());
        for (turn, &twig_size) in steps.take(self.length) {
            if nodes == 0 {
                break;
            }
            let twig_size = twig_size.min(nodes - 1);
            nodes -= 1 + twig_size;
            marks.push(1);
            let Part(twig) = Part::full(twig_size);
            match turn {
                Side::Left => right_twigs.push(twig),
                Side::Right => marks.extend(twig),
            }
        }
        marks.extend(end(nodes).0);
        marks.extend(right_twigs.into_iter().rev().flatten());
        Part(marks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stalk_has_its_twigs_and_then_its_end() {
        let stalk = Stalk {
            length: 2,
            turns: vec![Side::Left, Side::Right],
            twigs: vec![1, 0],
        };
        let tree = stalk.grow(6, Part::full).into_tree();
        assert_eq!(tree.to_marked_text(), "1 1 0 1 1 0 0 1 0 0 1 0 0");
    }

    #[test]
    fn a_shape_has_the_size_that_was_asked_for() {
        let random = &mut Random::new(1);
        let telling = TellingNumbers::new(&[12], random);
        for nodes in (0..60).cycle().take(2000) {
            assert_eq!(Part::any(nodes, &telling, random).into_tree().len(), nodes);
        }
    }
}
