//! Times the three programs against the C++ baselines and `stress` against its floor, and prints Markdown
//! tables. With the argument `fixes`, it measures the search for a fix instead, and with `triggers`
//! it tries to refute what wrong programs are told.

mod build;
mod fixes;
mod measure;
mod race;
mod slips;
mod stress;
mod tables;
mod triggers;
mod workloads;

use anyhow::Result;
use tempfile::TempDir;

fn main() -> Result<()> {
    if tree_judge::supervise_if_asked() || measure::serve_if_asked()? {
        return Ok(());
    }
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let table = arguments.first().map(String::as_str);
    if table == Some("triggers") {
        return triggers::table(&arguments[1..]);
    }
    let folder = TempDir::new()?;
    let programs = build::all(folder.path())?;
    if table == Some("fixes") {
        return fixes::table(&programs, &arguments[1..]);
    }
    tables::against_baselines(&programs, folder.path())?;
    println!();
    stress::against_the_floor(&programs)?;
    println!();
    tables::scaling(&programs, folder.path())
}
