//! What a beginner may have meant by a first word that is neither a command nor an input.

use std::ffi::OsString;
use std::path::Path;

use tree_core::tr;

use crate::failure::shown;
use crate::{Problem, arguments};

const SOURCES: [&str; 7] = ["c", "cpp", "cc", "cxx", "java", "py", "rs"];

/// A better message than the usual one for a command line that has failed, if there is one.
pub(crate) fn cause<P: Problem>(words: &[OsString]) -> Option<String> {
    let (first, program) = (Path::new(words.get(1)?), P::STATEMENT.name);
    let word = shown(first);
    if SOURCES
        .iter()
        .any(|source| first.extension().is_some_and(|end| end.eq_ignore_ascii_case(source)))
    {
        return Some(tr!(
            "{word} is named like a program, and not like an input. Try `{program} stress {word}`",
            word,
            program
        ));
    }
    let line = arguments::command::<P>();
    let likeness = |name: &str| strsim::jaro(&word.to_lowercase(), name);
    let command = line
        .get_subcommands()
        .map(clap::Command::get_name)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    let is_near =
        command != word && likeness(command) > 0.8 && !word.contains(['.', '-']) && !first.exists();
    is_near.then(|| {
        tr!("there is no command or file `{word}`. Did you mean `{command}`?", word, command)
    })
}
