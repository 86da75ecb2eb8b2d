//! Ways to make the values of a case small, while equal values stay equal.

use std::collections::BTreeMap;
use std::iter;

use itertools::Itertools;
use tree_core::Tree;

use crate::values::numbers;

/// A replacement of some values by others.
pub struct Renaming(BTreeMap<i64, i64>);

impl FromIterator<(i64, i64)> for Renaming {
    /// Each pair is an old value and the one that replaces it.
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl Renaming {
    /// The lines of numbers with their values replaced.
    pub(crate) fn text(&self, text: &str) -> String {
        let line = |line| self.list(&numbers(line).collect_vec()).iter().join(" ") + "\n";
        text.lines().map(line).collect()
    }

    /// The list with its values replaced.
    pub fn list(&self, values: &[i64]) -> Vec<i64> {
        values
            .iter()
            .map(|value| *self.0.get(value).unwrap_or(value))
            .collect()
    }

    /// The tree with its values replaced.
    pub fn tree(&self, tree: &Tree) -> Tree {
        let mut renamed = tree.clone();
        renamed
            .values_mut()
            .copy_from_slice(&self.list(tree.values()));
        renamed
    }
}

/// All values at once, keeping their order: to 1, 2, 3, or to the smallest values of the same signs.
///
/// ```
/// let values = [70, -500, 9];
/// assert_eq!(tree_cases::renumberings(&values).map(|way| way.list(&values)), [[3, 1, 2], [2, -1, 1]]);
/// ```
pub fn renumberings(values: &[i64]) -> [Renaming; 2] {
    let sorted = values
        .iter()
        .copied()
        .sorted_unstable()
        .dedup()
        .collect_vec();
    let negative = sorted.iter().copied().filter(|&value| value < 0).rev();
    let positive = sorted.iter().copied().filter(|&value| value > 0);
    let signed = negative
        .zip((1..).map(|rank| -rank))
        .chain(positive.zip(1..));
    [
        Renaming(sorted.iter().copied().zip(1..).collect()),
        Renaming(signed.collect()),
    ]
}

/// One value at a time, to each of its [`smaller_numbers`].
pub fn renamings(values: &[i64]) -> impl Iterator<Item = Renaming> + use<> {
    values
        .iter()
        .copied()
        .sorted_unstable()
        .dedup()
        .flat_map(|value| {
            smaller_numbers(value).map(move |smaller| Renaming(BTreeMap::from([(value, smaller)])))
        })
}

/// The simplest numbers, and then ever shorter steps towards zero, as in a binary search.
pub fn smaller_numbers(number: i64) -> impl Iterator<Item = i64> {
    let steps = iter::successors(Some(number), |step| Some(step / 2)).take_while(|&step| step != 0);
    [1, 2, 3, -1, number / 1000]
        .into_iter()
        .chain(steps.map(move |step| number - step))
}
