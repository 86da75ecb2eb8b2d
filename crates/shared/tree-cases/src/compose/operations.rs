//! How many operations a case has, where they aim, and in what order they come.

use std::cmp::Reverse;

use itertools::Itertools;
use tree_core::{NodeId, Tree};

use crate::compose::telling::TellingNumbers;
use crate::random::Random;

/// This many places count as the start of an input.
const EARLY_PLACES: usize = 3;

/// The nodes that are chosen first.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    Top,
    Bottom,
    /// The nodes near the start of the input, which a later one may hide.
    Early,
    /// The nodes that have planted numbers, and those next to them.
    Planted,
    Anywhere,
}

/// How many nodes are chosen.
#[derive(Clone, Copy)]
pub(super) enum Count {
    One,
    Few,
    Telling,
    Any,
    Most,
}

/// The order of the chosen nodes.
#[derive(Clone, Copy)]
pub(super) enum Order {
    AsAimed,
    Reversed,
    Shuffled,
    ByValue,
}

#[derive(Clone, Copy)]
pub(super) struct Operations {
    pub(super) aim: Aim,
    pub(super) count: Count,
    pub(super) order: Order,
}

impl Operations {
    pub(super) fn any(random: &mut Random) -> Self {
        use {Aim::*, Count::*, Order::*};
        Self {
            aim: random.pick(&[Top, Bottom, Early, Planted, Planted, Anywhere, Anywhere]),
            count: random.pick(&[
                One, One, One, Few, Few, Few, Telling, Telling, Any, Any, Most,
            ]),
            order: random.pick(&[AsAimed, AsAimed, Reversed, Shuffled, ByValue]),
        }
    }
}

impl Count {
    /// A number from 1 to `most`.
    pub(super) fn up_to(self, most: usize, telling: &TellingNumbers, random: &mut Random) -> usize {
        match self {
            Self::One => 1,
            Self::Few => most.min(2 + random.below(4)),
            Self::Telling => telling.count(most, random),
            Self::Any => 1 + random.below(most),
            Self::Most => most,
        }
    }
}

impl Aim {
    /// Sorts nodes, each of which comes with its depth, so that those that are aimed at come first.
    pub(super) fn sort(
        self,
        places: &mut [(NodeId, usize)],
        tree: &Tree,
        planted: &[i64],
        random: &mut Random,
    ) {
        match self {
            Self::Top => places.sort_by_key(|&(_, depth)| depth),
            Self::Bottom => places.sort_by_key(|&(_, depth)| Reverse(depth)),
            Self::Early => {
                places.sort_by_key(|&(node, _)| node);
                let early = places.len().min(EARLY_PLACES);
                random.shuffle(&mut places[..early]);
            }
            Self::Anywhere => random.shuffle(places),
            Self::Planted => {
                let is_planted = |value| planted.contains(value);
                let anchors = tree.values().iter().positions(is_planted).collect_vec();
                // In a preorder, a node's descendants follow it, and its parent is often just before it.
                let distance = |node: NodeId| {
                    let distances = anchors.iter().map(|anchor| anchor.abs_diff(node.index()));
                    distances.min().unwrap_or(0)
                };
                random.shuffle(places);
                let keyed = places
                    .iter()
                    .map(|&place| (distance(place.0) + random.below(4), place));
                let sorted = keyed.sorted_by_key(|&(key, _)| key).map(|(_, place)| place);
                places.iter_mut().set_from(sorted);
            }
        }
    }
}

impl Order {
    pub(super) fn arrange(self, nodes: &mut [NodeId], tree: &Tree, random: &mut Random) {
        match self {
            Self::AsAimed => {}
            Self::Reversed => nodes.reverse(),
            Self::Shuffled => random.shuffle(nodes),
            Self::ByValue => nodes.sort_by_key(|&node| tree.value(node)),
        }
    }
}
