//! The table of fixes: how often `stress` finds one, whether it holds, and how long that takes.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{fs, iter};

use anyhow::{Result, ensure};
use itertools::{Itertools, chain};
use tempfile::TempDir;
use tree_cases::Random;

use crate::build::Programs;
use crate::race::median;
use crate::slips::Program;

/// How many programs with a pair of slips are tried.
const PAIRS: usize = 30;

/// What became of one program.
struct Outcome {
    is_native: bool,
    /// If there is a fix: whether it passes with another seed.
    holds: Option<bool>,
    /// Whether the report has a change that mends one fault, and the cause of another.
    is_partly_mended: bool,
    seconds: f64,
}

/// The executables that take turns on each program, so that their times can be compared.
struct Releases<'a> {
    ours: &'a Programs,
    /// Each of these holds the executables of another release.
    folders: Vec<PathBuf>,
    options: Vec<&'a str>,
}

/// Each argument is an option for `stress`, or names a fault, a file, or a folder with the executables
/// of another release. `--pairs=SEED` also pairs the slips that are fixed alone.
pub(crate) fn table(ours: &Programs, arguments: &[String]) -> Result<()> {
    let mut programs = Program::all()?;
    let (mut options, names): (Vec<&str>, Vec<&str>) = arguments
        .iter()
        .map(String::as_str)
        .partition(|word| word.starts_with("--"));
    let seed = options
        .iter()
        .find_map(|option| option.strip_prefix("--pairs="));
    let seed: Option<u64> = seed.map(str::parse).transpose()?;
    options.retain(|option| !option.starts_with("--pairs="));
    let (words, folders): (Vec<_>, Vec<_>) = names
        .into_iter()
        .partition(|word| programs.iter().any(|program| program.is_called(word)));
    programs.retain(|program| words.is_empty() || words.iter().any(|word| program.is_called(word)));
    let folders = folders.into_iter().map(path::absolute).try_collect()?;
    let releases = Releases {
        ours,
        folders,
        options,
    };

    println!(
        "| Fault | Release | Fixed | One fault mended | Fixes that fail another seed | C, C++: median, most | Java, Python: median, most |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    let mut fixed = Vec::new();
    for group in programs.chunk_by(|a, b| a.fault == b.fault) {
        fixed.extend(releases.print_rows(group)?);
    }
    if let Some(seed) = seed {
        releases.print_rows(&pairs(&fixed, seed))?;
    }
    Ok(())
}

/// Right programs with two of their slips, chosen by a seed.
fn pairs(fixed: &[&Program], seed: u64) -> Vec<Program> {
    let slips = fixed.iter().filter(|program| program.fault == "one slip");
    let mut pairs = slips
        .array_combinations()
        .filter_map(|[one, other]| one.with_slip_of(other))
        .collect_vec();
    Random::new(seed).shuffle(&mut pairs);
    pairs.truncate(PAIRS);
    pairs
}

impl Releases<'_> {
    /// Prints a row for each release, and gives the programs that this one has fixed.
    fn print_rows<'p>(&self, group: &'p [Program]) -> Result<Vec<&'p Program>> {
        let others = self.folders.iter().map(|folder| folder.to_string_lossy());
        let mut rows = chain(["this".into()], others)
            .map(|name| (name, Vec::new()))
            .collect_vec();
        for program in group {
            let this = self.ours.ours(program.problem);
            let file = PathBuf::from(this.file_name().unwrap_or_default());
            let executables = chain([this], self.folders.iter().map(|folder| folder.join(&file)));
            for (executable, (_, outcomes)) in executables.zip(&mut rows) {
                outcomes.push(run(&executable, program, &self.options)?);
            }
        }
        if let Some(Program { fault, .. }) = group.first() {
            for (name, outcomes) in &rows {
                println!("| {fault} | {name} | {} |", figures(outcomes));
            }
        }
        let results = iter::zip(group, &rows[0].1);
        Ok(results
            .filter(|(_, outcome)| outcome.holds == Some(true))
            .map(|(program, _)| program)
            .collect())
    }
}

fn figures(outcomes: &[Outcome]) -> String {
    let fixes = outcomes
        .iter()
        .filter_map(|outcome| outcome.holds)
        .collect_vec();
    let [native, others] = [true, false].map(|is_native| {
        let alike = outcomes
            .iter()
            .filter(|outcome| outcome.is_native == is_native);
        let seconds = alike.map(|outcome| outcome.seconds);
        let most = seconds.clone().reduce(f64::max);
        most.map_or(String::new(), |most| {
            format!("{:.1} s, {most:.1} s", median(seconds))
        })
    });
    let wrong = fixes.iter().filter(|&&holds| !holds).count();
    let partly = outcomes.iter().filter(|it| it.is_partly_mended).count();
    format!(
        "{} of {} | {partly} | {wrong} | {native} | {others}",
        fixes.len(),
        outcomes.len()
    )
}

/// Shows the report on standard error, for a person to judge the fix.
fn run(executable: &Path, program: &Program, options: &[&str]) -> Result<Outcome> {
    let folder = TempDir::new()?;
    fs::write(folder.path().join(program.name), &program.source)?;
    let stress = |arguments: &[&str]| {
        let mut command = Command::new(executable);
        command
            .env_remove("LD_LIBRARY_PATH")
            .current_dir(folder.path());
        command.arg("stress").args(arguments).output()
    };
    let start = Instant::now();
    let done = stress(&[&[program.name, "--seed=1", "--save=bug"], options].concat())?;
    let seconds = start.elapsed().as_secs_f64();
    let report = String::from_utf8(done.stdout)?;
    eprintln!(
        "=== {}\t{seconds:.1} s\t{}\n{report}",
        executable.display(),
        program.line
    );
    let status = i32::from(program.fault != "none");
    ensure!(
        done.status.code() == Some(status),
        "the exit status is not {status}"
    );

    let fixed = format!("bug/fixed.{}", program.extension());
    let again = folder
        .path()
        .join(&fixed)
        .exists()
        .then(|| stress(&[&fixed, "--seed=2", "--no-fix"]));
    Ok(Outcome {
        is_native: program.extension().starts_with('c'),
        is_partly_mended: report.contains("A change that mends one fault:"),
        holds: again.transpose()?.map(|again| again.status.success()),
        seconds,
    })
}
