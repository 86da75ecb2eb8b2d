//! The `validate` command.

use std::path::{Path, PathBuf};

use tree_cases::read_strictly;
use tree_core::{Source, tr, translated};

use crate::failure::Failure;
use crate::{Problem, input, output};

pub(crate) fn run<P: Problem>(files: &[PathBuf]) -> Result<(), Failure> {
    let mut result = Ok(());
    for file in &input::with_folders_opened(files)? {
        match check_file::<P>(file) {
            Ok(line) => output::line(&line)?,
            Err(fault) => {
                output::note(&fault.to_string());
                result = Err(Failure::Found);
            }
        }
    }
    result
}

fn check_file<P: Problem>(file: &Path) -> Result<String, Failure> {
    let (name, bytes) = input::contents(file)?;
    let source = Source::new(&name, &*bytes);
    let input = read_strictly::<P>(&source, &bytes);
    Ok(match P::doubt(&input.map_err(|error| Failure::input(&error, &source))?) {
        None => tr!("{name}: valid", name),
        Some(doubt) => tr!(
            "{name}: valid, but correct programs may differ on it: {doubt}",
            name,
            doubt = translated(doubt)
        ),
    })
}
