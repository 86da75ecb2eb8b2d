//! From the arguments to the command, and from its result to the exit status.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use tree_core::tr;

use crate::arguments::{self, Arguments, Command};
use crate::error::{CommandError, error};
use crate::{Problem, draw, explain, generate, input, language, mistyped, output, validate};

/// The whole program for the problem `P`.
pub fn run<P: Problem>() -> ExitCode {
    #[cfg(feature = "stress")]
    if tree_judge::supervise_if_asked() {
        return ExitCode::SUCCESS;
    }
    // cmd.exe leaves `*.in` to the program.
    let mut words = wild::args_os().collect();
    language::choose::<P>(&mut words);
    let result = match arguments::parse::<P>(&words) {
        Ok(arguments) => dispatch::<P>(arguments).map_err(|failure| match failure {
            CommandError::Read(..) | CommandError::Input(_) => {
                mistyped::cause::<P>(&words).map_or(failure, CommandError::Plain)
            }
            failure => failure,
        }),
        Err(usage) if usage.use_stderr() => {
            if let Some(cause) = mistyped::cause::<P>(&words) {
                output::note(&error(cause));
                return ExitCode::from(2);
            }
            if language::is_chinese() {
                output::note(&tr!(
                    "The command line is wrong. `--help` shows how to use it."
                ));
            }
            _ = usage.print();
            return ExitCode::from(2);
        }
        Err(help) if output::has_colour() => output::print(&help.render().ansi().to_string()),
        Err(help) => output::print(&help.render().to_string()),
    };
    let Err(failure) = result else {
        return ExitCode::SUCCESS;
    };
    if !matches!(failure, CommandError::Found) {
        output::note(&failure.to_string());
    }
    failure.status()
}

fn dispatch<P: Problem>(arguments: Arguments) -> Result<(), CommandError> {
    match arguments.command {
        None => solve::<P>(arguments.input.file.as_deref()),
        Some(Command::Draw(options)) => draw::run::<P>(&options),
        Some(Command::Explain(options)) => explain::run::<P>(&options),
        Some(Command::Validate { files }) => validate::run::<P>(&files),
        Some(Command::Generate(options)) => generate::run::<P>(&options),
        #[cfg(feature = "stress")]
        Some(Command::Stress(options)) => crate::stress::run::<P>(&options),
        #[cfg(not(feature = "stress"))]
        Some(Command::Stress(_)) => Err(CommandError::Refused(error(tr!(
            "this program was built without `stress`. To get it, build again without \
             `--no-default-features`: cargo install --locked --path crates/{name}",
            name = P::STATEMENT.name
        )))),
        Some(Command::Completions { shell }) => {
            let mut command = arguments::command::<P>();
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
