//! A wrong program that has been traced, and what its traces show.

use std::iter;
use std::sync::Arc;

use itertools::chain;
use tree_judge::{Judge, JudgeError, Kind, Node, SourceBuilder, SourceFile};

use crate::run::instrument::{InstrumentationCheck, Instrumented};
use crate::run::order::FaultLocations;
use crate::run::pool::Pool;
use crate::run::rewrite::{TRACED, UNCHANGED};
use crate::run::runner::{Task, Variant};
use crate::run::settings::{Example, FailingInput, Settings, Unsearchable};
use crate::run::trace::Trace;
use crate::source::loops;

/// How many examples are traced.
pub(crate) const MOST_TRACED: usize = 32;
/// A loop is long once it has gone round this often for each number of the input.
const LONG_ROUNDS_PER_NUMBER: u64 = 8;
/// No loop is long before it has gone round this often.
const LEAST_LONG_ROUNDS: u64 = 256;

/// A loop that was still running when its program was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LongLoop {
    /// The line on which the loop starts.
    pub line: usize,
    /// The loop had gone round at least this often since it was last entered.
    pub rounds: u64,
    /// Whether the loop counts to a bound, and so is only slow.
    pub counts_to_a_bound: bool,
}

/// A wrong program whose rewritten copy has been run on a failing input, and on some examples.
pub struct TracedProgram {
    pub(crate) pool: Pool,
    pub(crate) failing: FailingInput,
    /// This judge runs the first build, which has the traced and the unchanged variant.
    pub(crate) judge: Arc<Judge>,
    /// The failing input, and then the examples of the settings.
    pub(crate) examples: Vec<Example>,
    /// One trace for each of the first few examples.
    pub(crate) traces: Vec<Trace>,
    /// The steps that a run may take, besides those for the size of its input.
    usual_steps: u64,
}

impl TracedProgram {
    /// Traces a source. Its rewritten copy must fail the failing input too, and must print what the
    /// original prints on each input of `known_outputs`.
    pub fn trace(
        builder: &SourceBuilder,
        source: &SourceFile,
        settings: &Settings,
        failing: FailingInput,
        known_outputs: &[Example],
    ) -> Result<Result<Self, Unsearchable>, JudgeError> {
        let check = InstrumentationCheck {
            builder,
            source,
            settings,
            failing: &failing,
            known_outputs,
            may_pass: false,
        };
        Self::checked(&check)
    }

    /// Traces the builder's source on the smallest example that its rewritten copy fails.
    pub fn trace_on_any_example(
        builder: &SourceBuilder,
        settings: &Settings,
    ) -> Result<Result<Self, Unsearchable>, JudgeError> {
        let Some(first) = settings.examples.first() else {
            return Ok(Err(Unsearchable::NotFollowed));
        };
        let mut program = match Self::observe(builder, &builder.source, settings, first)? {
            Ok(program) => program,
            unsearchable => return Ok(unsearchable),
        };
        let traces = program.run(&program.variant(UNCHANGED), &settings.examples)?;
        let failing = iter::zip(&settings.examples, traces)
            .filter(|(_, trace)| !trace.passes())
            .min_by_key(|(example, _)| example.numbers());
        let Some((example, _)) = failing else {
            return Ok(Err(Unsearchable::NotFollowed));
        };
        program.set_failing_input(FailingInput::new(example.clone()))?;
        program.pool.list_edits(settings.array_capacity)?;
        Ok(Ok(program))
    }

    /// Traces a source that may be right, only to see which of its code runs.
    pub(crate) fn observe(
        builder: &SourceBuilder,
        source: &SourceFile,
        settings: &Settings,
        first_input: &Example,
    ) -> Result<Result<Self, Unsearchable>, JudgeError> {
        Self::checked(&InstrumentationCheck {
            builder,
            source,
            settings: &Settings {
                wants_a_fix: false,
                ..settings.clone()
            },
            failing: &FailingInput::new(first_input.clone()),
            known_outputs: &[],
            may_pass: true,
        })
    }

    fn checked(check: &InstrumentationCheck) -> Result<Result<Self, Unsearchable>, JudgeError> {
        let InstrumentationCheck {
            settings, failing, ..
        } = *check;
        let Instrumented {
            pool,
            judge,
            trace_of_the_failure,
            usual_steps,
        } = match check.run()? {
            Ok(instrumented) => instrumented,
            Err(why) => return Ok(Err(why)),
        };
        let examples = chain([&failing.example], &settings.examples)
            .cloned()
            .collect();
        let traces = vec![trace_of_the_failure];
        let mut program = Self {
            pool,
            failing: failing.clone(),
            judge,
            examples,
            traces,
            usual_steps,
        };
        let first_examples = settings.examples.iter().take(MOST_TRACED - 1);
        let traces = program.run(&program.variant(TRACED), first_examples)?;
        program.traces.extend(traces);
        Ok(Ok(program))
    }

