//! The values of a case: a progression or random ones, with telling numbers planted among them.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::compose::telling::{TellingNumbers, within_32_bits};
use crate::random::Random;

/// The values of the nodes that get no telling number.
pub(super) enum Background {
    /// Each value is `step` more than the one before, and the first is `start`.
    Progression { start: i64, step: i64 },
    /// Each value is drawn from this range.
    Random(RangeInclusive<i64>),
}

impl Background {
    /// Any background for about this many nodes.
    pub(super) fn any(nodes: usize, telling: &TellingNumbers, random: &mut Random) -> Self {
        if random.one_in(3) {
            let step = match random.below(5) {
                0 | 1 => telling.difference(random),
                _ => random.pick(&[1, 1, 1, -1, 2, 0]),
            };
            let start = match random.below(3) {
                0 => 1,
                // The progression passes through a telling number at any place.
                _ => telling.value(random) - step * random.below(nodes) as i64,
            };
            return Self::Progression { start, step };
        }
        let bits = match random.below(4) {
            0 => 1 + random.below(2),
            1 => 2 + random.below(6),
            _ => 1 + random.below(31),
        };
        let width = (1 << bits) - 1;
        Self::Random(match random.below(8) {
            0 | 1 => 1..=width,
            2 => -width..=-1,
            3 => {
                let middle = telling.value(random);
                middle - width..=middle + width
            }
            _ => -width..=width,
        })
    }

    pub(super) fn values(&self, count: usize, random: &mut Random) -> Vec<i64> {
        let values = (0..count as i64).map(|index| match self {
            Self::Progression { start, step } => start + step * index,
            Self::Random(range) => random.within(range.clone()),
        });
        values.map(within_32_bits).collect()
    }
}

/// Puts `count` numbers at any places of the list, and gives them. Each is a telling number, or a
/// lookalike of a value that is there.
pub(super) fn plant(
    values: &mut [i64],
    count: usize,
    telling: &TellingNumbers,
    random: &mut Random,
) -> Vec<i64> {
    let mut planted = Vec::new();
    for _ in 0..count {
        let number = match random.below(6) {
            0 | 1 if !planted.is_empty() => telling.lookalike(random.pick(&planted), random),
            2 => {
                let model = random.pick(values);
                planted.push(model);
                telling.lookalike(model, random)
            }
            _ => telling.value(random),
        };
        planted.push(number);
        values[random.below(values.len())] = number;
    }
    planted
}

/// Replaces each value that is forbidden or has come before. The new ones count up from the first value.
pub(super) fn make_distinct(values: &mut [i64], forbidden: &[i64]) {
    let present: HashSet<i64> = values.iter().chain(forbidden).copied().collect();
    let mut seen: HashSet<i64> = forbidden.iter().copied().collect();
    let first = values.first().copied().unwrap_or_default();
    let spare = (first..)
        .map(within_32_bits)
        .filter(|it| !present.contains(it));
    let repeats = values.iter_mut().filter(|value| !seen.insert(**value));
    for (value, new) in repeats.zip(spare) {
        *value = new;
    }
}
