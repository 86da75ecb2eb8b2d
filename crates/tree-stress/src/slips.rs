//! Slips in reading and writing, which spoil an answer that may well be right.

use itertools::Itertools;
use tree_cases::{Case, Problem};
use tree_core::{decode, escape};
use tree_judge::{Crash, Kind, Node, Syntax, Trial, Verdict};

use crate::candidate::is_grave;
use crate::outcome::Result;
use crate::{Candidate, Diagnosis, Slip, plan};

/// What keeps the input from the program, or its answer from the judge.
pub(crate) fn disconnection<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    trial: &Trial,
) -> Result<Option<Diagnosis>> {
    let reopening = |stream| {
        let mut calls = syntax(candidate)?.calls(&["freopen"]);
        calls
            .find(|call| call.arguments().any(|argument| argument.text() == stream))
            .map(Node::line)
    };
    let output = &trial.run.output;
    if trial.crash.is_some() && decode(&trial.log).0.contains("Could not find or load main class") {
        let mut tokens = syntax(candidate).into_iter().flat_map(|syntax| syntax.all(Kind::Token));
        return Ok(Some(Diagnosis::NoMain(
            tokens.find(|token| token.text() == "package").map(Node::line),
        )));
    }
    if trial.crash.is_some() && decode(&trial.log).0.contains("Error: Main method ") {
        let is_main = |method: &Node| method.part("name").is_some_and(|name| name.text() == "main");
        let main = syntax(candidate).and_then(|syntax| syntax.all(Kind::Function).find(is_main));
        return Ok(Some(Diagnosis::UnfitMain(main.map(Node::line))));
    }
    // Not every way of reading leaves a trace, so its output must not depend on the input either.
    let ignores_input = || {
        let others = plan::probes::<P>(1, 8).unique_by(|other| other.expected.clone()).take(4);
        candidate.on_all(&others.collect_vec(), |_, other| {
            Ok(!other.has_read && other.run.output == *output)
        })
    };
    let is_wrong = trial.run.verdict == Verdict::WrongAnswer;
    if !trial.has_read && (reopening("stdin").is_some() || is_wrong && ignores_input()?) {
        return Ok(Some(Diagnosis::Slip(Slip::ReadsNothing(reopening("stdin")))));
    }
    let written = trial.written.as_ref().filter(|(_, bytes)| {
        !bytes.is_empty()
            && output.is_empty()
            && (is_answer(case, bytes) || reopening("stdout").is_some())
    });
    Ok(written
        .map(|(name, _)| Diagnosis::Slip(Slip::WritesAFile(name.clone(), reopening("stdout")))))
}

/// What spoils an answer that is otherwise right.
pub(crate) fn spoilt_answer<P: Problem>(
    candidate: &Candidate,
    case: &Case<P>,
    trial: &Trial,
) -> Result<Option<Diagnosis>> {
    let (output, verdict) = (&trial.run.output, &trial.run.verdict);
    if trial.crash == Some(Crash::NonZeroExit) && is_answer(case, output) {
        return Ok(Some(Diagnosis::Slip(Slip::NonZeroExit(syntax(candidate).and_then(exit_line)))));
    } else if *verdict == Verdict::PresentationError {
        let (found, wanted) = (words(output), words(case.expected.as_bytes()));
        return Ok((found.len() < wanted.len()).then_some(Diagnosis::Slip(Slip::RunTogether)));
    }
    let text = extra_text(&case.expected, output).filter(|_| *verdict == Verdict::WrongAnswer);
    let Some(text) = text else { return Ok(None) };
    // A short answer may be among the words by chance.
    let sample = Case::<P>::fair(P::STATEMENT.sample.to_owned())?;
    let is_always = extra_text(&sample.expected, &candidate.trial(&sample)?.run.output).is_some();
    let spelling = text.replace('\u{8}', "\\b");
    let literals = syntax(candidate).into_iter().flat_map(|syntax| syntax.all(Kind::Text));
    let lines = literals.filter(|literal| literal.text().contains(&spelling)).map(Node::line);
    Ok(is_always.then(|| {
        Diagnosis::ExtraText(escape(spelling.as_bytes()), lines.dedup().exactly_one().ok())
    }))
}

fn syntax(candidate: &Candidate) -> Option<&Syntax> {
    candidate.source.as_ref().map(|source| &source.syntax)
}

fn is_answer<P: Problem>(case: &Case<P>, output: &[u8]) -> bool {
    !is_grave(&Verdict::of_output(case.expected.as_bytes(), output))
}

/// The line that can end the program with a status other than 0, if there is just one.
fn exit_line(syntax: &Syntax) -> Option<usize> {
    let is_failure = |value: Node| !["0", "EXIT_SUCCESS", "None"].contains(&value.text());
    let exits =
        syntax.calls(&["exit", "_exit", "quit"]).filter(|call| call.arguments().any(is_failure));
    let is_main = |function: &Node| {
        function.part("declarator").is_some_and(|head| head.text().starts_with("main"))
    };
    let main = syntax.all(Kind::Function).find(is_main);
    let returns = main
        .into_iter()
        .flat_map(Node::downwards)
        .filter(|node| node.is(Kind::Return) && node.parts().any(is_failure));
    let void = main.filter(|main| main.part("type").is_some_and(|kind| kind.text() == "void"));
    exits.chain(returns).chain(void).exactly_one().ok().map(Node::line)
}

fn words(output: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(output).split_whitespace().map(str::to_owned).collect()
}

fn is_in_number(character: char) -> bool {
    character.is_ascii_digit() || character == '-'
}

/// The numbers of an output, whatever text is around them.
pub(crate) fn numbers_in(output: &[u8]) -> Vec<String> {
    let text = decode(output).0;
    let pieces = text.split(|character| !is_in_number(character));
    pieces
        .filter(|piece| piece.ends_with(|last: char| last.is_ascii_digit()))
        .map(str::to_owned)
        .collect()
}

/// The first text that is no number, if the output holds the right numbers in a row.
fn extra_text(expected: &str, output: &[u8]) -> Option<String> {
    let text = decode(output).0;
    let first = text.split(|character: char| character.is_ascii_digit() || character == '\n');
    let first =
        first.map(|piece| piece.trim_end_matches('-').trim()).find(|piece| !piece.is_empty())?;
    let (wanted, found) = (numbers_in(expected.as_bytes()), numbers_in(output));
    let is_there = found.windows(wanted.len().max(1)).contains(&&wanted[..]);
    is_there.then(|| first.chars().take(40).collect())
}
