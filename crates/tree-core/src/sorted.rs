//! Sorts values with their positions, and finds repeats. With no hashing, no choice of values
//! makes this slow.

use itertools::Itertools;

/// A value, and its position in the list that it came from. It takes twelve bytes.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub struct Placed {
    value: i64,
    position: u32,
}

impl Placed {
    /// The value.
    pub fn value(self) -> i64 {
        self.value
    }

    /// Its position, from 0.
    pub fn position(self) -> usize {
        self.position as usize
    }
}

/// The values in rising order. Equal values keep their order.
///
/// ```
/// let sorted = tree_core::sort_by_value([7, -2, 7]);
/// assert!(sorted.iter().map(|entry| entry.position()).eq([1, 0, 2]));
/// assert_eq!(tree_core::first_repeat(&sorted), Some((0, 2)));
/// ```
pub fn sort_by_value(values: impl AsRef<[i64]>) -> Vec<Placed> {
    let placed = values.as_ref().iter().zip(0..);
    let mut entries = placed
        .map(|(&value, position)| Placed { value, position })
        .collect_vec();
    entries.sort_unstable_by_key(|entry| (entry.value(), entry.position()));
    entries
}

/// The two positions of the value that is the first to come a second time.
pub fn first_repeat(sorted: &[Placed]) -> Option<(usize, usize)> {
    let repeats = sorted
        .iter()
        .tuple_windows()
        .filter(|(a, b)| a.value() == b.value());
    repeats
        .map(|(a, b)| (a.position(), b.position()))
        .min_by_key(|&(_, second)| second)
}
