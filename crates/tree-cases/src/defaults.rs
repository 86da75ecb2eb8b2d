//! What a simple problem need not write itself.

use itertools::{Itertools, chain};
use tree_core::{InputError, Source, tr, translated};
use tree_draw::Story;

use crate::problem::tree_of;
use crate::{Problem, Renaming, cuts, fits_32_bits, in_memory, numbers, renamings, renumberings};

pub(crate) fn explain<P: Problem + ?Sized>(input: &P::Input) -> Story {
    let mut story = Story::default();
    story.show(P::sketch(&tree_of::<P>(input)).overview());
    story.answer(in_memory(|output| P::solve(input, output)));
    story
}

pub(crate) fn check_size<P: Problem + ?Sized>(
    input: &P::Input,
    source: &Source,
) -> Result<(), InputError> {
    let (count, (least, most)) = (tree_of::<P>(input).len(), P::STATEMENT.nodes.into_inner());
    if (least..=most).contains(&count) {
        return Ok(());
    }
    let cause =
        tr!("the tree has {count} nodes, but {least} to {most} are allowed", count, least, most);
    Err(InputError::new(cause).at(source.token_span(0), ""))
}

pub(crate) fn doubt(text: &str) -> Option<&'static str> {
    (!numbers(text).all(fits_32_bits)).then(|| translated("a value does not fit 32 bits"))
}

/// The first line is cut down, and the numbers of all lines are made smaller.
pub(crate) fn simpler<P: Problem + ?Sized>(input: &P::Input) -> Vec<String> {
    let (text, tree) = (P::to_text(input), tree_of::<P>(input));
    let rest = text.split_once('\n').map_or("", |(_, rest)| rest);
    let values = numbers(&text).filter(|&number| number != 0).collect_vec();
    let rename = |renaming: Renaming| {
        let line = |line| renaming.list(&numbers(line).collect_vec()).iter().join(" ") + "\n";
        text.lines().map(line).collect()
    };
    let smaller_trees = cuts(&tree).map(|cut| format!("{}\n{rest}", cut.tree.to_marked_text()));
    chain!(renumberings(&values).map(rename), smaller_trees, renamings(&values).map(rename))
        .collect()
}
