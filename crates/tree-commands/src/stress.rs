//! The `stress` command. The engine finds things out; the modules here put them into words.

mod causes;
mod difference;
mod excerpt;
mod notes;
mod own_inputs;
mod progress;
mod report;

use std::path::Path;

use tree_core::{Limits, Noun, tr};
use tree_judge::{Build, JudgeError, Language, Room, Workshop};
use tree_stress::{Candidate, Outcome, StressError};

use self::progress::Progress;
use crate::arguments::Stress;
use crate::failure::{Failure, error, shown};
use crate::{Problem, generate, new_files, output};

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
    let style = output::text_style(options.ascii);
    let own_inputs = own_inputs::read::<P>(&options.input)?;
    let workshop = options.source.as_deref().map(Workshop::open).transpose()?;
    let build = match &workshop {
        Some(workshop) => workshop.build().map_err(|refusal| notes::refusal(workshop, refusal))?,
        None => Build::from_command(options.command.clone()),
    };
    let language = build.source.as_ref().map(|source| source.language).or_else(|| host(options));
    let (usual_count, is_hosted) = match language {
        Some(Language::Java) => (100, true),
        Some(Language::Python) => (300, true),
        _ => (1000, false),
    };
    let limits = Limits {
        milliseconds: options.time_limit.unwrap_or(P::STATEMENT.limits.milliseconds),
        megabytes: options.memory_limit.unwrap_or(P::STATEMENT.limits.megabytes),
    };
    let room = Room {
        printing: options.time_limit.is_none(),
        time: is_hosted && options.time_limit.is_none(),
        memory: is_hosted && options.memory_limit.is_none(),
    };
    let candidate = Candidate::new(build, limits, room)?;

    let (outcome, count, name) = if own_inputs.is_empty() {
        let seed = options.seed.unwrap_or_else(generate::new_seed);
        output::line(&tr!("Seed {seed}: add `--seed {seed}` to repeat this run.", seed))?;
        let count = options.cases.unwrap_or(usual_count) as usize;
        let progress = Progress::new(count);
        (candidate.stress::<P>(seed, count, &|stage| progress.show(stage))?, count, None)
    } else {
        own_inputs::judge(&candidate, own_inputs, options.seed.unwrap_or(1), style)?
    };
    match outcome {
        Outcome::Passed(notes) => {
            output::print(&notes::on_a_pass(
                &candidate,
                &notes,
                limits,
                workshop.and_then(|workshop| workshop.other_version()),
                style,
            ))?;
            output::line(&tr!(
                "Accepted: {cases} passed.",
                cases = Noun("case", "cases").count(count)
            ))
        }
        Outcome::Failed(failure) => {
            output::print(&report::text(&candidate, &failure, name.as_deref(), style))?;
            report::limit_advice(&failure)
                .map_or(Ok(()), |advice| output::line(&format!("\n{advice}")))?;
            options.save.as_deref().map_or(Ok(()), |folder| save(folder, *failure))?;
            Err(Failure::Found)
        }
    }
}

/// The language of a command such as `python3 a.py`.
fn host(options: &Stress) -> Option<Language> {
    let name = Path::new(options.command.first()?).file_stem()?.to_str()?.to_lowercase();
    match name.trim_end_matches(|last: char| last.is_ascii_digit()) {
        "python" | "py" | "pypy" => Some(Language::Python),
        "java" => Some(Language::Java),
        _ => None,
    }
}

fn save<P: Problem>(folder: &Path, failure: tree_stress::Failure<P>) -> Result<(), Failure> {
    let files = [
        ("failing.in".to_owned(), failure.case.text.into_bytes()),
        ("expected.out".to_owned(), failure.case.expected.into_bytes()),
        ("actual.out".to_owned(), failure.trial.run.output),
    ];
    new_files::write(folder, &files)?;
    let saved =
        tr!("Saved failing.in, expected.out and actual.out in {folder}", folder = shown(folder));
    output::line(&format!("\n{saved}"))
}
