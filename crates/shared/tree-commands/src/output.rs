//! Standard output and standard error, and what they can show.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anstream::ColorChoice;
use clap::ValueEnum;
use tree_core::tr;
use tree_draw::TextStyle;

use crate::arguments::OutputFile;
use crate::block_writer::BlockWriter;
use crate::error::{CommandError, error};
use crate::{language, new_files};

/// Extensions that promise another format than text.
const OTHER_FORMATS: [&str; 20] = [
    "dot", "gv", "png", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "emf", "eps", "pdf",
    "html", "htm", "ppt", "pptx", "doc", "docx", "json",
];

/// The standard library's handle searches every write for line ends; a plain file does not.
#[cfg(unix)]
type Stdout = std::fs::File;
#[cfg(not(unix))]
type Stdout = io::Stdout;

fn stdout() -> io::Result<Stdout> {
    #[cfg(unix)]
    return Ok(std::os::fd::AsFd::as_fd(&io::stdout())
        .try_clone_to_owned()?
        .into());
    #[cfg(not(unix))]
    return Ok(io::stdout());
}

/// Lets `write` fill standard output. A reader that has gone, as `head` does, is no error.
pub(crate) fn stream(
    write: impl FnOnce(&mut BlockWriter<Stdout>) -> io::Result<()>,
) -> Result<(), CommandError> {
    let written = stdout().and_then(|stdout| {
        let mut output = BlockWriter::new(stdout);
        write(&mut output)?;
        output.flush()
    });
    match written {
        Err(error) if !is_closed_pipe(&error) => Err(CommandError::Write(tr!("the output"), error)),
        _ => Ok(()),
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}

/// Prints `text` on standard output.
pub fn print(text: &str) -> Result<(), CommandError> {
    stream(|output| output.write_all(text.as_bytes()))
}

/// Prints `text` and a line end.
pub fn line(text: &str) -> Result<(), CommandError> {
    print(&format!("{text}\n"))
}

/// A line on standard error. If that fails too, there is nowhere left to say so.
pub fn note(text: &str) {
    _ = writeln!(anstream::stderr(), "{text}");
}

/// True on a terminal that shows colour, unless `NO_COLOR` is set.
pub(crate) fn has_colour() -> bool {
    // Setting up the stream also switches on colour codes in a Windows console.
    anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi
}

/// What standard output can show. `ascii` is the user's own wish.
pub fn text_style(ascii: bool) -> TextStyle {
    let size = io::stdout()
        .is_terminal()
        .then(terminal_size::terminal_size)
        .flatten();
    let width = size.map_or(TextStyle::PLAIN.width, |(width, _)| usize::from(width.0));
    TextStyle {
        width,
        ascii: ascii || language::has_old_console(),
        colour: has_colour(),
    }
}

impl OutputFile {
    /// The format that was asked for, or else the one that the file's extension names.
    pub(crate) fn format<F: ValueEnum>(&self, asked: Option<F>) -> Result<Option<F>, CommandError> {
        let extension = self
            .output
            .as_deref()
            .and_then(Path::extension)
            .unwrap_or_default();
        let kind = extension.to_string_lossy().to_lowercase();
        let named = F::from_str(if kind == "gv" { "dot" } else { &kind }, false).ok();
        if asked.is_none() && named.is_none() && OTHER_FORMATS.contains(&&*kind) {
            return Err(CommandError::Refused(error(tr!(
                "this command cannot write a .{kind} file: write an .svg file, which browsers and PowerPoint open",
                kind
            ))));
        }
        Ok(asked.or(named))
    }

    /// Writes the text that `make` gives for the style of its destination.
    pub(crate) fn write(
        &self,
        ascii: bool,
        make: impl FnOnce(TextStyle) -> String,
    ) -> Result<(), CommandError> {
        match &self.output {
            Some(path) => {
                let text = make(TextStyle {
                    ascii,
                    ..TextStyle::PLAIN
                });
                new_files::write_all(&[(path.clone(), text.as_bytes())])
            }
            None => print(&make(text_style(ascii))),
        }
    }
}
