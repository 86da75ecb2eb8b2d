//! From keys in insertion order to the search tree, without inserting them one by one.

use tree_core::{Placed, Tree, TreeBuilder, first_repeat, sort_by_value};

/// The tree that inserting the keys in their order would give, and the index of the first key that
/// shows that they were not its preorder. If a key repeats, it gives the two positions instead.
pub(crate) fn search_tree(keys: &mut [i64]) -> Result<(Tree, Option<usize>), (usize, usize)> {
    let out_of_preorder = match from_preorder(keys) {
        Ok(tree) => return Ok((tree, None)),
        Err(index) => index,
    };
    rearrange_to_preorder(keys)?;
    Ok((from_preorder(keys).expect("the keys are a preorder now"), Some(out_of_preorder)))
}

/// The tree with this preorder, in O(n); or the index of the first key that no preorder of
/// distinct keys could have there.
fn from_preorder(keys: &[i64]) -> Result<Tree, usize> {
    let mut builder = TreeBuilder::with_capacity(keys.len());
    // The keys whose left subtree we are in, and the largest key whose left subtree we have left.
    let (mut open, mut floor) = (Vec::new(), None);
    for (index, &key) in keys.iter().enumerate() {
        while let Some(smaller) = open.pop_if(|open| *open <= key) {
            floor = Some(smaller);
            builder.null();
        }
        if floor >= Some(key) {
            return Err(index);
        }
        open.push(key);
        builder.node(key);
    }
    Ok(builder.finish())
}

/// Puts keys that are in any insertion order into the preorder of their tree, in O(n). If a key
/// repeats, it changes nothing and gives the two positions.
///
/// Go through the keys from the largest down. A key's left subtree is the smaller keys next to it
/// that were inserted after it, so it is complete when an earlier-inserted key comes up. Keys are
/// completed in the order right subtree, left subtree, node: the preorder, backwards.
fn rearrange_to_preorder(keys: &mut [i64]) -> Result<(), (usize, usize)> {
    let mut waiting = sort_by_value(keys);
    if let Some(repeat) = first_repeat(&waiting) {
        return Err(repeat);
    }
    let mut open: Vec<Placed> = Vec::new();
    for place in keys.iter_mut().rev() {
        while let Some(key) =
            waiting.pop_if(|key| open.last().is_none_or(|above| above.position() < key.position()))
        {
            open.push(key);
        }
        *place = open.pop().map_or(*place, |key| key.value());
    }
    Ok(())
}
