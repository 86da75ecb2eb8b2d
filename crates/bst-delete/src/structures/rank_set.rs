//! A shrinking set of small numbers that knows each member's rank, and the member of each rank.
//!
//! The members are bits in words, and a Fenwick tree counts the members of the words. Every
//! operation takes O(log n).

use std::iter;

pub(crate) const WORD: usize = u64::BITS as usize;

pub(crate) struct RankSet {
    words: Vec<u64>,
    /// Entry `i` counts the members of the `lowest_bit(i)` words before word `i`.
    counts: Vec<u32>,
}

fn lowest_bit(index: usize) -> usize {
    index & index.wrapping_neg()
}

/// The words of the set of all numbers below `size`.
pub(crate) fn full_words(size: usize) -> Vec<u64> {
    let mut words = vec![u64::MAX; size / WORD];
    words.extend(Some((1 << (size % WORD)) - 1).filter(|&last| last != 0));
    words
}

impl RankSet {
    /// The set of all numbers below `size`.
    pub(crate) fn full(size: usize) -> Self {
        let words = full_words(size);
        let count = |end: usize| size.min(end * WORD) - (end - lowest_bit(end)) * WORD;
        Self {
            counts: (0..=words.len()).map(|end| count(end) as u32).collect(),
            words,
        }
    }

    /// Takes a number out of the set, which must hold it.
    pub(crate) fn remove(&mut self, member: usize) {
        self.words[member / WORD] &= !(1 << (member % WORD));
        let mut index = member / WORD + 1;
        while let Some(count) = self.counts.get_mut(index) {
            *count -= 1;
            index += lowest_bit(index);
        }
    }

    /// Removes a member, and returns the rank that it had.
    pub(crate) fn take(&mut self, member: usize) -> u32 {
        let rank = self.rank(member);
        self.remove(member);
        rank as u32
    }

    /// How many members are smaller than `member`.
    fn rank(&self, member: usize) -> usize {
        let mut index = member / WORD;
        let mut rank = (self.words[index] & ((1 << (member % WORD)) - 1)).count_ones();
        while index > 0 {
            rank += self.counts[index];
            index -= lowest_bit(index);
        }
        rank as usize
    }

    /// The member with this rank, which must be less than the number of members.
    /// If it is in the same word as `guess`, the search down the tree is saved.
    pub(crate) fn select(&self, rank: usize, guess: usize) -> usize {
        let start = guess - guess % WORD;
        let word = self.words[guess / WORD];
        let within = rank.wrapping_sub(self.rank(start));
        if within < word.count_ones() as usize {
            return start + select_in_word(word, within);
        }
        let mut rank = rank;
        let mut index = 0;
        for step in (0..=self.counts.len().ilog2()).rev().map(|bit| 1 << bit) {
            if let Some(&count) = self
                .counts
                .get(index + step)
                .filter(|&&count| count as usize <= rank)
            {
                rank -= count as usize;
                index += step;
            }
        }
        index * WORD + select_in_word(self.words[index], rank)
    }

    /// The members in rising order.
    pub(crate) fn members(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rests = iter::successors(Some(word), |&rest| Some(without_lowest(rest)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * WORD + rest.trailing_zeros() as usize)
        })
    }
}

fn without_lowest(word: u64) -> u64 {
    word & word.wrapping_sub(1)
}

/// The position of the set bit that has `rank` set bits below it.
fn select_in_word(word: u64, rank: usize) -> usize {
    (0..rank)
        .fold(word, |rest, _| without_lowest(rest))
        .trailing_zeros() as usize
}

#[cfg(test)]
mod tests {
    use tree_cases::Random;

    use super::*;

    #[test]
    fn it_agrees_with_a_sorted_list() {
        let mut random = Random::new(1);
        for size in [1, 63, 64, 65, 1024, 1025, 17_000] {
            let mut set = RankSet::full(size);
            let mut list = Vec::from_iter(0..size);
            while !list.is_empty() {
                let rank = random.below(list.len());
                assert_eq!(
                    (set.select(rank, random.below(size)), set.rank(list[rank])),
                    (list[rank], rank),
                    "size {size}"
                );
                set.remove(list.remove(rank));
                assert!(list.len() % 500 != 0 || set.members().eq(list.iter().copied()));
            }
        }
    }
}
