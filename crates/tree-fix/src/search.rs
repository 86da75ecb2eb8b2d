//! Watches the user's program, ranks the edits, and tries them in that order.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use itertools::Itertools;
use tree_judge::{Judge, JudgeError, Kind, Language, Limits, Node, Workshop, first};

use crate::rewrite::Rewriter;
use crate::runner::{Runner, Task, Variant};
use crate::sites::{self, Place};
use crate::trace::Trace;
use crate::{ChangeKind, Edit, Example, StuckLoop, kinds, prelude};

/// A source that is longer or more deeply nested is not searched.
const MOST_BYTES: usize = 32 << 10;
const MOST_DEPTH: usize = 200;
/// How many examples are traced to rank the edits, and to name lines when no edit passes.
const TRACED: [usize; 2] = [12, 60];
/// How many edits that pass the examples get a whole run.
const MOST_WHOLE_RUNS: usize = 6;

/// The bounds are counts, so that a busy machine finds the same fix.
struct Bounds {
    /// The steps of the user's own program on one example.
    steps: u64,
    /// How many edits each build holds.
    batches: &'static [usize],
    /// How many edits get a build of their own.
    builds: usize,
}

fn bounds(language: Language) -> Bounds {
    match language {
        Language::C => Bounds { steps: 20_000_000, batches: &[400, 1600, 4000], builds: 40 },
        Language::Cpp => Bounds { steps: 20_000_000, batches: &[400, 1600, 3000], builds: 12 },
        Language::Java => Bounds { steps: 3_000_000, batches: &[400, 700, 700, 700], builds: 6 },
        _ => Bounds { steps: 500_000, batches: &[400, 1600, 3000], builds: 0 },
    }
}

/// What a search is given.
pub struct Brief<'a> {
    /// The user's source.
    pub workshop: &'a Workshop,
    /// The first is one that the program fails. The others should be small and varied.
    pub examples: Vec<Example>,
    /// Variants are held to this limit of memory.
    pub limits: Limits,
    /// Whether only the checked build fails the first example.
    pub needs_checks: bool,
    /// The lines at which the program was seen to go wrong.
    pub lines: Vec<usize>,
    /// Whether it went outside an array, or needs a large input to fail.
    pub lacks_room: bool,
    /// Whether [`Search::fix`] will be called, so that preparing for it pays.
    pub wants_a_fix: bool,
    /// The last resort: no work starts after this.
    pub deadline: Instant,
}

/// How a search ended.
pub enum Ending {
    /// With this edit, the program passed its whole run.
    Fixed(Edit),
    /// No edit passed.
    Exhausted,
    /// The deadline came first.
    OutOfTime,
}

/// Lines that ran on every failing example that was traced, and on no passing one.
pub struct Suspicion {
    /// Their numbers.
    pub lines: Vec<usize>,
    /// How many examples failed.
    pub failing: usize,
    /// How many passed.
    pub passing: usize,
}

/// A wrong program that has been watched.
pub struct Search<'a> {
    brief: Brief<'a>,
    rewriter: Rewriter<'a>,
    runner: Runner<'a>,
    original: Judge,
    /// Those of the first examples.
    traces: Vec<Trace>,
}

impl<'a> Search<'a> {
    /// Watches the program on the first examples. `None` if its source cannot be rewritten, or no
    /// longer fails when it is.
    pub fn start(brief: Brief<'a>) -> Result<Option<Self>, JudgeError> {
        let (workshop, source) = (brief.workshop, &brief.workshop.source);
        let is_deep = |node: Node| node.upwards().nth(MOST_DEPTH).is_some();
        if source.text.len() > MOST_BYTES
            || source.syntax.nodes().any(is_deep)
            || source.language == Language::Rust
        {
            return Ok(None);
        }
        let rewriter = Rewriter { source, sites: sites::of(source), forbidden: Vec::new() };
        let text = rewriter.with_variants(&[]);
        let (mut is_checked, mut is_lean) = (brief.needs_checks, prelude::can_be_lean(source));
        loop {
            let runner = Runner::new(workshop, brief.limits, brief.deadline, (is_checked, is_lean));
            let built = thread::scope(|scope| {
                if brief.wants_a_fix {
                    _ = thread::Builder::new()
                        .spawn_scoped(scope, || workshop.precompile(&runner.kit));
                }
                let Ok(judge) = runner.build(&text)? else { return Ok(None) };
                traces(&runner, &judge, &brief.examples, TRACED[0])
                    .map(|traces| Some((judge, traces)))
            })?;
            match built {
                Some((original, traces)) if traces.first().is_some_and(|trace| !trace.passes) => {
                    return Ok(Some(Self { brief, rewriter, runner, original, traces }));
                }
                Some(_) if source.language.is_native() && !is_checked => is_checked = true,
                None if is_lean => is_lean = false,
                _ => return Ok(None),
            }
        }
    }

