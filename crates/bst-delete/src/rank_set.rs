//! A shrinking set of small numbers that knows each member's rank, and the member of each rank.
//!
//! The members are bits in words. Above the words stands a tree of counts with sixteen children
//! to a node, so a million members need four levels. Every operation takes O(log n).

use std::iter;

const WORD: usize = u64::BITS as usize;
const FAN: usize = 16;

pub(crate) struct RankSet {
    words: Vec<u64>,
    /// From the bottom up. A node holds, for each child, the members in the children before it.
    levels: Vec<Vec<[u32; FAN]>>,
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
        let spans = iter::successors(Some(WORD), |span| Some(span * FAN));
        let levels = spans.take_while(|&span| span < size).map(|span| {
            let node =
                |start: usize| std::array::from_fn(|child| (child * span).min(size - start) as u32);
            (0..size).step_by(span * FAN).map(node).collect()
        });
        Self { words: full_words(size), levels: levels.collect() }
    }

    /// `member` must be one.
    pub(crate) fn remove(&mut self, member: usize) {
        let mut index = member / WORD;
        self.words[index] &= !(1 << (member % WORD));
        for level in &mut self.levels {
            let child = (index % FAN) as u32;
            index /= FAN;
            for (before, later) in level[index].iter_mut().zip(0..) {
                *before -= u32::from(later > child);
            }
        }
    }

    /// How many members are smaller than `member`.
    pub(crate) fn rank(&self, member: usize) -> usize {
        let mut index = member / WORD;
        let mut rank = (self.words[index] & ((1 << (member % WORD)) - 1)).count_ones();
        for level in &self.levels {
            rank += level[index / FAN][index % FAN];
            index /= FAN;
        }
        rank as usize
    }

    /// The member with this rank, which must be less than the number of members.
    pub(crate) fn select(&self, rank: usize) -> usize {
        let (mut rank, mut index) = (rank as u32, 0);
        for level in self.levels.iter().rev() {
            let node = &level[index];
            let child =
                node.iter().map(|&before| u32::from(before <= rank)).sum::<u32>() as usize - 1;
            rank -= node[child % FAN];
            index = index * FAN + child;
        }
        let word = (0..rank).fold(self.words[index], |word, _| word & (word - 1));
        index * WORD + word.trailing_zeros() as usize
    }

    /// The members in rising order.
    pub(crate) fn members(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rests = iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * WORD + rest.trailing_zeros() as usize)
        })
    }
}

#[cfg(test)]
mod tests {
    use tree_cases::Random;

    use super::*;

    #[test]
    fn it_agrees_with_a_sorted_list() {
        let mut random = Random::new(1);
        for size in [1, 63, 64, 65, 1024, 1025, 17_000] {
            let (mut set, mut list) = (RankSet::full(size), Vec::from_iter(0..size));
            while !list.is_empty() {
                let rank = random.below(list.len());
                assert_eq!(
                    (set.select(rank), set.rank(list[rank])),
                    (list[rank], rank),
                    "size {size}"
                );
                set.remove(list.remove(rank));
                assert!(list.len() % 500 != 0 || set.members().eq(list.iter().copied()));
            }
        }
    }
}
