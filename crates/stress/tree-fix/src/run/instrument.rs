//! Finds a rewriting of a source that compiles, and that behaves as the source does.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::thread;

use itertools::{Itertools, chain};
use tree_judge::{DraftFault, DraftKit, Judge, JudgeError, Node, SourceBuilder, SourceFile};

use crate::language;
use crate::run::order::FaultLocations;
use crate::run::pool::{BuildOptions, Pool};
use crate::run::rewrite::TRACED;
use crate::run::runner::{LEAST_STEPS, Task, Variant};
use crate::run::settings::{Example, FailingInput, Settings, Unsearchable};
use crate::run::trace::Trace;

/// A longer source is not searched.
const MOST_BYTES: usize = 32 << 10;
/// Nor is one whose syntax is nested more deeply.
const MOST_NESTING: usize = 200;
/// How many builds may be spent on finding the sites that break the rewriting.
const MOST_SITE_BUILDS: usize = 24;

/// What a rewritten source must do in order to be trusted.
pub(crate) struct InstrumentationCheck<'a> {
    pub(crate) builder: &'a SourceBuilder,
    pub(crate) source: &'a SourceFile,
    pub(crate) settings: &'a Settings,
    /// The rewritten source must fail this input too.
    pub(crate) failing: &'a FailingInput,
    /// It must print what the original prints on each of these inputs.
    pub(crate) known_outputs: &'a [Example],
    /// Whether the original may get the failing input right, as one does that only takes too long.
    pub(crate) may_pass: bool,
}

/// A rewritten source that has passed the check.
pub(crate) struct Instrumented {
    pub(crate) pool: Pool,
    /// This judge runs the build that was checked.
    pub(crate) judge: Arc<Judge>,
    pub(crate) trace_of_the_failure: Trace,
    /// The steps that a run may take, besides those for the size of its input.
    pub(crate) usual_steps: u64,
}

/// What a build holds besides the traced source.
#[derive(Clone, Copy, PartialEq)]
enum Extras {
    Nothing,
    /// The likeliest edits, which saves the search a build.
    FirstEdits,
}

/// What came of one way to build.
enum Attempt {
    Trusted(Box<Instrumented>),
    /// The rewritten source does not compile, or it prints something else than the original.
    Broken,
    /// It passes the failing input, whose fault may then show only under the checks.
    Passes,
    ReachesOutside(String),
}

