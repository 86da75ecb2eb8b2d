//! The commands and their options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use tree_cases::{Problem, Shape, Statement};
use tree_core::{MAX_NODES, tr};

use crate::language::LanguageOption;
use crate::{StressOptions, help};

#[derive(Parser)]

pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) input: InputFile,
    #[command(flatten)]
    _language: LanguageOption,
}

#[derive(Args)]
pub(crate) struct OutputFile {
    /// Write to this new file, and not to standard output
    #[arg(long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct InputFile {
    /// The input; standard input if it is absent or `-`
    pub(crate) file: Option<PathBuf>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Draw the input's tree; the lines after the tree may be left out
    Draw(Draw),
    /// Walk through the solution with pictures
    Explain(Explain),
    /// Check test files strictly: the exact layout, the statement's guarantees, and the answers
    Validate {
        /// The inputs to check, or folders of .in files; `-` is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Write a random input, or a whole test suite
    Generate(Generate),
    /// Find the smallest input on which your own program goes wrong
    Stress(StressOptions),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(crate) struct Draw {
    #[command(flatten)]
    pub(crate) input: InputFile,
    /// The kind of picture [default: what the name after --output says, and else text]
    #[arg(long, value_enum)]
    pub(crate) format: Option<DrawFormat>,
    /// Draw text without box-drawing characters
    #[arg(long)]
    pub(crate) ascii: bool,
    #[command(flatten)]
    pub(crate) to: OutputFile,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum DrawFormat {
    Text,
    Svg,
    Dot,
}

#[derive(Args)]
pub(crate) struct Explain {
    #[command(flatten)]
    pub(crate) input: InputFile,
    /// The kind of document [default: what the name after --output says, and else text]
    #[arg(long, value_enum)]
    pub(crate) format: Option<ExplainFormat>,
    /// Draw text without box-drawing characters
    #[arg(long)]
    pub(crate) ascii: bool,
    #[command(flatten)]
    pub(crate) to: OutputFile,
    /// Write a slide for each step into DIR as 1.svg, 2.svg, ...; nothing is overwritten
    #[arg(long, value_name = "DIR", conflicts_with_all = ["output", "ascii"])]
    pub(crate) steps: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ExplainFormat {
    Text,
    Svg,
}

#[derive(Args)]
pub(crate) struct Generate {
    /// The same seed gives the same bytes [default: a new one; 1 for a suite]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// The size of the tree; more than the judge allows is possible
    #[arg(long, value_name = "N", default_value_t = 12)]
    pub(crate) nodes: usize,
    /// The shape of the tree
    #[arg(long, value_name = "NAME", default_value = "random", value_parser = shape_parser(&[]))]
    pub(crate) shape: String,
    /// Keep every value between -N and N
    #[arg(long, value_name = "N")]
    pub(crate) max_value: Option<u64>,
    /// Write a suite of cases into DIR as 1.in, 1.out, ...; nothing is overwritten
    #[arg(long, value_name = "DIR", conflicts_with_all = ["nodes", "shape", "max_value", "output"])]
    pub(crate) suite: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) to: OutputFile,
}

/// Every problem has the complete tree besides its own shapes.
fn shape_parser(shapes: &[Shape]) -> PossibleValuesParser {
    PossibleValuesParser::new(shapes.iter().map(|shape| shape.name()).chain(["complete"]))
}

/// The command line with this problem's names, shapes and limits filled in.
pub(crate) fn command(statement: &Statement) -> clap::Command {
    let name = statement.name;
    let sizes = *statement.nodes.start() as u64..=MAX_NODES as u64;
    Arguments::command()
        .name(name)
        .bin_name(name)
        .override_usage(format!("{name} [OPTIONS] [FILE]\n       {name} <COMMAND>"))
        .version(statement.version)
        .about(statement.summary)
        .mut_subcommand("generate", |generate| {
            generate
                .mut_arg("nodes", |arg| {
                    arg.value_parser(RangedU64ValueParser::<usize>::from(sizes))
                })
                .mut_arg("shape", |arg| {
                    arg.value_parser(shape_parser(statement.shapes))
                })
        })
        .mut_subcommand("stress", |stress| {
            StressOptions::with_help(stress, &format!("{name} stress"), Some(statement.limits))
        })
}

/// An `Err` may also be the text of `--help` or `--version`.
pub(crate) fn parse<P: Problem>(arguments: &[OsString]) -> Result<Arguments, clap::Error> {
    // Describing every command takes a tenth of a small solve. No command has a dot in its name.
    let is_file = |word: &OsString| {
        word.to_str()
            .is_some_and(|word| word.contains('.') && !word.starts_with('-'))
    };
    if arguments.len() <= 2 && arguments.iter().skip(1).all(is_file) {
        let input = InputFile {
            file: arguments.get(1).map(Into::into),
        };
        return Ok(Arguments {
            command: None,
            input,
            _language: LanguageOption::default(),
        });
    }
    let matches = help::matches(command(&P::STATEMENT), arguments, help::with_format::<P>)?;
    let parsed = Arguments::from_arg_matches(&matches)?;
    let conflict = match parsed.command {
        Some(_) if parsed.input.file.is_some() => tr!("the command must come before the file"),
        Some(Command::Explain(Explain {
            steps: Some(_),
            format: Some(ExplainFormat::Text),
            ..
        })) => {
            tr!("--steps writes SVG, and cannot be used with --format text")
        }
        _ => return Ok(parsed),
    };
    Err(command(&P::STATEMENT).error(ErrorKind::ArgumentConflict, conflict))
}
