//! A shrinking set of small numbers that knows each member's rank, and the member of each rank.
//!
//! The members are bits in words. Above the words stands a tree of counts with sixteen children
//! to a node, so a million members need four levels. Every operation takes O(log n).

use std::iter;

use wide::i32x16;

pub(crate) const WORD: usize = u64::BITS as usize;
const FAN: usize = 16;
const CHILDREN: i32x16 = i32x16::from_array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

pub(crate) struct RankSet {
    words: Vec<u64>,
    /// From the bottom up. A node holds, for each child, the members in the children before it.
    levels: Vec<Vec<i32x16>>,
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
                |start: usize| std::array::from_fn(|child| (child * span).min(size - start) as i32);
            (0..size).step_by(span * FAN).map(node).map(i32x16::from_array).collect()
        });
        Self { words: full_words(size), levels: levels.collect() }
    }

    /// `member` must be one.
    #[inline]
    pub(crate) fn remove(&mut self, member: usize) {
        let mut index = member / WORD;
        self.words[index] &= !(1 << (member % WORD));
        for level in &mut self.levels {
            // A comparison gives -1 in each lane where it holds.
            level[index / FAN] += CHILDREN.simd_gt(i32x16::splat((index % FAN) as i32));
            index /= FAN;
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
        let mut rank = (self.words[index] & ((1 << (member % WORD)) - 1)).count_ones() as i32;
        for level in &self.levels {
            rank += level[index / FAN].as_array()[index % FAN];
            index /= FAN;
        }
        rank as usize
    }

    /// The member with this rank, which must be less than the number of members.
    /// If it is in the same word as `guess`, the search down the tree is saved.
    pub(crate) fn select(&self, rank: usize, guess: usize) -> usize {
        let (start, word) = (guess - guess % WORD, self.words[guess / WORD]);
        let within = rank.wrapping_sub(self.rank(start));
        if within < word.count_ones() as usize {
            return start + select_in_word(word, within as u64);
        }
        let (mut rank, mut index) = (rank as i32, 0);
        for level in self.levels.iter().rev() {
            let node = &level[index];
            let beyond = node.simd_gt(i32x16::splat(rank)).to_bitmask();
            let child = (beyond | 1 << FAN).trailing_zeros() as usize - 1;
            rank -= node.as_array()[child % FAN];
            index = index * FAN + child;
        }
        index * WORD + select_in_word(self.words[index], rank as u64)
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

/// The position of the set bit that has `rank` set bits below it. It finds the byte, and then the
/// bit in that byte, each by comparing eight running counts at once. A loop would be simpler, but
/// its length is random, and the processor would mispredict it every time.
fn select_in_word(word: u64, rank: u64) -> usize {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // Given a count in each byte: how many bytes come before the total passes `rank`, and their sum.
    let locate = |counts: u64, rank: u64| {
        let totals = counts.wrapping_mul(EACH_BYTE);
        let is_past = (totals + (127 - rank) * EACH_BYTE) & (0x80 * EACH_BYTE);
        let byte = is_past.trailing_zeros() / 8;
        (byte, (totals << 8 >> (8 * byte)) & 0xFF)
    };
    let pairs = word - ((word >> 1) & (0x55 * EACH_BYTE));
    let fours = (pairs & (0x33 * EACH_BYTE)) + ((pairs >> 2) & (0x33 * EACH_BYTE));
    let (byte, before) = locate((fours + (fours >> 4)) & (0x0F * EACH_BYTE), rank);

    let one_bit_each = (((word >> (8 * byte)) & 0xFF) * EACH_BYTE) & 0x8040_2010_0804_0201;
    let (bit, _) = locate(((one_bit_each + 0x7F * EACH_BYTE) >> 7) & EACH_BYTE, rank - before);
    (8 * byte + bit) as usize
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
