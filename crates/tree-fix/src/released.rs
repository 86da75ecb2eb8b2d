//! Released items that nothing here uses any more. They keep working, as thin callers of today's code.

#![allow(deprecated, missing_docs)]

use std::time::Instant;

use itertools::Itertools;
use tree_judge::{JudgeError, Kind, Limits, SourceBuilder, SourceFile};

use crate::{
    Edit, Example, FailingInput, FixSearch, Progress, Settings, StuckLoop, TracedProgram,
    Unsearchable, Verifier, WholeRun, language, round,
};

/// The released name of [`TracedProgram`].
#[doc(hidden)]
#[deprecated = "use `TracedProgram`"]
pub type Watched = TracedProgram;

/// The search among the edits to one text.
#[doc(hidden)]
#[deprecated = "use `FixSearch`"]
pub type Round = round::Round;

/// An edit that helps, but does not pass everything.
#[doc(hidden)]
#[deprecated = "use `FixSearch`"]
pub type Improvement = round::Improvement;

/// How many batches of edits to this source can be tried in all.
#[doc(hidden)]
#[deprecated = "use `FixSearch`"]
pub fn most_batches(source: &SourceFile) -> usize {
    language::of(source).bounds.most_batches
}

/// The released form of [`FailingInput`].
#[deprecated = "use `FailingInput`"]
#[derive(Clone)]
pub struct Target {
    pub example: Example,
    pub needs_checks: bool,
    pub lines: Vec<usize>,
    pub lacks_room: bool,
}

impl Target {
    /// A target about which nothing more is known.
    pub fn of(example: Example) -> Self {
        Self {
            example,
            needs_checks: false,
            lines: Vec::new(),
            lacks_room: false,
        }
    }

    fn into_failing_input(self) -> FailingInput {
        FailingInput {
            needs_checks: self.needs_checks,
            lines: self.lines,
            may_need_larger_array: self.lacks_room,
            ..FailingInput::new(self.example)
        }
    }
}

/// The released form of [`Settings`].
#[deprecated = "use `Settings`"]
#[derive(Clone)]
pub struct Setup {
    pub examples: Vec<Example>,
    pub megabytes: u64,
    pub room: u64,
    pub wants_a_fix: bool,
    pub deadline: Instant,
}

/// Lines that ran on every failing example that was traced, and on no passing one.
#[deprecated = "such lines seldom show the cause"]
#[derive(Debug)]
pub struct Suspicion {
    pub lines: Vec<usize>,
    pub failing: usize,
    pub passing: usize,
}

impl TracedProgram {
    #[doc(hidden)]
    #[deprecated = "use `trace`"]
    pub fn start(
        builder: &SourceBuilder,
        source: &SourceFile,
        setup: &Setup,
        target: Target,
        outputs: &[Example],
    ) -> Result<Result<Self, Unsearchable>, JudgeError> {
        let settings = Settings {
            array_capacity: setup.room,
            wants_a_fix: setup.wants_a_fix,
            ..Settings::new(setup.examples.clone(), setup.megabytes, setup.deadline)
        };
        Self::trace(
            builder,
            source,
            &settings,
            target.into_failing_input(),
            outputs,
        )
    }

    #[doc(hidden)]
    #[deprecated = "use `FixSearch`"]
    pub fn aim(&mut self, target: Target) -> Result<(), JudgeError> {
        self.set_failing_input(target.into_failing_input())
    }

    #[doc(hidden)]
    #[deprecated = "use `FixSearch`"]
    pub fn is_passed_by(&self, builder: &SourceBuilder, text: String) -> Result<bool, JudgeError> {
        self.text_passes(builder, text)
    }

    #[doc(hidden)]
    #[deprecated = "such lines seldom show the cause"]
    pub fn suspicion(&self) -> Option<Suspicion> {
        let sites = self
            .pool
            .sites()
            .into_iter()
            .filter(|site| !site.node.is(Kind::Block));
        let mut counters = sites
            .map(|site| (site.node.line(), site.counter))
            .into_group_map();
        counters.retain(|_, of_the_line| {
            let mut traces = self.traces.iter();
            traces.all(|trace| of_the_line.iter().any(|&it| trace.hits(it) > 0) != trace.passes())
        });
        let lines = counters.into_keys().sorted().collect_vec();
        let passing = self.traces.iter().filter(|trace| trace.passes()).count();
        let failing = self.traces.len() - passing;
        (passing > 0 && !lines.is_empty()).then_some(Suspicion {
            lines,
            failing,
            passing,
        })
    }
}

impl round::Round {
    #[doc(hidden)]
    #[deprecated = "use `FixSearch`"]
    pub fn refuse(&mut self, example: Example) -> Result<bool, JudgeError> {
        self.add_counterexample(example)
    }
}

impl Edit {
    #[doc(hidden)]
    #[deprecated = "the edits of a `FixSearch` apply to the user's own text already"]
    pub fn before(&self, earlier: &[&Self], text: &str) -> Option<Self> {
        self.rebased(earlier, text)
    }
}

