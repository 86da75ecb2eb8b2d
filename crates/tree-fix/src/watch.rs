//! A wrong program whose rewriting is proved, and what watching it run shows.

use std::sync::Arc;
use std::time::Instant;

use itertools::chain;
use tree_judge::{Judge, JudgeError, Kind, Node, SourceFile, Workshop};

use crate::names::Names;
use crate::pool::Pool;
use crate::proof::Proof;
use crate::rank::Signs;
use crate::rewrite::{TRACED, UNCHANGED};
use crate::runner::{Task, Variant};
use crate::trace::Trace;
use crate::{Example, StuckLoop, Suspicion, loops};

/// A source that is longer or more deeply nested is not searched.
const MOST_BYTES: usize = 32 << 10;
const MOST_DEPTH: usize = 200;
/// How many examples are traced.
pub(crate) const MOST_TRACED: usize = 32;

/// An input that a program fails, and what is known about that.
#[derive(Clone)]
pub struct Target {
    /// The input.
    pub example: Example,
    /// Whether only the checked build fails it.
    pub needs_checks: bool,
    /// The lines at which the program was seen to go wrong.
    pub lines: Vec<usize>,
    /// Whether it went outside an array, or needs a large input to fail.
    pub lacks_room: bool,
}

impl Target {
    /// One about which nothing more is known.
    pub fn of(example: Example) -> Self {
        Self { example, needs_checks: false, lines: Vec::new(), lacks_room: false }
    }
}

/// What stays the same throughout a search.
#[derive(Clone)]
pub struct Setup {
    /// They should be small and varied.
    pub examples: Vec<Example>,
    /// The memory that the program may use.
    pub megabytes: u64,
    /// An array of this many items has room to spare for any input. 0 if that is not known.
    pub room: u64,
    /// Whether a [`Round`](crate::Round) will follow, so that the first build should hold its first edits.
    pub wants_a_fix: bool,
    /// The last resort: all work ends then, with an error that [is late](JudgeError::is_late).
    pub deadline: Instant,
}

/// Why no edit can be tried.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsearchable {
    /// The source is too long, or too deeply nested.
    TooLong,
    /// It uses the function or class of this name, which is escaped, and is not known to be harmless.
    ReachesOutside(String),
    /// No rewriting of it compiles and behaves as it does.
    NotFollowed,
}

/// A wrong program that has been watched.
pub struct Watched {
    pub(crate) pool: Pool,
    pub(crate) target: Target,
    pub(crate) original: Arc<Judge>,
    /// The target's comes first.
    pub(crate) examples: Vec<Example>,
    /// Those of the first examples.
    pub(crate) traces: Vec<Trace>,
    /// The steps that a run may take besides those for the size of its input.
    pub(crate) usual_steps: u64,
}

impl Watched {
    /// Watches a source on its target and on the first examples. The rewritten source must fail the
    /// target, and give `outputs`, which are the original's own on some inputs.
    pub fn start(
        workshop: &Workshop,
        source: &SourceFile,
        setup: &Setup,
        target: Target,
        outputs: &[Example],
    ) -> Result<Result<Self, Unsearchable>, JudgeError> {
        let proof = Proof { workshop, source, setup, target: &target, outputs, may_pass: false };
        let mut watched = Self::prove(&proof)?;
        watched.iter_mut().try_for_each(Self::trace_the_rest)?;
        Ok(watched)
    }

    /// The [hot spot](Self::hot_spot) of a program that gets its target right, but too late.
    pub fn profile(
        workshop: &Workshop,
        setup: &Setup,
        target: &Target,
    ) -> Result<Option<usize>, JudgeError> {
        let source = &workshop.source;
        let setup = &Setup { wants_a_fix: false, ..setup.clone() };
        let proof = Proof { workshop, source, setup, target, outputs: &[], may_pass: true };
        Ok(Self::prove(&proof)?.ok().and_then(|watched| watched.hot_spot()))
    }

    fn prove(proof: &Proof) -> Result<Result<Self, Unsearchable>, JudgeError> {
        let source = proof.source;
        let is_deep = |node: Node| node.upwards().nth(MOST_DEPTH).is_some();
        let mut words = source.syntax.nodes().map(Node::text);
        let assembly = words.find(|word| ["asm", "__asm", "__asm__"].contains(word));
        if source.text.len() > MOST_BYTES || source.syntax.nodes().any(is_deep) {
            return Ok(Err(Unsearchable::TooLong));
        } else if let Some(word) = assembly.filter(|_| source.language.is_native()) {
            return Ok(Err(Unsearchable::ReachesOutside(word.to_owned())));
        } else if source.syntax.nodes().next().is_none() {
            return Ok(Err(Unsearchable::NotFollowed));
        }
        proof.find()
    }

