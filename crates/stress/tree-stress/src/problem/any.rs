//! Any problem behind one interface. This is the only generic code here, so the engine is compiled once.

use std::marker::PhantomData;
use std::sync::Arc;

use tree_cases::{
    Grower, Measure, Problem, Property, Random, Recipe, Renaming, Statement, UnfairCase,
};
use tree_core::{InputError, Source, Tree};
use tree_draw::Story;

use crate::problem::column::{self, Column};

/// A [`Problem`] whose type of input is hidden. Most methods are those of that trait.
#[expect(missing_docs, reason = "`Problem` describes them")]
pub trait AnyProblem: Sync {
    fn statement(&self) -> &'static Statement;
    fn read(&self, source: &Source) -> Result<Arc<dyn AnyInput>, InputError>;
    fn fair_input(&self, text: &str) -> Result<Arc<dyn AnyInput>, UnfairCase>;
    fn compose(&self, recipe: &mut Recipe) -> String;
    fn suite(&self, seed: u64) -> Vec<String>;
    fn corner_cases(&self) -> Vec<&'static str>;
    fn largest_case(&self, random: &mut Random) -> String;

    /// The description of each known mistake.
    fn mistakes(&self) -> Vec<&'static str>;
    fn properties(&self) -> Vec<Property<Column>>;
    fn measures(&self) -> Vec<Measure<Column>>;
}

/// The input of any problem. Most methods are those of [`Problem`].
pub trait AnyInput: Send + Sync {
    fn to_text(&self) -> String;
    fn answer(&self) -> String;
    fn check_guarantees(&self, source: &Source) -> Result<(), InputError>;
    fn tree(&self) -> Tree;
    /// How many levels its tree has, as the problem means it.
    fn levels(&self) -> usize;
    fn values(&self) -> Vec<i64>;
    fn explain(&self) -> Story;
    fn simpler_cases(&self) -> Box<dyn Iterator<Item = String> + Send + '_>;
    fn clearer_cases(&self) -> Vec<String>;
    fn renamed(&self, renaming: &Renaming) -> String;
    fn reshaped(&self, shape: Grower, random: &mut Random) -> String;
    /// What a program prints that makes the known mistake with this index.
    fn mistaken_answer(&self, mistake: usize) -> String;
    /// Whether it has each property that its problem declares.
    fn properties(&self) -> Vec<bool>;
    /// The numbers of each measure that its problem declares.
    fn measures(&self) -> Vec<Vec<i64>>;
}

/// The problem `P` as any problem.
pub const fn any_problem<P: Problem + 'static>() -> &'static dyn AnyProblem {
    &Typed::<P>(PhantomData)
}

struct Typed<P>(PhantomData<fn() -> P>);

struct TypedInput<P: Problem>(P::Input);

impl<P: Problem + 'static> AnyProblem for Typed<P> {
    fn statement(&self) -> &'static Statement {
        const { &P::STATEMENT }
    }

    fn read(&self, source: &Source) -> Result<Arc<dyn AnyInput>, InputError> {
        Ok(Arc::new(TypedInput::<P>(P::read(source)?)))
    }

    fn fair_input(&self, text: &str) -> Result<Arc<dyn AnyInput>, UnfairCase> {
        Ok(Arc::new(TypedInput::<P>(tree_cases::fair_input::<P>(
            text,
        )?)))
    }

    fn compose(&self, recipe: &mut Recipe) -> String {
        P::compose(recipe)
    }

    fn suite(&self, seed: u64) -> Vec<String> {
        let cases = tree_cases::suite::<P>(seed).into_iter();
        cases.map(|(_, text)| text).collect()
    }

    fn corner_cases(&self) -> Vec<&'static str> {
        P::CORNER_CASES.iter().map(|&(_, text)| text).collect()
    }

    fn largest_case(&self, random: &mut Random) -> String {
        P::largest_case(random)
    }

    fn mistakes(&self) -> Vec<&'static str> {
        P::MISTAKES.iter().map(|it| it.description).collect()
    }

    fn properties(&self) -> Vec<Property<Column>> {
        column::properties(P::PROPERTIES)
    }

    fn measures(&self) -> Vec<Measure<Column>> {
        column::measures(P::MEASURES)
    }
}

impl<P: Problem> AnyInput for TypedInput<P> {
    fn to_text(&self) -> String {
        P::to_text(&self.0)
    }

    fn answer(&self) -> String {
        tree_cases::answer::<P>(&self.0)
    }

    fn check_guarantees(&self, source: &Source) -> Result<(), InputError> {
        P::check_guarantees(&self.0, source)
    }

    fn tree(&self) -> Tree {
        tree_cases::tree_of::<P>(&self.0)
    }

    fn levels(&self) -> usize {
        P::sketch(&self.tree()).levels()
    }

    fn values(&self) -> Vec<i64> {
        P::values(&self.0)
    }

    fn explain(&self) -> Story {
        P::explain(&self.0)
    }

    fn simpler_cases(&self) -> Box<dyn Iterator<Item = String> + Send + '_> {
        Box::new(P::simpler_cases(&self.0))
    }

    fn clearer_cases(&self) -> Vec<String> {
        P::clearer_cases(&self.0)
    }

    fn renamed(&self, renaming: &Renaming) -> String {
        P::renamed(&self.0, renaming)
    }

    fn reshaped(&self, shape: Grower, random: &mut Random) -> String {
        P::reshaped(&self.0, shape, random)
    }

    fn mistaken_answer(&self, mistake: usize) -> String {
        (P::MISTAKES[mistake].output)(&self.0)
    }

    fn properties(&self) -> Vec<bool> {
        P::PROPERTIES.iter().map(|it| (it.holds)(&self.0)).collect()
    }

    fn measures(&self) -> Vec<Vec<i64>> {
        P::MEASURES.iter().map(|it| (it.numbers)(&self.0)).collect()
    }
}
