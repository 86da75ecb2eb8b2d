//! Test cases: made by hand, made at random, and made simpler.

use itertools::{Itertools, chain};
use tree_cases::{
    Grower, Random, Renaming, Shape, complete_tree, cuts, extreme_trees, long_values, renamings,
    renumberings, shorter_lists, values_within,
};
use tree_core::{Tree, tr, translated};

use crate::input::{Input, MOST_KEYS, text};

pub(crate) const CORNERS: &[(&str, &str)] = &[
    ("the smallest input: a leaf goes", "2\n2 1\n1\n1\n"),
    (
        "a node with only a left subtree is not spliced out",
        "3\n3 1 2\n1\n3\n",
    ),
    (
        "a node with only a right subtree is not spliced out",
        "3\n1 3 2\n1\n1\n",
    ),
    (
        "two subtrees: the left one gives the key",
        "3\n2 1 3\n1\n2\n",
    ),
    (
        "a donor on the right is not spliced out",
        "4\n1 2 4 3\n1\n1\n",
    ),
    (
        "a donor on the left is not spliced out",
        "5\n4 3 1 2 5\n1\n4\n",
    ),
    ("a long cascade", "8\n8 1 7 2 6 3 5 4\n1\n8\n"),
    (
        "the root again and again, until one key is left",
        "7\n4 2 1 3 6 5 7\n6\n4 3 2 1 5 6\n",
    ),
    ("zero and negative keys", "6\n0 -7 -3 -1 4 9\n2\n-7 4\n"),
    (
        "the 32-bit extremes",
        "5\n0 -2147483648 -2147483647 2147483647 2147483646\n2\n0 2147483646\n",
    ),
];

pub(crate) fn generate(
    shape: Grower,
    nodes: usize,
    most: Option<i64>,
    random: &mut Random,
) -> Option<String> {
    let sorted =
        Some(values_within(nodes, true, most, random)).filter(|keys| keys.len() == nodes)?;
    let keys = keys_in(&shape(nodes, random), &sorted);
    let mut deletions = keys.clone();
    // Left in preorder, deletions start at the top, where the cascades are longest.
    if !random.one_in(4) {
        random.shuffle(&mut deletions);
    }
    let most = if random.one_in(2) {
        nodes - 1
    } else {
        nodes.div_ceil(3)
    };
    Some(text(&keys, &deletions[..1 + random.below(most)]))
}

/// A zigzag has the longest cascades, and deleting all keys but one has the most of them.
pub(crate) fn largest(random: &mut Random) -> String {
    let keys = preorder(Shape::Zigzag, &long_values(MOST_KEYS, random), random);
    text(&keys, &keys[..MOST_KEYS - 1])
}

/// The most keys in the deepest and the widest trees, with the fewest and the most deletions.
pub(crate) fn boundaries(random: &mut Random) -> Vec<(String, String)> {
    let sorted = long_values(MOST_KEYS, random);
    let mut trees = [Shape::RightChain, Shape::LeftChain]
        .map(|shape| (shape.title(), preorder(shape, &sorted, random)))
        .to_vec();
    trees.push((
        translated("complete"),
        keys_in(&complete_tree(MOST_KEYS), &sorted),
    ));
    let cases =
        trees
            .into_iter()
            .cartesian_product([1, MOST_KEYS - 1])
            .map(|((shape, keys), count)| {
                // Keys go from the bottom of a chain, so that the first search is as deep as can be.
                let deletions = keys.iter().rev().take(count).copied().collect_vec();
                (
                    tr!(
                        "{nodes} nodes, shape {shape}, k = {count}",
                        nodes = MOST_KEYS,
                        shape,
                        count
                    ),
                    text(&keys, &deletions),
                )
            });
    cases.chain(extremes(&sorted, random)).collect()
}

/// The trees that fill a queue or a stack most once their one deletion is done, and the longest cascades.
fn extremes(sorted: &[i64], random: &mut Random) -> Vec<(String, String)> {
    let most_leaves = (tr!("the most leaves"), complete_tree(MOST_KEYS - 1));
    let left = chain([most_leaves], extreme_trees(MOST_KEYS - 1)).map(|(shape, tree)| {
        // The smallest key is a further leaf, under the next one.
        let mut keys = keys_in(&tree, &sorted[1..]);
        keys.insert(keys.iter().position_min().map_or(0, |at| at + 1), sorted[0]);
        (
            tr!("{shape}, after the deletion", shape),
            text(&keys, &sorted[..1]),
        )
    });
    let cascades = [Shape::LeftChain, Shape::RightChain].map(|shape| {
        let keys = preorder(shape, sorted, random);
        (
            tr!(
                "a cascade through the whole tree, shape {shape}",
                shape = shape.title()
            ),
            text(&keys, &keys[..1]),
        )
    });
    left.chain(cascades).collect()
}

fn preorder(shape: Shape, sorted_keys: &[i64], random: &mut Random) -> Vec<i64> {
    keys_in(&shape.tree(sorted_keys.len(), random), sorted_keys)
}

/// The preorder of the search tree that has this tree's shape.
pub(crate) fn keys_in(tree: &Tree, sorted_keys: &[i64]) -> Vec<i64> {
    tree.inorder_ranks()
        .into_iter()
        .map(|rank| sorted_keys[rank as usize])
        .collect()
}

/// The tree keeps its shape, so keys that come in another order change places.
pub(crate) fn renamed(input: &Input, renaming: &Renaming) -> String {
    let sorted = renaming
        .list(&input.sorted_keys)
        .into_iter()
        .sorted()
        .collect_vec();
    text(
        &keys_in(&input.tree, &sorted),
        &renaming.list(&input.deletions()),
    )
}

pub(crate) fn reshaped(input: &Input, shape: Grower, random: &mut Random) -> String {
    let tree = shape(input.tree.len(), random);
    text(&keys_in(&tree, &input.sorted_keys), &input.deletions())
}

pub(crate) fn simpler(input: &Input) -> impl Iterator<Item = String> + Send {
    let keys = input.tree.values();
    let deletions = input.deletions();
    let fewer_deletions = shorter_lists(&deletions)
        .map(|fewer| text(keys, &fewer))
        .collect_vec();
    let smaller_trees = cuts(&input.tree).map(|cut| {
        let keys = cut.tree.values();
        let mut deletions = input.deletions();
        deletions.retain(|key| keys.contains(key));
        text(keys, &deletions)
    });
    // In a smaller tree, the node that shows the fault may have another key.
    let other_targets = cuts(&input.tree)
        .filter(|cut| cut.tree.len() <= 6)
        .flat_map(|cut| {
            cut.tree
                .values()
                .iter()
                .map(|&key| text(cut.tree.values(), &[key]))
                .collect_vec()
        });
    let rename =
        |renaming: Renaming| text(&renaming.list(keys), &renaming.list(&input.deletions()));
    let renumbered = renumberings(keys).map(rename);
    let renamed = renamings(keys).map(rename);
    chain!(
        renumbered,
        fewer_deletions,
        smaller_trees,
        other_targets,
        renamed
    )
}
