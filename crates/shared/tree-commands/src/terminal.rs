//! Input that is typed or pasted.

use std::io::{self, BufRead};

use tree_core::{Source, grouped, tr};

use crate::error::CommandError;
use crate::output;

/// What messages call standard input.
pub(crate) const STDIN: &str = "<stdin>";
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
/// A Linux terminal drops the rest of a line after this many bytes.
const LONGEST_LINE: usize = 4095;

/// Takes lines for as long as the input needs more, and then whatever else was pasted with them,
/// which the shell would otherwise run.
pub(crate) fn typed(needs_more: impl Fn(&Source) -> bool) -> Result<Vec<u8>, CommandError> {
    output::note(&tr!(
        "Type or paste the input (--help shows the format, {key} gives up).",
        key = END_OF_INPUT
    ));
    let unreadable = |error| CommandError::Read(STDIN.to_owned(), error);
    let mut text = Vec::new();
    loop {
        let length = io::stdin()
            .lock()
            .read_until(b'\n', &mut text)
            .map_err(unreadable)?;
        let is_cut = cfg!(target_os = "linux") && length == LONGEST_LINE + 1;
        if length == 0 || !text.ends_with(b"\n") {
            return Ok(text);
        } else if is_cut || !needs_more(&Source::new(STDIN, &text)) {
            take_the_rest(&mut text).map_err(unreadable)?;
            let cut = tr!(
                "the terminal cut a line after {most} bytes: save the input in a file, and give its name",
                most = grouped(LONGEST_LINE)
            );
            return if is_cut {
                Err(CommandError::Plain(cut))
            } else {
                Ok(text)
            };
        }
    }
}

/// Reads until a tenth of a second brings nothing. The last line may have no line end.
#[cfg(unix)]
fn take_the_rest(text: &mut Vec<u8>) -> io::Result<()> {
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

    let by_lines = tcgetattr(io::stdin())?;
    let mut by_bytes = by_lines.clone();
    by_bytes.local_modes.remove(LocalModes::ICANON);
    by_bytes.special_codes[SpecialCodeIndex::VMIN] = 0;
    by_bytes.special_codes[SpecialCodeIndex::VTIME] = 1;
    tcsetattr(io::stdin(), OptionalActions::Now, &by_bytes)?;
    let read = io::Read::read_to_end(&mut io::stdin(), text);
    tcsetattr(io::stdin(), OptionalActions::Now, &by_lines)?;
    // An end-of-file key that was typed ahead arrives as a byte.
    while text.pop_if(|byte| matches!(byte, 0 | 4)).is_some() {}
    read.map(drop)
}

#[cfg(windows)]
fn take_the_rest(text: &mut Vec<u8>) -> io::Result<()> {
    use crossterm::event::{self, KeyCode};

    while event::poll(std::time::Duration::from_millis(100))? {
        match event::read()?.as_key_press_event().map(|key| key.code) {
            Some(KeyCode::Char(character)) => text.extend(character.to_string().bytes()),
            Some(KeyCode::Enter) => text.push(b'\n'),
            Some(KeyCode::Tab) => text.push(b'\t'),
            _ => {}
        }
    }
    Ok(())
}
