//! The table of `stress` against its floor: merely starting the same program as often.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::Result;

use crate::build::{self, Programs};
use crate::race::median;
use crate::workloads::Problem;

const CASES: usize = 1000;
const ROUNDS: usize = 11;

pub(crate) fn against_the_floor(programs: &Programs) -> Result<()> {
    println!("| `stress -- COMMAND`, 1,000 cases | Our time | The floor | Ratio |");
    println!("|---|--:|--:|--:|");
    for problem in [Problem::BstDelete, Problem::PathSum] {
        let program = programs.baseline(problem, "textbook");
        let sample = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("../../../fixtures/{}/sample.in", problem.name()));
        let mut rounds = Vec::new();
        for seed in 1..=ROUNDS {
            let stress = || {
                run(Command::new(programs.ours(problem))
                    .args(["stress", &format!("--seed={seed}"), "--"])
                    .arg(&program))
            };
            rounds.push((seconds(stress)?, seconds(|| start_many(&program, &sample))?));
        }
        let of = |figure: fn(&(f64, f64)) -> f64| median(rounds.iter().map(figure));
        let ours = of(|round| round.0);
        let floor = of(|round| round.1);
        let ratio = of(|round| round.0 / round.1);
        println!(
            "| {} | {ours:.2} s | {floor:.2} s | {ratio:.2}x |",
            problem.name()
        );
    }
    Ok(())
}

fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64())
}

fn run(command: &mut Command) -> Result<()> {
    build::run(command.env_remove("LD_LIBRARY_PATH").stdout(Stdio::null()))
}

/// On all cores, each time on the sample, and with the output thrown away.
fn start_many(program: &Path, input: &Path) -> Result<()> {
    let started = AtomicUsize::new(0);
    let work = || {
        while started.fetch_add(1, Ordering::Relaxed) < CASES {
            run(Command::new(program).stdin(File::open(input)?))?;
        }
        Ok(())
    };
    let cores = thread::available_parallelism()?.get();
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..cores).map(|_| scope.spawn(work)));
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().expect("a worker does not panic"))
    })
}
