//! The input: a marked preorder, and the values to delete.

use itertools::Itertools;
use tree_core::{
    InputError, ListPlaces, NodeId, Noun, Placed, Reader, Source, Tree, first_repeat,
    sort_by_value, tr,
};

const DELETIONS: Noun = Noun("value to delete", "values to delete");

/// A tree of distinct values, and the values to delete from it.
pub struct Input {
    pub(crate) tree: Tree,
    pub(crate) values: Vec<i64>,
    /// For each of `values`, the node that holds it before any deletion.
    pub(crate) nodes: Vec<Option<NodeId>>,
    pub(crate) places: ListPlaces,
}

pub(crate) fn read_tree(reader: &mut Reader) -> Result<Tree, InputError> {
    let tree = reader.tree()?;
    distinct_values(&tree, reader.source())?;
    Ok(tree)
}

pub(crate) fn read(source: &Source) -> Result<Input, InputError> {
    let mut reader = Reader::new(source);
    let tree = reader.tree()?;
    let list = reader.last_list(DELETIONS)?;
    let places = list.places();
    let values = list.values;
    let sorted = distinct_values(&tree, source)?;
    let find = |value: &i64| {
        let found = sorted
            .binary_search_by_key(value, |entry| entry.value())
            .ok()?;
        Some(tree.node(sorted[found].position()))
    };
    let nodes = values.iter().map(find).collect();
    Ok(Input {
        tree,
        values,
        nodes,
        places,
    })
}

/// The tree's values in rising order, if no two are equal.
fn distinct_values(tree: &Tree, source: &Source) -> Result<Vec<Placed>, InputError> {
    let sorted = sort_by_value(tree.values());
    let Some((first, second)) = first_repeat(&sorted) else {
        return Ok(sorted);
    };
    let place = |index| source.node_span(tree, tree.node(index));
    Err(InputError::new(tr!(
        "the value {value} is in the tree twice",
        value = tree.values()[first]
    ))
    .at(place(second), tr!("and again here"))
    .at(place(first), tr!("first here"))
    .hint(tr!(
        "values must be distinct, or a deletion could mean either node"
    )))
}

/// An input in the judge's layout.
pub(crate) fn text(tree: &Tree, values: &[i64]) -> String {
    let lines = values
        .iter()
        .format_with("", |value, put| put(&format_args!("{value}\n")));
    format!("{}\n{}\n{lines}", tree.to_marked_text(), values.len())
}
