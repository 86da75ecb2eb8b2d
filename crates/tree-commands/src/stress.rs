//! The `stress` command. The engine finds things out; the modules here put them into words.

mod causes;
mod difference;
mod excerpt;
mod fix;
mod notes;
mod own_inputs;
mod progress;
mod report;
mod saving;
mod terms;

use std::time::Instant;

use itertools::Itertools;
use tree_core::{Noun, tr};
use tree_judge::{Build, JudgeError, Workshop};
use tree_stress::{Candidate, Outcome, StressError};

use self::fix::Patient;
use self::progress::Progress;
use self::terms::Terms;
use crate::arguments::Stress;
use crate::failure::{Failure, error, shown};
use crate::{Problem, mistyped, output};

impl From<JudgeError> for Failure {
    fn from(cause: JudgeError) -> Self {
        match cause {
            JudgeError::Interrupted => Self::Interrupted,
            _ => Self::Refused(error(cause)),
        }
    }
}

impl From<StressError> for Failure {
    fn from(cause: StressError) -> Self {
        match cause {
            StressError::Judge(cause) => cause.into(),
            StressError::Unfair(cause) => cause.into(),
        }
    }
}

pub(crate) fn run<P: Problem>(options: &Stress) -> Result<(), Failure> {
    let (style, started) = (output::text_style(options.ascii), Instant::now());
    let own_inputs = own_inputs::read::<P>(&options.input)?;
    if let Some(cause) = options.source.as_deref().and_then(mistyped::not_a_source) {
        return Err(Failure::Refused(error(cause)));
    }
    let workshop = options.source.as_deref().map(Workshop::open).transpose()?;
    let source = workshop.as_ref().map(|workshop| &workshop.source);
    options.save.iter().for_each(|folder| saving::warn_if_taken(folder, source));
    let build = match &workshop {
        Some(workshop) => workshop.build().map_err(|refusal| notes::refusal(workshop, refusal))?,
        None => Build::from_command(options.command.clone()),
    };
    let terms = Terms::of::<P>(options, source.map(|source| source.language));
    let Terms { limits, seed, .. } = terms;
    let candidate = Candidate::new(build, limits, terms.room)?;

    let own_texts = own_inputs::fair_texts(&own_inputs);
    let (outcome, count, own_path) = if own_inputs.is_empty() {
        output::line(&tr!("Seed {seed}: add `--seed {seed}` to repeat this run.", seed))?;
        let progress = Progress::new(terms.count);
        (
            candidate.stress::<P>(seed, terms.count, &|stage| progress.show(stage))?,
            terms.count,
            None,
        )
    } else {
        own_inputs::judge(&candidate, own_inputs, seed, style)?
    };
    let failure = match outcome {
        Outcome::Failed(failure) => failure,
        Outcome::Passed(notes) => {
            let other_version = workshop.and_then(|workshop| workshop.other_version());
            output::print(&notes::on_a_pass(&candidate, &notes, limits, other_version, style))?;
            return output::line(&tr!(
                "Accepted: {cases} passed.",
                cases = Noun("case", "cases").count(count)
            ));
        }
    };
    output::print(&report::text(
        &candidate,
        &failure,
        own_path.as_deref().map(shown).as_deref(),
        style,
    ))?;
    // The input is saved before the search, which the user may not wait for.
    let saved = options.save.as_deref().map(|folder| saving::failure(folder, &failure));
    let (mut parts, fixed) = match &workshop {
        Some(workshop) => {
            let patient = Patient {
                workshop,
                candidate: &candidate,
                failure: &failure,
                own_inputs: &own_texts,
                terms: &terms,
                started,
            };
            patient.examine(!options.no_fix, style)?
        }
        None => {
            (Vec::from_iter(report::limit_advice(&failure).map(|advice| style.wrap(&advice))), None)
        }
    };
    let folder = options.save.as_deref().filter(|_| matches!(saved, Some(Ok(_))));
    let saved_fix = folder
        .zip(source)
        .zip(fixed)
        .map(|((folder, source), fixed)| saving::fix(folder, source, &fixed));
    let (mut lines, faults): (Vec<_>, Vec<_>) =
        saved.into_iter().chain(saved_fix).partition_result();
    let input = folder.map(|folder| folder.join("failing.in")).or(own_path);
    lines.push(saving::rerun::<P>(options, input.as_deref(), seed));
    parts.push(lines.join("\n") + "\n");
    output::print(&format!("\n{}", parts.join("\n")))?;
    Err(faults.into_iter().next().unwrap_or(Failure::Found))
}
