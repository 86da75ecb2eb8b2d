//! Gets the input from a file, a pipe or someone typing.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::ops::Deref;
use std::path::Path;

use tree_core::{InputError, MAX_INPUT_BYTES, Source, grouped, tr};

use crate::contents::Contents;
use crate::error::{CommandError, shown};
use crate::terminal::{self, STDIN};

/// A zip starts with these bytes.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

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
        named_contents(file)?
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
pub fn contents(file: &Path) -> Result<(String, impl Deref<Target = [u8]> + use<>), CommandError> {
    named_contents(file)
}

fn named_contents(file: &Path) -> Result<(String, Contents), CommandError> {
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
        Ok(contents) if contents.starts_with(ZIP_SIGNATURE) => Err(CommandError::Plain(tr!(
            "{name} is a zip: unpack it, and give the folder or a file in it",
            name
        ))),
        Ok(contents) => Ok((name, contents)),
        Err(error) => Err(CommandError::Read(name, error)),
    }
}
