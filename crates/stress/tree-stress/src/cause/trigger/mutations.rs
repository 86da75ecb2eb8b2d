//! Random changes to a failing input. A changed input often keeps the real cause of the failure, and
//! loses what only came with it.

use std::cell::RefCell;

use itertools::Itertools;
use tree_cases::{Composer, Random, Recipe, Renaming};

use crate::problem::any::{AnyInput, AnyProblem};
use crate::search::plan::Plan;

/// An input gets up to this many changes in a row.
const MOST_CHANGES: usize = 3;
/// A cut is picked from this many of the first simpler cases.
const CUTS: usize = 24;

/// Changes inputs. Each change takes its new shape or its new values from a recipe.
pub(super) struct Mutator {
    problem: &'static dyn AnyProblem,
    composer: Composer,
    random: Random,
}

impl Mutator {
    /// Each `round` of a plan has other changes.
    pub(super) fn new(plan: &Plan, round: usize) -> Self {
        let seed = plan.seed.wrapping_add(round as u64);
        Self {
            problem: plan.problem,
            composer: Composer::new(!seed, &plan.own_numbers),
            random: Random::new(seed),
        }
    }

    /// The input after a few changes. It may be invalid.
    pub(super) fn mutate(&mut self, input: &dyn AnyInput) -> Option<String> {
        let mut text = self.change(input)?;
        for _ in 0..self.random.below(MOST_CHANGES) {
            let changed = self.problem.fair_input(&text).ok()?;
            text = self.change(&*changed)?;
        }
        Some(text)
    }

    fn change(&mut self, input: &dyn AnyInput) -> Option<String> {
        let values = input.values().into_iter().sorted().dedup().collect_vec();
        let mut recipe = self.composer.recipe(values.len());
        let new_values = match self.random.below(9) {
            0 | 1 => {
                return input
                    .simpler_cases()
                    .take(1 + self.random.below(CUTS))
                    .last();
            }
            2 => {
                let recipe = RefCell::new(recipe);
                let shape = |nodes, _: &mut Random| recipe.borrow_mut().shape(nodes);
                return Some(input.reshaped(&shape, &mut self.random));
            }
            3 => recipe
                .distinct_values(values.len(), &[0])
                .into_iter()
                .sorted()
                .collect(),
            4 => moved_together(&values, &mut recipe),
            5 => values.iter().map(|value| value.abs()).collect(),
            _ => with_one_replaced(&values, &mut recipe),
        };
        Some(input.renamed(&Renaming::from_iter(values.into_iter().zip(new_values))))
    }
}

/// The values after a shift that keeps their differences, or a scaling that keeps their ratios.
fn moved_together(values: &[i64], recipe: &mut Recipe) -> Vec<i64> {
    let middle = values
        .first()
        .unwrap_or(&0)
        .midpoint(*values.last().unwrap_or(&0));
    let (factor, shift) = match recipe.random.below(3) {
        0 => (recipe.random.pick(&[-1, 2, 10, 1000]), 0),
        1 => (1, recipe.random.within(-2..=2) - middle),
        _ => (1, recipe.telling_number()),
    };
    values.iter().map(|value| value * factor + shift).collect()
}

/// One value becomes a telling number, or a lookalike of a value.
fn with_one_replaced(values: &[i64], recipe: &mut Recipe) -> Vec<i64> {
    let model = recipe.random.pick(values);
    let new = if recipe.random.one_in(3) {
        recipe.telling_number()
    } else {
        recipe.lookalike(model)
    };
    let mut changed = values.to_vec();
    changed[recipe.random.below(values.len())] = new;
    changed
}
