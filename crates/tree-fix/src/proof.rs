//! Finds a rewriting of a source that compiles, and that behaves as the source does.

use std::collections::{HashSet, VecDeque};
use std::thread;

use itertools::{Itertools, chain};
use tree_judge::{DraftFault, DraftKit, JudgeError, SourceFile, Workshop};

use crate::language::dialect;
use crate::pool::{Pool, Recipe};
use crate::rank::Signs;
use crate::rewrite::TRACED;
use crate::runner::{LEAST_STEPS, Task, Variant};
use crate::trace::Trace;
use crate::{Example, Setup, Target, Unsearchable, Watched, sites};

/// How many builds may be spent on finding the sites that break the rewriting.
const MOST_SITE_BUILDS: usize = 24;

pub(crate) struct Proof<'a> {
    pub(crate) workshop: &'a Workshop,
    pub(crate) source: &'a SourceFile,
    pub(crate) setup: &'a Setup,
    pub(crate) target: &'a Target,
    /// Inputs, each with what the original prints.
    pub(crate) outputs: &'a [Example],
    /// Whether the original passes the target too, but for the time that it takes.
    pub(crate) may_pass: bool,
}

/// What came of one recipe.
enum Attempt {
    Proved(Box<Watched>),
    /// It does not compile, or it prints something else.
    Broken,
    /// It passes the target, whose fault may then show only under the checks.
    Passes,
    ReachesOutside(String),
}

impl Proof<'_> {
    pub(crate) fn find(&self) -> Result<Result<Watched, Unsearchable>, JudgeError> {
        let Setup { megabytes, deadline, .. } = *self.setup;
        let dialect = dialect(self.source);
        let preludes =
            dialect.rewriting.map_or(vec![String::new()], |it| (it.preludes)(self.source));
        let checks: &[bool] = match self.source.language.is_native() {
            true if self.target.needs_checks => &[true],
            true => &[false, true],
            false => &[false],
        };
        for (prelude, &is_checked) in preludes.into_iter().cartesian_product(checks) {
            let kit = DraftKit { helper: dialect.helper, prelude, is_checked };
            let sample = self.setup.examples.first().unwrap_or(&self.target.example).clone();
            let recipe = Recipe { kit, dropped: HashSet::new(), megabytes, deadline, sample };
            let attempt = match self.attempt(&recipe, self.setup.wants_a_fix)? {
                Attempt::Broken if dialect.rewriting.is_some() => self.without_bad_sites(recipe)?,
                attempt => attempt,
            };
            match attempt {
                Attempt::Proved(watched) => return Ok(Ok(*watched)),
                Attempt::ReachesOutside(name) => {
                    return Ok(Err(Unsearchable::ReachesOutside(name)));
                }
                Attempt::Broken | Attempt::Passes => {}
            }
        }
        Ok(Err(Unsearchable::NotFollowed))
    }

    /// Starts with no site, and takes in all that do no harm: a group that does is halved.
    fn without_bad_sites(&self, mut recipe: Recipe) -> Result<Attempt, JudgeError> {
        let all = 0..sites::of(self.source).len();
        recipe.dropped.extend(all.clone());
        let (mut best, mut groups) = (self.attempt(&recipe, false)?, VecDeque::from([all]));
        for _ in 0..MOST_SITE_BUILDS {
            let (Attempt::Proved(_), Some(group)) = (&best, groups.pop_front()) else { break };
            recipe.dropped.retain(|site| !group.contains(site));
            if let proved @ Attempt::Proved(_) = self.attempt(&recipe, false)? {
                best = proved;
                continue;
            } else if group.len() > 1 {
                let middle = group.start.midpoint(group.end);
                groups.extend([group.start..middle, middle..group.end]);
            }
            recipe.dropped.extend(group);
        }
        if let (Attempt::Proved(watched), true) = (&mut best, self.setup.wants_a_fix) {
            watched.pool.list_edits(self.setup.room)?;
        }
        Ok(best)
    }

    /// With `has_edits`, the build also holds the likeliest edits, which saves one.
    fn attempt(&self, recipe: &Recipe, has_edits: bool) -> Result<Attempt, JudgeError> {
        let precompile = || self.workshop.precompile_until(&recipe.kit, Some(recipe.deadline));
        let mut pool = Pool::new(self.source.clone(), recipe.clone());
        thread::scope(|scope| {
            if has_edits {
                _ = thread::Builder::new().spawn_scoped(scope, precompile);
                pool.list_edits(self.setup.room)?;
            }
            let order = Signs::of_lines(self.source, &self.target.lines).order(&pool.edits);
            match pool.build(self.workshop, pool.batch(&order, pool.bounds().batches[0].0))? {
                Ok(judge) => self.judge(pool, Variant { judge, number: TRACED }),
                Err(DraftFault::ReachesOutside(name)) => Ok(Attempt::ReachesOutside(name)),
                Err(DraftFault::Refused(_)) => Ok(Attempt::Broken),
            }
        })
    }

    fn judge(&self, pool: Pool, variant: Variant) -> Result<Attempt, JudgeError> {
        let (target, budget) = (self.target.clone(), pool.bounds().steps);
        // The first example shows how many steps are usual.
        let examples = chain!([&target.example], self.outputs, self.setup.examples.first());
        let tasks = examples.map(|example| Task { variant: &variant, example, budget });
        let mut traces = pool.runner().run(tasks)?;
        let refused = traces.iter_mut().find_map(|trace| trace.refused.take());
        let others = traces.split_off(1);
        let is_uncounted = traces[0].most_steps() == 0 && pool.recipe.dropped.is_empty();
        if let Some(name) = refused {
            return Ok(Attempt::ReachesOutside(name));
        } else if traces[0].passes() && !self.may_pass {
            return Ok(Attempt::Passes);
        } else if is_uncounted || !others[..self.outputs.len()].iter().all(Trace::passes) {
            return Ok(Attempt::Broken);
        }
        let steps = others.iter().filter(|trace| !trace.was_stopped).map(Trace::most_steps).max();
        let usual_steps = LEAST_STEPS + steps.map_or(budget / 100, |steps| 4 * steps);
        let examples = chain([&target.example], &self.setup.examples).cloned().collect();
        let watched =
            Watched { pool, target, original: variant.judge, examples, traces, usual_steps };
        Ok(Attempt::Proved(Box::new(watched)))
    }
}
