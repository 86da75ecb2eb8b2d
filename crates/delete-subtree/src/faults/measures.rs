//! The numbers of an input on which a program may have a bound.

use tree_cases::{Measure, Numbers, Unit};

use crate::input::Input;

pub(crate) const ALL: &[Measure<Numbers<Input>>] = &[Measure {
    name: "the number of deletions",
    large: "there are many deletions",
    advice: "The statement allows 100 deletions, however small the tree is, since a value may come \
             twice or be absent. Whatever is kept for each deletion needs room for 100.",
    unit: Unit::Items,
    numbers: |input| vec![input.values.len() as i64],
}];
