//! What a simple problem need not write itself.

use std::ops::RangeInclusive;

use itertools::{Itertools, chain};
use tree_core::{InputError, Source, Tree, tr, translated};
use tree_draw::{Sketch, Story};

use crate::{
    Random, Renaming, cuts, fits_32_bits, numbers, renamings, renumberings, values_within,
};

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

/// One text for each number but 0, in which `new` takes the place of that number.
pub(crate) fn with_each_value_replaced(text: &str, new: i64) -> Vec<String> {
    let values = numbers(text).filter(|&number| number != 0).unique();
    values
        .map(|old| Renaming::from_iter([(old, new)]).text(text))
        .collect()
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

/// The case with the shape of `tree` on its first line, and with other values in the same order.
pub(crate) fn reshaped(
    text: &str,
    mut tree: Tree,
    most: Option<i64>,
    random: &mut Random,
) -> Option<String> {
    let old = numbers(text)
        .filter(|&number| number != 0)
        .sorted()
        .dedup()
        .collect_vec();
    let new = values_within(old.len(), false, most, random);
    if new.len() < old.len() {
        return None;
    }
    let rename = |number| old.binary_search(&number).map_or(0, |rank| new[rank]);
    let (first, rest) = text.split_once('\n')?;
    let values = numbers(first).filter(|&number| number != 0).map(rename);
    tree.values_mut()
        .iter_mut()
        .zip(values)
        .for_each(|(value, new)| *value = new);
    let rest = rest
        .lines()
        .map(|line| numbers(line).map(rename).join(" ") + "\n");
    Some(format!(
        "{}\n{}",
        tree.to_marked_text(),
        rest.collect::<String>()
    ))
}
