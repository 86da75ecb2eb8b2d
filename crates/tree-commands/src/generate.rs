//! The `generate` command.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use tree_cases::Random;
use tree_core::Source;

use crate::arguments::Generate;
use crate::failure::{Failure, shown};
use crate::{Problem, answer, new_files, output, suite};

pub(crate) fn run<P: Problem>(options: &Generate) -> Result<(), Failure> {
    if let Some(folder) = &options.suite {
        return write_suite::<P>(folder, options.seed.unwrap_or(1));
    }
    let seed = options.seed.unwrap_or_else(|| {
        let seed = new_seed();
        output::note(&format!("Seed {seed}: add `--seed {seed}` to get this input again."));
        seed
    });
    output::print(&P::generate(options.shape, options.nodes, &mut Random::new(seed)))
}

/// A seed that is short enough to type again.
pub(crate) fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

fn write_suite<P: Problem>(folder: &Path, seed: u64) -> Result<(), Failure> {
    let (mut files, mut listing) = (Vec::new(), String::new());
    for (number, (purpose, text)) in (1..).zip(suite::cases::<P>(seed)) {
        let name = format!("{number}.in");
        let source = Source::new(&name, &text);
        let input = P::read(&source).map_err(|error| Failure::input(&error, &source))?;
        listing += &format!("{name:>6}  {purpose}\n");
        files.push((name, text.into_bytes()));
        files.push((format!("{number}.out"), answer::<P>(&input).into_bytes()));
    }
    new_files::write(folder, &files)?;
    let count = files.len() / 2;
    output::print(&format!("{listing}Wrote {count} cases and their answers to {}\n", shown(folder)))
}
