//! Gets the input from a file, a pipe or someone typing.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tree_core::{InputError, MAX_INPUT_BYTES, Source, grouped, tr};

use crate::contents::Contents;
use crate::error::{CommandError, shown};
use crate::terminal::{self, STDIN};

/// Reads `file` or standard input, and parses it. The text is dropped before solving starts.
pub(crate) fn read<T>(
    file: Option<&Path>,
    parse: impl Fn(&Source) -> Result<T, InputError>,
) -> Result<T, CommandError> {
    let file = file.unwrap_or(Path::new("-"));
    let (name, contents) = if file == "-" && io::stdin().is_terminal() {
        let needs_more = |source: &Source| parse(source).is_err_and(|error| error.ended_early());
        (
            STDIN.to_owned(),
            Contents::Heap(terminal::typed(needs_more)?),
        )
    } else {
        contents(file)?
    };
    let source = Source::new(&name, &*contents);
    parse(&source).map_err(|error| CommandError::input(&error, &source))
}

/// What messages call a file. `-` is standard input.
pub(crate) fn name(file: &Path) -> String {
    if file == "-" {
        STDIN.to_owned()
    } else {
        shown(file)
    }
}

/// The name for messages, and all the bytes.
pub(crate) fn contents(file: &Path) -> Result<(String, Contents), CommandError> {
    let name = name(file);
    let contents = if file == "-" {
        Contents::of_standard_input()
    } else {
        File::open(file).and_then(Contents::of_file)
    };
    match contents {
        Ok(contents) if contents.len() > MAX_INPUT_BYTES => Err(CommandError::Plain(tr!(
            "{name} is larger than {limit} bytes, the limit",
            name,
            limit = grouped(MAX_INPUT_BYTES)
        ))),
        Ok(contents) => Ok((name, contents)),
        Err(error) => Err(CommandError::Read(name, error)),
    }
}

/// The paths, with each folder replaced by its `.in` files in the order of their numbers.
pub(crate) fn with_folders_opened(paths: &[PathBuf]) -> Result<Vec<PathBuf>, CommandError> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let inputs = files_in(path, "in")?;
        if inputs.is_empty() {
            return Err(CommandError::Plain(tr!(
                "the folder {name} has no .in files",
                name = shown(path)
            )));
        }
        files.extend(inputs);
    }
    Ok(files)
}

/// The files of a folder that have this extension, in the order of their numbers.
pub(crate) fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, CommandError> {
    let entries = folder
        .read_dir()
        .and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(|error| CommandError::Read(shown(folder), error))?;
    let files = entries.iter().map(|entry| entry.path());
    let files = files.filter(|file| {
        file.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case(extension))
    });
    Ok(files
        .sorted_by_key(|file| (file.as_os_str().len(), file.clone()))
        .collect())
}
