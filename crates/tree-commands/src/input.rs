//! Gets the input from a file, a pipe or someone typing.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tree_core::{InputError, MAX_INPUT_BYTES, Source, grouped, tr};

use crate::contents::Contents;
use crate::failure::{Failure, shown};
use crate::terminal::{self, STDIN};

/// Reads `file` or standard input, and parses it. The text is dropped before solving starts.
pub(crate) fn read<T>(
    file: Option<&Path>,
    parse: impl Fn(&Source) -> Result<T, InputError>,
) -> Result<T, Failure> {
    let file = file.unwrap_or(Path::new("-"));
    let (name, contents) = if file == "-" && io::stdin().is_terminal() {
        let needs_more = |source: &Source| parse(source).is_err_and(|error| error.ended_early());
        (STDIN.to_owned(), Contents::Heap(terminal::typed(needs_more)?))
    } else {
        contents(file)?
    };
    let source = Source::new(&name, &*contents);
    parse(&source).map_err(|error| Failure::input(&error, &source))
}

/// The name for messages, and all the bytes. `-` is standard input.
pub(crate) fn contents(file: &Path) -> Result<(String, Contents), Failure> {
    let (name, contents) = if file == "-" {
        (STDIN.to_owned(), Contents::of_standard_input())
    } else {
        (shown(file), File::open(file).and_then(Contents::of_file))
    };
    match contents {
        Ok(contents) if contents.len() > MAX_INPUT_BYTES => Err(Failure::Plain(tr!(
            "{name} is larger than {limit} bytes, the limit",
            name,
            limit = grouped(MAX_INPUT_BYTES)
        ))),
        Ok(contents) => Ok((name, contents)),
        Err(error) => Err(Failure::Read(name, error)),
    }
}

/// The paths, with each folder replaced by its `.in` files in the order of their numbers.
pub(crate) fn with_folders_opened(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries = path.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = entries.map_err(|error| Failure::Read(shown(path), error))?;
        let inputs = entries
            .iter()
            .map(|entry| entry.path())
            .filter(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("in")));
        let inputs = inputs.sorted_by_key(|file| (file.as_os_str().len(), file.clone()));
        if inputs.len() == 0 {
            return Err(Failure::Plain(tr!(
                "the folder {name} has no .in files",
                name = shown(path)
            )));
        }
        files.extend(inputs);
    }
    Ok(files)
}
