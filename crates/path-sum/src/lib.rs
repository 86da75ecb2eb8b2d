//! Find the leftmost root-to-leaf path with a given sum in a general tree.

mod faults;
mod input;
mod pictures;
mod solver;
mod test_data;

use std::io::{self, Write};

use tree_cases::{
    Grower, Measure, Mistake, Numbers, Problem, Property, Random, Recipe, Renaming, Statement, Test,
};
use tree_core::{InputError, Source, Tree};
use tree_draw::{Mark, Sketch, Story};

use crate::faults::{measures, mistakes, properties};
use crate::input::Input;
use crate::pictures::explanation;
use crate::test_data::{cases, compose, guarantees};

/// The `path-sum` problem.
pub struct PathSum;

impl Problem for PathSum {
    type Input = Input;

    const STATEMENT: Statement = Statement {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        title: "树和等于某值路径",
        summary: "Find the leftmost root-to-leaf path with a given sum in a general tree",
        format: "\
Input: a binary tree in preorder with 0 for each missing child; the target sum. It stands for a
general tree: a left child is a first child, and a right child is a next sibling.
Output: the leftmost path from the root to a leaf that adds up to the target, with a space after
every number, or 0 if there is none.",
        samples: &["1 2 0 3 0 4 0 0 0\n5\n", "1 2 0 0 3 0 0\n9\n"],
        nodes: 1..=guarantees::MOST_NODES,
        shapes: cases::SHAPES,
        chinese: include_str!("../zh.po"),
        ..Statement::USUAL
    };

    const MISTAKES: &[Mistake<Input>] = mistakes::ALL;
    const PROPERTIES: &[Property<Test<Input>>] = properties::ALL;
    const MEASURES: &[Measure<Numbers<Input>>] = measures::ALL;
    const CORNER_CASES: &[(&str, &str)] = cases::CORNERS;

    fn read(source: &Source) -> Result<Input, InputError> {
        input::read(source)
    }

    fn to_text(input: &Input) -> String {
        input::text(&input.tree, input.target)
    }

    fn values(input: &Input) -> Vec<i64> {
        input.tree.values().to_vec()
    }

    fn solve(input: &Input, output: &mut impl Write) -> io::Result<()> {
        solver::solve(input, output)
    }

    fn sketch(tree: &Tree) -> Sketch {
        Sketch::general(tree, |_| Mark::None)
    }

    fn explain(input: &Input) -> Story {
        explanation::explain(input)
    }

    fn check_guarantees(input: &Input, source: &Source) -> Result<(), InputError> {
        guarantees::check(input, source)
    }

    fn doubt(input: &Input) -> Option<&'static str> {
        guarantees::doubt(input)
    }

    fn generate(
        shape: Grower,
        nodes: usize,
        most: Option<i64>,
        random: &mut Random,
    ) -> Option<String> {
        cases::generate(shape, nodes, most, random)
    }

    fn compose(recipe: &mut Recipe) -> String {
        compose::compose(recipe)
    }

    fn largest_case(random: &mut Random) -> String {
        cases::largest(random)
    }

    fn boundary_cases(random: &mut Random) -> Vec<(String, String)> {
        cases::boundaries(random)
    }

    fn renamed(input: &Input, renaming: &Renaming) -> String {
        cases::with_tree(input, &renaming.tree(&input.tree))
    }

    fn reshaped(input: &Input, shape: Grower, random: &mut Random) -> String {
        cases::reshaped(input, shape, random)
    }

    fn simpler_cases(input: &Input) -> impl Iterator<Item = String> + Send {
        cases::simpler(input)
    }

    fn clearer_cases(input: &Input) -> Vec<String> {
        cases::with_distinct_values(input)
    }
}
