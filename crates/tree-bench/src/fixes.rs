//! The table of fixes: how often `stress` finds one, whether it holds, and how long that takes.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use itertools::{Itertools, chain};
use tempfile::TempDir;

use crate::build::Programs;
use crate::race::median;
use crate::slips::Program;

/// What became of one program.
struct Outcome {
    is_native: bool,
    /// If there is a fix: whether it passes with another seed.
    holds: Option<bool>,
    seconds: f64,
}

/// Each argument is an option for `stress`, or names a set, a fault, or a folder with the executables
/// of another release. The releases take turns on each program, so that their times can be compared.
pub(crate) fn table(ours: &Programs, arguments: &[String]) -> Result<()> {
    let mut programs = Program::all()?;
    let (options, names): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(String::as_str).partition(|word| word.starts_with("--"));
    let (words, folders): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|word| programs.iter().any(|program| program.is_called(word)));
    programs.retain(|program| words.is_empty() || words.iter().any(|word| program.is_called(word)));
    let folders: Vec<_> = folders.into_iter().map(path::absolute).try_collect()?;
    println!(
        "| Set | Fault | Release | Fixed | Fixes that fail another seed | C, C++: median, most | Java, Python: median, most |"
    );
    println!("|---|---|---|--:|--:|--:|--:|");
    for group in programs.chunk_by(|a, b| (a.set, a.fault) == (b.set, b.fault)) {
        let names = chain(["this".into()], folders.iter().map(|folder| folder.to_string_lossy()));
        let mut releases = names.map(|name| (name, Vec::new())).collect_vec();
        for program in group {
            let this = ours.ours(program.problem);
            let file = PathBuf::from(this.file_name().unwrap_or_default());
            let executables = chain([this], folders.iter().map(|folder| folder.join(&file)));
            for (executable, (_, outcomes)) in executables.zip(&mut releases) {
                outcomes.push(run(&executable, program, &options)?);
            }
        }
        for (name, outcomes) in releases {
            println!("| {} | {} | {name} | {} |", group[0].set, group[0].fault, figures(&outcomes));
        }
    }
    Ok(())
}

fn figures(outcomes: &[Outcome]) -> String {
    let fixes = outcomes.iter().filter_map(|outcome| outcome.holds).collect_vec();
    let [native, others] = [true, false].map(|is_native| {
        let alike = outcomes.iter().filter(|outcome| outcome.is_native == is_native);
        let seconds = alike.map(|outcome| outcome.seconds);
        let most = seconds.clone().reduce(f64::max);
        most.map_or(String::new(), |most| format!("{:.1} s, {most:.1} s", median(seconds)))
    });
    let wrong = fixes.iter().filter(|&&holds| !holds).count();
    format!("{} of {} | {wrong} | {native} | {others}", fixes.len(), outcomes.len())
}

/// Shows the report on standard error, for a person to judge the fix.
fn run(executable: &Path, program: &Program, options: &[&str]) -> Result<Outcome> {
    let folder = TempDir::new()?;
    fs::write(folder.path().join(program.name), &program.source)?;
    let stress = |arguments: &[&str]| {
        let mut command = Command::new(executable);
        command.env_remove("LD_LIBRARY_PATH").current_dir(folder.path());
        command.arg("stress").args(arguments).output()
    };
    let start = Instant::now();
    let done = stress(&[&[program.name, "--seed=1", "--save=bug"], options].concat())?;
    let seconds = start.elapsed().as_secs_f64();
    let report = String::from_utf8(done.stdout)?;
    eprintln!("=== {}\t{seconds:.1} s\t{}\n{report}", executable.display(), program.line);
    let status = i32::from(program.fault != "none");
    ensure!(done.status.code() == Some(status), "the exit status is not {status}");

    let fixed = format!("bug/fixed.{}", program.extension());
    let again =
        folder.path().join(&fixed).exists().then(|| stress(&[&fixed, "--seed=2", "--no-fix"]));
    Ok(Outcome {
        is_native: program.extension().starts_with('c'),
        holds: again.transpose()?.map(|again| again.status.success()),
        seconds,
    })
}
