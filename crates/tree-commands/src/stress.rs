//! The `stress` command: search for a failure, shrink it, name the mistake, and report.

mod difference;
mod mistake;
mod plan;
mod progress;
mod report;
mod search;
mod shrink;

use std::path::Path;

use tree_core::Noun;
use tree_judge::{Judge, Limits, Program, Verdict};

use self::progress::Progress;
use self::report::Report;
use self::search::Finding;
use crate::arguments::Stress;
use crate::failure::{Failure, shown};
use crate::{Problem, generate, new_files, output};

pub(crate) fn run<P: Problem>(options: &Stress) -> Result<(), Failure> {
    let program = match &options.source {
        Some(source) => Program::from_source(source)?,
        None => Program::from_command(options.command.clone()),
    };
    let limits = Limits { milliseconds: options.time_limit, megabytes: options.memory_limit };
    let judge = Judge::new(program, limits)?;
    let seed = options.seed.unwrap_or_else(generate::new_seed);
    output::print(&format!("Seed {seed}: add `--seed {seed}` to repeat this run.\n"))?;

    let count = options.cases as usize;
    let progress = Progress::new(count);
    let cases = plan::cases::<P>(seed, count).enumerate().map(|(done, case)| {
        progress.at(done);
        case
    });
    let found = search::first::<P>(&judge, cases, |_, run| run.verdict != Verdict::Accepted)?;
    let Some((index, found)) = found else {
        drop(progress);
        let cases = Noun("case", "cases").count(count);
        return output::print(&format!("Accepted: {cases} passed.\n"));
    };
    progress.say("Found a failure; shrinking it...");
    let (finding, is_minimal) = shrink::shrink::<P>(&judge, found)?;
    let mistake = mistake::recognise::<P>(&judge, &finding, seed)?;
    drop(progress);

    let report = Report { case_number: index + 1, finding: &finding, is_minimal, mistake, limits };
    output::print(&report.to_text(output::text_style(false)))?;
    if let Some(folder) = &options.save {
        save(folder, finding)?;
    }
    Err(Failure::Found)
}

fn save<P: Problem>(folder: &Path, Finding { case, run }: Finding<P>) -> Result<(), Failure> {
    let files = [
        ("failing.in".to_owned(), case.text.into_bytes()),
        ("expected.out".to_owned(), case.expected.into_bytes()),
        ("actual.out".to_owned(), run.output),
    ];
    new_files::write(folder, &files)?;
    output::print(&format!(
        "\nSaved failing.in, expected.out and actual.out in {}\n",
        shown(folder)
    ))
}
