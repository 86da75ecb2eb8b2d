//! Random changes to a failing input. A changed input often keeps the real cause of the failure, and
//! loses what only came with it.

use itertools::Itertools;
use tree_cases::{Random, Renaming, complete_tree, values_within};

use crate::{AnyInput, AnyProblem};

/// An input gets up to this many changes in a row.
const MOST_CHANGES: usize = 3;
/// A cut is picked from this many of the first simpler cases.
const CUTS: usize = 24;
/// The bounds of the usual types, and numbers that lie far out and are none of those bounds.
const EDGES: [i64; 8] = [
    1,
    127,
    255,
    32_767,
    65_535,
    1_000_000_000,
    2_000_000_000,
    i32::MAX as i64,
];

pub(super) struct Mutator<'a> {
    pub(super) problem: &'a dyn AnyProblem,
    pub(super) own_numbers: Vec<i64>,
    pub(super) random: Random,
}

impl Mutator<'_> {
    /// The input after a few changes. It may be invalid.
    pub(super) fn mutate(&mut self, input: &dyn AnyInput) -> Option<String> {
        let mut text = self.change(input)?;
        for _ in 0..self.random.below(MOST_CHANGES) {
            let changed = self.problem.fair_input(&text).ok()?;
            text = self.change(&*changed)?;
        }
        Some(text)
    }

    fn change(&mut self, input: &dyn AnyInput) -> Option<String> {
        let values = input.values().into_iter().sorted().dedup().collect_vec();
        let new_values = match self.random.below(8) {
            0 | 1 => {
                return input
                    .simpler_cases()
                    .take(1 + self.random.below(CUTS))
                    .last();
            }
            2 => return Some(self.reshaped(input)),
            3 => self.fresh_values(values.len()),
            4 => self.moved_together(&values),
            _ => self.with_one_replaced(&values),
        };
        Some(input.renamed(&Renaming::from_iter(values.into_iter().zip(new_values))))
    }

    fn reshaped(&mut self, input: &dyn AnyInput) -> String {
        let shapes = self.problem.statement().shapes;
        match shapes.get(self.random.below(shapes.len() + 1)) {
            Some(shape) => {
                input.reshaped(&|nodes, random| shape.tree(nodes, random), &mut self.random)
            }
            None => input.reshaped(&|nodes, _| complete_tree(nodes), &mut self.random),
        }
    }

    /// Values in the same order, with some number of digits.
    fn fresh_values(&mut self, count: usize) -> Vec<i64> {
        let most = 2 * 10i64.pow(self.random.below(10) as u32);
        values_within(count, false, Some(most.max(count as i64)), &mut self.random)
    }

    /// The values after a shift that keeps their differences, or a scaling that keeps their ratios.
    fn moved_together(&mut self, values: &[i64]) -> Vec<i64> {
        let middle = values
            .first()
            .unwrap_or(&0)
            .midpoint(*values.last().unwrap_or(&0));
        let (factor, shift) = match self.random.below(3) {
            0 => (self.random.pick(&[-1, 2, 10, 1000]), 0),
            1 => (1, self.random.within(-2..=2) - middle),
            _ => (1, self.signed_number()),
        };
        values.iter().map(|value| value * factor + shift).collect()
    }

    /// One value becomes a telling number, or lies that far from a value or from its negative.
    fn with_one_replaced(&mut self, values: &[i64]) -> Vec<i64> {
        let base = self.random.pick(values) * self.random.within(-1..=1);
        let mut changed = values.to_vec();
        changed[self.random.below(values.len())] = base + self.signed_number();
        changed
    }

    /// One of the program's own numbers or one of the edges, or a neighbour of it.
    fn signed_number(&mut self) -> i64 {
        let is_own = !self.own_numbers.is_empty() && self.random.one_in(2);
        let number = self.random.pick(if is_own {
            &self.own_numbers
        } else {
            &EDGES[..]
        });
        let step = self.random.pick(&[0, 0, -1, 1]);
        self.random.pick(&[-1, 1]) * (number + step)
    }
}
