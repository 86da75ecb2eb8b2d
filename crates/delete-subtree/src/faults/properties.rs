//! The properties of an input that a failure may need, each with advice for the student.

use std::ops::Range;

use itertools::Itertools;
use tree_cases::{Property, Test};
use tree_core::Side::{self, Left, Right};
use tree_core::{NodeId, Tree};

use crate::input::Input;

const ZERO_AND_GO_ON: &str = "A value that is not in the current tree gets a line with a bare 0, \
    and the tree stays as it is. Check that one deletion leaves nothing behind that changes the line \
    of the next.";
const WHOLE_SUBTREE: &str = "A deletion takes the node and everything below it, and nothing else. Check \
    that none of those nodes can be found or printed again, and that all others still can.";
const CUT_THE_LINK: &str = "Any node but the root may be deleted, on either side and at any \
    depth. Check that this node is found, and that just its own subtree goes.";
const EITHER_CHILD: &str = "A node may lack either child, and the input has a 0 in that place. Check \
    that a child that stands alone keeps its side, both as it is read and as it is printed.";

pub(crate) const ALL: &[Property<Test<Input>>] = &[
    Property {
        clause: "a value to delete is not in the tree by then",
        advice: ZERO_AND_GO_ON,
        holds: |input| turns(input).iter().any(|turn| !turn.deletes()),
    },
    Property {
        clause: "a value to delete never was in the tree",
        advice: ZERO_AND_GO_ON,
        holds: |input| turns(input).contains(&Turn::NeverThere),
    },
    Property {
        clause: "a value to delete has gone in an earlier deletion",
        advice: WHOLE_SUBTREE,
        holds: |input| {
            turns(input)
                .iter()
                .any(|turn| matches!(turn, Turn::Again | Turn::GoneWithAncestor))
        },
    },
    Property {
        clause: "the same node is deleted twice",
        advice: WHOLE_SUBTREE,
        holds: |input| {
            !input
                .nodes
                .iter()
                .flatten()
                .map(|node| node.index())
                .all_unique()
        },
    },
    Property {
        clause: "a value to delete has already gone with an ancestor",
        advice: WHOLE_SUBTREE,
        holds: |input| turns(input).contains(&Turn::GoneWithAncestor),
    },
    Property {
        clause: "a value that is not in the tree comes after one that was",
        advice: ZERO_AND_GO_ON,
        holds: |input| {
            let turns = turns(input);
            turns
                .iter()
                .tuple_windows()
                .any(|(first, next)| first.deletes() && !next.deletes())
        },
    },
    Property {
        clause: "another deletion follows a value that is not in the tree",
        advice: ZERO_AND_GO_ON,
        holds: |input| {
            turns(input)
                .iter()
                .dropping_back(1)
                .any(|turn| !turn.deletes())
        },
    },
    Property {
        clause: "a node is deleted after one below it",
        advice: "Each deletion works on what is left of the tree, so a subtree may be smaller than \
                 it was when it was read. Check whether your program relies on a size or a position that \
                 it worked out before an earlier deletion.",
        holds: |input| {
            let subtrees = deleted_subtrees(input);
            subtrees
                .iter()
                .array_combinations()
                .any(|[first, later]| later.contains(&first.start))
        },
    },
    Property {
        clause: "more than one subtree is deleted",
        advice: "Deletions add up: each works on the tree that the earlier ones have left. Check that \
                 each line shows all the deletions so far, and nothing of an earlier line.",
        holds: |input| deleted_subtrees(input).len() > 1,
    },
    Property {
        clause: "a leaf is deleted",
        advice: CUT_THE_LINK,
        holds: |input| {
            deleted_subtrees(input)
                .iter()
                .any(|subtree| subtree.len() == 1)
        },
    },
    Property {
        clause: "a node with children is deleted",
        advice: WHOLE_SUBTREE,
        holds: |input| {
            deleted_subtrees(input)
                .iter()
                .any(|subtree| subtree.len() > 1)
        },
    },
    Property {
        clause: "a node with a left subtree is deleted",
        advice: WHOLE_SUBTREE,
        holds: |input| deletes_a_parent_of(input, Left),
    },
    Property {
        clause: "a node with a right subtree is deleted",
        advice: WHOLE_SUBTREE,
        holds: |input| deletes_a_parent_of(input, Right),
    },
    Property {
        clause: "a node with grandchildren is deleted",
        advice: WHOLE_SUBTREE,
        holds: |input| {
            let depths = depths(&input.tree);
            deleted_subtrees(input).into_iter().any(|subtree| {
                let grandchild_depth = depths[subtree.start] + 2;
                depths[subtree].contains(&grandchild_depth)
            })
        },
    },
    Property {
        clause: "a left child is deleted",
        advice: CUT_THE_LINK,
        holds: |input| deletes_a_child_on(input, Left),
    },
    Property {
        clause: "a right child is deleted",
        advice: CUT_THE_LINK,
        holds: |input| deletes_a_child_on(input, Right),
    },
    Property {
        clause: "a node is deleted that is no child of the root",
        advice: CUT_THE_LINK,
        holds: |input| {
            let depths = depths(&input.tree);
            deleted_subtrees(input)
                .iter()
                .any(|subtree| depths[subtree.start] > 1)
        },
    },
    Property {
        clause: "the values are not ordered as in a search tree",
        advice: "This is a plain binary tree, so a value may be anywhere in it. Its shape comes \
                 from the zeros of the input alone. Check that nothing depends on which of two values is larger.",
        holds: |Input { tree, .. }| !tree.inorder().map(|node| tree.value(node)).is_sorted(),
    },
    Property {
        clause: "a node has only a left child",
        advice: EITHER_CHILD,
        holds: |input| input.tree.links().has_an_only_child_on(Left),
    },
    Property {
        clause: "a node has only a right child",
        advice: EITHER_CHILD,
        holds: |input| input.tree.links().has_an_only_child_on(Right),
    },
];

