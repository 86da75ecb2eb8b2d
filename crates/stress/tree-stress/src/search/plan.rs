//! Which cases are tried, and in what order.

use std::iter;

use itertools::chain;
use tree_judge::SourceFile;

use crate::problem::any::AnyProblem;
use crate::problem::random_cases::RandomCases;
use crate::search::own_numbers;

const MOST_TINY_CASES: usize = 36;
/// The tiny cases grow through this many sizes.
const TINY_SIZES: usize = 6;
/// A short run has one tiny case in this many, so that it still gets to the suite.
const CASES_PER_TINY_CASE: usize = 6;
/// This many cases after the suite also go through the checked build.
const CHECKED_RANDOM_CASES: usize = 50;
/// A run of up to this many cases chooses all its random ones to differ. A longer run is one of a quick
/// program, for which choosing pays only among the checked cases.
const FEW_CASES: usize = 300;
/// One case with no final line end follows for this many of the others.
const CASES_PER_UNENDED_CASE: usize = 7;
const LEAST_UNENDED_CASES: usize = 3;

/// Each use of random cases has a stream of its own, so that none repeats another.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Tiny,
    Varied,
    Rest,
    Unended,
    MediumSample,
    SmallSample,
    LargeSample,
}

/// The cases of one run.
#[derive(Clone)]
pub struct Plan {
    pub(crate) problem: &'static dyn AnyProblem,
    pub(crate) seed: u64,
    /// How many cases there are, besides those with no final line end.
    pub(crate) count: usize,
    /// The numbers of the source, which the random cases have.
    pub(crate) own_numbers: Vec<i64>,
}

impl Plan {
    /// The plan for a program. A command has no source.
    pub fn new(
        problem: &'static dyn AnyProblem,
        seed: u64,
        count: usize,
        source: Option<&SourceFile>,
    ) -> Self {
        Self {
            problem,
            seed,
            count,
            own_numbers: source.map(own_numbers::values).unwrap_or_default(),
        }
    }

    /// Tiny cases first, since a failure there needs little shrinking. The suite and random cases follow,
    /// and then the sample and further random cases with no final line end.
    pub(crate) fn cases(&self) -> impl Iterator<Item = String> + Send {
        let suite = iter::once_with(|| self.problem.suite(self.seed)).flatten();
        let mut varied = self.random_cases(Stream::Varied);
        let varied_count = if self.count <= FEW_CASES {
            self.count
        } else {
            CHECKED_RANDOM_CASES
        };
        let varied = iter::repeat_with(move || varied.varied()).take(varied_count);
        let ended = chain!(
            self.tiny_cases(),
            suite,
            varied,
            self.of_any_size(Stream::Rest)
        );

        let sample = self.problem.statement().sample().to_owned();
        let unended_count = LEAST_UNENDED_CASES.max(self.count / CASES_PER_UNENDED_CASE);
        let unended = chain(
            [sample],
            self.of_any_size(Stream::Unended).take(unended_count),
        );
        chain(
            ended.take(self.count),
            unended.map(|text| text.trim_end().to_owned()),
        )
    }

    /// How many of the first cases also go through the checked build.
    pub(crate) fn checked_count(&self) -> usize {
        let suite_length = self.problem.suite(self.seed).len();
        self.count
            .min(self.tiny_count() + suite_length + CHECKED_RANDOM_CASES)
    }

    pub(crate) fn random_cases(&self, stream: Stream) -> RandomCases<'static> {
        RandomCases::new(
            self.problem,
            self.seed ^ (stream as u64).reverse_bits(),
            &self.own_numbers,
        )
    }

    fn of_any_size(&self, stream: Stream) -> impl Iterator<Item = String> + Send {
        self.random_cases(stream)
            .up_to(*self.problem.statement().nodes.end())
    }

    fn tiny_cases(&self) -> impl Iterator<Item = String> + Send {
        let count = self.tiny_count();
        let least = *self.problem.statement().nodes.start();
        let mut cases = self.random_cases(Stream::Tiny);
        (0..count).map(move |index| cases.of_size(least + index * TINY_SIZES / count))
    }

    fn tiny_count(&self) -> usize {
        MOST_TINY_CASES.min(self.count.div_ceil(CASES_PER_TINY_CASE))
    }
}
