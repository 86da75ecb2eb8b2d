//! From the arguments to the command, and from its result to the exit status.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use tree_cases::Problem;
use tree_core::tr;

use crate::arguments::{self, Arguments, Command};
use crate::error::{CommandError, error};
use crate::{draw, explain, generate, input, language, mistyped, output, stress, validate};

/// The whole program for the problem `P`.
pub fn run<P: Problem>() -> ExitCode {
    let words = words();
    language::choose(&words, &[P::STATEMENT.chinese]);
    let better_cause = || mistyped::cause(&P::STATEMENT, &words);
    let result = match arguments::parse::<P>(&words) {
        Ok(arguments) => dispatch::<P>(arguments, &words).map_err(|failure| match failure {
            CommandError::Read(..) | CommandError::Input(_) => {
                better_cause().map_or(failure, CommandError::Plain)
            }
            failure => failure,
        }),
        Err(usage) => match usage.use_stderr().then(better_cause).flatten() {
            Some(cause) => Err(CommandError::Refused(error(cause))),
            None => tell_usage(&usage),
        },
    };
    exit_status(result)
}

/// The words of the command line. cmd.exe leaves `*.in` to the program, so this expands it.
pub fn words() -> Vec<OsString> {
    wild::args_os().collect()
}

/// Prints the help or the version that was asked for, or else what is wrong with the command line.
pub fn tell_usage(usage: &clap::Error) -> Result<(), CommandError> {
    let text = usage.render();
    if usage.use_stderr() {
        if language::is_chinese() {
            output::note(&tr!(
                "The command line is wrong. `--help` shows how to use it."
            ));
        }
        Err(CommandError::Refused(
            text.ansi().to_string().trim_end().to_owned(),
        ))
    } else if output::has_colour() {
        output::print(&text.ansi().to_string())
    } else {
        output::print(&text.to_string())
    }
}

/// Tells why a command has failed, unless it has done so itself, and gives its status.
pub fn exit_status(result: Result<(), CommandError>) -> ExitCode {
    let Err(failure) = result else {
        return ExitCode::SUCCESS;
    };
    if !matches!(failure, CommandError::Found) {
        output::note(&failure.to_string());
    }
    failure.status()
}

fn dispatch<P: Problem>(arguments: Arguments, words: &[OsString]) -> Result<(), CommandError> {
    match arguments.command {
        None => solve::<P>(arguments.input.file.as_deref()),
        Some(Command::Draw(options)) => draw::run::<P>(&options),
        Some(Command::Explain(options)) => explain::run::<P>(&options),
        Some(Command::Validate { files }) => validate::run::<P>(&files),
        Some(Command::Generate(options)) => generate::run::<P>(&options),
        Some(Command::Stress(_)) => stress::run(&P::STATEMENT, words),
        Some(Command::Completions { shell }) => {
            let mut command = arguments::command(&P::STATEMENT);
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, P::STATEMENT.name, &mut script);
            output::print(&String::from_utf8_lossy(&script))
        }
    }
}

fn solve<P: Problem>(file: Option<&Path>) -> Result<(), CommandError> {
    if file.is_none() && io::stdin().is_terminal() {
        output::note(&tr!(
            "To test your own program, run `{program} stress my.c`. `--help` lists all commands.",
            program = P::STATEMENT.name
        ));
    }
    let input = input::read(file, P::read)?;
    output::stream(|output| P::solve(&input, output))
}