    /// The [hot spot](Self::hot_spot) of a program that gets an input right, but too late.
    pub fn profile(
        builder: &SourceBuilder,
        source: &SourceFile,
        settings: &Settings,
        example: Example,
    ) -> Result<Option<usize>, JudgeError> {
        let settings = Settings {
            examples: Vec::new(),
            ..settings.clone()
        };
        let program = Self::observe(builder, source, &settings, &example)?;
        Ok(program.ok().and_then(|program| program.hot_spot()))
    }

    /// The failing input.
    pub fn target(&self) -> &Example {
        &self.failing.example
    }

    /// The index of the first of these examples on which the program does as badly as on the failing input.
    pub fn first_failing(&self, examples: &[Example]) -> Result<Option<usize>, JudgeError> {
        let traces = self.run(&self.variant(UNCHANGED), examples)?;
        Ok(traces
            .iter()
            .position(|trace| trace.grade == self.traces[0].grade))
    }

    /// The loop that the program was stopped in, if it had gone round far more often than the failing
    /// input has numbers.
    pub fn long_loop(&self) -> Option<LongLoop> {
        let (node, rounds) = self.running_loop()?;
        let names = self.pool.language.names(&self.pool.source);
        Some(LongLoop {
            line: node.line(),
            rounds,
            counts_to_a_bound: loops::counts_to_a_bound(node, &names),
        })
    }

    /// The line of the innermost loop or function in which the program spent most of its time on the
    /// failing input.
    pub fn hot_spot(&self) -> Option<usize> {
        self.traces[0].hot_spot(&self.pool.sites()).map(Node::line)
    }

    /// The line of a `scanf` that read nothing on the failing input, unless the program expects that.
    pub fn idle_scanf(&self) -> Option<usize> {
        let idle_reads = &self.traces[0].idle_reads;
        idle_reads.iter().copied().find(|line| {
            let is_harmless = self
                .traces
                .iter()
                .any(|it| it.passes() && it.idle_reads.contains(line));
            let mut calls = self
                .pool
                .source
                .syntax
                .calls(self.pool.source.syntax.library.scanning)
                .filter(|call| call.line() == *line);
            let is_unchecked = calls.all(|call| call.is_in(Kind::Simple));
            // A program that looks at the result may find the end of the input once.
            let is_repeated = idle_reads.iter().filter(|other| *other == line).count() > 1;
            !is_harmless && (is_unchecked || is_repeated)
        })
    }

    /// Takes another input that the program fails as its failing input.
    pub(crate) fn set_failing_input(&mut self, failing: FailingInput) -> Result<(), JudgeError> {
        let traces = self.run(&self.variant(TRACED), [&failing.example])?;
        self.traces.splice(..1, traces);
        self.examples[0] = failing.example.clone();
        self.failing = failing;
        Ok(())
    }

    /// Lets the failing input change places with the traced example of this index.
    pub(crate) fn swap_failing_input(&mut self, index: usize) {
        self.examples.swap(0, index);
        self.traces.swap(0, index);
        self.failing.example = self.examples[0].clone();
    }

    /// Whether another text of the source passes the failing input and all the examples.
    pub(crate) fn text_passes(
        &self,
        builder: &SourceBuilder,
        text: String,
    ) -> Result<bool, JudgeError> {
        let Some(variant) = self.pool.build_alone(builder, text)? else {
            return Ok(false);
        };
        let passes = |examples| {
            self.run(&variant, examples)
                .map(|all| all.iter().all(Trace::passes))
        };
        let (first, rest) = self.examples.split_at(self.traces.len());
        Ok(passes(first)? && passes(rest)?)
    }

    pub(crate) fn fault_locations(&self) -> FaultLocations<'_> {
        let mut failing = self.failing.clone();
        failing.lines.extend(self.idle_scanf());
        let mut locations = FaultLocations::of(&self.pool.source, &failing);
        locations
            .faults
            .extend(self.running_loop().map(|(node, _)| node.span()));
        locations.traces = &self.traces;

        locations.may_need_larger_array = self.failing.may_need_larger_array;
        locations
    }

    fn running_loop(&self) -> Option<(Node<'_>, u64)> {
        let least_rounds = LONG_ROUNDS_PER_NUMBER * self.failing.example.numbers();
        self.traces[0].long_loop(&self.pool.sites(), least_rounds.max(LEAST_LONG_ROUNDS))
    }

    pub(crate) fn variant(&self, number: usize) -> Variant {
        Variant {
            judge: self.judge.clone(),
            number,
        }
    }

    /// A run may take steps in proportion to the square of its input's size.
    pub(crate) fn task<'a>(&self, variant: &'a Variant, example: &'a Example) -> Task<'a> {
        let for_its_size = (10 * example.numbers().pow(2)).min(4 * self.pool.bounds().steps);
        Task {
            variant,
            example,
            budget: self.usual_steps + for_its_size,
        }
    }

    pub(crate) fn run<'a>(
        &self,
        variant: &Variant,
        examples: impl IntoIterator<Item = &'a Example>,
    ) -> Result<Vec<Trace>, JudgeError> {
        self.pool.runner().run(
            examples
                .into_iter()
                .map(|example| self.task(variant, example)),
        )
    }
}
