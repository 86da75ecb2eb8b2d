//! What the statement promises about an input, and what it leaves open.

use tree_cases::fits_32_bits;
use tree_core::{InputError, Source, grouped};

use crate::input::Input;

pub(crate) const MOST_NODES: usize = 5000;
pub(crate) const MOST_DELETIONS: usize = 100;

pub(crate) fn check(input: &Input, source: &Source) -> Result<(), InputError> {
    let Input { tree, values, nodes } = input;
    let count_token = 2 * tree.len() + 1;
    let (token, cause) = if tree.is_empty() {
        (0, "the tree is empty, which the statement rules out".to_owned())
    } else if tree.len() > MOST_NODES {
        let (count, most) = (grouped(tree.len()), grouped(MOST_NODES));
        let cause = format!("the tree has {count} nodes, but at most {most} are allowed");
        (tree.token_index(tree.node(MOST_NODES)), cause)
    } else if values.len() > MOST_DELETIONS {
        let count = grouped(values.len());
        (
            count_token,
            format!("there are {count} deletions, but at most {MOST_DELETIONS} are allowed"),
        )
    } else if let Some(index) = values.iter().position(|&value| value == 0) {
        (count_token + 1 + index, "a value to delete must not be 0".to_owned())
    } else if let Some(index) = nodes.iter().position(|&node| node == tree.root()) {
        (
            count_token + 1 + index,
            "this deletes the root, but the tree must never become empty".to_owned(),
        )
    } else {
        return Ok(());
    };
    Err(InputError::new(cause).at(source.token_span(token), ""))
}

pub(crate) fn doubt(Input { tree, values, .. }: &Input) -> Option<&'static str> {
    if values.is_empty() {
        return Some("it has no deletions");
    }
    let all_fit = tree.values().iter().chain(values).all(|&value| fits_32_bits(value));
    (!all_fit).then_some("a value does not fit 32 bits")
}
