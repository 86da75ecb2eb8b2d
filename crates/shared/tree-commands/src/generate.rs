//! The `generate` command.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use tree_cases::Problem;
use tree_cases::{Random, answer, complete_tree, fair_input, suite};
use tree_core::tr;

use crate::arguments::Generate;
use crate::case_files::has_extension;
use crate::error::{CommandError, error, shown};
use crate::shell::quoted_path;
use crate::{new_files, output};

pub(crate) fn run<P: Problem>(options: &Generate) -> Result<(), CommandError> {
    if let Some(folder) = &options.suite {
        return write_suite::<P>(folder, options.seed.unwrap_or(1));
    }
    let seed = options.seed.unwrap_or_else(|| {
        let seed = new_seed();
        output::note(&tr!(
            "Seed {seed}: add `--seed {seed}` to get this input again.",
            seed
        ));
        seed
    });
    let shape = P::STATEMENT
        .shapes
        .iter()
        .find(|shape| shape.name() == options.shape);
    let nodes = options.nodes;
    let random = &mut Random::new(seed);
    let grow = |nodes, random: &mut Random| {
        shape.map_or_else(|| complete_tree(nodes), |shape| shape.tree(nodes, random))
    };
    // The judge's values have 32 bits.
    let most = options
        .max_value
        .map(|most| most.min(i32::MAX as u64) as i64);
    let text = P::generate(&grow, nodes, most, random);
    let text = text.ok_or_else(|| {
        let most = options.max_value.unwrap_or_default();
        CommandError::Plain(tr!("there are too few values between -{most} and {most} for {nodes} nodes: raise `--max-value`", most, nodes))
    })?;
    options.to.write(false, |_| text)
}

/// A seed that is short enough to type again.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

fn write_suite<P: Problem>(folder: &Path, seed: u64) -> Result<(), CommandError> {
    if has_extension(folder, &["zip"]) {
        return Err(CommandError::Refused(error(tr!(
            "`--suite` writes a folder, and no zip. Write `--suite {folder}`, then select the files in that folder and zip them",
            folder = quoted_path(&folder.with_extension(""))
        ))));
    }
    let mut files = Vec::new();
    let mut listing = String::new();
    for (number, (purpose, text)) in (1..).zip(suite::<P>(seed)) {
        let name = format!("{number}.in");
        let expected = answer::<P>(&fair_input::<P>(&text)?);
        listing += &format!("{name:>6}  {purpose}\n");
        files.push((name, text.into_bytes()));
        files.push((format!("{number}.out"), expected.into_bytes()));
    }
    new_files::write(folder, &files)?;
    let count = files.len() / 2;
    let summary = tr!(
        "Wrote {count} cases and their answers to {folder}",
        count,
        folder = shown(folder)
    );
    output::line(&(listing + &summary))
}
