//! Named tree shapes.

use tree_core::{Tree, TreeBuilder, tr, translated};

use crate::random::Random;

/// Makes a tree of some shape with this many nodes.
pub type Grower<'a> = &'a dyn Fn(usize, &mut Random) -> Tree;

/// A family of binary trees with a member of every size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The shape of a search tree whose keys came in random order.
    Random,
    /// As shallow as it can be.
    Balanced,
    /// Only left children.
    LeftChain,
    /// Only right children.
    RightChain,
    /// A chain that turns at every node.
    Zigzag,
    /// Read as first child and next sibling: two levels, with many nodes on each.
    Wide,
}

impl Shape {
    /// The shapes that mean something for a tree that is read as binary.
    pub const BINARY: &[Self] = &[
        Self::Random,
        Self::Balanced,
        Self::LeftChain,
        Self::RightChain,
        Self::Zigzag,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Balanced => "balanced",
            Self::LeftChain => "left-chain",
            Self::RightChain => "right-chain",
            Self::Zigzag => "zigzag",
            Self::Wide => "wide",
        }
    }

    /// Its name in the user's language, beside the one that the command line takes.
    pub fn title(self) -> &'static str {
        match self {
            Self::Random => translated("random"),
            Self::Balanced => translated("balanced"),
            Self::LeftChain => translated("left-chain"),
            Self::RightChain => translated("right-chain"),
            Self::Zigzag => translated("zigzag"),
            Self::Wide => translated("wide"),
        }
    }

    /// A tree of this shape whose values count up from 1 in preorder.
    pub fn tree(self, nodes: usize, random: &mut Random) -> Tree {
        let mut builder = TreeBuilder::with_capacity(nodes);
        // The places still to fill: how many nodes go there, and whether it is a left child.
        let mut places = vec![(nodes, false)];
        let mut serial = 0;
        while let Some((size, is_left)) = places.pop() {
            let Some(below) = size.checked_sub(1) else {
                builder.null();
                continue;
            };
            let left = match self {
                Self::Random => random.below(size),
                Self::Balanced => size / 2,
                Self::LeftChain => below,
                Self::RightChain => 0,
                Self::Zigzag if is_left => 0,
                Self::Zigzag => below,
                Self::Wide if size <= nodes.isqrt() => 0,
                Self::Wide => random.below(nodes.isqrt() + 1).min(below),
            };
            serial += 1;
            builder.node(serial);
            places.extend([(below - left, false), (left, true)]);
        }
        builder.finish()
    }
}

/// The tree whose levels are full, but for the right end of the last. No tree of this size has more
/// leaves, or needs a longer queue. Its values count up from 1 in level order.
pub fn complete_tree(nodes: usize) -> Tree {
    let mut builder = TreeBuilder::with_capacity(nodes);
    let mut places = vec![1];
    while let Some(place) = places.pop() {
        if place <= nodes {
            builder.node(place as i64);
            places.extend([2 * place + 1, 2 * place]);
        } else {
            builder.null();
        }
    }
    builder.finish()
}

/// The trees of this size that fill a queue or a stack most, each with its name. Their values count up
/// from 1 in preorder.
pub fn extreme_trees(nodes: usize) -> [(String, Tree); 3] {
    // A level of some width needs half as many nodes above it, and so on up to the root.
    let widths = |width: usize| {
        std::iter::successors(Some(width), |&width| (width > 1).then(|| width.div_ceil(2)))
    };
    let widest = (1..=nodes)
        .rfind(|&width| widths(width).sum::<usize>() <= nodes)
        .unwrap_or(1);
    let mut levels = Vec::from_iter(widths(widest));
    levels.resize(levels.len() + nodes.saturating_sub(levels.iter().sum()), 1);
    levels.reverse();
    // A comb is a chain with a leaf beside each link.
    let comb = |side: usize| {
        grown(move |depth, place| {
            let serial = (2 * depth + usize::from(place == side)).max(1);
            if serial > nodes {
                Slot::Empty
            } else if depth == 0 || place == side {
                Slot::Parent { left_place: 0 }
            } else {
                Slot::Leaf
            }
        })
    };
    let wide = grown(|depth, place| match levels.get(depth) {
        Some(&width) if place < width => Slot::Parent {
            left_place: 2 * place,
        },
        _ => Slot::Empty,
    });
    [
        (tr!("the widest level"), wide),
        (tr!("a comb to the left"), comb(0)),
        (tr!("a comb to the right"), comb(1)),
    ]
}

/// What stands at one place of a level.
enum Slot {
    Empty,
    Leaf,
    /// A node that may have children. They have this place and the next on the level below.
    Parent {
        left_place: usize,
    },
}

/// `slot_at` tells what stands at a depth and a place.
fn grown(slot_at: impl Fn(usize, usize) -> Slot) -> Tree {
    let mut builder = TreeBuilder::with_capacity(0);
    let mut open = vec![(0, slot_at(0, 0))];
    let mut serial = 0;
    while let Some((depth, slot)) = open.pop() {
        let [right, left] = match slot {
            Slot::Empty => {
                builder.null();
                continue;
            }
            Slot::Leaf => [Slot::Empty, Slot::Empty],
            Slot::Parent { left_place } => {
                [left_place + 1, left_place].map(|place| slot_at(depth + 1, place))
            }
        };
        serial += 1;
        builder.node(serial);
        open.extend([(depth + 1, right), (depth + 1, left)]);
    }
    builder.finish()
}
