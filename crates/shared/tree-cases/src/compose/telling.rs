//! Telling numbers: those on which programs go wrong, and which random values never hit.

use itertools::{Itertools, chain};

use crate::random::Random;

/// The telling numbers of one case.
pub(super) struct TellingNumbers {
    /// The numbers of the source that is tested.
    own: Vec<i64>,
    /// The case draws these most often, so that a number meets its neighbours and its multiples.
    favourites: Vec<i64>,
}

impl TellingNumbers {
    pub(super) fn new(own: &[i64], random: &mut Random) -> Self {
        let count = 1 + random.below(3);
        let mut favourites = (0..count).map(|_| any_number(own, random)).collect_vec();
        // A program goes wrong on its own numbers far more often than on any other.
        if !own.is_empty() && !favourites.iter().any(|number| own.contains(number)) {
            favourites.push(random.pick(own));
        }
        Self {
            own: own.to_vec(),
            favourites,
        }
    }

    /// A telling number or a neighbour of one, which may be negated.
    pub(super) fn value(&self, random: &mut Random) -> i64 {
        let sign = random.pick(&[1, 1, -1]);
        within_32_bits(sign * with_a_neighbour(self.number(random), random))
    }

    /// A telling number, or a small multiple of one, with either sign.
    pub(super) fn difference(&self, random: &mut Random) -> i64 {
        random.pick(&[1, 1, -1, -1, 2, -2]) * self.number(random)
    }

    /// A value that a program may confuse with this one.
    pub(super) fn lookalike(&self, value: i64, random: &mut Random) -> i64 {
        within_32_bits(match random.below(8) {
            0 => -value,
            1 => value + 1,
            2 => value - 1,
            // As text, this one starts with the other.
            3 => 10 * value,
            _ => value + self.difference(random),
        })
    }

    /// A telling number or a neighbour of one, from 1 to `most`.
    pub(super) fn count(&self, most: usize, random: &mut Random) -> usize {
        let most = most.max(1) as i64;
        let fits = |number: &i64| (1..=most).contains(number);
        let mut fitting = self.own.iter().copied().filter(fits).collect_vec();
        if fitting.is_empty() || random.one_in(3) {
            fitting = chain(powers_of(2), powers_of(10)).filter(fits).collect();
        }
        let number = random.pick(&fitting) + random.pick(&[-1, 0, 0, 1, 2]);
        number.clamp(1, most) as usize
    }

    fn number(&self, random: &mut Random) -> i64 {
        if random.one_in(3) {
            any_number(&self.own, random)
        } else {
            random.pick(&self.favourites)
        }
    }
}

fn any_number(own: &[i64], random: &mut Random) -> i64 {
    match random.below(12) {
        0..5 if !own.is_empty() => random.pick(own),
        0 | 5 => 1,
        1 | 2 | 6 | 7 => 10i64.pow(random.below(10) as u32),
        3 | 8 => 1 << random.below(32),
        // The usual types end at these powers.
        4 | 9 => 1 << random.pick(&[7, 8, 15, 16, 16, 24]),
        _ => random.pick(&[i32::MIN, i32::MAX]).into(),
    }
}

fn with_a_neighbour(number: i64, random: &mut Random) -> i64 {
    number + random.pick(&[0, 0, 0, -1, 1])
}

/// The powers that fit 32 bits.
fn powers_of(base: i32) -> impl Iterator<Item = i64> {
    (0..)
        .map_while(move |exponent| base.checked_pow(exponent))
        .map(i64::from)
}

/// The number as an `int` holds it, which wraps a larger one round.
pub(super) fn within_32_bits(number: i64) -> i64 {
    (number as i32).into()
}
