//! Builds the contenders.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::workloads::Problem;

/// Where the executables are.
pub(crate) struct Programs {
    ours: PathBuf,
    baselines: PathBuf,
}

impl Programs {
    pub(crate) fn ours(&self, problem: Problem) -> PathBuf {
        self.ours.join(format!("{}{EXE_SUFFIX}", problem.name()))
    }

    /// `style` is `textbook` or `tuned`.
    pub(crate) fn baseline(&self, problem: Problem, style: &str) -> PathBuf {
        self.baselines
            .join(format!("{}-{style}{EXE_SUFFIX}", problem.name()))
    }
}

/// Builds our programs in the target folder, and the baselines in `folder`.
pub(crate) fn all(folder: &Path) -> Result<Programs> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let ours = env::current_exe()?.with_file_name("..").join("release");
    let programs = Programs {
        ours,
        baselines: folder.to_owned(),
    };
    let packages = Problem::ALL
        .iter()
        .flat_map(|problem| ["-p", problem.name()]);
    run(Command::new(env!("CARGO"))
        .args(["build", "--release", "-p", "tree-stress"])
        .args(packages)
        .current_dir(here))?;
    for (problem, style) in Problem::ALL
        .into_iter()
        .cartesian_product(["textbook", "tuned"])
    {
        let source = here.join(format!("baselines/{}.{style}.cpp", problem.name()));
        run(Command::new("g++")
            .args(["-O2", "-o"])
            .arg(programs.baseline(problem, style))
            .arg(source))?;
    }
    Ok(programs)
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
