//! What a problem must provide.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use tree_cases::{Random, Shape};
use tree_core::{InputError, Reader, Source, Tree};
use tree_draw::{Mark, Sketch, Story};
use tree_judge::Limits;

/// The fixed facts about a problem.
pub struct Statement {
    /// The program's name.
    pub name: &'static str,
    /// The program's version.
    pub version: &'static str,
    /// One line on what it does.
    pub summary: &'static str,
    /// The input and output format, for `--help`.
    pub format: &'static str,
    /// The statement's sample input.
    pub sample: &'static str,
    /// The judge's limits.
    pub limits: Limits,
    /// Whether those limits are our guess.
    pub limits_are_assumed: bool,
    /// The tree sizes that the judge may use.
    pub nodes: RangeInclusive<usize>,
    /// The shapes that `generate` offers.
    pub shapes: &'static [Shape],
}

/// A known wrong approach.
pub struct Mistake<Input> {
    /// What such a program does, and what it should do.
    pub description: &'static str,
    /// What such a program prints.
    pub output: fn(&Input) -> String,
}

/// A judge problem. Cases travel as text in the judge's layout, so that every one of them passes
/// through the same reader and checks as a user's file.
pub trait Problem {
    /// A whole input, checked so far that solving it cannot fail.
    type Input: Send + Sync + 'static;

    /// The fixed facts.
    const STATEMENT: Statement;

    /// The wrong approaches that `stress` can name. The first that fits is named.
    const MISTAKES: &[Mistake<Self::Input>];

    /// Reads the tree that an input starts with.
    fn read_tree(reader: &mut Reader) -> Result<Tree, InputError>;

    /// Reads a whole input.
    fn read(source: &Source) -> Result<Self::Input, InputError>;

    /// Writes the judge's exact bytes.
    fn solve(input: &Self::Input, output: &mut impl Write) -> io::Result<()>;

    /// The tree as the problem means it.
    fn sketch(tree: &Tree) -> Sketch {
        Sketch::binary(tree.preorder(), |node| (tree.value(node), Mark::None))
    }

    /// The solution, step by step.
    fn explain(input: &Self::Input) -> Story;

    /// The input in the judge's exact layout.
    fn to_text(input: &Self::Input) -> String;

    /// Checks the guarantees of the statement.
    fn check_guarantees(input: &Self::Input, source: &Source) -> Result<(), InputError>;

    /// Why correct programs might differ on this valid input, if they might.
    fn doubt(input: &Self::Input) -> Option<&'static str>;

    /// A case with this many nodes. For a size within [`Statement::nodes`], it is valid and
    /// leaves no doubt.
    fn generate(shape: Shape, nodes: usize, random: &mut Random) -> String;

    /// Small cases that each aim at one mistake: what it is for, and its text.
    const CORNER_CASES: &[(&str, &str)];

    /// The legal case that costs a program the most.
    fn largest_case(random: &mut Random) -> String;

    /// Simpler cases, the boldest first. Those that are invalid or no simpler are skipped.
    fn simpler_cases(input: &Self::Input) -> impl Iterator<Item = String> + Send;
}

/// The solver's output, in memory.
pub fn answer<P: Problem>(input: &P::Input) -> String {
    in_memory(|output| P::solve(input, output))
}

/// What `write` writes, as a string.
pub fn in_memory(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut output = Vec::new();
    write(&mut output).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&output).into_owned()
}
