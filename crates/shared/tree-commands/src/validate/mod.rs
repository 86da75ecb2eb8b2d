//! The `validate` command.

mod answer;
mod strength;

use std::path::{Path, PathBuf};

use tree_cases::Problem;
use tree_cases::{answer, check_layout, numbers};
use tree_core::{Source, decode, tr, translated};
use tree_draw::abridged;

use self::strength::Strength;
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
        special,
        faults: unreadable,
    } = CaseFiles::find(paths)?;
    for fault in &unreadable {
        output::note(&fault.to_string());
    }
    let mut strength = Strength::<P>::new();
    let mut valid = 0;
    let mut all_answers = 0;
    for file in &files {
        let name = input::name(file);
        let Findings {
            faults,
            doubt,
            answers,
        } = check(file, &mut strength).unwrap_or_else(|fault| Findings {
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
    for file in &special {
        output::note(&tr!(
            "note: {name} is no regular file, so it was not opened",
            name = shown(file)
        ));
    }
    if !others.is_empty() {
        output::note(&tr!(
            "note: these files were not checked, since an input ends in .in or .inp, and an answer in .out or .ans: {names}",
            names = abridged(others.iter().map(|other| shown(other)), " ", MOST_NAMES)
        ));
    }
    if paths.iter().any(|path| path.is_dir()) {
        for remark in strength.remarks() {
            output::note(&remark);
        }
    }
    output::note(&tr!(
        "Valid: {valid} of {all}. Answers compared: {answers}.",
        valid,
        all = files.len(),
        answers = all_answers
    ));
    if valid == files.len() && unreadable.is_empty() {
        Ok(())
    } else {
        Err(CommandError::Found)
    }
}

/// No fault hides another, once the input can be read.
fn check<P: Problem>(file: &Path, strength: &mut Strength<P>) -> Result<Findings, CommandError> {
    let (name, bytes) = input::contents(file)?;
    let source = Source::new(&name, &*bytes);
    let input = P::read(&source).map_err(|error| {
        mistyped::not_an_input(&P::STATEMENT, file)
            .map_or_else(|| CommandError::input(&error, &source), CommandError::Plain)
    })?;
    let broken = P::check_guarantees(&input, &source).err();
    if broken.is_none() {
        strength.add(&name, &input);
    }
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
        faults.extend(answer::compare(path, &answer::<P>(&input)).err());
    }
    Ok(Findings {
        faults,
        doubt,
        answers: answers.len(),
    })
}
