//! Tests a program that has been built, and prints what is found.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use tree_commands::error::{CommandError, shown};
use tree_commands::{StressOptions, output};
use tree_core::{Noun, tr};
use tree_draw::TextStyle;
use tree_fix::Edit;
use tree_judge::{Build, SourceBuilder};

use crate::command::own_inputs::{self, Judged, OwnInput};
use crate::command::progress::Progress;
use crate::command::saving;
use crate::command::terms::Terms;
use crate::fix::repair::Repair;
use crate::outcome::{Failure, Outcome};
use crate::problem::any::AnyProblem;
use crate::report::{self, fix, notes};
use crate::search::candidate::Candidate;
use crate::search::notes::Note;

/// What stays the same while one program is tested.
pub(super) struct Session<'a> {
    pub(super) problem: &'static dyn AnyProblem,
    pub(super) options: &'a StressOptions,
    /// A command has no builder.
    pub(super) builder: Option<Arc<SourceBuilder>>,
    /// The words with which the user starts this command.
    pub(super) program: String,
    pub(super) started: Instant,
    pub(super) style: TextStyle,
}

impl Session<'_> {
    pub(super) fn run(&self, build: Build, own_inputs: Vec<OwnInput>) -> Result<(), CommandError> {
        let terms = Terms::of(self.problem.statement(), self.options, &build);
        let mut candidate = Candidate::new(self.problem, build, terms.limits, terms.allowance)?;
        if let Some(builder) = &self.builder {
            let fair_texts = own_inputs::fair_texts(&own_inputs);
            let repair_terms = terms.of_repair(self.options, fair_texts, self.started);
            candidate = candidate.with_builder(builder.clone(), repair_terms);
        }
        let Judged {
            outcome,
            count,
            path,
        } = if own_inputs.is_empty() {
            judge_generated_cases(&candidate, &terms)?
        } else {
            own_inputs::judge(&candidate, own_inputs, terms.seed, self.style)?
        };
        match outcome {
            Outcome::Passed(notes) => self.tell_a_pass(&candidate, &notes, count),
            Outcome::Failed(failure) => {
                let version = self.builder.as_ref().and_then(|it| it.older_version());
                let name = path.as_deref().map(shown);
                output::print(&report::text(
                    &candidate,
                    &failure,
                    name.as_deref(),
                    version,
                    self.style,
                ))?;
                self.finish(&candidate, &failure, terms.seed, path)
            }
        }
    }

    fn tell_a_pass(
        &self,
        candidate: &Candidate,
        notes: &[Note],
        count: usize,
    ) -> Result<(), CommandError> {
        let cases = Noun("case", "cases").count(count);
        notes::check_that_the_judge_takes_it(candidate, self.problem.statement(), &cases)?;
        let version = self
            .builder
            .as_ref()
            .and_then(|it| it.version_that_matters());
        output::print(&notes::on_a_pass(
            candidate,
            notes,
            candidate.limits,
            version,
            self.style,
        ))?;
        output::line(&tr!("Accepted: {cases} passed.", cases))
    }

    /// Saves the failure, tells what the search for a fix finds, and saves that too.
    fn finish(
        &self,
        candidate: &Candidate,
        failure: &Failure,
        seed: u64,
        own_path: Option<PathBuf>,
    ) -> Result<(), CommandError> {
        let fixable = candidate.source.as_ref().filter(|_| !self.options.no_fix);
        // The input is saved before the search, which the user may not wait for.
        let folder = self.options.save.as_deref();
        let mut saved = Vec::from_iter(folder.map(|it| saving::failure(it, fixable, failure)));
        let folder = folder.filter(|_| saved.iter().all(Result::is_ok));

        let progress = Progress::new(1);
        let repair = candidate.repair(failure, &|stage| progress.show_repair(stage));
        drop(progress);

        // After Ctrl-C there is no word on a fix, but the user still learns how to run the input again.
        let mut parts = Vec::new();
        if let (Ok(repair), Some(source)) = (&repair, fixable) {
            let is_flaky = failure.frequency.is_some();
            parts = fix::parts(repair, &failure.diagnosis, is_flaky, source, self.style);
            if let (Repair::Fixed(links, _), Some(folder)) = (repair, folder) {
                let fixed = Edit::apply_all(links.iter().map(|link| &link.edit), &source.text);
                saved.push(saving::fix(folder, source, &fixed));
            }
        }
        let (mut lines, faults): (Vec<_>, Vec<_>) = saved.into_iter().partition_result();
        let input = folder.map(|folder| folder.join("failing.in")).or(own_path);
        lines.push(saving::rerun(
            &self.program,
            self.options,
            input.as_deref(),
            seed,
        ));
        parts.push(lines.join("\n") + "\n");
        output::print(&format!("\n{}", parts.join("\n")))?;
        repair?;
        for fault in faults {
            output::note(&fault.to_string());
        }
        Err(CommandError::Found)
    }
}

fn judge_generated_cases(candidate: &Candidate, terms: &Terms) -> Result<Judged, CommandError> {
    let Terms { seed, count, .. } = *terms;
    output::line(&tr!(
        "Seed {seed}: add `--seed {seed}` to repeat this run.",
        seed
    ))?;
    let progress = Progress::new(count);
    let outcome = candidate.stress(seed, count, &|stage| progress.show(stage))?;
    Ok(Judged {
        outcome,
        count,
        path: None,
    })
}
