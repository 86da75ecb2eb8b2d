//! The choices that make one case, and the composer that draws them.

use itertools::Itertools;
use tree_core::{NodeId, Tree};

use crate::compose::operations::Operations;
use crate::compose::parts::Part;
use crate::compose::telling::TellingNumbers;
use crate::compose::values::{self, Background};
use crate::random::Random;

/// More planted numbers than this would only hide one another.
const MOST_PLANTED: usize = 60;

/// Makes a shape of exactly this many nodes.
pub(super) type Grow = Box<dyn Fn(usize, &TellingNumbers, &mut Random) -> Part>;

/// An endless source of recipes.
pub struct Composer {
    own_numbers: Vec<i64>,
    random: Random,
}

impl Composer {
    /// `own_numbers` are those of the source that is tested.
    pub fn new(seed: u64, own_numbers: &[i64]) -> Self {
        Self {
            own_numbers: own_numbers.to_vec(),
            random: Random::new(seed),
        }
    }

    /// A number of nodes up to `most`: a small one, a telling one, any one, or the largest.
    pub fn size(&mut self, most: usize) -> usize {
        let random = &mut self.random;
        // A case of thousands of nodes takes long to run, so most stay far below that.
        let cheap = most.min(128);
        let bound = if random.one_in(8) { most } else { cheap };
        match random.below(13) {
            0 | 1 => 1 + random.below(most.min(8)),
            2 | 3 => 1 + random.below(most.min(20)),
            4 | 5 => TellingNumbers::new(&self.own_numbers, random).count(bound, random),
            6..9 => 1 + random.below(bound),
            _ => bound,
        }
    }

    /// The recipe of a case with this many nodes.
    pub fn recipe(&mut self, nodes: usize) -> Recipe {
        let mut random = self.random.split();
        let telling = TellingNumbers::new(&self.own_numbers, &mut random);
        let many = nodes.min(MOST_PLANTED);
        Recipe {
            nodes,
            grow: Box::new(Part::any),
            background: Background::any(nodes, &telling, &mut random),
            is_shuffled: random.one_in(2),
            planted_count: random.pick(&[0, 0, 1, 2, 3, many.div_ceil(3), many]),
            planted: Vec::new(),
            operations: Operations::any(&mut random),
            misses_in_eight: random.pick(&[0, 1, 2, 4]),
            telling,
            random,
        }
    }
}

/// The shape, the values and the choices of one case. All its numbers fit 32 bits.
pub struct Recipe {
    /// How many nodes the case is to have.
    pub nodes: usize,
    /// The stream for any further choice.
    pub random: Random,
    pub(super) grow: Grow,
    pub(super) telling: TellingNumbers,
    pub(super) background: Background,
    /// Whether the values come in any order, or else in that of the background.
    pub(super) is_shuffled: bool,
    pub(super) planted_count: usize,
    /// The numbers that have been planted so far.
    pub(super) planted: Vec<i64>,
    pub(super) operations: Operations,
    /// How many operations in eight are to miss.
    pub(super) misses_in_eight: usize,
}

impl Recipe {
    /// A tree of this many nodes, whose values are still to be set.
    pub fn shape(&mut self, nodes: usize) -> Tree {
        (self.grow)(nodes, &self.telling, &mut self.random).into_tree()
    }

    /// This many values, of which there must be some. They may repeat, and may be 0.
    pub fn values(&mut self, count: usize) -> Vec<i64> {
        let random = &mut self.random;
        let mut values = self.background.values(count, random);
        if self.is_shuffled {
            random.shuffle(&mut values);
        }
        self.planted = values::plant(&mut values, self.planted_count, &self.telling, random);
        values
    }

    /// This many values that all differ, and of which none is `forbidden`.
    pub fn distinct_values(&mut self, count: usize, forbidden: &[i64]) -> Vec<i64> {
        let mut values = self.values(count);
        values::make_distinct(&mut values, forbidden);
        values
    }

    /// A number of operations from 1 to `most`.
    pub fn operation_count(&mut self, most: usize) -> usize {
        self.operations
            .count
            .up_to(most, &self.telling, &mut self.random)
    }

    /// The nodes that `count` operations aim at, in order, or all the nodes if there are fewer. `places` are
    /// the nodes of the tree that may be chosen, each with its depth.
    pub fn aim(
        &mut self,
        count: usize,
        tree: &Tree,
        places: impl Iterator<Item = (NodeId, usize)>,
    ) -> Vec<NodeId> {
        let Operations { aim, order, .. } = self.operations;
        let mut places = places.collect_vec();
        aim.sort(&mut places, tree, &self.planted, &mut self.random);
        let mut nodes = places
            .into_iter()
            .take(count)
            .map(|(node, _)| node)
            .collect_vec();
        order.arrange(&mut nodes, tree, &mut self.random);
        nodes
    }

    /// Whether the next operation is to miss, as one does that asks for a value that is not there.
    pub fn misses(&mut self) -> bool {
        self.random.below(8) < self.misses_in_eight
    }

    /// A telling number: one of the source's own, a power of 2 or 10, an end of `int`, or a neighbour of those.
    pub fn telling_number(&mut self) -> i64 {
        self.telling.value(&mut self.random)
    }

    /// A value that a program may confuse with this one, such as one that differs by a telling number.
    pub fn lookalike(&mut self, value: i64) -> i64 {
        self.telling.lookalike(value, &mut self.random)
    }
}
