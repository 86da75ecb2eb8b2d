//! Finds a rewriting of a source that compiles, and that behaves as the source does.

use std::collections::{HashSet, VecDeque};
use std::thread;

use itertools::{Itertools, chain};
use tree_judge::{DraftFault, DraftKit, JudgeError, SourceFile, Workshop};

use crate::language::dialect;
use crate::pool::{Pool, Recipe, Slot};
use crate::rank::Signs;
use crate::rewrite::TRACED;
use crate::runner::{Task, Variant};
use crate::watch::spans;
use crate::{Example, Setup, Target, Unsearchable, Watched, kinds, sites};

/// How many builds may be spent on finding the sites that break the rewriting.
const MOST_SITE_BUILDS: usize = 24;
/// What any run may take, however small its input.
const LEAST_STEPS: u64 = 5000;

pub(crate) struct Proof<'a> {
    pub(crate) workshop: &'a Workshop,
    pub(crate) source: &'a SourceFile,
    pub(crate) setup: &'a Setup,
    pub(crate) target: &'a Target,
    /// Inputs, each with what the original prints.
    pub(crate) outputs: &'a [Example],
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
        let dialect = dialect(self.source);
        let preludes =
            dialect.rewriting.map_or(vec![String::new()], |how| (how.preludes)(self.source));
        let may_check = self.source.language.is_native();
        let checks = [self.target.needs_checks && may_check, may_check].into_iter().dedup();
        let recipes = preludes.into_iter().cartesian_product(checks.collect_vec()).map(
            |(prelude, is_checked)| Recipe {
                kit: DraftKit { helper: dialect.helper, prelude, is_checked },
                dropped: HashSet::new(),
                megabytes: self.setup.megabytes,
                deadline: self.setup.deadline,
            },
        );
        for recipe in recipes {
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
            match self.attempt(&recipe, false)? {
                proved @ Attempt::Proved(_) => best = proved,
                _ => {
                    let middle = group.start.midpoint(group.end);
                    groups.extend(
                        [group.start..middle, middle..group.end]
                            .into_iter()
                            .filter(|_| group.len() > 1),
                    );
                    recipe.dropped.extend(group);
                }
            }
        }
        if let (Attempt::Proved(watched), true) = (&mut best, self.setup.wants_a_fix) {
            self.list_edits(&mut watched.pool)?;
        }
        Ok(best)
    }

    fn list_edits(&self, pool: &mut Pool) -> Result<(), JudgeError> {
        pool.edits =
            kinds::all(self.source, &pool.sites(), self.setup.room, Some(self.setup.deadline))?;
        pool.slots = vec![Slot::Unbuilt; pool.edits.len()];
        Ok(())
    }

    /// With `has_edits`, the build also holds the likeliest edits, which saves one.
    fn attempt(&self, recipe: &Recipe, has_edits: bool) -> Result<Attempt, JudgeError> {
        let mut pool = Pool {
            source: self.source.clone(),
            recipe: recipe.clone(),
            edits: Vec::new(),
            slots: Vec::new(),
        };
        thread::scope(|scope| {
            if has_edits {
                _ = thread::Builder::new().spawn_scoped(scope, || {
                    self.workshop.precompile_until(&recipe.kit, Some(recipe.deadline))
                });
                self.list_edits(&mut pool)?;
            }
            let signs =
                Signs { faults: spans(self.source, self.target.lines.clone()), ..Signs::default() };
            let batch = pool.batch(
                signs.order(&pool.edits).into_iter(),
                dialect(self.source).bounds.batches[0].0,
            );
            match pool.build(self.workshop, &batch)? {
                Ok(judge) => self.judge(pool, Variant { judge, number: TRACED }),
                Err(DraftFault::ReachesOutside(name)) => Ok(Attempt::ReachesOutside(name)),
                Err(DraftFault::Refused(_)) => Ok(Attempt::Broken),
            }
        })
    }

    fn judge(&self, pool: Pool, variant: Variant) -> Result<Attempt, JudgeError> {
        let budget = dialect(self.source).bounds.steps;
        // The first example shows how many steps are usual.
        let examples = chain!([&self.target.example], self.outputs, self.setup.examples.first());
        let mut traces = pool.runner().run(
            &examples.map(|example| Task { variant: &variant, example, budget }).collect_vec(),
        )?;
        if let Some(name) = traces.iter_mut().find_map(|trace| trace.refused.take()) {
            return Ok(Attempt::ReachesOutside(name));
        } else if traces[0].passes() {
            return Ok(Attempt::Passes);
        } else if !traces[1..=self.outputs.len()].iter().all(|trace| trace.passes())
            || traces[0].most_steps() == 0 && pool.recipe.dropped.is_empty()
        {
            return Ok(Attempt::Broken);
        }
        let ended = traces[1..]
            .iter()
            .filter(|trace| !trace.was_stopped)
            .map(|trace| trace.most_steps())
            .max();
        let usual_steps = LEAST_STEPS + ended.map_or(budget / 100, |steps| 4 * steps);
        traces.truncate(1);
        let examples = chain([&self.target.example], &self.setup.examples).cloned().collect();
        let (target, original) = (self.target.clone(), variant.judge);
        Ok(Attempt::Proved(Box::new(Watched {
            pool,
            target,
            original,
            examples,
            traces,
            usual_steps,
        })))
    }
}