    /// The loop that the program was stopped in on the failing example, if it had gone round far
    /// more often than that input has numbers.
    pub fn stuck_loop(&self) -> Option<StuckLoop> {
        let numbers = self.brief.examples[0].input.split_whitespace().count() as u64;
        self.traces[0].stuck_loop(&self.rewriter.sites, (8 * numbers).max(256))
    }

    /// The line of a `scanf` that read nothing on the failing example. One that does so on a passing
    /// example too is left out, and so is one whose result is looked at, unless it did so again.
    pub fn idle_scanf(&self) -> Option<usize> {
        let reads = &self.traces[0].idle_reads;
        reads.iter().copied().find(|line| {
            let mut calls =
                self.rewriter.source.syntax.calls(&["scanf"]).filter(|call| call.line() == *line);
            let is_ignored =
                calls.all(|call| call.parent().is_some_and(|parent| parent.kind() == Kind::Simple));
            let is_usual =
                self.traces.iter().any(|trace| trace.passes && trace.idle_reads.contains(line));
            !is_usual && (is_ignored || reads.iter().filter(|other| *other == line).count() > 1)
        })
    }

    /// Tries edits, the likeliest first. `whole_run` gets each edited text that passes the examples.
    /// It gives `Ok(())` if that passes everything, and else an example that it fails, if it has one.
    pub fn fix<E: From<JudgeError>>(
        &mut self,
        progress: impl Fn(usize, usize),
        mut whole_run: impl FnMut(&str) -> Result<Result<(), Option<Example>>, E>,
    ) -> Result<Ending, E> {
        let source = self.rewriter.source;
        let Bounds { batches, mut builds, .. } = bounds(source.language);
        let reaches_outside = |site: &sites::Site| {
            site.place != Place::End
                && site.node.part("body").is_none()
                && !matches!(site.node.kind(), Kind::Block | Kind::If)
                && sites::reaches_outside(site.node)
        };
        let outside = self.rewriter.sites.iter().positions(reaches_outside);
        self.rewriter.forbidden =
            outside.filter(|&site| self.traces.iter().all(|trace| trace.hits(site) == 0)).collect();
        let mut edits = self.ranked_edits();
        edits.retain(|edit| {
            self.rewriter.site_of(edit).is_some()
                || builds.checked_sub(1).inspect(|left| builds = *left).is_some()
        });
        edits.truncate(batches.iter().sum());

        let (mut rest, mut whole_runs) = (&edits[..], 0);
        for &size in batches {
            progress(edits.len() - rest.len(), edits.len());
            let batch = rest.split_off(..size.min(rest.len())).unwrap_or_default();
            let is_switched = |edit: &&Edit| self.rewriter.site_of(edit).is_some();
            let mut variants = self
                .runner
                .variants(&self.rewriter, &batch.iter().filter(is_switched).collect_vec())?
                .into_iter();
            let entries = batch.iter().filter_map(|edit| match is_switched(&edit) {
                true => Some((edit, Some(variants.next()??))),
                false => Some((edit, None)),
            });
            let mut entries = entries.collect_vec();
            while let Some(index) = self.first_survivor(&entries)? {
                let edit = entries[index].0;
                entries.drain(..=index);
                if self.runner.is_late() {
                    break;
                }
                match whole_run(&edit.apply(&source.text))? {
                    Ok(()) => return Ok(Ending::Fixed(edit.clone())),
                    Err(example) => self.brief.examples.extend(example),
                }
                whole_runs += 1;
                if whole_runs == MOST_WHOLE_RUNS {
                    return Ok(Ending::Exhausted);
                }
            }
        }
        Ok(if self.runner.is_late() { Ending::OutOfTime } else { Ending::Exhausted })
    }

    /// The index of the first edit that passes all examples. One without a variant is built alone.
    fn first_survivor(
        &self,
        entries: &[(&Edit, Option<Variant>)],
    ) -> Result<Option<usize>, JudgeError> {
        let (runner, tasks) = (&self.runner, self.tasks());
        let program = |index: usize| entries[index].1.as_ref().map(|(judge, _)| Arc::as_ptr(judge));
        let indices = (0..entries.len()).collect_vec();
        let jobs = indices
            .chunk_by(|&a, &b| program(a).is_some() && program(a) == program(b))
            .flat_map(|run| run.chunks(runner.job_size()));
        let found =
            first(jobs.collect_vec().into_iter().take_while(|_| !runner.is_late()), |job| {
                let numbers = job
                    .iter()
                    .map(|&index| entries[index].1.as_ref().map_or(1, |(_, number)| *number))
                    .collect_vec();
                let passing = match &entries[job[0]] {
                    (_, Some((judge, _))) => runner.first_passing(judge, &numbers, &tasks)?,
                    (edit, None) => match runner.build(&self.rewriter.alone(edit))? {
                        Ok(judge) => runner.first_passing(&judge, &numbers, &tasks)?,
                        Err(_) => None,
                    },
                };
                Ok::<_, JudgeError>(passing.map(|at| job[at]))
            })?;
        Ok(found.map(|(_, index)| index))
    }