impl InstrumentationCheck<'_> {
    pub(crate) fn run(&self) -> Result<Result<Instrumented, Unsearchable>, JudgeError> {
        if let Some(obstacle) = self.obstacle() {
            return Ok(Err(obstacle));
        }
        let is_rewritten = language::of(self.source).rewriting.is_some();
        let extras = if self.settings.wants_a_fix {
            Extras::FirstEdits
        } else {
            Extras::Nothing
        };
        for options in self.ways_to_build() {
            let attempt = match self.attempt(&options, extras)? {
                Attempt::Broken if is_rewritten => self.without_bad_sites(options)?,
                attempt => attempt,
            };
            match attempt {
                Attempt::Trusted(instrumented) => return Ok(Ok(*instrumented)),
                Attempt::ReachesOutside(name) => {
                    return Ok(Err(Unsearchable::ReachesOutside(name)));
                }
                Attempt::Broken | Attempt::Passes => {}
            }
        }
        Ok(Err(Unsearchable::NotFollowed))
    }

    /// What rules a search out before anything is built.
    fn obstacle(&self) -> Option<Unsearchable> {
        let syntax = &self.source.syntax;
        let is_too_deep = |node: Node| node.upwards().nth(MOST_NESTING).is_some();
        let assembly = syntax
            .nodes()
            .find(|it| ["asm", "__asm", "__asm__"].contains(&it.text()));
        if self.source.text.len() > MOST_BYTES || syntax.nodes().any(is_too_deep) {
            Some(Unsearchable::TooLong)
        } else if let Some(keyword) = assembly.filter(|_| self.source.language.is_native()) {
            Some(Unsearchable::ReachesOutside(keyword.text().to_owned()))
        } else {
            syntax
                .nodes()
                .next()
                .is_none()
                .then_some(Unsearchable::NotFollowed)
        }
    }

    /// Each prelude, without the memory checks and then with them.
    fn ways_to_build(&self) -> Vec<BuildOptions> {
        let language = language::of(self.source);
        let preludes = language
            .rewriting
            .map_or(vec![String::new()], |it| (it.preludes)(self.source));
        let checks: &[bool] = if !self.source.language.is_native() {
            &[false]
        } else if self.failing.needs_checks {
            &[true]
        } else {
            &[false, true]
        };
        let options = |(prelude, &is_checked)| BuildOptions {
            kit: DraftKit {
                helper: language.helper,
                prelude,
                is_checked,
            },
            dropped_sites: HashSet::new(),
            megabytes: self.settings.megabytes,
            deadline: self.settings.deadline,
            sample: self
                .settings
                .examples
                .first()
                .unwrap_or(&self.failing.example)
                .clone(),
        };
        preludes
            .into_iter()
            .cartesian_product(checks)
            .map(options)
            .collect()
    }

    /// Starts with no site, and takes in each group of sites that does no harm. A group that does is halved.
    fn without_bad_sites(&self, mut options: BuildOptions) -> Result<Attempt, JudgeError> {
        let all = 0..language::of(self.source).sites(self.source).len();
        options.dropped_sites.extend(all.clone());
        let mut best = match self.attempt(&options, Extras::Nothing)? {
            Attempt::Trusted(instrumented) => instrumented,
            other => return Ok(other),
        };
        let mut groups = VecDeque::from([all]);
        for _ in 0..MOST_SITE_BUILDS {
            let Some(group) = groups.pop_front() else {
                break;
            };
            options.dropped_sites.retain(|site| !group.contains(site));
            if let Attempt::Trusted(better) = self.attempt(&options, Extras::Nothing)? {
                best = better;
                continue;
            } else if group.len() > 1 {
                let middle = group.start.midpoint(group.end);
                groups.extend([group.start..middle, middle..group.end]);
            }
            options.dropped_sites.extend(group);
        }
        if self.settings.wants_a_fix {
            best.pool.list_edits(self.settings.array_capacity)?;
        }
        Ok(Attempt::Trusted(best))
    }

    fn attempt(&self, options: &BuildOptions, extras: Extras) -> Result<Attempt, JudgeError> {
        let precompile = || {
            self.builder
                .precompile_until(&options.kit, Some(options.deadline))
        };
        let mut pool = Pool::new(self.source.clone(), options.clone());
        thread::scope(|scope| {
            if extras == Extras::FirstEdits {
                // Later builds are only slower if there is no thread for this.
                _ = thread::Builder::new().spawn_scoped(scope, precompile);
                pool.list_edits(self.settings.array_capacity)?;
            }
            let order = FaultLocations::of(self.source, self.failing).order(&pool.edits);
            let batch = pool.batch(&order, pool.bounds().batches[0].shared);
            match pool.build(self.builder, batch)? {
                Ok(judge) => self.compare(pool, judge),
                Err(DraftFault::ReachesOutside(name)) => Ok(Attempt::ReachesOutside(name)),
                Err(DraftFault::Refused(_)) => Ok(Attempt::Broken),
            }
        })
    }

    /// Runs a rewritten source, and compares what it does with what the original does.
    fn compare(&self, pool: Pool, judge: Arc<Judge>) -> Result<Attempt, JudgeError> {
        let variant = &Variant {
            judge: judge.clone(),
            number: TRACED,
        };
        let budget = pool.bounds().steps;
        // The first example is run to see how many steps are usual.
        let examples = chain!(
            [&self.failing.example],
            self.known_outputs,
            self.settings.examples.first()
        );
        let mut traces = pool.runner().run(examples.map(|example| Task {
            variant,
            example,
            budget,
        }))?;
        if let Some(name) = traces.iter_mut().find_map(|trace| trace.refused.take()) {
            return Ok(Attempt::ReachesOutside(name));
        }
        let trace_of_the_failure = traces.remove(0);
        let counts_nothing =
            trace_of_the_failure.most_steps() == 0 && pool.options.dropped_sites.is_empty();
        let prints_the_same = traces[..self.known_outputs.len()].iter().all(Trace::passes);
        if trace_of_the_failure.passes() && !self.may_pass {
            return Ok(Attempt::Passes);
        } else if counts_nothing || !prints_the_same {
            return Ok(Attempt::Broken);
        }
        let steps = traces
            .iter()
            .filter(|trace| !trace.was_stopped)
            .map(Trace::most_steps)
            .max();
        let usual_steps = LEAST_STEPS + steps.map_or(budget / 100, |steps| 4 * steps);
        Ok(Attempt::Trusted(Box::new(Instrumented {
            pool,
            judge,
            trace_of_the_failure,
            usual_steps,
        })))
    }
}
