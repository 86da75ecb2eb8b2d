//! What the statement promises about an input, and what it leaves open.

use tree_cases::fits_32_bits;
use tree_core::{InputError, Source, Tree, grouped, tr, translated};

use crate::input::Input;
use crate::solver::path_sums;

const MOST_INTEGERS: usize = 100;
/// n nodes take 2n + 1 integers.
pub(crate) const MOST_NODES: usize = (MOST_INTEGERS - 1) / 2;

pub(crate) fn check(Input { tree, .. }: &Input, source: &Source) -> Result<(), InputError> {
    if tree.len() <= MOST_NODES {
        return Ok(());
    }
    let count = grouped(2 * tree.len() + 1);
    let cause = tr!(
        "the tree takes {count} integers, but at most {most} are allowed",
        count,
        most = MOST_INTEGERS
    );
    Err(InputError::new(cause).at(source.token_span(MOST_INTEGERS), tr!("too many from here")))
}

pub(crate) fn doubt(Input { tree, target }: &Input) -> Option<&'static str> {
    match root_count(tree) {
        0 => Some(translated("the tree is empty")),
        1 if fits_32_bits(*target) && all_sums_fit(tree) => None,
        1 => Some(translated(
            "a value or the sum of a path does not fit 32 bits",
        )),
        _ => Some(translated("the root has a sibling, so this is a forest")),
    }
}

pub(crate) fn root_count(tree: &Tree) -> usize {
    tree.general().filter(|visit| visit.depth == 0).count()
}

/// Programs add from the top or from the bottom, so every downward path counts, however short.
fn all_sums_fit(tree: &Tree) -> bool {
    // For each depth, the least and the greatest sum above it. If the paths from those two fit, all do.
    let mut extremes = vec![(0, 0)];
    path_sums(tree).all(|(visit, sum)| {
        let (least, greatest) = extremes[visit.depth];
        extremes.truncate(visit.depth + 1);
        extremes.push((sum.min(least), sum.max(greatest)));
        fits_32_bits(sum - least) && fits_32_bits(sum - greatest)
    })
}