    /// The examples with their budgets. Those that the program is known to fail come first, if small.
    fn tasks(&self) -> Vec<Task<'_>> {
        let ended = self.traces.iter().skip(1).filter(|trace| !trace.was_stopped);
        let usual = 4 * ended.map(Trace::most_steps).max().unwrap_or(0) + 5000;
        let tasks = self.brief.examples.iter().enumerate().map(|(index, example)| {
            let numbers = example.input.split_whitespace().count() as u64;
            let passes = self.traces.get(index).is_none_or(|trace| trace.passes);
            ((numbers > 500, passes && index > 1), (example, usual + 10 * numbers * numbers))
        });
        tasks.sorted_by_key(|(order, _)| *order).map(|(_, task)| task).collect()
    }

    /// The edits to code that ran on the failing example. To the cost of its kind, each adds that of
    /// a place that passing runs share, that runs often, or that is far from any sign of trouble.
    fn ranked_edits(&self) -> Vec<Edit> {
        let (source, sites) = (self.rewriter.source, &self.rewriter.sites);
        let stuck = self.stuck_loop().and_then(|stuck| {
            sites.iter().find(|site| sites::is_loop(site.node) && site.node.line() == stuck.line)
        });
        let lines = self.brief.lines.iter().copied().chain(self.idle_scanf()).collect_vec();
        let failing = self.traces.iter().filter(|trace| !trace.passes).count() as f64;
        let mut edits = kinds::all(source, sites);
        edits.retain_mut(|edit| {
            if edit.change.kind == ChangeKind::Enlarged && self.brief.lacks_room {
                edit.cost -= 70;
            }
            let span = edit.span();
            let site = edit.added_at.or(sites::holding(sites, &span, |place| {
                !matches!(place, Place::End | Place::Initialiser)
            }));
            let Some(site) = site else { return true };
            let runs = self.traces.iter().filter(|trace| trace.hits(site) > 0);
            let (all, bad) =
                (runs.clone().count() as f64, runs.filter(|trace| !trace.passes).count() as f64);
            let line = 1 + source.text[..span.start].matches('\n').count();
            let is_near = lines.contains(&line)
                || stuck.is_some_and(|stuck| stuck.node.span().contains(&span.start));
            // This is Ochiai's measure of how well a site goes with failure.
            edit.cost -=
                (10.0 * bad / (failing * all).sqrt().max(1.0)) as i32 + 10 * i32::from(is_near);
            edit.cost += self.traces[0].hits(site).min(16).checked_ilog2().unwrap_or(0) as i32;
            self.traces[0].hits(site) > 0
        });
        // Of two lines that are alike, it is the later that was copied.
        let order = |edit: &Edit| {
            edit.span().start as i64 * if edit.change.kind == ChangeKind::Mirrored { -1 } else { 1 }
        };
        edits.sort_by_cached_key(|edit| (edit.cost, order(edit)));
        edits.into_iter().unique_by(|edit| edit.patches.clone()).collect()
    }

    /// The lines that ran on every failing example and on no passing one, if there are some.
    pub fn suspicion(&self) -> Result<Option<Suspicion>, JudgeError> {
        if self.runner.is_late() {
            return Ok(None);
        }
        let traces = traces(&self.runner, &self.original, &self.brief.examples, TRACED[1])?;
        let sites = self
            .rewriter
            .sites
            .iter()
            .enumerate()
            .filter(|(_, site)| site.place != Place::End && site.node.kind() != Kind::Block);
        let by_line = sites.map(|(index, site)| (site.node.line(), index)).into_group_map();
        let is_telling = |sites: &[usize]| {
            traces
                .iter()
                .all(|trace| sites.iter().any(|&site| trace.hits(site) > 0) != trace.passes)
        };
        let lines = by_line
            .iter()
            .filter(|(_, sites)| is_telling(sites))
            .map(|(line, _)| *line)
            .sorted()
            .collect_vec();
        let passing = traces.iter().filter(|trace| trace.passes).count();
        Ok((passing > 0 && !lines.is_empty()).then(|| Suspicion {
            lines,
            failing: traces.len() - passing,
            passing,
        }))
    }
}

/// The traces of the first `count` examples.
fn traces(
    runner: &Runner,
    judge: &Judge,
    examples: &[Example],
    count: usize,
) -> Result<Vec<Trace>, JudgeError> {
    let (steps, traces) = (bounds(runner.workshop.source.language).steps, Mutex::new(Vec::new()));
    first(examples.iter().take(count).enumerate(), |(index, example)| {
        let trace = runner.trace(judge, (example, steps))?;
        traces.lock().unwrap_or_else(std::sync::PoisonError::into_inner).push((index, trace));
        Ok::<Option<()>, JudgeError>(None)
    })?;
    let traces =
        traces.into_inner().unwrap_or_default().into_iter().sorted_by_key(|(index, _)| *index);
    Ok(traces.map(|(_, trace)| trace).collect())
}
