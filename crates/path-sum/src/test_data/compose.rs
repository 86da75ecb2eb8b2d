//! How a recipe becomes an input.

use std::collections::HashMap;

use tree_cases::{Recipe, fits_32_bits};
use tree_core::{NodeId, Tree};

use crate::faults::measures::sums_of;
use crate::input::text;
use crate::test_data::cases::with_root;

/// The recipe's numbers are the values of the nodes, or else the sums down to them. An operation makes the
/// path to its leaf match. One that misses gives that path nearly the target, or gives the target to a
/// node on the way.
pub(crate) fn compose(recipe: &mut Recipe) -> String {
    let mut tree = with_root(&recipe.shape(recipe.nodes - 1));
    let numbers = recipe.values(tree.len());
    tree.values_mut().copy_from_slice(&numbers);

    let leaves = tree.general().filter(|visit| visit.is_leaf);
    let leaves = Vec::from_iter(leaves.map(|visit| (visit.node, visit.depth)));
    let count = recipe.operation_count(leaves.len());
    let aimed = recipe.aim(count, &tree, leaves.into_iter());

    let mut wanted_sums = HashMap::new();
    if recipe.random.one_in(3) {
        wanted_sums.extend(numbers.into_iter().enumerate());
    }
    set_legal_values(&mut tree, &wanted_sums);

    let first_sum = sums_of(&tree).nth(aimed[0].index()).unwrap_or_default();
    let target = match recipe.random.below(12) {
        0 => 0,
        1 | 2 => recipe.telling_number(),
        _ => first_sum,
    };
    if let Some(&leftmost) = aimed.iter().min()
        && recipe.random.one_in(3)
    {
        wanted_sums.extend(telling_sums(recipe, &tree, leftmost, target));
    }
    let mut matching = None;
    for leaf in aimed {
        let (node, sum) = operation(recipe, &tree, leaf, target);
        wanted_sums.insert(node.index(), sum);
        matching = matching.or(((node, sum) == (leaf, target)).then_some(leaf));
    }
    set_legal_values(&mut tree, &wanted_sums);
    // If the target was out of that leaf's legal reach, the target gives way.
    let reached = matching.and_then(|leaf| sums_of(&tree).nth(leaf.index()));
    text(&tree, reached.unwrap_or(target))
}

/// For the index of each node on the path to a leaf, a sum that is a telling number, or that leaves one of
/// the target.
fn telling_sums(recipe: &mut Recipe, tree: &Tree, leaf: NodeId, target: i64) -> Vec<(usize, i64)> {
    let sum_at = |node: NodeId| {
        let number = recipe.telling_number();
        (node.index(), recipe.random.pick(&[number, target - number]))
    };
    tree.general_path(leaf).into_iter().map(sum_at).collect()
}

/// A node on the path to a leaf, and the sum that it is to have.
fn operation(recipe: &mut Recipe, tree: &Tree, leaf: NodeId, target: i64) -> (NodeId, i64) {
    if !recipe.misses() {
        return (leaf, target);
    }
    let on_the_way = recipe.random.pick(&tree.general_path(leaf));
    match recipe.random.below(4) {
        0 => (on_the_way, target),
        1 => (on_the_way, recipe.lookalike(target)),
        _ => (leaf, recipe.lookalike(target)),
    }
}

/// The sums on the way down to a node, with the 0 that they start from.
#[derive(Clone, Copy, Default)]
struct Sums {
    last: i64,
    least: i64,
    greatest: i64,
}

impl Sums {
    /// Whether a next node may have this value: it is not 0, and every path that ends there fits 32 bits.
    fn allow(self, value: i64) -> bool {
        let sum = self.last + value;
        value != 0 && fits_32_bits(sum - self.least) && fits_32_bits(sum - self.greatest)
    }

    fn with(self, value: i64) -> Self {
        let last = self.last + value;
        Self {
            last,
            least: self.least.min(last),
            greatest: self.greatest.max(last),
        }
    }
}

/// Gives each node the sum that is wanted for its index, or else keeps its value, as far as that is legal.
fn set_legal_values(tree: &mut Tree, wanted_sums: &HashMap<usize, i64>) {
    let mut above = vec![Sums::default()];
    let mut values = Vec::new();
    for visit in tree.general() {
        above.truncate(visit.depth + 1);
        let sums = above[visit.depth];
        let wanted = wanted_sums
            .get(&visit.node.index())
            .map(|sum| sum - sums.last);
        let mut choices = wanted.into_iter().chain([visit.value, -visit.value, 1]);
        let value = choices.find(|&value| sums.allow(value)).unwrap_or(-1);
        above.push(sums.with(value));
        values.push(value);
    }
    tree.values_mut().copy_from_slice(&values);
}
