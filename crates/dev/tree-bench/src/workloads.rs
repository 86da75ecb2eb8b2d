//! The inputs that are timed.

use itertools::Itertools;
use tree_cases::{Random, Shape, distinct_within};
use tree_core::Tree;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Problem {
    DeleteSubtree,
    BstDelete,
    PathSum,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Values {
    /// Up to ±10^9; for path-sum, ±2 × 10^6.
    Random,
    /// Multiples of 2^40, which share a bucket in a table that hashes by the low bits. They are
    /// also 19 digits long, which makes the input as large as it gets.
    Colliding,
}

impl Problem {
    pub(crate) const ALL: [Self; 3] = [Self::DeleteSubtree, Self::BstDelete, Self::PathSum];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::DeleteSubtree => "delete-subtree",
            Self::BstDelete => "bst-delete",
            Self::PathSum => "path-sum",
        }
    }

    /// delete-subtree loses up to `leaves` leaves. bst-delete loses half its keys, in random
    /// order. In path-sum no path matches: the values are even, and the target is odd.
    pub(crate) fn input(self, shape: Shape, nodes: usize, values: Values, leaves: usize) -> String {
        let mut random = Random::new(1);
        let mut tree = shape.tree(nodes, &mut random);
        let (most, factor) = match (values, self) {
            (Values::Colliding, _) => (8_000_000, 1 << 40),
            (Values::Random, Self::PathSum) => (1_000_000, 2),
            (Values::Random, _) => (1_000_000_000, 1),
        };
        let sorted = distinct_within(-most..=most - 1, nodes, &mut random).into_iter();
        let sorted = sorted
            .map(|value| (value + i64::from(value >= 0)) * factor)
            .collect_vec();
        let mut shuffled = sorted.clone();
        random.shuffle(&mut shuffled);
        tree.values_mut().copy_from_slice(&shuffled);
        match self {
            Self::PathSum => format!("{}\n1\n", tree.to_marked_text()),
            Self::DeleteSubtree => leaf_deletions(&tree, leaves, &mut random),
            Self::BstDelete => {
                let keys = tree
                    .inorder_ranks()
                    .iter()
                    .map(|&rank| sorted[rank as usize])
                    .join(" ");
                let half = &shuffled[..nodes / 2];
                format!(
                    "{nodes}\n{keys}\n{}\n{}\n",
                    half.len(),
                    half.iter().join(" ")
                )
            }
        }
    }
}

fn leaf_deletions(tree: &Tree, most: usize, random: &mut Random) -> String {
    let mut leaves = tree
        .subtree_sizes()
        .into_iter()
        .positions(|size| size == 1)
        .collect_vec();
    random.shuffle(&mut leaves);
    leaves.truncate(most);
    let values = leaves.iter().map(|&leaf| tree.values()[leaf]).join("\n");
    format!("{}\n{}\n{values}\n", tree.to_marked_text(), leaves.len())
}
