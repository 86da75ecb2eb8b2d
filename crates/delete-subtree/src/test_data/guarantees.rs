//! What the statement promises about an input, and what it leaves open.

use tree_cases::fits_32_bits;
use tree_core::{InputError, Source, grouped, tr, translated};

use crate::input::Input;

pub(crate) const MOST_NODES: usize = 5000;
pub(crate) const MOST_DELETIONS: usize = 100;

pub(crate) fn check(input: &Input, source: &Source) -> Result<(), InputError> {
    let Input {
        tree,
        values,
        nodes,
        places,
    } = input;
    let (place, cause) = if tree.is_empty() {
        (
            source.token_span(0),
            tr!("the tree is empty, which the statement rules out"),
        )
    } else if tree.len() > MOST_NODES {
        let count = grouped(tree.len());
        let most = grouped(MOST_NODES);
        let cause = tr!(
            "the tree has {count} nodes, but at most {most} are allowed",
            count,
            most
        );
        (source.node_span(tree, tree.node(MOST_NODES)), cause)
    } else if values.len() > MOST_DELETIONS {
        let count = grouped(values.len());
        let most = MOST_DELETIONS;
        let cause = tr!(
            "there are {count} deletions, but at most {most} are allowed",
            count,
            most
        );
        (places.count(source), cause)
    } else if let Some(index) = values.iter().position(|&value| value == 0) {
        (
            places.item(source, index),
            tr!("a value to delete must not be 0"),
        )
    } else if let Some(index) = nodes.iter().position(|&node| node == tree.root()) {
        let cause = tr!("this deletes the root, but the tree must never become empty");
        (places.item(source, index), cause)
    } else {
        return Ok(());
    };
    Err(InputError::new(cause).at(place, ""))
}

pub(crate) fn doubt(Input { tree, values, .. }: &Input) -> Option<&'static str> {
    if values.is_empty() {
        return Some(translated("it has no deletions"));
    }
    let all_fit = tree
        .values()
        .iter()
        .chain(values)
        .all(|&value| fits_32_bits(value));
    (!all_fit).then(|| translated("a value does not fit 32 bits"))
}
