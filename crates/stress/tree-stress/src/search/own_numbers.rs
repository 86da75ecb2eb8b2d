//! The program's own numbers. Random values never hit the one that a program uses to mean "none", nor a
//! multiple of its table's size.

use std::cmp::Reverse;

use itertools::Itertools;
use tree_judge::{Constant, SourceFile};

/// The tiny cases have the numbers that are nearer to 0 than this.
pub(crate) const LEAST_MAGNITUDE: u64 = 8;
const MOST_NUMBERS: usize = 64;

/// The constants of a source that are worth a case, the largest first.
pub(crate) fn constants(source: &SourceFile) -> Vec<Constant> {
    let mut constants = source.constants();
    for Constant { value, .. } in &mut constants {
        // A wider constant may be cut down to an `int`, as 0xdeadbeef is.
        *value = (*value as i32).into();
    }
    constants.retain(|it| it.value.unsigned_abs() >= LEAST_MAGNITUDE);
    constants.sort_by_key(|it| Reverse(it.value.unsigned_abs()));
    constants
}

/// The value of each of those once.
pub(crate) fn values(source: &SourceFile) -> Vec<i64> {
    let values = constants(source).into_iter().map(|constant| constant.value);
    values.unique().take(MOST_NUMBERS).collect()
}
