//! The numbers of an input on which a program may have a bound.

use itertools::Itertools;
use tree_cases::{Measure, Numbers, Unit};
use tree_core::Side::{Left, Right};

use crate::input::Input;
use crate::structures::cascade::{Rules, SearchTree};

const WIDE_LEVEL: &str = "A level may be wide: about half of the 99 keys that may be left can stand on one. \
    Whatever holds the nodes of a level until they are printed needs room for them all, and 100 places are \
    always enough.";

pub(crate) const ALL: &[Measure<Numbers<Input>>] = &[
    Measure {
        name: "the number of deletions",
        large: "there are many deletions",
        advice: "The statement allows 99 deletions. Whatever is kept for each deletion needs room for that many.",
        unit: Unit::Items,
        numbers: |input| vec![input.ranks.len() as i64],
    },
    Measure {
        name: "the width of a level of the final tree",
        large: "a level of the final tree is wide",
        advice: WIDE_LEVEL,
        unit: Unit::Items,
        numbers: |input| {
            let widths = final_tree(input)
                .links
                .level_order()
                .counts_by(|(_, level)| level);
            widths.into_values().map(|width| width as i64).collect()
        },
    },
    Measure {
        name: "the number of nodes that wait in the level order's queue at once",
        large: "a level of the final tree is wide",
        advice: WIDE_LEVEL,
        unit: Unit::Items,
        numbers: |input| vec![most_waiting(&final_tree(input))],
    },
    Measure {
        name: "the number of keys that are left",
        large: "many keys are left",
        advice: "Up to 99 keys may be left. Whatever is kept for each key of the answer needs room for that many.",
        unit: Unit::Items,
        numbers: |input| vec![(input.tree.len() - input.ranks.len()) as i64],
    },
];

pub(crate) fn final_tree(input: &Input) -> SearchTree {
    let mut tree = SearchTree::new(&input.tree);
    for key in input.deletions() {
        tree.apply(&tree.cascade(key, Rules::STATEMENT));
    }
    tree
}

/// The most nodes that the queue of a level order holds at once.
fn most_waiting(tree: &SearchTree) -> i64 {
    let lengths = tree.links.level_order().scan(1, |length, (node, _)| {
        let children = [Left, Right].map(|side| tree.links.child(node, side));
        *length += children.iter().flatten().count() as i64 - 1;
        Some(*length)
    });
    lengths.fold(1, i64::max)
}
