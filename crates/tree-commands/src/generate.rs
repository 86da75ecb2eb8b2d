//! The `generate` command.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use tree_cases::{Case, Random, suite};
use tree_core::tr;

use crate::arguments::Generate;
use crate::failure::{Failure, shown};
use crate::{Problem, new_files, output};

pub(crate) fn run<P: Problem>(options: &Generate) -> Result<(), Failure> {
    if let Some(folder) = &options.suite {
        return write_suite::<P>(folder, options.seed.unwrap_or(1));
    }
    let seed = options.seed.unwrap_or_else(|| {
        let seed = new_seed();
        output::note(&tr!("Seed {seed}: add `--seed {seed}` to get this input again.", seed));
        seed
    });
    options.to.write(false, |_| P::generate(options.shape, options.nodes, &mut Random::new(seed)))
}

/// A seed that is short enough to type again.
pub(crate) fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

fn write_suite<P: Problem>(folder: &Path, seed: u64) -> Result<(), Failure> {
    let (mut files, mut listing) = (Vec::new(), String::new());
    for (number, (purpose, text)) in (1..).zip(suite::<P>(seed)) {
        let name = format!("{number}.in");
        let Case { text, expected, .. } = Case::<P>::fair(text)?;
        listing += &format!("{name:>6}  {purpose}\n");
        files.push((name, text.into_bytes()));
        files.push((format!("{number}.out"), expected.into_bytes()));
    }
    new_files::write(folder, &files)?;
    let count = files.len() / 2;
    output::line(
        &(listing
            + &tr!(
                "Wrote {count} cases and their answers to {folder}",
                count,
                folder = shown(folder)
            )),
    )
}
