//! What a simple problem need not write itself.

use std::ops::RangeInclusive;

use itertools::{Itertools, chain};
use tree_core::{InputError, Source, Tree, tr, translated};
use tree_draw::{Sketch, Story};

use crate::cuts::cuts;
use crate::simpler::{Renaming, renamings, renumberings};
use crate::values::{fits_32_bits, numbers};

pub(crate) fn explain(tree: &Sketch, answer: String) -> Story {
    let mut story = Story::default();
    story.show(tree.overview());
    story.answer(answer);
    story
}

pub(crate) fn check_size(
    count: usize,
    allowed: RangeInclusive<usize>,
    source: &Source,
) -> Result<(), InputError> {
    let (least, most) = allowed.into_inner();
    if (least..=most).contains(&count) {
        return Ok(());
    }
    let cause = tr!(
        "the tree has {count} nodes, but {least} to {most} are allowed",
        count,
        least,
        most
    );
    Err(InputError::new(cause).at(source.token_span(0), ""))
}

pub(crate) fn doubt(text: &str) -> Option<&'static str> {
    (!numbers(text).all(fits_32_bits)).then(|| translated("a value does not fit 32 bits"))
}

/// The first line is cut down, and the numbers of all lines are made smaller.
pub(crate) fn simpler(text: &str, tree: &Tree) -> Vec<String> {
    let rest = text.split_once('\n').map_or("", |(_, rest)| rest);
    let values = numbers(text).filter(|&number| number != 0).collect_vec();
    let rename = |renaming: Renaming| renaming.text(text);
    let smaller_trees = cuts(tree).map(|cut| format!("{}\n{rest}", cut.tree.to_marked_text()));
    chain!(
        renumberings(&values).map(rename),
        smaller_trees,
        renamings(&values).map(rename)
    )
    .collect()
}

/// The case with the shape of `new` on its first line, and with the same values in the same order.
pub(crate) fn reshaped(text: &str, old: &Tree, mut new: Tree) -> String {
    let rest = text.split_once('\n').map_or("", |(_, rest)| rest);
    new.values_mut().copy_from_slice(old.values());
    format!("{}\n{rest}", new.to_marked_text())
}
