//! A problem that exists only to test the shared crates. It is unlike the real ones: a tree and
//! then two numbers, at most 20 nodes, and every default taken.

use std::io::{self, Write};

use tree_cases::{Grower, Problem, Random, Recipe, Statement, values_within};
use tree_core::{InputError, Reader, Source, Tree};

/// Counts the values of a tree that lie in a range.
pub struct CountBetween;

impl Problem for CountBetween {
    type Input = (Tree, i64, i64);

    const STATEMENT: Statement = Statement {
        name: env!("CARGO_PKG_NAME"),
        summary: "Count the values of a tree that lie in a range",
        format: "Input: a preorder with 0 for each missing child; the least and the greatest value.",
        samples: &["13 5 0 0 20 0 0\n5 13\n"],
        nodes: 1..=20,
        ..Statement::USUAL
    };

    fn read(source: &Source) -> Result<Self::Input, InputError> {
        let mut reader = Reader::new(source);
        Ok((
            reader.tree()?,
            reader.number("lower end")?,
            reader.last_number("upper end")?,
        ))
    }

    fn to_text((tree, low, high): &Self::Input) -> String {
        format!("{}\n{low} {high}\n", tree.to_marked_text())
    }

    fn solve((tree, low, high): &Self::Input, output: &mut impl Write) -> io::Result<()> {
        let between = tree
            .values()
            .iter()
            .filter(|value| (low..=high).contains(value));
        writeln!(output, "{}", between.count())
    }

    fn compose(recipe: &mut Recipe) -> String {
        let mut tree = recipe.shape(recipe.nodes);
        let values = recipe.distinct_values(tree.len(), &[0]);
        tree.values_mut().copy_from_slice(&values);
        let [a, b] = [(); 2].map(|()| recipe.random.pick(&values));
        Self::to_text(&(tree, a.min(b), a.max(b)))
    }

    fn generate(
        shape: Grower,
        nodes: usize,
        most: Option<i64>,
        random: &mut Random,
    ) -> Option<String> {
        let mut tree = shape(nodes, random);
        let values = values_within(nodes, false, most, random);
        if values.len() < nodes {
            return None;
        }
        tree.values_mut().copy_from_slice(&values);
        random.shuffle(tree.values_mut());
        let [a, b] = [(); 2].map(|()| random.pick(&values));
        Some(Self::to_text(&(tree, a.min(b), a.max(b))))
    }
}
