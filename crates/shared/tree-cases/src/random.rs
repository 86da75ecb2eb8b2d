//! Random choices that are the same on every platform.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// A seeded stream of choices.
///
/// Only the raw bits come from a library. A library may change how it turns bits into ranges and
/// shuffles, and that would change what a seed means.
pub struct Random(Pcg64Mcg);

impl Random {
    /// The stream of this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A stream of its own, whose use does not move this one.
    pub fn split(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// A number from 0 up to, but not including, `bound`; 0 if `bound` is.
    pub fn below(&mut self, bound: usize) -> usize {
        self.scaled(bound as u128) as usize
    }

    /// A number in the range.
    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        let count = u128::from(range.end().abs_diff(*range.start())) + 1;
        range.start().wrapping_add_unsigned(self.scaled(count))
    }

    /// True once in `times`, on average.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// One of the items, of which there must be some.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    fn scaled(&mut self, bound: u128) -> u64 {
        ((u128::from(self.0.next_u64()) * bound) >> 64) as u64
    }
}