    pub(crate) fn variant(&self, number: usize) -> Variant {
        Variant { judge: self.original.clone(), number }
    }

    fn trace_the_rest(&mut self) -> Result<(), JudgeError> {
        let others = self.examples.iter().take(MOST_TRACED).skip(self.traces.len());
        let traces = self.run(&self.variant(TRACED), others)?;
        self.traces.extend(traces);
        Ok(())
    }

    /// The input that it is watched on.
    pub fn target(&self) -> &Example {
        &self.target.example
    }

    /// Takes another input that the program fails as its target.
    pub fn aim(&mut self, target: Target) -> Result<(), JudgeError> {
        let traced = self.run(&self.variant(TRACED), [&target.example])?;
        self.traces.splice(..1, traced);
        self.examples[0] = target.example.clone();
        self.target = target;
        Ok(())
    }

    pub(crate) fn task<'a>(&self, variant: &'a Variant, example: &'a Example) -> Task<'a> {
        let for_its_size = (10 * example.numbers().pow(2)).min(4 * self.pool.bounds().steps);
        Task { variant, example, budget: self.usual_steps + for_its_size }
    }

    pub(crate) fn run<'a>(
        &self,
        variant: &Variant,
        examples: impl IntoIterator<Item = &'a Example>,
    ) -> Result<Vec<Trace>, JudgeError> {
        self.pool.runner().run(examples.into_iter().map(|example| self.task(variant, example)))
    }

    /// The index of the first of these examples on which the program does as badly as on its target.
    pub fn first_failing(&self, examples: &[Example]) -> Result<Option<usize>, JudgeError> {
        let traces = self.run(&self.variant(UNCHANGED), examples)?;
        Ok(traces.iter().position(|trace| trace.grade == self.traces[0].grade))
    }

    /// Whether another text of the source passes the target and all the examples.
    pub fn is_passed_by(&self, workshop: &Workshop, text: String) -> Result<bool, JudgeError> {
        let Some(variant) = self.pool.build_alone(workshop, text)? else { return Ok(false) };
        let (first, rest) = self.examples.split_at(self.traces.len());
        let passes =
            |examples| self.run(&variant, examples).map(|all| all.iter().all(Trace::passes));
        Ok(passes(first)? && passes(rest)?)
    }

    /// The loop that the program was stopped in on its target, if it had gone round far more often
    /// than that input has numbers.
    fn running_loop(&self) -> Option<(Node<'_>, u64)> {
        self.traces[0].long_loop(&self.pool.sites(), (8 * self.target.example.numbers()).max(256))
    }

    /// That loop, and whether it counts to a bound, so that it is only slow.
    pub fn long_loop(&self) -> Option<(StuckLoop, bool)> {
        let (node, rounds) = self.running_loop()?;
        let ends = loops::counts_to_a_bound(node, &Names::of(&self.pool.source));
        Some((StuckLoop { line: node.line(), rounds }, ends))
    }

    /// The line of the innermost loop or function in which the program spent most of its time on its
    /// target.
    pub fn hot_spot(&self) -> Option<usize> {
        self.traces[0].hot_spot(&self.pool.sites()).map(Node::line)
    }

    /// The line of a `scanf` that read nothing on the target. One that does so on a passing example
    /// too is left out, and so is one whose result is looked at, unless it did so again.
    pub fn idle_scanf(&self) -> Option<usize> {
        let (reads, syntax) = (&self.traces[0].idle_reads, &self.pool.source.syntax);
        reads.iter().copied().find(|line| {
            let mut calls = syntax.calls(&["scanf"]).filter(|call| call.line() == *line);
            let is_usual = self.traces.iter().any(|it| it.passes() && it.idle_reads.contains(line));
            let is_repeated = reads.iter().filter(|other| *other == line).count() > 1;
            !is_usual && (is_repeated || calls.all(|call| call.is_in(Kind::Simple)))
        })
    }

    /// The lines that ran on every failing example that was traced and on no passing one, if there are some.
    pub fn suspicion(&self) -> Option<Suspicion> {
        Suspicion::of(&self.traces, &self.pool.sites())
    }

    pub(crate) fn signs(&self) -> Signs<'_> {
        let lines = Vec::from_iter(chain(self.target.lines.clone(), self.idle_scanf()));
        let mut faults = Signs::of_lines(&self.pool.source, &lines).faults;
        faults.extend(self.running_loop().map(|(node, _)| node.span()));
        Signs { traces: &self.traces, faults, lacks_room: self.target.lacks_room }
    }
}
