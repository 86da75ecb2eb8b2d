//! The program's own numbers. Random values never hit the one
//! that a program uses to mean "none", nor a multiple of its table's size.

use std::cmp::Reverse;

use itertools::{Itertools, chain};
use tree_cases::{Unit, fits_32_bits};
use tree_judge::{Constant, SourceFile};

use crate::problem::condition::Condition;

/// The tiny cases have the numbers that are nearer to 0 than this.
const LEAST_MAGNITUDE: u64 = 8;
/// A smaller number is taken for a bound only where it is a size. The 10 that reads digits is none.
const LEAST_BOUND_THAT_IS_NO_SIZE: u64 = 16;
const MOST_NUMBERS: usize = 64;
const MOST_LINES: usize = 3;

/// The constants of a source that are worth a case, the largest first.
pub(crate) fn of(source: &SourceFile) -> Vec<Constant> {
    let mut constants = source.constants();
    for Constant { value, .. } in &mut constants {
        // A wider constant may be cut down to an `int`, as 0xdeadbeef is.
        if !fits_32_bits(*value) {
            *value = (*value as i32).into();
        }
    }
    constants.retain(|it| it.value.unsigned_abs() >= LEAST_MAGNITUDE);
    constants.sort_by_key(|it| Reverse(it.value.unsigned_abs()));
    constants
}

/// Each number once. A mask such as 1023 also stands for its modulus.
pub(crate) fn values(constants: &[Constant]) -> Vec<i64> {
    let with_modulus = |&Constant { value, .. }| {
        let is_a_mask = value < i32::MAX.into() && (value + 1).cast_unsigned().is_power_of_two();
        chain([value], is_a_mask.then_some(value + 1))
    };
    constants
        .iter()
        .flat_map(with_modulus)
        .unique()
        .take(MOST_NUMBERS)
        .collect()
}

/// What a program may make of its number: a count may be off by one, and a value may be negated.
pub(crate) fn alike(number: i64, is_a_count: bool) -> Vec<i64> {
    if is_a_count {
        vec![number, number + 1, number - 1]
    } else {
        vec![number, -number]
    }
}

/// The lines on which the number of a condition stands.
pub(crate) fn lines_of(constants: &[Constant], condition: Condition) -> Vec<usize> {
    let those =
        |test: &dyn Fn(&Constant) -> bool| constants.iter().filter(|it| test(it)).collect_vec();
    let (matching, is_a_count) = match condition {
        Condition::Has(_) | Condition::Large { .. } => return Vec::new(),
        Condition::Equals { measure, number } => {
            let exact = those(&|it| it.value == number);
            let near = those(&|it| alike(it.value, measure.unit.is_a_count()).contains(&number));
            (if exact.is_empty() { near } else { exact }, false)
        }
        Condition::Congruent { modulus } => (those(&|it| values(&[*it]).contains(&modulus)), false),
        Condition::AtLeast { measure, bound } => (
            those(&|it| shows_the_bound(it, measure.unit, bound)),
            measure.unit.is_a_count(),
        ),
    };
    // Which of several arrays of one size is too small is not known, so each is shown.
    let sizes = matching.iter().filter(|it| it.is_a_size && is_a_count);
    let sizes = sizes
        .map(|it| it.line)
        .sorted()
        .dedup()
        .take(MOST_LINES)
        .collect_vec();
    if sizes.is_empty() {
        Vec::from_iter(matching.iter().map(|it| it.line).min())
    } else {
        sizes
    }
}

/// An array of n fails from n + 1 items on. It fails a little sooner if it starts at 1 or needs a mark at its end.
fn shows_the_bound(constant: &Constant, unit: Unit, bound: u64) -> bool {
    let size = constant.value.unsigned_abs();
    let may_be_a_bound = if constant.is_a_size {
        constant.is_for_text || unit != Unit::Characters
    } else {
        size >= LEAST_BOUND_THAT_IS_NO_SIZE
    };
    may_be_a_bound && (size - 1..=size + 2).contains(&bound)
}
