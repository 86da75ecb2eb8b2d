//! Test cases: made by hand, made at random, and made simpler.

use itertools::{Itertools, chain};
use tree_cases::{
    Grower, Random, Renaming, Shape, complete_tree, cuts, extreme_trees, long_values, renamings,
    renumberings, shorter_lists, values_within,
};
use tree_core::{grouped, tr, translated};

use crate::input::{Input, text};
use crate::test_data::guarantees::{MOST_DELETIONS, MOST_NODES};

pub(crate) const CORNERS: &[(&str, &str)] = &[
    ("one node, and a value that never existed", "7 0 0\n1\n3\n"),
    ("the root's left child goes", "1 2 0 0 3 0 0\n1\n2\n"),
    ("the root's right child goes", "1 2 0 0 3 0 0\n1\n3\n"),
    ("the same value twice", "1 2 0 0 3 0 0\n2\n2\n2\n"),
    (
        "values that went with an ancestor",
        "1 2 3 0 0 4 0 5 0 0 0\n4\n2\n3\n4\n5\n",
    ),
    (
        "a child first, then its parent",
        "1 0 2 3 0 0 4 0 0\n3\n3\n2\n4\n",
    ),
    (
        "everything but the root, leaf by leaf",
        "4 2 1 0 0 3 0 0 6 5 0 0 0\n5\n5\n1\n3\n6\n2\n",
    ),
    (
        "negative values, -1 among them",
        "-1 -2 0 0 2 -3 0 0 0\n4\n3\n-3\n1\n-2\n",
    ),
    ("not a search tree", "5 9 0 1 0 0 2 8 0 0 0\n2\n1\n8\n"),
    (
        "the 32-bit extremes",
        "1 2147483647 0 0 -2147483648 -1 0 0 0\n4\n-1\n-2147483647\n2147483647\n-2147483648\n",
    ),
];

pub(crate) fn generate(
    shape: Grower,
    nodes: usize,
    most: Option<i64>,
    random: &mut Random,
) -> Option<String> {
    // The values beyond the tree's are the absent ones, from among and between the others.
    let mut values = values_within(nodes + 2, false, most, random);
    random.shuffle(&mut values);
    // Where none are left over, the last node's value is asked for instead.
    let last = *values.last().filter(|_| values.len() >= nodes)?;
    values.resize(nodes + 2, last);
    let mut tree = shape(nodes, random);
    tree.values_mut().copy_from_slice(&values[..nodes]);

    let sizes = tree.subtree_sizes();
    let count = if nodes > 1000 {
        MOST_DELETIONS
    } else {
        1 + random.below(MOST_DELETIONS.min(nodes + 1))
    };
    let mut chosen: Vec<usize> = Vec::new();
    while chosen.len() < count {
        let earlier = chosen
            .get(random.below(chosen.len()))
            .copied()
            .filter(|&top| top < nodes);
        let index = match (random.below(10), earlier) {
            (0, _) => nodes + random.below(2),
            _ if nodes == 1 => nodes,
            (1, Some(top)) => top,
            (2 | 3, Some(top)) => top + random.below(sizes[top] as usize),
            (4, _) => 1 + random.below(nodes - 1),
            // A small subtree leaves something for later deletions to work on.
            _ => {
                let [a, b] = [(); 2].map(|()| 1 + random.below(nodes - 1));
                if sizes[a] < sizes[b] { a } else { b }
            }
        };
        chosen.push(index);
    }
    Some(text(
        &tree,
        &chosen.iter().map(|&index| values[index]).collect_vec(),
    ))
}

/// Deleting only leaves keeps every line as long as it can be.
pub(crate) fn largest(random: &mut Random) -> String {
    let mut tree = Shape::Random.tree(MOST_NODES, random);
    tree.values_mut()
        .copy_from_slice(&long_values(MOST_NODES, random));
    random.shuffle(tree.values_mut());
    let leaves = tree
        .values()
        .iter()
        .zip(tree.subtree_sizes())
        .filter(|&(_, size)| size == 1);
    let mut leaves = leaves.map(|(&value, _)| value).collect_vec();
    random.shuffle(&mut leaves);
    text(&tree, &leaves[..MOST_DELETIONS])
}

/// The most nodes in the deepest and the widest trees, with the fewest and the most deletions.
pub(crate) fn boundaries(random: &mut Random) -> Vec<(String, String)> {
    let mut trees = [Shape::LeftChain, Shape::RightChain]
        .map(|shape| (shape.title(), shape.tree(MOST_NODES, random)))
        .to_vec();
    trees.push((translated("complete"), complete_tree(MOST_NODES)));
    let cases = trees
        .into_iter()
        .cartesian_product([1, MOST_DELETIONS])
        .map(|((shape, mut tree), count)| {
            // One value is absent, which has a search visit every node. The rest are leaves in their turn.
            let mut values = (1..=MOST_NODES as i64 + 1).collect_vec();
            random.shuffle(&mut values);
            tree.values_mut().copy_from_slice(&values[..MOST_NODES]);
            let deletions = values
                .iter()
                .rev()
                .skip(usize::from(count == 1))
                .take(count)
                .copied()
                .collect_vec();
            (
                tr!(
                    "{nodes} nodes, shape {shape}, m = {count}",
                    nodes = grouped(MOST_NODES),
                    shape,
                    count
                ),
                text(&tree, &deletions),
            )
        });
    let mut cases = cases.collect_vec();
    let mut tree = Shape::Balanced.tree(MOST_NODES, random);
    tree.values_mut()
        .copy_from_slice(&long_values(MOST_NODES, random));
    cases.push((
        tr!("the longest lines, in and out"),
        text(&tree, &tree.values()[MOST_NODES - 1..]),
    ));
    let deepest = (
        tr!("the deepest tree"),
        Shape::Zigzag.tree(MOST_NODES, random),
    );
    cases.extend(
        chain(extreme_trees(MOST_NODES), [deepest]).map(|(shape, tree)| {
            // An absent value has a search visit every node. Then the last leaf goes, and the root's child.
            let most = MOST_NODES as i64;
            (
                tr!("{shape}: a leaf goes, and then a child of the root", shape),
                text(&tree, &[most + 1, most, 2]),
            )
        }),
    );
    cases
}

pub(crate) fn renamed(input: &Input, renaming: &Renaming) -> String {
    text(&renaming.tree(&input.tree), &renaming.list(&input.values))
}

pub(crate) fn simpler(input: &Input) -> impl Iterator<Item = String> + Send {
    let Input { tree, values, .. } = input;
    let fewer_deletions = shorter_lists(values).map(|values| text(tree, &values));
    let smaller_trees = cuts(tree).map(|cut| text(&cut.tree, values));
    let rename = |renaming: Renaming| renamed(input, &renaming);
    let all = [tree.values(), values].concat();
    let renumbered = renumberings(&all).map(rename);
    chain!(
        renumbered,
        fewer_deletions,
        smaller_trees,
        renamings(&all).map(rename)
    )
}
