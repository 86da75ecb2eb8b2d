//! Every binary tree of a size.

use itertools::Itertools;
use tree_core::Tree;

/// Every shape with up to `most` nodes, the empty tree too. Values count up from 1 in preorder.
///
/// ```
/// assert_eq!(tree_testkit::every_shape(7).len(), 1 + 1 + 2 + 5 + 14 + 42 + 132 + 429);
/// ```
pub fn every_shape(most: usize) -> Vec<Tree> {
    // The marked preorders of each size.
    let mut by_size = vec![vec![vec![0]]];
    for size in 1..=most {
        let splits = (0..size).flat_map(|left| {
            by_size[left]
                .iter()
                .cartesian_product(&by_size[size - 1 - left])
        });
        by_size.push(
            splits
                .map(|(left, right)| [&[1], &left[..], right].concat())
                .collect(),
        );
    }
    let numbered = |marked: &Vec<i64>| {
        let mut tree = Tree::from_marked(marked);
        tree.values_mut()
            .iter_mut()
            .zip(1..)
            .for_each(|(value, serial)| *value = serial);
        tree
    };
    by_size.iter().flatten().map(numbered).collect()
}
