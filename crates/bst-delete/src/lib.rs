//! Delete keys from a binary search tree without splicing, and print the level order.

mod faults;
mod input;
mod pictures;
mod solver;
mod structures;
mod test_data;

use std::io::{self, Write};

use tree_cases::{
    Grower, Measure, Mistake, Numbers, Problem, Property, Random, Recipe, Renaming, Statement, Test,
};
use tree_core::{InputError, Reader, Source, Tree};
use tree_draw::Story;

use crate::faults::{measures, mistakes, properties};
use crate::input::Input;
use crate::pictures::explanation;
use crate::test_data::{cases, compose, guarantees};

/// The `bst-delete` problem.
pub struct BstDelete;

impl Problem for BstDelete {
    type Input = Input;

    const STATEMENT: Statement = Statement {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        title: "二叉搜索树的删除操作",
        summary: "Delete keys from a binary search tree, and print the level order",
        format: "\
Input: a count n; the n distinct keys of a search tree in preorder; a count k; k keys to delete.
A leaf is removed. Any other node takes the largest key of its left subtree, or else the smallest
of its right one, and the node that held that key is deleted by the same rules.
Output: the level order, with single spaces and none at the end.",
        samples: &["7\n4 2 1 3 6 5 7\n2\n3 6\n"],
        nodes: 2..=input::MOST_KEYS,
        chinese: include_str!("../zh.po"),
        ..Statement::USUAL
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
        input::text(input.tree.values(), &input.deletions())
    }

    fn values(input: &Input) -> Vec<i64> {
        input.sorted_keys.clone()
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

    fn reshaped(input: &Input, shape: Grower, random: &mut Random) -> String {
        cases::reshaped(input, shape, random)
    }

    fn simpler_cases(input: &Input) -> impl Iterator<Item = String> + Send {
        cases::simpler(input)
    }
}
