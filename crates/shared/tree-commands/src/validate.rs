//! The `validate` command.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use tree_cases::Problem;
use tree_cases::{answer, check_layout, numbers};
use tree_core::{InputError, Source, decode, escape, tr, translated};
use tree_draw::abridged;

use crate::case_files::{CaseFiles, answers_beside, has_extension};
use crate::error::{CommandError, shown};
use crate::{input, mistyped, output};

/// How many of the files that are not checked are named.
const MOST_NAMES: usize = 6;

/// What was found in one input and in the answer beside it.
#[derive(Default)]
struct Findings {
    faults: Vec<CommandError>,
    /// Why correct programs may differ on the input.
    doubt: Option<&'static str>,
    /// How many answers were compared.
    answers: usize,
}

pub(crate) fn run<P: Problem>(paths: &[PathBuf]) -> Result<(), CommandError> {
    let CaseFiles {
        inputs: files,
        stray_answers,
        others,
    } = CaseFiles::find(paths)?;
    let mut valid = 0;
    let mut all_answers = 0;
    for file in &files {
        let name = input::name(file);
        let Findings {
            faults,
            doubt,
            answers,
        } = check::<P>(file).unwrap_or_else(|fault| Findings {
            faults: vec![fault],
            ..Findings::default()
        });
        faults
            .iter()
            .for_each(|fault| output::note(&fault.to_string()));
        match (doubt.map(translated), faults.is_empty()) {
            (None, true) => output::line(&tr!("{name}: valid", name))?,
            (Some(doubt), true) => output::line(&tr!(
                "{name}: valid, but correct programs may differ on it: {doubt}",
                name,
                doubt
            ))?,
            (Some(doubt), false) => output::note(&tr!(
                "note: correct programs may also differ on {name}: {doubt}",
                name,
                doubt
            )),
            (None, false) => {}
        }
        if file.exists() && !has_extension(file, &["zip"]) && answers_beside(file).is_empty() {
            output::note(&tr!("note: {name} has no .out file beside it", name));
        }
        valid += usize::from(faults.is_empty());
        all_answers += answers;
    }
    for stray in &stray_answers {
        output::note(&tr!(
            "note: {name} has no .in file beside it",
            name = shown(stray)
        ));
    }
    if !others.is_empty() {
        output::note(&tr!(
            "note: these files were not checked, since an input ends in .in or .inp, and an answer in .out or .ans: {names}",
            names = abridged(others.iter().map(|other| shown(other)), " ", MOST_NAMES)
        ));
    }
    output::note(&tr!(
        "Valid: {valid} of {all}. Answers compared: {answers}.",
        valid,
        all = files.len(),
        answers = all_answers
    ));
    if valid == files.len() {
        Ok(())
    } else {
        Err(CommandError::Found)
    }
}

/// No fault hides another, once the input can be read.
fn check<P: Problem>(file: &Path) -> Result<Findings, CommandError> {
    let (name, bytes) = input::contents(file)?;
    let source = Source::new(&name, &*bytes);
    let input = P::read(&source).map_err(|error| {
        mistyped::not_an_input(&P::STATEMENT, file)
            .map_or_else(|| CommandError::input(&error, &source), CommandError::Plain)
    })?;
    let broken = P::check_guarantees(&input, &source).err();
    let exact = P::to_text(&input);
    // An input that breaks a guarantee may have no exact layout to compare with.
    let has_layout = broken.is_none()
        || numbers(&exact).eq(numbers(&decode(&bytes).0)) && !exact.contains("\n\n");
    let layout = check_layout(&bytes, exact.as_bytes())
        .err()
        .filter(|_| has_layout);
    let doubt = P::doubt(&input).filter(|_| broken.is_none());
    let mut faults = Vec::from_iter(
        broken
            .iter()
            .chain(&layout)
            .map(|error| CommandError::input(error, &source)),
    );
    let answers = answers_beside(file);
    for path in &answers {
        faults.extend(compare(path, &answer::<P>(&input)).err());
    }
    Ok(Findings {
        faults,
        doubt,
        answers: answers.len(),
    })
}

/// Compares as the judge does: every byte counts, but for the final line end.
fn compare(path: &Path, ours: &str) -> Result<(), CommandError> {
    let (name, bytes) = input::contents(path)?;
    let [theirs, ours] =
        [&*bytes, ours.as_bytes()].map(|text| text.strip_suffix(b"\n").unwrap_or(text));
    if theirs == ours {
        return Ok(());
    } else if let Some(remedy) = how_to_save(&bytes, &String::from_utf8_lossy(ours)) {
        return Err(CommandError::Plain(tr!(
            "{name} has the right numbers, but not the judge's bytes: {remedy}",
            name,
            remedy
        )));
    }
    let same = theirs.iter().zip(ours).take_while(|(a, b)| a == b).count();
    let is_in_number = |text: &[u8]| text.get(same).is_some_and(u8::is_ascii_graphic);
    let back = ours[..same]
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_graphic())
        .count();
    let at = if is_in_number(theirs) || is_in_number(ours) {
        same - back
    } else {
        same
    };
    let found = first_thing(&theirs[at..]);
    let wanted = first_thing(&ours[at..]);
    let cause = tr!(
        "the answer is wrong: it has {found} where the right one has {wanted}",
        found,
        wanted
    );
    Err(CommandError::input(
        &InputError::new(cause).at(at..at, ""),
        &Source::new(&name, &*bytes),
    ))
}

/// The words for what a text starts with.
fn first_thing(text: &[u8]) -> String {
    match text {
        [] => tr!("the end of the file"),
        [b'\n', ..] => tr!("a line end"),
        [b'\r', ..] => tr!("a carriage return"),
        [b' ', ..] => tr!("a space"),
        _ => {
            let start = &text[..text.len().min(20)];
            let word = start
                .split(u8::is_ascii_whitespace)
                .next()
                .unwrap_or_default();
            format!("`{}`", escape(word))
        }
    }
}

/// How to save an answer whose numbers are right, line for line.
fn how_to_save(bytes: &[u8], ours: &str) -> Option<String> {
    let saved = decode(bytes).0;
    let text = saved.replace("\r\n", "\n").replace('\r', "\n");
    let [found, wanted] = [&*text, ours].map(|text| {
        text.trim_end()
            .lines()
            .map(|line| line.split_whitespace().join(" "))
    });
    let is_respaced = text.strip_suffix('\n').unwrap_or(&text) != ours;
    let mut remedies = Vec::new();
    if saved.as_bytes() != bytes {
        remedies.push(tr!("save it as UTF-8 without a byte-order mark (BOM)"));
    }
    if saved.contains('\r') {
        remedies.push(tr!("save it with LF line ends"));
    }
    let has_trailing_spaces = ours.contains(" \n") || ours.ends_with(' ');
    if is_respaced && has_trailing_spaces {
        remedies.push(tr!("put one space after every value, at the end of a line too, and add no other space or line; an editor may trim those as it saves"));
    } else if is_respaced {
        remedies.push(tr!(
            "put one space between numbers, and add no other space or line"
        ));
    }
    found.eq(wanted).then(|| remedies.join(translated("; ")))
}
