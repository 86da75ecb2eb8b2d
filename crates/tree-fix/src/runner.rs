//! Builds rewritten sources, and runs their variants on examples.
//!
//! C and C++ take a process for each run. Java and Python start too slowly for that, so their
//! helpers take a whole job on standard input: the numbers of the variants, and then for each example
//! its budget, input and answer. They print `-` for each variant that fails, and stop with `+`.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use tree_judge::{DraftKit, Judge, JudgeError, Language, Limits, Verdict, Workshop};

use crate::rewrite::{Rewriter, variant_on};
use crate::trace::Trace;
use crate::{Edit, prelude};

/// How often a source is built again without the variants that the compiler refused.
const MOST_REBUILDS: usize = 4;
/// A batch that cannot be built is halved, down to this size.
const LEAST_HALVED: usize = 200;
/// How many variants of Java or Python share a process.
const JOB: usize = 50;
/// The budget of steps ends nearly every loop. These milliseconds end the rest: of a run, and of a job.
const TIME: [u64; 2] = [100, 2500];
/// The checks need more memory than the program itself.
const CHECKED_MEGABYTES: u64 = 1024;

/// An input with its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// What a program reads.
    pub input: String,
    /// What it must write.
    pub expected: String,
}

/// An example, and the steps that a variant may take on it.
pub(crate) type Task<'a> = (&'a Example, u64);

/// A program, and the number that makes it one of its variants.
pub(crate) type Variant = (Arc<Judge>, usize);

pub(crate) struct Runner<'a> {
    pub(crate) workshop: &'a Workshop,
    pub(crate) kit: DraftKit,
    limits: Limits,
    deadline: Instant,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(
        workshop: &'a Workshop,
        mut limits: Limits,
        deadline: Instant,
        (is_checked, is_lean): (bool, bool),
    ) -> Self {
        let helper = match workshop.source.language {
            Language::Java => ("TreeFix.java", include_str!("../support/TreeFix.java")),
            Language::Python => ("tree_fix.py", include_str!("../support/tree_fix.py")),
            _ => ("helper.c", include_str!("../support/helper.c")),
        };
        if is_checked {
            limits.megabytes = limits.megabytes.max(CHECKED_MEGABYTES);
        }
        let kit = DraftKit { helper, prelude: prelude::of(&workshop.source, is_lean), is_checked };
        Self { workshop, kit, limits, deadline }
    }

    pub(crate) fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }

    fn is_native(&self) -> bool {
        self.workshop.source.language.is_native()
    }

    /// The judge of a text, or else the lines that the compiler mentions.
    pub(crate) fn build(&self, text: &str) -> Result<Result<Judge, Vec<usize>>, JudgeError> {
        Ok(match self.workshop.draft(&self.kit, text)? {
            Ok(program) => Ok(Judge::new(program, self.limits)?),
            Err(lines) => Err(lines),
        })
    }

    /// Builds edits that all have a site. Each gets its variant, unless the compiler refuses it.
    pub(crate) fn variants(
        &self,
        rewriter: &Rewriter,
        edits: &[&Edit],
    ) -> Result<Vec<Option<Variant>>, JudgeError> {
        let (mut numbered, mut variants) =
            ((1..).zip(edits.iter().copied()).collect_vec(), vec![None; edits.len()]);
        for round in (0..=MOST_REBUILDS).take_while(|_| !self.is_late() && !edits.is_empty()) {
            let text = rewriter.with_variants(&numbered);
            let lines = match self.build(&text)?.map(Arc::new) {
                Ok(judge) => {
                    numbered.iter().for_each(|&(number, _)| {
                        variants[number - 1] = Some((judge.clone(), number))
                    });
                    break;
                }
                Err(lines) => lines,
            };
            let text = text.lines().collect_vec();
            let refused: HashSet<_> = lines
                .iter()
                .filter_map(|&line| variant_on(text.get(line.checked_sub(1)?)?))
                .collect();
            // Some variant has spoilt another line. Halving leaves few with it.
            if refused.is_empty() && edits.len() > LEAST_HALVED {
                let (early, late) = edits.split_at(edits.len() / 2);
                return Ok(
                    [self.variants(rewriter, early)?, self.variants(rewriter, late)?].concat()
                );
            } else if refused.is_empty() {
                break;
            }
            // gcc names an unknown word only once in a function, so edits that are alike go too.
            let alike = numbered
                .iter()
                .filter(|(number, _)| round > 0 && refused.contains(number))
                .map(|(_, edit)| &edit.change)
                .collect_vec();
            numbered.retain(|(number, edit)| {
                !refused.contains(number) && !alike.contains(&&edit.change)
            });
        }
        Ok(variants)
    }

    /// How many variants of one program are tried together.
    pub(crate) fn job_size(&self) -> usize {
        if self.is_native() { 1 } else { JOB }
    }

    /// The index of the first of these variants that passes all the tasks.
    pub(crate) fn first_passing(
        &self,
        judge: &Judge,
        variants: &[usize],
        tasks: &[Task],
    ) -> Result<Option<usize>, JudgeError> {
        let mut done = 0;
        while done < variants.len() && !self.is_late() {
            let results = match self.is_native() {
                true => vec![if self.passes(judge, variants[done], tasks)? { b'+' } else { b'-' }],
                false => {
                    judge
                        .timed_trial(&text_of(&variants[done..], tasks), "", TIME[1], 0)?
                        .run
                        .output
                }
            };
            if let Some(at) =
                results.iter().take(variants.len() - done).position(|&result| result == b'+')
            {
                return Ok(Some(done + at));
            }
            // A job that was cut short goes on, and a variant that cuts it short at once has failed.
            done += results.len().max(1);
        }
        Ok(None)
    }

    fn passes(&self, judge: &Judge, variant: usize, tasks: &[Task]) -> Result<bool, JudgeError> {
        for (Example { input, expected }, budget) in tasks {
            let time = TIME[0] + budget / 50_000 + input.len() as u64 / 100;
            if judge.timed_trial(input, expected, time, budget << 16 | variant as u64)?.run.verdict
                != Verdict::Accepted
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs the user's own program.
    pub(crate) fn trace(
        &self,
        judge: &Judge,
        task @ (example, budget): Task,
    ) -> Result<Trace, JudgeError> {
        let trial = match self.is_native() {
            true => judge.timed_trial(&example.input, &example.expected, TIME[1], budget << 16)?,
            false => judge.timed_trial(&text_of(&[0], &[task]), "", TIME[1], 0)?,
        };
        let (verdict, output) = (trial.run.verdict, trial.run.output);
        let passes = if self.is_native() { verdict == Verdict::Accepted } else { output == b"+" };
        let was_stopped = verdict.is_over_a_limit();
        Ok(Trace::read(&trial.log, passes, was_stopped))
    }
}

fn text_of(variants: &[usize], tasks: &[Task]) -> String {
    let tasks = tasks.iter().map(|(example, budget)| {
        format!("\x1e{budget}\x1f{}\x1f{}", example.input, example.expected)
    });
    variants.iter().join(" ") + &tasks.collect::<String>()
}
