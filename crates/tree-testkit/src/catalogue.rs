//! Holds a catalogue of translations to the sentences in the sources.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tree_cases::{NamedProperty, Problem};

use crate::Subject;

/// What comes before a literal that is translated. Of a `Noun` it is the second.
const CALLS: [&str; 4] = ["tr!(", "translated(", "number(", "Noun("];
const SHARED: [&str; 7] = [
    "tree-core",
    "tree-draw",
    "tree-cases",
    "tree-judge",
    "tree-stress",
    "tree-fix",
    "tree-commands",
];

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

fn check(catalogue: &str, wanted: &BTreeSet<String>, is_used_elsewhere: impl Fn(&str) -> bool) {
    let mut missing = wanted.clone();
    for (english, chinese) in entries(catalogue) {
        assert!(
            missing.remove(&english) || is_used_elsewhere(&english),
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

fn shared_catalogue(workspace: &Path) -> String {
    fs::read_to_string(workspace.join("crates/tree-commands/zh.po")).unwrap()
}

impl<P: Problem> Subject<P> {
    /// Each sentence of the problem has its Chinese, with the same placeholders, and none is stale.
    /// A problem with no catalogue must still work in Chinese.
    pub fn the_catalogue_is_complete(&self) {
        let answer = self.output(&[], P::STATEMENT.sample);
        assert_eq!(self.output(&["--lang", "zh"], P::STATEMENT.sample), answer);
        assert!(
            self.output(&["explain", "--lang=zh"], P::STATEMENT.sample)
                .ends_with(&format!("答案\n────\n{answer}"))
        );
        if P::CHINESE.is_empty() {
            return;
        }
        let mut wanted = sentences(vec![self.crate_folder.join("src")]);
        let corners = P::CORNER_CASES.iter().map(|&(purpose, _)| purpose);
        let properties = P::PROPERTIES.iter().flat_map(|it| [it.clause, it.advice]);
        let mistakes = P::MISTAKES.iter().map(|mistake| mistake.description);
        let fixed = mistakes.chain(corners).chain(properties);
        wanted.extend(
            fixed
                .chain([P::STATEMENT.summary, P::STATEMENT.format])
                .map(str::to_owned),
        );
        entries(&shared_catalogue(&self.workspace()))
            .for_each(|(english, _)| _ = wanted.remove(&english));
        check(P::CHINESE, &wanted, |_| false);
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
        let english = help("en");
        let folders = SHARED.map(|name| self.workspace().join("crates").join(name).join("src"));
        let mut wanted = sentences(folders.into());
        let general = NamedProperty::all::<P>().filter(|property| !property.is_declared());
        wanted.extend(
            general
                .flat_map(|it| [it.clause, it.advice])
                .map(str::to_owned),
        );
        check(&shared_catalogue(&self.workspace()), &wanted, |sentence| {
            english.contains(sentence)
        });
        let is_ours = |line: &&str| {
            ![P::STATEMENT.summary, P::STATEMENT.format].contains(line)
                && !line.contains(P::STATEMENT.name)
        };
        for line in help("zh").lines().filter(is_ours) {
            assert!(
                !line.is_ascii() || !line.contains(char::is_lowercase),
                "untranslated: {line}"
            );
        }
    }
}