/// What becomes of one value to delete.
#[derive(PartialEq)]
enum Turn {
    /// The subtree goes. It had these places in the preorder of the input.
    Deletes(Range<usize>),
    NeverThere,
    /// An earlier turn has deleted this very node.
    Again,
    GoneWithAncestor,
}

impl Turn {
    fn deletes(&self) -> bool {
        matches!(self, Self::Deletes(_))
    }
}

fn turns(input: &Input) -> Vec<Turn> {
    let sizes = input.tree.subtree_sizes();
    let mut gone: Vec<Range<usize>> = Vec::new();
    let turn = |node: &Option<NodeId>| {
        let Some(top) = node.map(NodeId::index) else {
            return Turn::NeverThere;
        };
        match gone.iter().find(|subtree| subtree.contains(&top)) {
            Some(subtree) if subtree.start == top => Turn::Again,
            Some(_) => Turn::GoneWithAncestor,
            None => {
                let subtree = top..top + sizes[top] as usize;
                gone.push(subtree.clone());
                Turn::Deletes(subtree)
            }
        }
    };
    input.nodes.iter().map(turn).collect()
}

fn deleted_subtrees(input: &Input) -> Vec<Range<usize>> {
    let subtree = |turn| match turn {
        Turn::Deletes(subtree) => Some(subtree),
        _ => None,
    };
    turns(input).into_iter().filter_map(subtree).collect()
}

/// How many ancestors each node has.
fn depths(tree: &Tree) -> Vec<usize> {
    let mut depths = Vec::with_capacity(tree.len());
    for visit in tree.preorder() {
        depths.push(
            visit
                .parent
                .map_or(0, |(parent, _)| depths[parent.index()] + 1),
        );
    }
    depths
}

fn deletes_a_parent_of(input: &Input, side: Side) -> bool {
    let links = input.tree.links();
    let has_child = |top| links.child(input.tree.node(top), side).is_some();
    deleted_subtrees(input)
        .iter()
        .any(|subtree| has_child(subtree.start))
}

fn deletes_a_child_on(input: &Input, side: Side) -> bool {
    let parents = input
        .tree
        .preorder()
        .map(|visit| visit.parent)
        .collect_vec();
    let is_on_the_side = |top: usize| parents[top].is_some_and(|(_, own)| own == side);
    deleted_subtrees(input)
        .iter()
        .any(|subtree| is_on_the_side(subtree.start))
}
