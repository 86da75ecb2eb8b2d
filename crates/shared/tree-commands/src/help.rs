//! The pages of `--help`, in the user's language.

use std::ffi::OsString;

use clap::builder::StyledStr;
use clap::{Arg, ArgMatches, Command};
use itertools::Itertools;
use tree_cases::{Problem, answer};
use tree_core::{Source, escape, tr, translated};

use crate::language;

/// Parses a command line. An `Err` may also be the text of `--help` or `--version`, to which `with_help`
/// adds all that only the help needs.
pub fn matches(
    command: Command,
    words: &[OsString],
    with_help: fn(Command) -> Command,
) -> Result<ArgMatches, clap::Error> {
    command
        .clone()
        .try_get_matches_from(words)
        .map_err(|error| {
            // Only this second pass is shown. It quotes a harmless spelling of the words, and it alone
            // pays for the help.
            let mut command = with_help(command);
            if language::is_chinese() {
                // Building adds the library's own `--help` and `help`.
                command.build();
                command = translate(command);
            }
            let escaped = words.iter().map(|word| escape(word.as_encoded_bytes()));
            command.try_get_matches_from(escaped).err().unwrap_or(error)
        })
}

/// Adds the problem's format and its sample to the help.
pub(crate) fn with_format<P: Problem>(command: Command) -> Command {
    let indented = |text: &str| text.lines().map(|line| format!("  {line}")).join("\n");
    let sample = P::STATEMENT.sample();
    let output = P::read(&Source::new("sample", sample)).map(|input| answer::<P>(&input));
    let name = P::STATEMENT.name;
    let title = P::STATEMENT.title;
    let mut page = String::new();
    if !title.is_empty() {
        page += &tr!("On the PTA judge, this problem is {title}.", title);
        page += "\n";
    }
    page += &tr!("To test your own program: {name} stress my.c", name);
    page += "\n\n";
    page += &tr!(
        "{format}\n\nExample input:\n{input}\nExample output:\n{output}\n\n\
         Exit status: 0 solved, 1 bad input or an I/O error, 2 wrong usage.",
        format = translated(P::STATEMENT.format),
        input = indented(sample),
        output = indented(&output.unwrap_or_default()),
    );
    command.after_help(page)
}

fn translation(text: Option<&StyledStr>) -> Option<String> {
    text.map(|text| translated(&text.to_string()).to_owned())
}

fn translate(mut command: Command) -> Command {
    let template = format!(
        "{{about-with-newline}}\n{} {{usage}}\n\n{{all-args}}{{after-help}}",
        tr!("Usage:")
    );
    let about = translation(command.get_about());
    if let Some(after_help) = translation(command.get_after_help()) {
        command = command.after_help(after_help);
    }
    let command = command.about(about.unwrap_or_default());
    let command = command
        .help_template(template)
        .subcommand_help_heading(tr!("Commands"));
    command
        .mut_args(translate_argument)
        .mut_subcommands(translate)
}

fn translate_argument(argument: Arg) -> Arg {
    let mut help = translation(argument.get_help()).unwrap_or_default();
    let takes_values = argument.get_action().takes_values();
    if takes_values {
        let values = argument
            .get_possible_values()
            .iter()
            .map(|value| value.get_name())
            .join(", ");
        if let Some(value) = argument.get_default_values().first() {
            help += &format!(" {}", tr!("[default: {value}]", value = value.display()));
        }
        if !values.is_empty() {
            help += &format!(" {}", tr!("[possible values: {values}]", values));
        }
    }
    let heading = if argument.is_positional() {
        tr!("Arguments")
    } else {
        tr!("Options")
    };
    let order = argument.get_index().unwrap_or(argument.get_display_order());
    argument
        .display_order(order)
        .help(help)
        .help_heading(heading)
        .hide_default_value(takes_values)
        .hide_possible_values(takes_values)
}
