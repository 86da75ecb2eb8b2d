//! The table of fixes: how often `stress` finds one, whether it holds, and how long that takes.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::TempDir;

use crate::build::Programs;
use crate::race::median;
use crate::workloads::Problem;

/// What became of one faulty program.
struct Row<'a> {
    set: &'a str,
    /// `one` for one edit, `loop` for one that makes a loop endless, and `more`.
    slip: &'a str,
    is_native: bool,
    has_loop_line: bool,
    /// If there is a fix: whether it passes with another seed.
    holds: Option<bool>,
    seconds: f64,
}

pub(crate) fn table(programs: &Programs) -> Result<()> {
    let lines = include_str!("../programs/slips.tsv").lines().skip(1);
    let rows: Vec<_> = lines.map(|line| run(programs, line)).try_collect()?;
    println!(
        "| Set | One-edit bugs fixed | Others fixed | Loops with their line | Fixes that fail another seed | C, C++: median, most | Java, Python: median, most |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for rows in rows.chunk_by(|a, b| a.set == b.set) {
        let share = |among: fn(&Row) -> bool, is_so: fn(&Row) -> bool| {
            let all = rows.iter().filter(|row| among(row));
            format!("{} of {}", all.clone().filter(|row| is_so(row)).count(), all.count())
        };
        let times = [true, false].map(|is_native| {
            let seconds =
                rows.iter().filter(|row| row.is_native == is_native).map(|row| row.seconds);
            format!("{:.1} s, {:.1} s", median(seconds.clone()), seconds.fold(0.0, f64::max))
        });
        let shares = [
            share(|row| row.slip != "more", |row| row.holds.is_some()),
            share(|row| row.slip == "more", |row| row.holds.is_some()),
            share(|row| row.slip == "loop", |row| row.has_loop_line),
            share(|row| row.holds.is_some(), |row| row.holds == Some(false)),
        ];
        println!("| {} | {} | {} |", rows[0].set, shares.join(" | "), times.join(" | "));
    }
    Ok(())
}

/// Runs one line of the list, and shows the end of its report on standard error.
fn run<'a>(programs: &Programs, line: &'a str) -> Result<Row<'a>> {
    let (path, slip, right, wrong) = line.split('\t').collect_tuple().context("four columns")?;
    let (set, problem, name) = path.split('/').collect_tuple().context("SET/PROBLEM/FILE")?;
    let problem =
        Problem::ALL.into_iter().find(|known| known.name() == problem).context("a problem")?;
    let text =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(path))?;
    let folder = TempDir::new()?;
    fs::write(
        folder.path().join(name),
        text.replacen(&right.replace('↵', "\n"), &wrong.replace('↵', "\n"), 1),
    )?;
    let stress = |arguments: &[&str]| {
        let mut command = Command::new(programs.ours(problem));
        command
            .env_remove("LD_LIBRARY_PATH")
            .current_dir(folder.path())
            .arg("stress")
            .args(arguments)
            .output()
    };
    let start = Instant::now();
    let done = stress(&[name, "--seed=1", "--save=bug"])?;
    let (seconds, report) = (start.elapsed().as_secs_f64(), String::from_utf8(done.stdout)?);
    ensure!(done.status.code() == Some(1), "{line} does not fail:\n{report}");

    let extension = name.rsplit('.').next().unwrap_or_default();
    let fixed = format!("bug/fixed.{extension}");
    let again =
        folder.path().join(&fixed).exists().then(|| stress(&[&fixed, "--seed=2", "--no-fix"]));
    let change = report
        .split_once("A change that fixes it:")
        .map_or("\n  no fix\n", |(_, rest)| rest.split("\n\n").next().unwrap_or(rest));
    eprintln!("{line}\t{seconds:.1} s{change}\n");
    Ok(Row {
        set,
        slip,
        is_native: extension.starts_with('c'),
        has_loop_line: report.contains("this loop had not ended"),
        holds: again.transpose()?.map(|again| again.status.success()),
        seconds,
    })
}
