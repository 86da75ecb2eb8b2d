//! Times the three programs against the C++ baselines and `stress` against its floor, and prints Markdown tables.

mod build;
mod measure;
mod race;
mod stress;
mod tables;
mod workloads;

use anyhow::Result;
use tempfile::TempDir;

fn main() -> Result<()> {
    if measure::serve_if_asked()? {
        return Ok(());
    }
    let folder = TempDir::new()?;
    let programs = build::all(folder.path())?;
    tables::against_baselines(&programs, folder.path())?;
    println!();
    stress::against_the_floor(&programs)?;
    println!();
    tables::scaling(&programs, folder.path())
}
