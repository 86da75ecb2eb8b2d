//! The recipes that end a suite. Their shapes are fixed, so that every seed has them.

use tree_core::Side::{self, Left, Right};
use tree_core::tr;

use crate::compose::operations::{Aim, Count, Operations, Order};
use crate::compose::parts::{Part, Stalk};
use crate::compose::recipe::Recipe;
use crate::compose::telling::TellingNumbers;
use crate::compose::values::Background;
use crate::random::Random;

/// Makes a part of this many nodes that leans to a side.
type Leaning = fn(usize, Side) -> Part;

/// Each recipe for this many nodes, with its purpose. Every shape comes with its mirror image.
pub(crate) fn fixed_cases(nodes: usize, random: &mut Random) -> Vec<(String, Recipe)> {
    let shapes: [(String, Leaning, Aim, Count); 5] = [
        (
            tr!("one turn, and then a long stalk"),
            hook,
            Aim::Top,
            Count::One,
        ),
        (
            tr!("a fork at the end of a long stalk"),
            deep_fork,
            Aim::Bottom,
            Count::One,
        ),
        (
            tr!("a fork of two long stalks"),
            two_arms,
            Aim::Bottom,
            Count::One,
        ),
        (
            tr!("a twig beside every second node"),
            sparse_comb,
            Aim::Bottom,
            Count::One,
        ),
        (
            tr!("a winding stalk with twigs"),
            winding,
            Aim::Anywhere,
            Count::Few,
        ),
    ];
    let mut recipes = Vec::new();
    for (shape, grow, aim, count) in shapes {
        let purposes = [
            (Left, shape.clone()),
            (Right, tr!("{shape}, mirrored", shape)),
        ];
        for (side, purpose) in purposes {
            let recipe = Recipe {
                nodes,
                random: random.split(),
                grow: Box::new(move |nodes, _, _| grow(nodes, side)),
                telling: TellingNumbers::new(&[], random),
                background: Background::Random(-99_999..=99_999),
                is_shuffled: false,
                planted_count: 0,
                planted: Vec::new(),
                operations: Operations {
                    aim,
                    count,
                    order: Order::AsAimed,
                },
                misses_in_eight: 0,
            };
            recipes.push((purpose, recipe));
        }
    }
    recipes
}

fn straight(nodes: usize, side: Side) -> Part {
    Stalk::straight(nodes, side).grow(nodes, Part::full)
}

fn hook(nodes: usize, side: Side) -> Part {
    Stalk::straight(1, side).grow(nodes, |rest| straight(rest, side.other()))
}

/// The fork has a leaf on its left, and a short stalk on its right.
fn deep_fork(nodes: usize, side: Side) -> Part {
    const FORK_NODES: usize = 5;
    Stalk::straight(nodes.saturating_sub(FORK_NODES), side).grow(nodes, |rest| match rest {
        FORK_NODES => Part::fork(Part::full(1), straight(FORK_NODES - 2, Left)),
        _ => Part::full(rest),
    })
}

fn two_arms(nodes: usize, side: Side) -> Part {
    let Some(below) = nodes.checked_sub(1) else {
        return Part::full(0);
    };
    let left = below / 2;
    Part::fork(straight(left, side), straight(below - left, side.other()))
}

fn sparse_comb(nodes: usize, side: Side) -> Part {
    let stalk = Stalk {
        twigs: vec![0, 1],
        ..Stalk::straight(nodes, side)
    };
    stalk.grow(nodes, Part::full)
}

fn winding(nodes: usize, side: Side) -> Part {
    let stalk = Stalk {
        length: nodes,
        turns: vec![side, side, side.other()],
        twigs: vec![1, 2],
    };
    stalk.grow(nodes, Part::full)
}
