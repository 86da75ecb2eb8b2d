//! Slips in reading and writing, which spoil an answer that may well be right.

use itertools::Itertools;
use tree_core::{decode, escape};
use tree_judge::{Crash, Kind, Node, Run, Syntax, Verdict};

use crate::cause::explanation::Explanation;
use crate::error::Result;
use crate::problem::case::Case;
use crate::problem::random_cases;
use crate::search::candidate::Candidate;
use crate::search::failing::is_worse_than_spacing;

const OTHER_CASES: usize = 12;

/// What keeps the input from the program, or its answer from the judge.
pub(crate) fn io_fault(
    candidate: &Candidate,
    case: &Case,
    run: &Run,
) -> Result<Option<Explanation>> {
    let reopening = |stream| {
        let names_it = |call: &Node| call.arguments().any(|argument| argument.text() == stream);
        line_of(candidate, |node| {
            node.calls(node.library().reopening) && names_it(node)
        })
    };
    let output = &run.output;
    let log = decode(&run.errors).0;
    if run.crash.is_some() && log.contains("Could not find or load main class") {
        let package = line_of(candidate, |node| node.sign() == "package");
        return Ok(Some(Explanation::NoMain { package }));
    }
    if run.crash.is_some() && log.contains("Error: Main method ") {
        let line = line_of(candidate, is_main);
        return Ok(Some(Explanation::UnfitMain { line }));
    }
    // Not every way of reading leaves a trace, so its output must not depend on the input either.
    let ignores_input = || {
        let others = random_cases::small_cases(candidate.problem, 1, 8)
            .unique_by(|other| other.expected.clone())
            .take(4);
        let is_the_same = |_: &_, other: Run| Ok(!other.has_read && other.output == *output);
        candidate.on_all(&others.collect_vec(), is_the_same)
    };
    let is_wrong = run.verdict == Verdict::WrongAnswer;
    if !run.has_read && (reopening("stdin").is_some() || is_wrong && ignores_input()?) {
        return Ok(Some(Explanation::ReadsNothing {
            reopening: reopening("stdin"),
        }));
    }
    let Some((name, bytes)) = &run.written else {
        return Ok(None);
    };
    let is_lost = output.is_empty() && (is_answer(case, bytes) || reopening("stdout").is_some());
    let explanation = Explanation::WritesAFile {
        name: name.clone(),
        reopening: reopening("stdout"),
    };
    Ok((is_lost && !bytes.is_empty()).then_some(explanation))
}

/// What spoils an answer that is otherwise right.
pub(crate) fn format_fault(
    candidate: &Candidate,
    case: &Case,
    run: &Run,
) -> Result<Option<Explanation>> {
    let output = &run.output;
    let verdict = &run.verdict;
    if run.crash == Some(Crash::NonZeroExit) && is_answer(case, output) {
        let line = syntax(candidate).and_then(exit_line);
        return Ok(Some(Explanation::NonZeroExit { line }));
    }
    if *verdict == Verdict::PresentationError {
        let trimmed = decode(output)
            .0
            .split('\n')
            .map(|line| line.trim_end_matches(' '))
            .join("\n");
        if Verdict::of_output(case.expected.as_bytes(), trimmed.as_bytes()) == Verdict::Accepted {
            let line = syntax(candidate).and_then(line_of_the_space);
            return Ok(Some(Explanation::TrailingSpace { line }));
        }
        let words = |text: &[u8]| String::from_utf8_lossy(text).split_whitespace().count();
        let has_fewer = words(output) < words(case.expected.as_bytes());
        return Ok(has_fewer.then_some(Explanation::RunTogether));
    }
    let text = extra_text(&case.expected, output).filter(|_| *verdict == Verdict::WrongAnswer);
    let Some(text) = text else { return Ok(None) };
    // A short answer may be among the words by chance.
    let sample = Case::sample(candidate.problem)?;
    if extra_text(&sample.expected, &candidate.run(&sample)?.output).is_none() {
        return Ok(None);
    }
    let spelling = text.replace('\u{8}', "\\b");
    let literals = syntax(candidate)
        .into_iter()
        .flat_map(|syntax| syntax.all(Kind::Text));
    let lines = literals
        .filter(|literal| literal.text().contains(&spelling))
        .map(Node::line);
    let only_line = lines.dedup().exactly_one().ok();
    Ok(Some(Explanation::ExtraText {
        text: escape(spelling.as_bytes()),
        line: only_line,
    }))
}

