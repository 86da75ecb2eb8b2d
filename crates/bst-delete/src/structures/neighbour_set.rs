//! A set of small numbers that finds the nearest member on either side of any number.
//!
//! The members are bits in words. Each level above has a bit for each word below that is not
//! zero, so a search skips 64 times further with every level that it climbs: O(log n).

use crate::structures::rank_set::{WORD, full_words};

pub(crate) struct NeighbourSet {
    /// The levels of bits, from the bottom up. The top level is one word.
    levels: Vec<Vec<u64>>,
}

impl NeighbourSet {
    /// The set of all numbers below `size`.
    pub(crate) fn full(size: usize) -> Self {
        let above = |words: &Vec<u64>| (words.len() > 1).then(|| full_words(words.len()));
        Self {
            levels: std::iter::successors(Some(full_words(size)), above).collect(),
        }
    }

    pub(crate) fn insert(&mut self, mut number: usize) {
        for level in &mut self.levels {
            let word = &mut level[number / WORD];
            if std::mem::replace(word, *word | 1 << (number % WORD)) != 0 {
                break;
            }
            number /= WORD;
        }
    }

    pub(crate) fn remove(&mut self, mut number: usize) {
        for level in &mut self.levels {
            level[number / WORD] &= !(1 << (number % WORD));
            if level[number / WORD] != 0 {
                break;
            }
            number /= WORD;
        }
    }

    /// The largest member that is at most `number`.
    pub(crate) fn at_or_before(&self, mut number: usize) -> Option<usize> {
        let highest = |index: usize, word: u64| index * WORD + word.ilog2() as usize;
        for (height, level) in self.levels.iter().enumerate() {
            let word = level[number / WORD] & u64::MAX >> (WORD - 1 - number % WORD);
            if word != 0 {
                let below = self.levels[..height].iter();
                return Some(below.rfold(highest(number / WORD, word), |at, level| {
                    highest(at, level[at])
                }));
            }
            number = (number / WORD).checked_sub(1)?;
        }
        None
    }

    /// The smallest member that is at least `number`.
    pub(crate) fn at_or_after(&self, mut number: usize) -> Option<usize> {
        let lowest = |index: usize, word: u64| index * WORD + word.trailing_zeros() as usize;
        for (height, level) in self.levels.iter().enumerate() {
            let word = level.get(number / WORD)? & u64::MAX << (number % WORD);
            if word != 0 {
                let below = self.levels[..height].iter();
                return Some(below.rfold(lowest(number / WORD, word), |at, level| {
                    lowest(at, level[at])
                }));
            }
            number = number / WORD + 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tree_cases::Random;

    use super::*;

    #[test]
    fn it_agrees_with_an_ordered_set() {
        let mut random = Random::new(1);
        for size in [1, 64, 65, 4096, 4097, 9000] {
            let mut set = NeighbourSet::full(size);
            let mut model = BTreeSet::from_iter(0..size);
            for step in 0..3 * size {
                let number = random.below(size);
                let before = model.range(..=number).last();
                let after = model.range(number..).next();
                let before = before.copied();
                let after = after.copied();
                assert_eq!(
                    (set.at_or_before(number), set.at_or_after(number)),
                    (before, after)
                );
                if let Some(member) = before.or(after).filter(|_| step % 4 != 0) {
                    set.remove(member);
                    model.remove(&member);
                } else {
                    set.insert(number);
                    model.insert(number);
                }
            }
        }
    }
}
