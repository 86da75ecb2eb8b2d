//! Holds a catalogue of translations to the sentences in the sources.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use tree_cases::Problem;

use crate::{Subject, workspace};

/// What comes before a literal that is translated. Of a `Noun` it is the second.
const CALLS: [&str; 4] = ["tr!(", "translated(", "number(", "Noun("];
/// The catalogue that every program has.
const SHARED: &str = "crates/shared/tree-commands/zh.po";

/// The Rust string that `text` starts with, and what follows it.
fn literal(text: &str) -> Option<(String, &str)> {
    let mut rest = text.trim_start().strip_prefix('"')?;
    let mut value = String::new();
    loop {
        let at = rest.find(['"', '\\'])?;
        value += &rest[..at];
        rest = match &rest.as_bytes()[at..] {
            [b'"', ..] => return Some((value, &rest[at + 1..])),
            [_, b'\n', ..] => rest[at + 1..].trim_start(),
            [_, escaped, ..] => {
                value.push(if *escaped == b'n' {
                    '\n'
                } else {
                    char::from(*escaped)
                });
                &rest[at + 2..]
            }
            _ => return None,
        };
    }
}

/// The sentences in the Rust files below these folders, but for those in comments and tests.
fn sentences(mut paths: Vec<PathBuf>) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    while let Some(path) = paths.pop() {
        paths.extend(
            path.read_dir()
                .into_iter()
                .flatten()
                .map(|entry| entry.unwrap().path()),
        );
        let text = fs::read_to_string(path).unwrap_or_default();
        let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
        let code = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .join("\n");
        for call in CALLS {
            let starts = code
                .match_indices(call)
                .filter(|(at, _)| !code[..*at].ends_with("include_s"));
            let literals = starts.filter_map(|(at, _)| literal(&code[at + call.len()..]));
            found.extend(literals.filter_map(|(first, rest)| match call {
                "Noun(" => Some(literal(rest.strip_prefix(',')?)?.0),
                _ => Some(first),
            }));
        }
    }
    found
}

fn entries(catalogue: &str) -> impl Iterator<Item = (String, String)> {
    let catalogue = polib::po_file::parse_from_reader(catalogue.as_bytes()).unwrap();
    let messages = catalogue.messages();
    messages
        .map(|entry| (entry.msgid().to_owned(), entry.msgstr().unwrap().to_owned()))
        .collect_vec()
        .into_iter()
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{')
        .skip(1)
        .filter_map(|piece| Some(piece.split_once('}')?.0))
        .collect()
}

/// Checks that each sentence has its Chinese, with the same placeholders, and that no entry is stale. The
/// sentences are those in the sources below `folders`, and the `fixed` ones. Those of `help` may be there too.
pub fn assert_catalogue_is_complete(
    catalogue: &str,
    folders: &[PathBuf],
    fixed: &[&str],
    help: &str,
) {
    let mut missing = sentences(folders.to_vec());
    missing.extend(fixed.iter().map(ToString::to_string));
    let shared = fs::read_to_string(workspace().join(SHARED)).unwrap();
    if catalogue != shared {
        entries(&shared).for_each(|(english, _)| _ = missing.remove(&english));
    }
    for (english, chinese) in entries(catalogue) {
        assert!(
            missing.remove(&english) || help.contains(&english),
            "stale or doubled: {english:?}"
        );
        assert!(
            !chinese.is_empty() && placeholders(&chinese) == placeholders(&english),
            "{english:?}: {chinese:?}"
        );
    }
    assert!(
        missing.is_empty(),
        "untranslated:\n{}",
        missing
            .iter()
            .map(|english| format!("msgid {english:?}"))
            .join("\n")
    );
}

/// Checks that no line of a Chinese help is in English, but for those that have one of these texts.
pub fn assert_help_is_translated(help: &str, exceptions: &[&str]) {
    let is_checked = |line: &&str| !exceptions.iter().any(|text| line.contains(text));
    for line in help.lines().filter(is_checked) {
        assert!(
            !line.is_ascii() || !line.contains(char::is_lowercase),
            "untranslated: {line}"
        );
    }
}

impl<P: Problem> Subject<P> {
    /// Each sentence of the problem has its Chinese, with the same placeholders, and none is stale.
    /// A problem with no catalogue must still work in Chinese.
    pub fn the_catalogue_is_complete(&self) {
        let answer = self.output(&[], P::STATEMENT.sample());
        assert_eq!(
            self.output(&["--lang", "zh"], P::STATEMENT.sample()),
            answer
        );
        assert!(
            self.output(&["explain", "--lang=zh"], P::STATEMENT.sample())
                .ends_with(&format!("答案\n────\n{answer}"))
        );
        let statement = P::STATEMENT;
        if statement.chinese.is_empty() {
            return;
        }
        let mut fixed = vec![statement.summary, statement.format];
        fixed.extend(P::CORNER_CASES.iter().map(|&(purpose, _)| purpose));
        fixed.extend(P::PROPERTIES.iter().flat_map(|it| [it.clause, it.advice]));
        fixed.extend(
            P::MEASURES
                .iter()
                .flat_map(|it| [it.name, it.large, it.advice]),
        );
        fixed.extend(P::MISTAKES.iter().map(|mistake| mistake.description));
        assert_catalogue_is_complete(
            statement.chinese,
            &[self.crate_folder().join("src")],
            &fixed,
            "",
        );
    }

    /// Each sentence of the shared crates has its Chinese, and so has each line of the help.
    pub fn the_shared_catalogue_is_complete(&self) {
        let commands = [
            "draw",
            "explain",
            "validate",
            "generate",
            "stress",
            "completions",
        ];
        let help = |language| {
            let pages =
                commands.map(|command| self.output(&[command, "--help", "--lang", language], ""));
            pages.concat() + &self.output(&["--lang", language, "--help"], "")
        };
        let crates = [
            "tree-core",
            "shared/tree-draw",
            "shared/tree-cases",
            "shared/tree-commands",
        ];
        let folders = crates.map(|name| workspace().join("crates").join(name).join("src"));
        let catalogue = fs::read_to_string(workspace().join(SHARED)).unwrap();
        // The help of `tree-stress` has these sentences as they stand, with no problem's limits.
        let options = fs::read_to_string(folders[3].join("stress_options.rs")).unwrap();
        assert_catalogue_is_complete(&catalogue, &folders, &[], &(help("en") + &options));
        let statement = P::STATEMENT;
        assert_help_is_translated(
            &help("zh"),
            &[statement.summary, statement.format, statement.name],
        );
    }
}
