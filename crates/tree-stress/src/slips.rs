//! Slips in reading and writing, which spoil an answer that may well be right.

use itertools::Itertools;
use tree_cases::{Case, Problem};
use tree_core::escape;
use tree_judge::{Crash, Trial, Verdict, readable};

use crate::candidate::is_grave;
use crate::outcome::Result;
use crate::{Candidate, Slip};

pub(crate) fn of<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    trial: &Trial,
) -> Result<Option<Slip>> {
    let line = |words: &[&str]| candidate.source.as_ref()?.lines_with(words).last();
    let is_answer =
        |output: &[u8]| !is_grave(&Verdict::of_output(case.expected.as_bytes(), output));
    let (output, is_wrong) = (&trial.run.output, trial.run.verdict == Verdict::WrongAnswer);
    let written =
        trial.written.as_ref().filter(|(_, bytes)| !bytes.is_empty() && output.is_empty());
    let reopened = line(&["freopen", "stdin"]);
    Ok(if !trial.has_read && (reopened.is_some() || is_wrong) {
        Some(Slip::ReadsNothing(reopened))
    } else if let Some((name, _)) =
        written.filter(|(_, bytes)| is_answer(bytes) || line(&["freopen", "stdout"]).is_some())
    {
        Some(Slip::WritesAFile(name.clone(), line(&["freopen", "stdout"])))
    } else if trial.crash == Some(Crash::NonZeroExit)
        && is_answer(output)
        && trial.run.errors.is_empty()
    {
        Some(Slip::NonZeroExit(line(&["main"])))
    } else if trial.run.verdict == Verdict::PresentationError {
        (words(output).len() < case.expected.split_whitespace().count())
            .then_some(Slip::RunTogether)
    } else if let Some(text) = extra_text(&case.expected, output).filter(|_| is_wrong) {
        // A short answer may be among the words by chance.
        let sample = Case::<P>::fair(P::STATEMENT.sample.to_owned())?;
        extra_text(&sample.expected, &candidate.trial(&sample)?.run.output)
            .map(|_| Slip::ExtraText(text))
    } else {
        None
    })
}

fn words(output: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(output).split_whitespace().map(str::to_owned).collect()
}

fn is_in_number(character: char) -> bool {
    character.is_ascii_digit() || character == '-'
}

/// The numbers of an output, whatever text is around them.
pub(crate) fn numbers_in(output: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(&readable(output)).into_owned();
    let pieces = text.split(|character| !is_in_number(character));
    pieces
        .filter(|piece| piece.ends_with(|last: char| last.is_ascii_digit()))
        .map(str::to_owned)
        .collect()
}

/// The first text that is no number, if the output holds the right numbers in a row.
fn extra_text(expected: &str, output: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(&readable(output)).into_owned();
    let first = text.split(|character: char| character.is_ascii_digit() || character == '\n');
    let first =
        first.map(|piece| piece.trim_end_matches('-').trim()).find(|piece| !piece.is_empty())?;
    let (wanted, found) = (numbers_in(expected.as_bytes()), numbers_in(output));
    let is_there = found.windows(wanted.len().max(1)).contains(&&wanted[..]);
    is_there.then(|| escape(first.chars().take(40).collect::<String>().as_bytes()))
}
