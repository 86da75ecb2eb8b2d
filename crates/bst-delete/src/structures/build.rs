//! From keys in insertion order to the search tree, without inserting them one by one.

use tree_core::{Placed, Tree, first_repeat, sort_by_value};

/// A key that is given twice, and its two positions.
#[derive(Debug)]
pub(crate) struct Repeat {
    pub(crate) key: i64,
    pub(crate) positions: (usize, usize),
}

/// The tree that inserting the keys in their order would give, and the index of the first key that
/// shows that they were not its preorder.
pub(crate) fn search_tree(mut keys: Vec<i64>) -> Result<(Tree, Option<usize>), Repeat> {
    let levels = preorder_levels(&keys);
    let out_of_preorder = levels.as_ref().err().copied();
    let levels = levels.or_else(|_| {
        rearrange_to_preorder(&mut keys)?;
        Ok(preorder_levels(&keys).expect("the keys are a preorder now"))
    })?;
    Ok((Tree::from_levels(keys, levels), out_of_preorder))
}

/// Each key's level in the tree with this preorder, in O(n); or the index of the first key that no
/// preorder of distinct keys could have there.
fn preorder_levels(keys: &[i64]) -> Result<Vec<u32>, usize> {
    let mut levels = Vec::with_capacity(keys.len());
    // The keys whose left subtree we are in, and the largest key whose left subtree we have left.
    let mut open = Vec::new();
    let mut floor = None;
    for (index, &key) in keys.iter().enumerate() {
        while let Some(smaller) = open.pop_if(|open| *open <= key) {
            floor = Some(smaller);
        }
        if floor >= Some(key) {
            return Err(index);
        }
        levels.push(open.len() as u32);
        open.push(key);
    }
    Ok(levels)
}

/// Puts keys that are in any insertion order into the preorder of their tree, in O(n).
///
/// Go through the keys from the largest down. A key's left subtree is the smaller keys next to it
/// that were inserted after it, so it is complete when an earlier-inserted key comes up. Keys are
/// completed in the order right subtree, left subtree, node: the preorder, backwards.
fn rearrange_to_preorder(keys: &mut [i64]) -> Result<(), Repeat> {
    let mut waiting = sort_by_value(&keys);
    if let Some(positions) = first_repeat(&waiting) {
        return Err(Repeat {
            key: keys[positions.0],
            positions,
        });
    }
    let mut open: Vec<Placed> = Vec::new();
    for place in keys.iter_mut().rev() {
        while let Some(key) = waiting.pop_if(|key| {
            open.last()
                .is_none_or(|above| above.position() < key.position())
        }) {
            open.push(key);
        }
        *place = open.pop().map_or(*place, |key| key.value());
    }
    Ok(())
}
