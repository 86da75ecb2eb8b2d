//! What a beginner may have meant by a command line that has failed.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tree_cases::Statement;
use tree_core::tr;

use crate::arguments;
use crate::case_files::is_source;
use crate::error::shown;
use crate::shell::quoted_path;

/// A better message than the usual one, if there is one.
pub(crate) fn cause(statement: &Statement, words: &[OsString]) -> Option<String> {
    let words = words.iter().skip(1).take_while(|word| *word != "--");
    let mut words = words.map(Path::new).collect_vec();
    // `--lang` is the only option that may stand before the command.
    match words.first()?.to_str() {
        Some("--lang") => _ = words.drain(..words.len().min(2)),
        Some(word) if word.starts_with("--lang=") => _ = words.remove(0),
        _ => {}
    }
    let is_stress = *words.first()? == Path::new("stress");
    let split = split_name(&words, is_stress);
    let source = split
        .as_deref()
        .into_iter()
        .chain(words.iter().copied())
        .find(|word| is_source(word));
    let to_stress = source
        .filter(|_| !is_stress)
        .and_then(|it| not_an_input(statement, it));
    let to_quote = split.as_deref().map(|name| {
        tr!(
            "a name with a space in it needs quotes: write {word}",
            word = quoted_path(name)
        )
    });
    let is_like_an_option = |source: &&Path| shown(source).starts_with('-') && source.exists();
    let to_prefix = source.filter(is_like_an_option).map(|source| {
        tr!(
            "a name that starts with `-` is taken for an option: write {word}",
            word = quoted_path(source)
        )
    });
    near_command(statement, words[0])
        .or(to_stress)
        .or(to_quote)
        .or(to_prefix)
}

/// What to do about a source that was given as an input.
pub(crate) fn not_an_input(statement: &Statement, path: &Path) -> Option<String> {
    is_source(path).then(|| {
        tr!(
            "{name} is named like a program, and not like an input. Try `{program} stress {word}`",
            name = shown(path),
            word = quoted_path(path),
            program = statement.name
        )
    })
}

/// The name that the shell has split at its spaces. It exists, or else it is all that `stress` got.
fn split_name(words: &[&Path], is_stress: bool) -> Option<PathBuf> {
    let joined = |words: &[&Path]| {
        PathBuf::from(
            words
                .iter()
                .map(|word| word.as_os_str())
                .collect_vec()
                .join(OsStr::new(" ")),
        )
    };
    let runs = (2..=8).rev().flat_map(|length| words.windows(length));
    if let Some(name) = runs.map(joined).find(|name| name.exists()) {
        return Some(name);
    }
    let is_plain = |word: &&Path| !word.to_string_lossy().starts_with('-');
    let plain = words
        .iter()
        .copied()
        .skip(1)
        .take_while(is_plain)
        .collect_vec();
    let first_source = plain.iter().position(|word| is_source(word));
    let only_the_last_is_a_source = plain.len() > 1 && first_source == Some(plain.len() - 1);
    (is_stress && only_the_last_is_a_source).then(|| joined(&plain))
}
fn near_command(statement: &Statement, first: &Path) -> Option<String> {
    let line = arguments::command(statement);
    let word = shown(first);
    let likeness = |name: &str| strsim::jaro(&word.to_lowercase(), name);
    let commands = line.get_subcommands().map(clap::Command::get_name);
    let command = commands.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    let is_near =
        command != word && likeness(command) > 0.8 && !word.contains(['.', '-']) && !first.exists();
    is_near.then(|| {
        tr!(
            "there is no command or file `{word}`. Did you mean `{command}`?",
            word,
            command
        )
    })
}
