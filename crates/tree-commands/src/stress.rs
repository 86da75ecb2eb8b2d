//! The `stress` command. The engine finds things out; the modules here put them into words.

mod causes;
mod diff;
mod difference;
mod excerpt;
mod findings;
mod fix;
mod mention;
mod notes;
mod own_inputs;
mod progress;
mod report;
mod saving;
mod terms;
mod trigger;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use tree_core::{Noun, tr};
use tree_draw::TextStyle;
use tree_fix::Edit;
use tree_judge::{Build, JudgeError, SourceBuilder};
use tree_stress::{Candidate, Outcome, Repair, StressError};

use self::own_inputs::Judged;
use self::progress::Progress;
use self::terms::Terms;
use crate::arguments::Stress;
use crate::error::{CommandError, error, shown};
use crate::{Problem, mistyped, output};

impl From<JudgeError> for CommandError {
    fn from(cause: JudgeError) -> Self {
        match cause {
            JudgeError::Interrupted => Self::Interrupted,
            _ => Self::Refused(error(cause)),
        }
    }
}

impl From<StressError> for CommandError {
    fn from(cause: StressError) -> Self {
        match cause {
            StressError::Judge(cause) => cause.into(),
            StressError::Unfair(cause) => cause.into(),
        }
    }
}

pub(crate) fn run<P: Problem>(options: &Stress) -> Result<(), CommandError> {
    let style = output::text_style(options.ascii);
    let started = Instant::now();
    let own_inputs = own_inputs::read::<P>(&options.input)?;
    if let Some(cause) = options.source.as_deref().and_then(mistyped::not_a_source) {
        return Err(CommandError::Refused(error(cause)));
    }
    let builder = options
        .source
        .as_deref()
        .map(SourceBuilder::open)
        .transpose()?
        .map(Arc::new);
    let source = builder.as_ref().map(|builder| &builder.source);
    if let Some(folder) = &options.save {
        saving::warn_if_taken(folder, source.filter(|_| !options.no_fix));
    }
    let build = match &builder {
        Some(builder) => builder
            .build()
            .map_err(|refusal| notes::refusal(builder, refusal))?,
        None => Build::from_command(options.command.clone()),
    };
    let terms = Terms::of::<P>(options, source.map(|source| source.language));
    let mut candidate = Candidate::new(build, terms.limits, terms.allowance)?;
    if let Some(builder) = &builder {
        let repair_terms = terms.of_repair(options, own_inputs::fair_texts(&own_inputs), started);
        candidate = candidate.with_builder(builder.clone(), repair_terms);
    }
    let Judged {
        outcome,
        count,
        path: own_path,
    } = if own_inputs.is_empty() {
        let Terms { seed, count, .. } = terms;
        output::line(&tr!(
            "Seed {seed}: add `--seed {seed}` to repeat this run.",
            seed
        ))?;
        let progress = Progress::new(count);
        let outcome = candidate.stress::<P>(seed, count, &|stage| progress.show(stage))?;
        Judged {
            outcome,
            count,
            path: None,
        }
    } else {
        own_inputs::judge(&candidate, own_inputs, terms.seed, style)?
    };
    match outcome {
        Outcome::Failed(failure) => {
            let version = builder.and_then(|builder| builder.older_version());
            let name = own_path.as_deref().map(shown);
            output::print(&report::text(
                &candidate,
                &failure,
                name.as_deref(),
                version,
                style,
            ))?;
            finish(&candidate, &failure, options, &terms, own_path, style)
        }
        Outcome::Passed(notes) => {
            let cases = Noun("case", "cases").count(count);
            notes::check_that_the_judge_takes_it(&candidate, &P::STATEMENT, &cases)?;
            let version = builder.and_then(|builder| builder.version_that_matters());
            output::print(&notes::on_a_pass(
                &candidate,
                &notes,
                terms.limits,
                version,
                style,
            ))?;
            output::line(&tr!("Accepted: {cases} passed.", cases))
        }
    }
}

/// Saves the failure, tells what the search for a fix finds, and saves that too.
fn finish<P: Problem>(
    candidate: &Candidate,
    failure: &tree_stress::Failure<P>,
    options: &Stress,
    terms: &Terms,
    own_path: Option<PathBuf>,
    style: TextStyle,
) -> Result<(), CommandError> {
    let source = candidate.source.as_ref();
    // The input is saved before the search, which the user may not wait for.
    let mut saved = Vec::from_iter(
        options
            .save
            .as_deref()
            .map(|folder| saving::failure(folder, source.filter(|_| !options.no_fix), failure)),
    );
    let folder = options
        .save
        .as_deref()
        .filter(|_| saved.iter().all(Result::is_ok));
    let progress = Progress::new(1);
    let repair = candidate.repair(failure, &|stage| progress.show_repair(stage));
    drop(progress);
    // After Ctrl-C there is no word on a fix, but the user still learns how to run the input again.
    let (repair, interrupt) = match repair {
        Ok(repair) => (Some(repair), None),
        Err(interrupt) => (None, Some(CommandError::from(interrupt))),
    };
    let mut parts = match (&repair, source) {
        (Some(repair), Some(source)) if !options.no_fix => fix::parts(
            repair,
            &failure.diagnosis,
            failure.frequency.is_some(),
            source,
            style,
        ),
        _ => Vec::new(),
    };
    if let (Some(Repair::Fixed(steps, _)), Some(source)) = (&repair, source) {
        let fixed = Edit::apply_all(steps.iter().map(|step| &step.edit), &source.text);
        saved.extend(folder.map(|folder| saving::fix(folder, source, &fixed)));
    }
    let (mut lines, faults): (Vec<_>, Vec<_>) = saved.into_iter().partition_result();
    let input = folder.map(|folder| folder.join("failing.in")).or(own_path);
    lines.push(saving::rerun::<P>(options, input.as_deref(), terms.seed));
    parts.push(lines.join("\n") + "\n");
    output::print(&format!("\n{}", parts.join("\n")))?;
    Err(interrupt
        .or(faults.into_iter().next())
        .unwrap_or(CommandError::Found))
}

#[cfg(test)]
#[path = "../tests/unit/wording.rs"]
mod wording_tests;
