//! Ways to make the values of a case small, while equal values stay equal.

use std::collections::BTreeMap;

use itertools::Itertools;
use tree_core::Tree;

/// A replacement of some values by others.
pub struct Renaming(BTreeMap<i64, i64>);

impl Renaming {
    /// The list with its values replaced.
    pub fn list(&self, values: &[i64]) -> Vec<i64> {
        values.iter().map(|value| *self.0.get(value).unwrap_or(value)).collect()
    }

    /// The tree with its values replaced.
    pub fn tree(&self, tree: &Tree) -> Tree {
        let mut renamed = tree.clone();
        renamed.values_mut().copy_from_slice(&self.list(tree.values()));
        renamed
    }
}

/// First all values at once, keeping their order: to 1, 2, 3, and then to the smallest values of
/// the same signs. Then one value at a time, towards zero.
///
/// ```
/// let values = [70, -500, 9];
/// let renamed: Vec<_> = tree_cases::renamings(&values).map(|way| way.list(&values)).collect();
/// assert_eq!(renamed[..2], [[3, 1, 2], [2, -1, 1]]);
/// ```
pub fn renamings(values: &[i64]) -> impl Iterator<Item = Renaming> + use<> {
    let sorted = values.iter().copied().sorted_unstable().dedup().collect_vec();
    let negative = sorted.iter().copied().filter(|&value| value < 0).rev();
    let positive = sorted.iter().copied().filter(|&value| value > 0);
    let all_at_once = [
        sorted.iter().copied().zip(1..).collect(),
        negative.zip((1..).map(|rank| -rank)).chain(positive.zip(1..)).collect(),
    ];
    let one_at_a_time = sorted.into_iter().flat_map(|value| {
        let smaller = [1, 2, 3, -1, value / 1000, value / 2, value - value.signum()];
        smaller.map(|smaller| BTreeMap::from([(value, smaller)]))
    });
    all_at_once.into_iter().chain(one_at_a_time).map(Renaming)
}