/// How many lines too many the program prints, if that is the same on several other inputs.
pub(crate) fn extra_lines(candidate: &Candidate, case: &Case, run: &Run) -> Result<Option<usize>> {
    let surplus = |case: &Case, run: &Run| {
        let printed = String::from_utf8_lossy(&run.output)
            .trim_end()
            .lines()
            .count();
        printed.saturating_sub(case.expected.lines().count())
    };
    let count = surplus(case, run);
    if count == 0 || run.verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    let others = other_cases(candidate);
    let is_steady = candidate.on_all(&others, |case, run| Ok(surplus(case, &run) == count))?;
    Ok(is_steady.then_some(count))
}

/// Whether the program ends well and prints nothing, on several other inputs too.
pub(crate) fn prints_nothing(candidate: &Candidate, run: &Run) -> Result<bool> {
    let is_silent =
        |run: &Run| run.verdict == Verdict::WrongAnswer && run.output.trim_ascii().is_empty();
    Ok(
        is_silent(run)
            && candidate.on_all(&other_cases(candidate), |_, run| Ok(is_silent(&run)))?,
    )
}

/// The cases on which a habit of the program's output is confirmed.
fn other_cases(candidate: &Candidate) -> Vec<Case> {
    random_cases::examples(candidate.problem, 1)
        .take(OTHER_CASES)
        .collect()
}

/// The line of a string that ends with a space, if only one line has such a string to print.
fn line_of_the_space(syntax: &Syntax) -> Option<usize> {
    let ends_with_a_space = |literal: &Node| {
        literal
            .text()
            .trim_end_matches(['"', '\''])
            .trim_end_matches("\\n")
            .ends_with(' ')
    };
    let is_for_reading = |literal: &Node| {
        literal.within(Kind::Call).is_some_and(|call| {
            call.calls(syntax.library.scanning) || call.calls(syntax.library.splitting)
        }) || literal
            .parent()
            .is_some_and(|outer| ["==", "!="].contains(&outer.sign()))
    };
    let spaces = syntax
        .all(Kind::Text)
        .filter(ends_with_a_space)
        .filter(|it| !is_for_reading(it));
    spaces.map(Node::line).dedup().exactly_one().ok()
}

fn syntax(candidate: &Candidate) -> Option<&Syntax> {
    candidate.build.source.as_ref().map(|source| &source.syntax)
}

/// The line of the first piece of the source that is wanted.
fn line_of(candidate: &Candidate, is_wanted: impl Fn(&Node) -> bool) -> Option<usize> {
    syntax(candidate)?.nodes().find(is_wanted).map(Node::line)
}

fn is_main(function: &Node) -> bool {
    let head = function
        .part("declarator")
        .or(function.part("name"))
        .map_or("", Node::text);
    function.is(Kind::Function) && head.split('(').next().map(str::trim) == Some("main")
}

fn is_answer(case: &Case, output: &[u8]) -> bool {
    !is_worse_than_spacing(&Verdict::of_output(case.expected.as_bytes(), output))
}

/// The line that can end the program with a status other than 0, if there is just one.
fn exit_line(syntax: &Syntax) -> Option<usize> {
    let is_failure =
        |value: Node| value.text() != "0" && !syntax.library.successes.contains(&value.text());
    let exits = syntax
        .calls(syntax.library.exiting)
        .filter(|call| call.arguments().any(is_failure));
    let main = syntax
        .nodes()
        .find(|node| node.part("declarator").is_some() && is_main(node));
    let returns = main.into_iter().flat_map(|main| main.all(Kind::Return));
    let returns = returns.filter(|statement| statement.parts().any(is_failure));
    let void = main.filter(|main| main.part("type").is_some_and(|kind| kind.text() == "void"));
    exits
        .chain(returns)
        .chain(void)
        .exactly_one()
        .ok()
        .map(Node::line)
}

/// The numbers of an output, whatever text is around them.
pub(crate) fn numbers_in(output: &[u8]) -> Vec<String> {
    let text = decode(output).0;
    let pieces = text.split(|character: char| !character.is_ascii_digit() && character != '-');
    let numbers = pieces.filter(|piece| piece.ends_with(|last: char| last.is_ascii_digit()));
    numbers.map(str::to_owned).collect()
}

/// The first text that is no number, if the output holds the right numbers in a row.
fn extra_text(expected: &str, output: &[u8]) -> Option<String> {
    let text = decode(output).0;
    let pieces = text.split(|character: char| character.is_ascii_digit() || character == '\n');
    let first = pieces
        .map(|piece| piece.trim_end_matches('-').trim())
        .find(|piece| !piece.is_empty())?;
    let wanted = numbers_in(expected.as_bytes());
    let found = numbers_in(output);
    let is_there = found.windows(wanted.len().max(1)).contains(&&wanted[..]);
    is_there.then(|| first.chars().take(40).collect())
}
