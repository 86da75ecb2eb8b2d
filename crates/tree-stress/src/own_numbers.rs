//! Cases that are made from the program's own numbers. Random values never hit the one that a
//! program uses to mean "none", nor a multiple of its table's size.

use std::cmp::Reverse;

use itertools::{Itertools, chain};
use tree_cases::{Problem, fair_input, fits_32_bits};
use tree_judge::SourceFile;

/// The tiny cases have the numbers that are nearer to 0 than this.
const LEAST_MAGNITUDE: u64 = 8;
const MOST_NUMBERS: usize = 64;

/// The constants of a source that are worth a case, the largest first.
pub(crate) fn of(source: &SourceFile) -> Vec<i64> {
    let values = source
        .constants()
        .into_iter()
        .map(|constant| constant.value);
    // A wider constant may be cut down to an `int`, as 0xdeadbeef is.
    let values = values.map(|value| {
        if fits_32_bits(value) {
            value
        } else {
            (value as i32).into()
        }
    });
    values
        .filter(|value| value.unsigned_abs() >= LEAST_MAGNITUDE)
        .unique()
        .sorted_by_key(|value| Reverse(value.unsigned_abs()))
        .take(MOST_NUMBERS)
        .collect()
}

/// About `count` cases, in which the numbers take turns. Each number gets at least one.
pub(crate) fn cases<P: Problem>(numbers: &[i64], count: usize) -> Vec<String> {
    let turns = numbers
        .iter()
        .flat_map(|&number| cases_with::<P>(number).enumerate());
    let in_turns = turns.sorted_by_key(|&(turn, _)| turn).map(|(_, text)| text);
    in_turns.unique().take(count.max(numbers.len())).collect()
}

fn cases_with<P: Problem>(number: i64) -> impl Iterator<Item = String> {
    let sizes = [number, number + 1, number - 1].map(usize::try_from);
    let sizes = sizes
        .into_iter()
        .flatten()
        .filter(|size| P::STATEMENT.nodes.contains(size));
    let as_a_size = sizes.flat_map(P::cases_of_size);
    let as_a_value = chain(P::cases_with(number), P::cases_with(-number));
    as_a_value
        .interleave(as_a_size)
        .filter(|text| fair_input::<P>(text).is_some())
}
