//! What a problem must provide.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use tree_core::{InputError, Limits, Reader, Source, Tree};
use tree_draw::{Mark, Sketch, Story};

use crate::compose::recipe::Recipe;
use crate::defaults;
use crate::property::{Measure, Numbers, Property, Test};
use crate::random::Random;
use crate::shape::{Grower, Shape};
use crate::simpler::Renaming;
use crate::values::numbers;

/// The fixed facts about a problem.
pub struct Statement {
    /// The program's name.
    pub name: &'static str,
    /// The program's version.
    pub version: &'static str,
    /// The problem's title on the judge. It may be empty.
    pub title: &'static str,
    /// One line on what it does.
    pub summary: &'static str,
    /// The input and output format, for `--help`.
    pub format: &'static str,
    /// The statement's sample inputs, of which there is at least one. Every program must pass them, even
    /// where [`Problem::doubt`] has an objection.
    pub samples: &'static [&'static str],
    /// The judge's limits.
    pub limits: Limits,
    /// Whether those limits are our guess.
    pub limits_are_assumed: bool,
    /// The tree sizes that the judge may use.
    pub nodes: RangeInclusive<usize>,
    /// The shapes that `generate` offers.
    pub shapes: &'static [Shape],
    /// The problem's own sentences in Chinese, as the text of a `.po` file. It may be empty.
    pub chinese: &'static str,
}

impl Statement {
    /// What a problem need not repeat: write `..Statement::USUAL` after its name and its texts.
    pub const USUAL: Self = Self {
        name: "",
        version: env!("CARGO_PKG_VERSION"),
        title: "",
        summary: "",
        format: "",
        samples: &[],
        limits: Limits {
            milliseconds: 400,
            megabytes: 64,
        },
        limits_are_assumed: true,
        nodes: 1..=100,
        shapes: Shape::BINARY,
        chinese: "",
    };

    /// The first sample.
    pub fn sample(&self) -> &'static str {
        self.samples[0]
    }

    /// The size that the judge may use and that is nearest to `nodes`.
    pub fn nearest_size(&self, nodes: usize) -> usize {
        nodes.min(*self.nodes.end()).max(*self.nodes.start())
    }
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
///
/// The defaults suit an input whose first line is a marked preorder.
pub trait Problem {
    /// A whole input, checked so far that solving it cannot fail.
    type Input: Send + Sync + 'static;

    /// The fixed facts.
    const STATEMENT: Statement;

    /// The wrong approaches that `stress` can name. The first that fits is named.
    const MISTAKES: &[Mistake<Self::Input>] = &[];

    /// The properties of an input that a failure may need. Those that any problem has, such as a
    /// negative value or a deep tree, need not be declared.
    const PROPERTIES: &[Property<Test<Self::Input>>] = &[];

    /// The numbers on which a program may have a bound. Those that any problem has, such as the number
    /// of nodes, need not be declared.
    const MEASURES: &[Measure<Numbers<Self::Input>>] = &[];

    /// Reads the tree that an input starts with.
    fn read_tree(reader: &mut Reader) -> Result<Tree, InputError> {
        reader.tree()
    }

    /// Reads a whole input.
    fn read(source: &Source) -> Result<Self::Input, InputError>;

    /// Writes the judge's exact bytes.
    fn solve(input: &Self::Input, output: &mut impl Write) -> io::Result<()>;

    /// The tree as the problem means it.
    fn sketch(tree: &Tree) -> Sketch {
        Sketch::binary(tree.preorder(), |node| (tree.value(node), Mark::None))
    }

    /// The solution, step by step.
    fn explain(input: &Self::Input) -> Story {
        defaults::explain(
            &Self::sketch(&tree_of::<Self>(input)),
            in_memory(|output| Self::solve(input, output)),
        )
    }

    /// The input in the judge's exact layout.
    fn to_text(input: &Self::Input) -> String;

    /// The numbers of an input that are values, and so no count and no mark for a missing child.
    fn values(input: &Self::Input) -> Vec<i64> {
        numbers(&Self::to_text(input))
            .filter(|&number| number != 0)
            .collect()
    }

    /// Checks the guarantees of the statement.
    fn check_guarantees(input: &Self::Input, source: &Source) -> Result<(), InputError> {
        defaults::check_size(tree_of::<Self>(input).len(), Self::STATEMENT.nodes, source)
    }

    /// Why correct programs might differ on this valid input, if they might.
    fn doubt(input: &Self::Input) -> Option<&'static str> {
        defaults::doubt(&Self::to_text(input))
    }

    /// The case of `generate`: of this shape and size, and with no value beyond `most` either way. For a size
    /// within [`Statement::nodes`], it is valid and leaves no doubt. This gives `None` if there are
    /// too few such values.
    fn generate(
        shape: Grower,
        nodes: usize,
        most: Option<i64>,
        random: &mut Random,
    ) -> Option<String>;

    /// The legal input that a recipe stands for. For a size within [`Statement::nodes`], it is valid and
    /// leaves no doubt. Every random case of `stress` is made here.
    fn compose(recipe: &mut Recipe) -> String;

    /// Small cases that each aim at one mistake: what it is for, and its text.
    const CORNER_CASES: &[(&str, &str)] = &[];

    /// The legal case that costs a program the most.
    fn largest_case(random: &mut Random) -> String {
        random_case::<Self>(Shape::Random, *Self::STATEMENT.nodes.end(), random)
    }

    /// Cases that reach several of the statement's bounds together: what each is for, and its text.
    fn boundary_cases(_random: &mut Random) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The same case with other values. It may be invalid.
    fn renamed(input: &Self::Input, renaming: &Renaming) -> String {
        renaming.text(&Self::to_text(input))
    }

    /// The same case on a tree of another shape. It may be invalid.
    fn reshaped(input: &Self::Input, shape: Grower, random: &mut Random) -> String {
        let tree = tree_of::<Self>(input);
        defaults::reshaped(&Self::to_text(input), &tree, shape(tree.len(), random))
    }

    /// Simpler cases, the simplest first. Those that are invalid or no simpler are skipped.
    fn simpler_cases(input: &Self::Input) -> impl Iterator<Item = String> + Send {
        defaults::simpler(&Self::to_text(input), &tree_of::<Self>(input)).into_iter()
    }

    /// Cases of the same size that are easier to read, such as ones whose values all differ. The
    /// first that still fails is shown in place of a shrunk case.
    fn clearer_cases(_input: &Self::Input) -> Vec<String> {
        Vec::new()
    }
}

/// A case of a named shape, with any values.
pub fn random_case<P: Problem + ?Sized>(shape: Shape, nodes: usize, random: &mut Random) -> String {
    let grow = |nodes, random: &mut Random| shape.tree(nodes, random);
    P::generate(&grow, nodes, None, random).unwrap_or_default()
}

/// The solver's output, in memory.
pub fn answer<P: Problem>(input: &P::Input) -> String {
    in_memory(|output| P::solve(input, output))
}

/// The tree that an input starts with.
pub fn tree_of<P: Problem + ?Sized>(input: &P::Input) -> Tree {
    let text = P::to_text(input);
    P::read_tree(&mut Reader::new(&Source::new("case", &text)))
        .unwrap_or_else(|_| Tree::from_marked(&[]))
}

/// What `write` writes, as a string.
pub fn in_memory(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut output = Vec::new();
    write(&mut output).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&output).into_owned()
}
