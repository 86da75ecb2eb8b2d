//! The properties of an input that a failure may need, each with advice for the student.
//!
//! The statement has the node that gave its key "deleted by the same rules". So where a property
//! speaks of the subtrees of a deleted node, such a node counts too.

use itertools::Itertools;
use tree_cases::{Property, Test};
use tree_core::Side::{self, Left, Right};

use crate::faults::measures::final_tree;
use crate::input::Input;
use crate::structures::cascade::{Rules, SearchTree};

const THREE_RULES: &str = "Only a leaf is ever removed: any other node takes the largest key of \
    its left subtree, or if it has none, the smallest key of its right one. The node that held that \
    key is then deleted by these same rules, and is never just replaced by its child.";
const REMOVE_THE_LEAF: &str = "Every deletion ends by removing one leaf, which may hang on either \
    side of its parent. Check that this leaf can no longer be reached, and that its sibling still can.";
const ONE_AFTER_ANOTHER: &str = "Keys are deleted in the order of the input, each from the tree \
    that the earlier deletions have left. A deletion moves keys to other nodes, so check that each \
    key is looked for where it is by then.";
const BUILD_BY_INSERTING: &str = "The keys come in preorder, and a node may lack either subtree. \
    Print your tree before any deletion, and compare it with what `bst-delete draw` shows.";

pub(crate) const ALL: &[Property<Test<Input>>] = &[
    Property {
        clause: "a leaf is deleted",
        advice: REMOVE_THE_LEAF,
        holds: |input| any_deletion(input, |losers| losers.len() == 1),
    },
    Property {
        clause: "an inner node is deleted",
        advice: THREE_RULES,
        holds: |input| any_deletion(input, |losers| losers.len() > 1),
    },
    Property {
        clause: "the root is deleted",
        advice: "The root follows the same rules as any other node, although it has no parent. Check \
                 each step of a deletion that needs a parent.",
        holds: |input| any_loser(input, |loser| loser.side.is_none()),
    },
    Property {
        clause: "a node with only one subtree is deleted",
        advice: THREE_RULES,
        holds: |input| any_loser(input, |loser| loser.has_left != loser.has_right),
    },
    Property {
        clause: "a node with only a left subtree is deleted",
        advice: THREE_RULES,
        holds: |input| any_loser(input, |loser| loser.has_left && !loser.has_right),
    },
    Property {
        clause: "a node with only a right subtree is deleted",
        advice: THREE_RULES,
        holds: |input| any_loser(input, |loser| !loser.has_left && loser.has_right),
    },
    Property {
        clause: "a node with a left subtree is deleted",
        advice: THREE_RULES,
        holds: |input| any_loser(input, |loser| loser.has_left),
    },
    Property {
        clause: "a node with two subtrees is deleted",
        advice: THREE_RULES,
        holds: |input| any_loser(input, |loser| loser.has_left && loser.has_right),
    },
    Property {
        clause: "a node takes the key of its own child",
        advice: "The largest key of a left subtree may be at the very top of it, and so may the \
                 smallest key of a right one. The node that gives its key then hangs directly on \
                 the one that takes it. Check which of the taker's two links your program \
                 changes then.",
        holds: |input| {
            any_deletion(input, |losers| {
                losers[1..].iter().any(|donor| donor.is_child_of_taker)
            })
        },
    },
    Property {
        clause: "the key to delete is replaced by one from further down than a child",
        advice: "The new key is the largest of the whole left subtree, or else the smallest of the \
                 whole right one. To find the largest, go left once and then right for as long as \
                 you can. The smallest is its mirror image.",
        holds: |input| {
            any_deletion(input, |losers| {
                losers.get(1).is_some_and(|it| !it.is_child_of_taker)
            })
        },
    },
    Property {
        clause: "the node that gives its key is no leaf",
        advice: THREE_RULES,
        holds: |input| any_deletion(input, |losers| losers.len() > 2),
    },
    Property {
        clause: "one deletion moves three or more keys",
        advice: THREE_RULES,
        holds: |input| any_deletion(input, |losers| losers.len() > 3),
    },
    Property {
        clause: "the leaf that goes is a left child",
        advice: REMOVE_THE_LEAF,
        holds: |input| any_loser(input, |loser| loser.is_leaf() && loser.side == Some(Left)),
    },
    Property {
        clause: "the leaf that goes is a right child",
        advice: REMOVE_THE_LEAF,
        holds: |input| any_loser(input, |loser| loser.is_leaf() && loser.side == Some(Right)),
    },
    Property {
        clause: "more than one key is deleted",
        advice: ONE_AFTER_ANOTHER,
        holds: |input| input.ranks.len() > 1,
    },
    Property {
        clause: "a key is deleted after it has moved to another node",
        advice: ONE_AFTER_ANOTHER,
        holds: |input| {
            let keys = cascades(input)
                .concat()
                .into_iter()
                .map(|loser| loser.key)
                .counts();
            input.deletions().iter().any(|key| keys[key] > 1)
        },
    },
    Property {
        clause: "only one key is left",
        advice: "All keys but one may be deleted. The answer is then that key alone, with no space \
                 before or after it.",
        holds: |input| input.ranks.len() + 1 == input.tree.len(),
    },
    Property {
        clause: "the final tree has a level with more than one node",
        advice: "The answer is the level order: the root, then its children, then theirs, and each \
                 level from left to right. Check that a level is complete before the next one starts.",
        holds: |input| {
            !final_tree(input)
                .links
                .level_order()
                .map(|(_, level)| level)
                .all_unique()
        },
    },
    Property {
        clause: "a node of the given tree has only a left subtree",
        advice: BUILD_BY_INSERTING,
        holds: |input| input.tree.links().has_an_only_child_on(Left),
    },
    Property {
        clause: "a node of the given tree has only a right subtree",
        advice: BUILD_BY_INSERTING,
        holds: |input| input.tree.links().has_an_only_child_on(Right),
    },
];

/// A node that loses its key in a deletion, as it was before that deletion.
#[derive(Clone)]
struct Loser {
    key: i64,
    has_left: bool,
    has_right: bool,
    /// The side of its parent that it hangs on. The root has none.
    side: Option<Side>,
    /// Whether its key goes to its own parent.
    is_child_of_taker: bool,
}

impl Loser {
    fn is_leaf(&self) -> bool {
        !self.has_left && !self.has_right
    }
}

/// For each deletion, the nodes that lose their keys: from the one that is named down to the leaf.
fn cascades(input: &Input) -> Vec<Vec<Loser>> {
    let mut tree = SearchTree::new(&input.tree);
    let mut cascades = Vec::new();
    for key in input.deletions() {
        let steps = tree.cascade(key, Rules::STATEMENT);
        let mut losers = Vec::new();
        let mut taker = None;
        for visit in steps.iter().map(|step| step.visit) {
            losers.push(Loser {
                key: tree.key(visit.node),
                has_left: tree.links.child(visit.node, Left).is_some(),
                has_right: tree.links.child(visit.node, Right).is_some(),
                side: visit.parent.map(|(_, side)| side),
                is_child_of_taker: visit
                    .parent
                    .is_some_and(|(parent, _)| Some(parent) == taker),
            });
            taker = Some(visit.node);
        }
        cascades.push(losers);
        tree.apply(&steps);
    }
    cascades
}

fn any_deletion(input: &Input, test: impl Fn(&[Loser]) -> bool) -> bool {
    cascades(input).iter().any(|losers| test(losers))
}

fn any_loser(input: &Input, test: impl Fn(&Loser) -> bool) -> bool {
    cascades(input).iter().flatten().any(test)
}
