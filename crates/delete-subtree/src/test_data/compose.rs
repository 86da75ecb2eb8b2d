//! How a recipe becomes an input.

use tree_cases::Recipe;
use tree_core::{NodeId, Tree};

use crate::input::text;
use crate::test_data::guarantees::MOST_DELETIONS;

/// An operation deletes its node, which is never the root. One that misses asks for another value.
pub(crate) fn compose(recipe: &mut Recipe) -> String {
    let mut tree = recipe.shape(recipe.nodes);
    let values = recipe.distinct_values(tree.len(), &[0]);
    tree.values_mut().copy_from_slice(&values);

    // Now and then a small tree has far more deletions than nodes.
    let most = if recipe.random.one_in(8) {
        MOST_DELETIONS
    } else {
        MOST_DELETIONS.min(tree.len() + 1)
    };
    let count = recipe.operation_count(most);
    let aimed = recipe.aim(count, &tree, tree.links().level_order().skip(1));
    let sizes = tree.subtree_sizes();
    let mut deletions = Vec::new();
    let mut done = 0;
    while deletions.len() < count {
        let value = match aimed.get(done) {
            Some(&node) if !recipe.misses() => {
                done += 1;
                tree.value(node)
            }
            _ => miss(recipe, &tree, &sizes, &aimed[..done]),
        };
        if value != 0 && value != values[0] {
            deletions.push(value);
        }
    }
    text(&tree, &deletions)
}

/// A value that has gone with one of the `deleted` nodes, or one that is unlikely to be in the tree.
fn miss(recipe: &mut Recipe, tree: &Tree, sizes: &[u32], deleted: &[NodeId]) -> i64 {
    let random = &mut recipe.random;
    let top = deleted
        .get(random.below(deleted.len()))
        .map(|node| node.index());
    match (random.below(6), top) {
        (0, Some(top)) => tree.values()[top],
        (1 | 2, Some(top)) => tree.values()[top + random.below(sizes[top] as usize)],
        (3, _) => recipe.telling_number(),
        _ => {
            let present = random.pick(tree.values());
            recipe.lookalike(present)
        }
    }
}
