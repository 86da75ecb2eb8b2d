//! Times the three programs against the C++ baselines and `stress` against its floor, and prints Markdown
//! tables. With the argument `fixes`, it measures the search for a fix instead.

mod build;
mod fixes;
mod measure;
mod race;
mod slips;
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
    if let [_, table, arguments @ ..] = &Vec::from_iter(std::env::args())[..]
        && table == "fixes"
    {
        return fixes::table(&programs, arguments);
    }
    tables::against_baselines(&programs, folder.path())?;
    println!();
    stress::against_the_floor(&programs)?;
    println!();
    tables::scaling(&programs, folder.path())
}
