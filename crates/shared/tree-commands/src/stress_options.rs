//! The options of `stress`. A problem's program needs them for its help and its completions, and
//! `tree-stress` acts on them.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Command, value_parser};
use tree_core::{Limits, tr};

/// What to test, and how.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct StressOptions {
    /// Your program, as a .c, .cpp, .java, .py or .rs file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// Or, after `--`, the command that runs it
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// The same seed gives the same cases [default: a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many cases to try in all [default: 1000; 300 for Python, 100 for Java]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub cases: Option<u32>,
    /// Try this input, or the .in files of this folder, in place of generated cases; repeatable
    #[arg(long, value_name = "PATH", conflicts_with = "cases")]
    pub input: Vec<PathBuf>,
    /// CPU time for one case, in milliseconds [default: the problem's; more for Java and Python]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    pub time_limit: Option<u64>,
    /// Peak memory for one case, in megabytes [default: the problem's; more for Java and Python]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..))]
    pub memory_limit: Option<u64>,
    /// Use no box-drawing or other special characters
    #[arg(long)]
    pub ascii: bool,
    /// Do not look for a change that fixes the program
    #[arg(long)]
    pub no_fix: bool,
    /// Write failing.in, expected.out, actual.out and the fixed source into DIR; nothing is overwritten
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
}

impl StressOptions {
    /// Adds examples to a command that has these options, and the limits if the problem is known. `program`
    /// is the words that start the command.
    pub fn with_help(command: Command, program: &str, limits: Option<Limits>) -> Command {
        let command = command.after_help(tr!(
            "Examples:\n  {program} my.c\n  {program} my.c --save bug\n  {program} my.c --input bug\n\n\
             Exit status: 0 all cases passed, 1 a failure was found, 2 the program could not be run.\n\
             This is no sandbox: the program runs with your rights.",
            program
        ));
        let Some(Limits {
            milliseconds,
            megabytes,
        }) = limits
        else {
            return command;
        };
        let time = tr!(
            "CPU time for one case, in milliseconds [default: {limit}; more for Java and Python]",
            limit = milliseconds
        );
        let memory = tr!(
            "Peak memory for one case, in megabytes [default: {limit}; more for Java and Python]",
            limit = megabytes
        );
        command
            .mut_arg("time_limit", |arg| arg.help(time))
            .mut_arg("memory_limit", |arg| arg.help(memory))
    }
}
