//! Delete subtrees from a binary tree, and print the inorder after each deletion.

mod faults;
mod input;
mod pictures;
mod solver;
mod test_data;

use std::io::{self, Write};

use tree_cases::{
    Grower, Measure, Mistake, Numbers, Problem, Property, Random, Recipe, Renaming, Shape,
    Statement, Test,
};
use tree_core::{InputError, Limits, Reader, Source, Tree};
use tree_draw::Story;

use crate::faults::{measures, mistakes, properties};
use crate::input::Input;
use crate::pictures::explanation;
use crate::test_data::{cases, compose, guarantees};

/// The `delete-subtree` problem.
pub struct DeleteSubtree;

impl Problem for DeleteSubtree {
    type Input = Input;

    const STATEMENT: Statement = Statement {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        title: "二叉树删除子树",
        summary: "Delete subtrees from a binary tree, and print the inorder after each deletion",
        format: "\
Input: the tree in preorder with 0 for each missing child; a count m; m values to delete.
Output: for each value, the remaining inorder with a space after every number, or 0 if the value
is not in the tree by then.",
        samples: &["1 5 8 0 0 0 6 0 0\n3\n5\n8\n6\n"],
        limits: Limits {
            milliseconds: 100,
            megabytes: 10,
        },
        limits_are_assumed: false,
        nodes: 1..=guarantees::MOST_NODES,
        shapes: Shape::BINARY,
        chinese: include_str!("../zh.po"),
    };
    const MISTAKES: &[Mistake<Input>] = mistakes::ALL;
    const PROPERTIES: &[Property<Test<Input>>] = properties::ALL;
    const MEASURES: &[Measure<Numbers<Input>>] = measures::ALL;
    const CORNER_CASES: &[(&str, &str)] = cases::CORNERS;

    fn read_tree(reader: &mut Reader) -> Result<Tree, InputError> {
        input::read_tree(reader)
    }

    fn read(source: &Source) -> Result<Input, InputError> {
        input::read(source)
    }

    fn to_text(input: &Input) -> String {
        input::text(&input.tree, &input.values)
    }

    fn values(input: &Input) -> Vec<i64> {
        [input.tree.values(), &input.values].concat()
    }

    fn solve(input: &Input, output: &mut impl Write) -> io::Result<()> {
        solver::solve(input, output)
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
        cases::renamed(input, renaming)
    }

    fn simpler_cases(input: &Input) -> impl Iterator<Item = String> + Send {
        cases::simpler(input)
    }
}
