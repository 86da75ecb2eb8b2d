//! Gets the input from a file, a pipe or someone typing.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use tree_core::{InputError, MAX_INPUT_BYTES, Source};

use crate::failure::{Failure, shown};
use crate::output;

const STDIN: &str = "<stdin>";
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

/// Reads `file` or standard input, and parses it. The text is dropped before solving starts.
pub(crate) fn read<T>(
    file: Option<&Path>,
    parse: impl Fn(&Source) -> Result<T, InputError>,
) -> Result<T, Failure> {
    let file = file.unwrap_or(Path::new("-"));
    let source = if file == "-" && io::stdin().is_terminal() {
        typed(|source| parse(source).is_err_and(|error| error.ended_early()))?
    } else {
        let (name, bytes) = bytes(file)?;
        Source::new(&name, bytes)
    };
    parse(&source).map_err(|error| Failure::input(&error, &source))
}

/// The name for messages, and all the bytes. `-` is standard input.
pub(crate) fn bytes(file: &Path) -> Result<(String, Vec<u8>), Failure> {
    let (name, bytes) = if file == "-" {
        (STDIN.to_owned(), standard_input())
    } else {
        (shown(file), File::open(file).and_then(whole_file))
    };
    match bytes {
        Ok(bytes) if bytes.len() > MAX_INPUT_BYTES => Err(Failure::TooLarge(name)),
        Ok(bytes) => Ok((name, bytes)),
        Err(error) => Err(Failure::Read(name, error)),
    }
}

/// As a file, standard input tells its size if it has one.
#[cfg(unix)]
fn standard_input() -> io::Result<Vec<u8>> {
    whole_file(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into())
}

#[cfg(not(unix))]
fn standard_input() -> io::Result<Vec<u8>> {
    just_past_the_limit(io::stdin(), 0)
}

fn whole_file(file: File) -> io::Result<Vec<u8>> {
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    just_past_the_limit(file, size)
}

fn just_past_the_limit(reader: impl Read, expected_size: u64) -> io::Result<Vec<u8>> {
    let most = MAX_INPUT_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected_size.min(most) as usize + 1)?;
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Takes lines from the terminal for as long as the input needs more.
fn typed(needs_more: impl Fn(&Source) -> bool) -> Result<Source, Failure> {
    output::note(&format!(
        "Type or paste the input (--help shows the format, {END_OF_INPUT} gives up)."
    ));
    let mut text = Vec::new();
    loop {
        let line = io::stdin().lock().read_until(b'\n', &mut text);
        let length = line.map_err(|error| Failure::Read(STDIN.to_owned(), error))?;
        let source = Source::new(STDIN, text.clone());
        if length == 0 || !text.ends_with(b"\n") || !needs_more(&source) {
            return Ok(source);
        }
    }
}
