//! Tests a program that has been built, and prints what is found.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use tree_commands::error::{CommandError, shown};
use tree_commands::{StressOptions, output};
use tree_core::{Noun, tr};
use tree_draw::TextStyle;
use tree_fix::Edit;
use tree_judge::{Build, Language, SourceBuilder};

use crate::cause::inquiry::{Editing, Inquiry};
use crate::cause::investigate::Failure;
use crate::cause::outcome::{Outcome, stress};
use crate::cause::tracing::Tracing;
use crate::command::own_inputs::{self, Judged, OwnInput};
use crate::command::progress::Progress;
use crate::command::terms::Terms;
use crate::command::{identify, saving};
use crate::fix::repair::{Repair, RepairTerms, repair};
use crate::problem::any::AnyProblem;
use crate::report::{failure, fix, notes, verdict};
use crate::search::candidate::Candidate;
use crate::search::notes::Note;
use crate::search::plan::Plan;

/// What stays the same while one program is tested.
pub(super) struct Session<'a> {
    pub(super) problem: &'static dyn AnyProblem,
    /// The problems that the program may have been meant for instead.
    pub(super) other_problems: Vec<&'static dyn AnyProblem>,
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
        let plan = Plan::new(self.problem, terms.seed, terms.count, build.source.as_ref());
        let candidate = Candidate::new(self.problem, build, terms.limits, terms.allowance)?;
        let editable = self
            .builder
            .clone()
            .filter(|it| it.source.language != Language::Rust);
        let editing = editable.map(|builder| Editing {
            builder,
            deadline: self.started + terms.most_time,
            wants_a_fix: !self.options.no_fix,
        });
        let inquiry = Inquiry {
            candidate: &candidate,
            plan: &plan,
            trigger_inputs: terms.trigger_inputs,
            editing: editing.as_ref(),
        };
        let repair_terms = RepairTerms {
            cases: terms.count_for_a_fix,
            own_inputs: own_inputs::fair_texts(&own_inputs),
        };
        let Judged {
            outcome,
            count,
            path,
        } = if own_inputs.is_empty() {
            judge_generated_cases(inquiry)?
        } else {
            own_inputs::judge(inquiry, own_inputs, self.style)?
        };
        match outcome {
            Outcome::Passed(notes) => self.tell_a_pass(&candidate, &notes, count),
            Outcome::Failed { failure, tracing } => {
                self.tell_a_failure(&candidate.build, &failure, path.as_deref())?;
                self.finish(inquiry, &repair_terms, &failure, tracing, path)
            }
        }
    }

    fn tell_a_pass(
        &self,
        candidate: &Candidate,
        notes: &[Note],
        count: usize,
    ) -> Result<(), CommandError> {
        let build = &candidate.build;
        let cases = Noun("case", "cases").count(count);
        notes::check_that_the_judge_takes_it(build, self.problem.statement(), &cases)?;
        let version = self
            .builder
            .as_ref()
            .and_then(|it| it.version_that_matters());
        output::print(&notes::on_a_pass(
            build,
            notes,
            candidate.limits,
            version,
            self.style,
        ))?;
        output::line(&tr!("Accepted: {cases} passed.", cases))
    }

    fn tell_a_failure(
        &self,
        build: &Build,
        failure: &Failure,
        own_path: Option<&Path>,
    ) -> Result<(), CommandError> {
        let mut remarks = notes::remarks(build, self.style);
        if let Some(version) = self.builder.as_ref().and_then(|it| it.older_version()) {
            remarks += &notes::noted(&notes::hint(&version), self.style);
        }
        if failure.failed_sample.is_some() {
            for other in identify::fitting(build, &self.other_problems, self.options)? {
                remarks += &verdict::doubt(other.statement(), self.style);
            }
        }
        let statement = self.problem.statement();
        let source = build.source.as_ref();
        let name = own_path.map(shown);
        output::print(&failure::text(
            failure,
            statement,
            source,
            name.as_deref(),
            remarks,
            self.style,
        ))
    }

    /// Saves the failure, tells what the search for a fix finds, and saves that too.
    fn finish(
        &self,
        inquiry: Inquiry,
        terms: &RepairTerms,
        failure: &Failure,
        tracing: Option<Box<Tracing>>,
        own_path: Option<PathBuf>,
    ) -> Result<(), CommandError> {
        let source = inquiry.candidate.build.source.as_ref();
        let fixable = source.filter(|_| !self.options.no_fix);
        // The input is saved before the search, which the user may not wait for.
        let folder = self.options.save.as_deref();
        let mut saved = Vec::from_iter(folder.map(|it| saving::failure(it, fixable, failure)));
        let folder = folder.filter(|_| saved.iter().all(Result::is_ok));

        let progress = Progress::new(1);
        let show = |stage| progress.show_repair(stage);
        let editing = inquiry.editing.filter(|editing| editing.wants_a_fix);
        let searched =
            editing.map(|editing| repair(inquiry, editing, terms, failure, tracing, &show));
        drop(progress);

        // After Ctrl-C there is no word on a fix, but the user still learns how to run the input again.
        let mut parts = Vec::new();
        if let (Some(Ok(repair)), Some(source)) = (&searched, fixable) {
            parts = fix::parts(repair, self.problem.statement(), source, self.style);
            if let (Repair::Fixed { changes, .. }, Some(folder)) = (repair, folder) {
                let fixed =
                    Edit::apply_all(changes.iter().map(|change| &change.edit), &source.text);
                saved.push(saving::fix(folder, source, &fixed));
            }
        }
        let (mut lines, faults): (Vec<_>, Vec<_>) = saved.into_iter().partition_result();
        let input = folder.map(|folder| folder.join("failing.in")).or(own_path);
        lines.push(saving::rerun(
            &self.program,
            self.options,
            input.as_deref(),
            inquiry.plan.seed,
        ));
        parts.push(lines.join("\n") + "\n");
        output::print(&format!("\n{}", parts.join("\n")))?;
        searched.transpose()?;
        for fault in faults {
            output::note(&fault.to_string());
        }
        Err(CommandError::Found)
    }
}

fn judge_generated_cases(inquiry: Inquiry) -> Result<Judged, CommandError> {
    let Plan { seed, count, .. } = *inquiry.plan;
    output::line(&tr!(
        "Seed {seed}: add `--seed {seed}` to repeat this run.",
        seed
    ))?;
    let progress = Progress::new(count);
    let outcome = stress(inquiry, &|stage| progress.show(stage))?;
    Ok(Judged {
        outcome,
        count,
        path: None,
    })
}