/// What a [`Search`] is given. The first example is one that the program fails.
#[deprecated = "use `Settings` and `FailingInput`"]
pub struct Brief<'a> {
    pub workshop: &'a SourceBuilder,
    pub examples: Vec<Example>,
    pub limits: Limits,
    pub needs_checks: bool,
    pub lines: Vec<usize>,
    pub lacks_room: bool,
    pub wants_a_fix: bool,
    pub deadline: Instant,
}

/// How a [`Search`] ended.
#[deprecated = "use `FixSearch`"]
pub enum Ending {
    Fixed(Edit),
    Exhausted,
    OutOfTime,
}

/// A [`FixSearch`] for a fix of one edit.
#[deprecated = "use `FixSearch`"]
pub struct Search<'a> {
    search: FixSearch<'a>,
    edit_count: usize,
    stuck_loop: Option<StuckLoop>,
    idle_scanf: Option<usize>,
    suspicion: Option<Suspicion>,
}

impl<'a> Search<'a> {
    /// Traces the program. This gives `None` if it cannot be traced, or if the deadline comes first.
    pub fn start(brief: Brief<'a>) -> Result<Option<Self>, JudgeError> {
        let Brief {
            workshop: builder,
            needs_checks,
            lines,
            lacks_room,
            ..
        } = brief;
        let Some((example, others)) = brief.examples.split_first() else {
            return Ok(None);
        };
        let settings = Settings::new(others.to_vec(), brief.limits.megabytes, brief.deadline);
        let failing = Target {
            example: example.clone(),
            needs_checks,
            lines,
            lacks_room,
        }
        .into_failing_input();
        let program = match TracedProgram::trace(builder, &builder.source, &settings, failing, &[])
        {
            Ok(Ok(program)) => program,
            Err(error) if !error.is_late() => return Err(error),
            _ => return Ok(None),
        };
        Ok(Some(Self {
            edit_count: program.pool.edits.len(),
            stuck_loop: program
                .long_loop()
                .and_then(|(stuck, ends)| (!ends).then_some(stuck)),
            idle_scanf: program.idle_scanf(),
            suspicion: program.suspicion(),
            search: FixSearch::new(builder, settings, program),
        }))
    }

    /// The [long loop](TracedProgram::long_loop), unless it counts to a bound.
    pub fn stuck_loop(&self) -> Option<StuckLoop> {
        self.stuck_loop
    }

    /// See [`TracedProgram::idle_scanf`].
    pub fn idle_scanf(&self) -> Option<usize> {
        self.idle_scanf
    }

    /// The lines that ran on every failing example and on no passing one, if there are some.
    pub fn suspicion(&self) -> Result<Option<Suspicion>, JudgeError> {
        Ok(self.suspicion.as_ref().map(|it| Suspicion {
            lines: it.lines.clone(),
            ..*it
        }))
    }

    /// Tries edits, the likeliest first. `whole_run` gets each edited text that passes the examples.
    /// It gives `Ok(())` if that passes everything, and else an example that it fails, if it has one.
    pub fn fix<E: From<JudgeError>>(
        &mut self,
        progress: impl Fn(usize, usize),
        mut whole_run: impl FnMut(&str) -> Result<Result<(), Option<Example>>, E>,
    ) -> Result<Ending, E> {
        let progress = &|tried| progress(tried, self.edit_count);
        self.search.most_links = 1;
        match self.search.run(&mut Callbacks {
            progress,
            whole_run: &mut whole_run,
        }) {
            Ok(links) => {
                let only_link = links.into_iter().flatten().next();
                Ok(only_link.map_or(Ending::Exhausted, |link| Ending::Fixed(link.edit)))
            }
            Err(CallbackError::Ours(error)) if error.is_late() => Ok(Ending::OutOfTime),
            Err(CallbackError::Ours(error)) => Err(error.into()),
            Err(CallbackError::Callers(error)) => Err(error),
        }
    }
}

/// The closures of [`Search::fix`] as a [`Verifier`].
struct Callbacks<'a, F> {
    progress: &'a dyn Fn(usize),
    whole_run: F,
}

enum CallbackError<E> {
    Ours(JudgeError),
    Callers(E),
}

impl<E> From<JudgeError> for CallbackError<E> {
    fn from(error: JudgeError) -> Self {
        Self::Ours(error)
    }
}

impl<E, F: FnMut(&str) -> Result<Result<(), Option<Example>>, E>> Verifier for Callbacks<'_, F> {
    type Error = CallbackError<E>;

    fn whole_run(&mut self, text: String, _: &[&Example]) -> Result<WholeRun, Self::Error> {
        Ok(
            match (self.whole_run)(&text).map_err(CallbackError::Callers)? {
                Ok(()) => WholeRun::Passed,
                Err(Some(example)) => WholeRun::Failed(FailingInput::new(example)),
                Err(None) => WholeRun::Unusable,
            },
        )
    }

    fn report(&mut self, progress: Progress) {
        (self.progress)(progress.tried);
    }
}
