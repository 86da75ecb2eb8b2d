//! The `stress` command: search for a failure, shrink it, name the mistake, and report.

mod difference;
mod mistake;
mod plan;
mod report;
mod search;
mod shrink;

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tree_core::Noun;
use tree_judge::{Judge, Limits, Program, Verdict};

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

    let progress = progress_bar(options.cases);
    let cases = plan::cases::<P>(seed, options.cases as usize).inspect(|_| progress.inc(1));
    let found = search::first::<P>(&judge, cases, |_, run| run.verdict != Verdict::Accepted)?;
    let Some((index, found)) = found else {
        drop(progress);
        let cases = Noun("case", "cases").count(options.cases as usize);
        return output::print(&format!("Accepted: {cases} passed.\n"));
    };
    progress.set_message("shrinking");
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

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(cases: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
    let bar = ProgressBar::new(cases.into()).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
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
