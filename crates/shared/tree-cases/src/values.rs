//! Sets of values that bring out mistakes.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::random::Random;

/// Whether a number fits a C `int`.
pub fn fits_32_bits(number: impl TryInto<i32>) -> bool {
    number.try_into().is_ok()
}

/// `count` distinct 32-bit values in rising order, in one of several styles: from 1 up, close
/// around zero, spread widely, or spread from one extreme to the other.
pub fn distinct_values(count: usize, may_be_zero: bool, random: &mut Random) -> Vec<i64> {
    let size = count as i64;
    let style = random.below(5);
    let (least, most) = match style {
        0 => (1, size),
        1 => (-size / 2, size - size / 2),
        2 => (-3 * size - 9, 3 * size + 9),
        3 => (-1_000_000_000, 1_000_000_000),
        _ => (i32::MIN.into(), i32::MAX.into()),
    };
    // Without zero there is one value fewer to draw from; those from 0 up move up at the end.
    let skips_zero = !may_be_zero && least <= 0;
    let most = most - i64::from(skips_zero);
    let mut values = distinct_within(least..=most, count, random);
    if let (4, [first, .., last]) = (style, &mut values[..]) {
        *first = least;
        *last = most;
    }
    values
        .into_iter()
        .map(|value| value + i64::from(skips_zero && value >= 0))
        .collect()
}

/// Like [`distinct_values`]; or with a bound, as many as there are up to `count`, from `-most` to `most`.
pub fn values_within(
    count: usize,
    may_be_zero: bool,
    most: Option<i64>,
    random: &mut Random,
) -> Vec<i64> {
    let Some(most) = most else {
        return distinct_values(count, may_be_zero, random);
    };
    let skip = i64::from(!may_be_zero);
    let values = distinct_within(
        -most..=most - skip,
        count.min((2 * most + 1 - skip) as usize),
        random,
    );
    values
        .into_iter()
        .map(|value| if value >= 0 { value + skip } else { value })
        .collect()
}

/// `count` distinct values in rising order, each as long in writing as 32 bits allow.
pub fn long_values(count: usize, random: &mut Random) -> Vec<i64> {
    distinct_within(i32::MIN.into()..=-1_000_000_000, count, random)
}

/// `count` distinct values in rising order, from a range that has that many.
pub fn distinct_within(range: RangeInclusive<i64>, count: usize, random: &mut Random) -> Vec<i64> {
    // Sorted draws that may repeat become distinct when each is raised by its position.
    let narrowed = *range.start()..=range.end() - count as i64 + 1;
    let draws = (0..count)
        .map(|_| random.within(narrowed.clone()))
        .sorted_unstable();
    draws
        .zip(0..)
        .map(|(draw, position)| draw + position)
        .collect()
}

/// The words of a text that are numbers.
pub fn numbers(text: &str) -> impl Iterator<Item = i64> {
    text.split_ascii_whitespace()
        .filter_map(|word| word.parse().ok())
}
