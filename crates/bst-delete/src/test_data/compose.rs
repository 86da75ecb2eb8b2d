//! How a recipe becomes an input.

use itertools::Itertools;
use tree_cases::Recipe;

use crate::input::text;
use crate::test_data::cases::keys_in;

/// The shape decides which key each node gets. An operation deletes the key of its node.
pub(crate) fn compose(recipe: &mut Recipe) -> String {
    let mut tree = recipe.shape(recipe.nodes);
    let mut sorted_keys = recipe.distinct_values(tree.len(), &[]);
    sorted_keys.sort_unstable();
    let keys = keys_in(&tree, &sorted_keys);
    tree.values_mut().copy_from_slice(&keys);

    let count = recipe.operation_count(tree.len() - 1);
    let nodes = recipe.aim(count, &tree, tree.links().level_order());
    let deletions = nodes.into_iter().map(|node| tree.value(node)).collect_vec();
    text(&keys, &deletions)
}
