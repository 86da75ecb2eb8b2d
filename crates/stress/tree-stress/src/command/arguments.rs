//! The arguments of `tree-stress`: a problem's name, and then the options of that problem's `stress`.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Command, CommandFactory, FromArgMatches, Parser};
use itertools::Itertools;
use tree_commands::error::shown;
use tree_commands::language::LanguageOption;
use tree_commands::{StressOptions, help};
use tree_core::tr;

use crate::problem::any::AnyProblem;

const NAME: &str = env!("CARGO_PKG_NAME");

/// Find the smallest input on which your own program goes wrong
#[derive(Parser)]
#[command(name = NAME, bin_name = NAME, version)]
struct Words {
    problem: Option<PathBuf>,
    #[command(flatten)]
    options: StressOptions,
    #[command(flatten)]
    _language: LanguageOption,
    /// A problem's own program sets this when it hands its `stress` over.
    #[arg(long, hide = true)]
    as_subcommand: bool,
}

pub(super) struct Arguments {
    /// The problem, if the user has named one.
    pub(super) problem: Option<&'static dyn AnyProblem>,
    pub(super) options: StressOptions,
    is_a_subcommand: bool,
}

impl Arguments {
    /// The words with which the user tests a program on a problem.
    pub(super) fn program(&self, problem: &dyn AnyProblem) -> String {
        let name = problem.statement().name;
        if self.is_a_subcommand {
            format!("{name} stress")
        } else {
            format!("{NAME} {name}")
        }
    }
}

pub(super) fn names(problems: &[&dyn AnyProblem]) -> String {
    problems.iter().map(|it| it.statement().name).join(", ")
}

fn command(problems: &[&dyn AnyProblem]) -> Command {
    let about_the_problem = tr!(
        "One of {names} [default: the one whose samples the program passes]",
        names = names(problems)
    );
    let example = problems.last().map_or("", |it| it.statement().name);
    let command = Words::command()
        .mut_arg("problem", |arg| arg.help(about_the_problem))
        // A source that stands alone is first taken for the problem.
        .mut_arg("source", |arg| {
            arg.index(2).required_unless_present("problem")
        })
        .mut_arg("problem", |arg| arg.index(1))
        .mut_arg("command", |arg| arg.index(3));
    StressOptions::with_help(command, &format!("{NAME} {example}"), None)
}

/// An `Err` may also be the text of `--help` or `--version`.
pub(super) fn parse(
    problems: &[&'static dyn AnyProblem],
    words: &[OsString],
) -> Result<Arguments, clap::Error> {
    let matches = help::matches(command(problems), words, |command| command)?;
    let Words {
        problem: first,
        mut options,
        as_subcommand,
        ..
    } = Words::from_arg_matches(&matches)?;
    let is_named = |it: &&dyn AnyProblem| first.as_deref() == Some(it.statement().name.as_ref());
    let problem = problems.iter().copied().find(is_named);
    let wrong = |cause: String| command(problems).error(ErrorKind::InvalidValue, cause);
    let has_a_program = options.source.is_some() || !options.command.is_empty();
    match first {
        Some(word) if problem.is_none() && has_a_program => {
            return Err(wrong(tr!(
                "there is no problem `{word}`: the problems are {names}",
                word = shown(&word),
                names = names(problems)
            )));
        }
        Some(source) if problem.is_none() => options.source = Some(source),
        _ if !has_a_program => return Err(wrong(tr!("name your source, such as my.c"))),
        _ => {}
    }
    Ok(Arguments {
        problem,
        options,
        is_a_subcommand: as_subcommand,
    })
}
