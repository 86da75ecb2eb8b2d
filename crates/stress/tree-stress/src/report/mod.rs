//! The report on a failure, with the cause first. It holds no timing, so that a seed always gives
//! the same one.

pub(crate) mod fix;
pub(crate) mod notes;

mod causes;
mod diff;
mod difference;
mod excerpt;
mod findings;
mod mention;
mod trigger;

use anstyle::AnsiColor;
use itertools::{Itertools, chain};
use tree_cases::Statement;
use tree_commands::language;
use tree_core::{Limits, Noun, decode, escape, grouped, tr};
use tree_draw::{TextStyle, abridged};
use tree_judge::{Cause, Crash, Hint, SourceFile, Verdict, Warning};

use crate::outcome::{Diagnosis, Failure, FailureKind};
use crate::search::candidate::{Candidate, FailingCase};

/// An input with more numbers or lines than this is summed up.
const WHOLE_NUMBERS: usize = 64;
const WHOLE_LINES: usize = 20;
/// At most this much of the end of standard error is shown.
const ERROR_BYTES: usize = 4096;

/// How much of a run is shown.
struct Extent {
    /// The lines of output on either side of the first difference.
    lines_around: usize,
    /// The last lines of standard error.
    error_lines: usize,
}

const OF_THE_SMALLEST: Extent = Extent {
    lines_around: 2,
    error_lines: 8,
};
/// On their own input, users get more, since they may have added prints to look at.
const OF_AN_OWN_INPUT: Extent = Extent {
    lines_around: 20,
    error_lines: 40,
};
/// `name` is that of the user's own input, if the failure was found on one.
pub(crate) fn text(
    candidate: &Candidate,
    failure: &Failure,
    name: Option<&str>,
    older_version: Option<Hint>,
    style: TextStyle,
) -> String {
    let Failure {
        first, diagnosis, ..
    } = failure;
    let FailingCase { case, run, .. } = &failure.smallest;
    let source = candidate.source.as_ref();
    let warnings = candidate
        .warnings
        .iter()
        .filter(|warning| is_worth_showing(warning, diagnosis));
    let statement = candidate.problem.statement();
    let growth = failure
        .growth
        .map(|growth| causes::growth(growth, source, style));
    let lost_assignment = failure.lost_assignment.as_ref().zip(source);
    let lost_assignment =
        lost_assignment.map(|(lost, source)| causes::lost_assignment(lost, source, style));
    let trigger = failure.trigger.as_ref().map(|found| {
        let mut text = trigger::show(found, source, style);
        if !has_advice(failure, source) {
            text += &trigger::advice(found, statement, style);
        }
        text
    });
    let older_version = older_version
        .as_ref()
        .map(notes::hint)
        .map(|hint| notes::noted(&hint, style));
    // A trace that the diagnosis tells need not be shown again.
    let diagnosis_is_a_fault = matches!(diagnosis, Diagnosis::Fault(_));
    let shown = |errors| {
        if diagnosis_is_a_fault && name.is_none() {
            &[][..]
        } else {
            errors
        }
    };
    let is_cut_off = run.verdict.is_over_a_limit()
        || run.crash.is_some_and(|crash| crash != Crash::NonZeroExit)
        || run.crash.is_some() && diagnosis_is_a_fault;
    let outputs = |expected: &str, output: &[u8], around| {
        difference::outputs(expected, output, around, is_cut_off, style.ascii)
    };
    let own = name.map(|name| {
        let input = input(
            &tr!("Your input {name}, as it was run:", name),
            &first.case.text,
        );
        input
            + &outputs(
                &first.case.expected,
                &first.run.output,
                OF_AN_OWN_INPUT.lines_around,
            )
            + &errors(&first.run.errors, OF_AN_OWN_INPUT.error_lines)
    });
    let smallest = (name.is_none() || first.case.text != case.text).then(|| {
        smallest(failure, style)
            + &outputs(&case.expected, &run.output, OF_THE_SMALLEST.lines_around)
            + &errors(shown(&run.errors), OF_THE_SMALLEST.error_lines)
    });
    let is_logic = run.verdict == Verdict::WrongAnswer
        && failure.frequency.is_none()
        && failure.lost_assignment.is_none()
        && !failure.needs_final_newline
        && matches!(diagnosis, Diagnosis::Unknown | Diagnosis::Mistake(_));
    let parts = chain!(
        [opening(failure, statement, name, style)],
        own,
        [causes::diagnosis(diagnosis, source, style)],
        failure
            .needs_final_newline
            .then(|| style.wrap(&causes::final_newline())),
        lost_assignment,
        trigger,
        growth,
        excerpt::warnings(source, warnings, style),
        [notes::remarks(candidate, style) + &older_version.unwrap_or_default()],
        smallest,
        (is_logic && is_small(&case.text)).then(|| case
            .input
            .explain()
            .without_input_and_answer()
            .to_text(style)),
    );
    parts.filter(|part| !part.is_empty()).join("\n")
}

/// One cause gets one piece of advice. This tells whether the report has it apart from the trigger.
fn has_advice(failure: &Failure, source: Option<&SourceFile>) -> bool {
    let is_in_the_diagnosis = match &failure.diagnosis {
        Diagnosis::Fault(finding) => {
            source.is_some_and(|source| findings::advice(finding, source).is_some())
        }
        Diagnosis::TrailingSpace(_) | Diagnosis::UnsetMemory | Diagnosis::PassesUnoptimised => true,
        _ => false,
    };
    is_in_the_diagnosis || failure.growth.is_some() || failure.lost_assignment.is_some()
}

/// A problem's name, with its title. An ASCII console has no way to show the title.
pub(crate) fn problem_name(statement: &Statement, style: TextStyle) -> String {
    let Statement { name, title, .. } = *statement;
    if title.is_empty() || style.ascii && !language::is_chinese() {
        name.to_owned()
    } else {
        tr!("{name} ({title})", name, title)
    }
}

/// A warning is never the diagnosis. It is shown where the diagnosis leaves a question open.
fn is_worth_showing(warning: &Warning, diagnosis: &Diagnosis) -> bool {
    match diagnosis {
        _ if warning.hides_code => true,
        Diagnosis::TrailingSpace(_) => false,
        _ if diagnosis.is_complete() => false,
        Diagnosis::Fault(finding) => {
            finding.is_about_a_pointer()
                || matches!(finding.cause, Cause::DeadVariable)
                || matches!(finding.cause, Cause::OutsideBlock { .. })
                    && finding
                        .frames
                        .first()
                        .is_some_and(|frame| frame.line == warning.line)
        }
        _ => true,
    }
}

/// What the judge calls a crash.
fn crash_name(crash: Option<Crash>) -> Option<String> {
    match crash? {
        Crash::Segmentation => Some(tr!("Segmentation fault")),
        Crash::FloatingPoint => Some(tr!("Floating-point error")),
        Crash::NonZeroExit => Some(tr!("Non-zero exit")),
        _ => None,
    }
}

/// The words for a failure, and in English the kind of a crash. Scripts know the English words.
/// In Chinese, the judge's own word for the crash stands alone.
pub(crate) fn failure_name(kind: &FailureKind) -> (String, Option<String>) {
    match kind {
        FailureKind::Verdict(verdict, crash) => match crash_name(*crash) {
            Some(crash) if language::is_chinese() => (crash, None),
            crash => (verdict.to_string(), crash),
        },
        FailureKind::UndefinedBehaviour => (tr!("Undefined behaviour"), None),
        FailureKind::MemoryError => (tr!("Memory error"), None),
    }
}

fn opening(
    failure: &Failure,
    statement: &Statement,
    name: Option<&str>,
    style: TextStyle,
) -> String {
    let (verdict, crash) = failure_name(&failure.smallest.kind());
    let verdict = style.paint(AnsiColor::Red.on_default().bold(), &verdict);
    let headline = match name {
        Some(name) => tr!("{verdict} on {name}.", verdict, name),
        None => tr!(
            "{verdict} on case {number}.",
            verdict,
            number = grouped(failure.number)
        ),
    };
    let sample = failure.failed_sample.map(|number| {
        let problem = problem_name(statement, style);
        match number {
            1 => tr!("It fails the sample of {problem}.", problem),
            _ => tr!("It fails sample {number} of {problem}.", number, problem),
        }
    });
    let lucky = (failure.smallest.run.verdict == Verdict::Accepted).then(|| {
        tr!("On the input below the answer is right here by luck, and may not be on the judge.")
    });
    let frequency = (failure.frequency).map(|(failures, runs)| {
        tr!(
            "The same input failed in {failures} of {runs} runs.",
            failures,
            runs
        )
    });
    let presentation = (failure.presentation_error).map(|number| {
        tr!(
            "Case {number} has a presentation error too, but mend the error below first.",
            number
        )
    });
    let is_at_a_limit = matches!(
        failure.smallest.verdict(),
        Verdict::TimeLimit { .. } | Verdict::MemoryLimit
    );
    let is_default = failure.smallest.run.limits == statement.limits;
    let assumed = (is_at_a_limit && is_default && statement.limits_are_assumed)
        .then(|| tr!("That limit is assumed, since the judge's own is not known."));
    let lines = [
        sample,
        detail(failure, crash),
        assumed,
        lucky,
        frequency,
        presentation,
    ]
    .into_iter()
    .flatten();
    headline + "\n" + &lines.map(|line| style.wrap(&line)).join("")
}

fn detail(failure: &Failure, crash: Option<String>) -> Option<String> {
    let Limits {
        milliseconds,
        megabytes,
    } = failure.smallest.run.limits;
    let words = |bytes| {
        decode(bytes)
            .0
            .split_whitespace()
            .map(str::to_owned)
            .collect_vec()
    };
    Some(match &failure.smallest.verdict() {
        Verdict::Accepted | Verdict::WrongAnswer => return None,
        Verdict::PresentationError
            if words(&failure.smallest.run.output)
                == words(failure.smallest.case.expected.as_bytes()) =>
        {
            tr!("Only the spaces or line ends differ.")
        }
        Verdict::PresentationError => {
            tr!("The digits are the expected ones, but they make other numbers.")
        }
        Verdict::RuntimeError(cause) => {
            let cause = ["signal", "exit status", "exit code"]
                .into_iter()
                .zip([tr!("signal"), tr!("exit status"), tr!("exit code")])
                .fold(cause.clone(), |cause, (english, local)| {
                    cause.replace(english, &local)
                });
            match crash {
                Some(crash) => tr!("{crash}: the program ended with {cause}.", crash, cause),
                None => tr!("The program ended with {cause}.", cause),
            }
        }
        Verdict::TimeLimit { asleep: false } => {
            tr!(
                "It used more than the limit of {milliseconds} ms of CPU time.",
                milliseconds
            )
        }
        Verdict::TimeLimit { asleep: true } => {
            tr!(
                "It had not ended long after the limit of {milliseconds} ms.",
                milliseconds
            )
        }
        Verdict::MemoryLimit => tr!("It used more than the limit of {megabytes} MB.", megabytes),
        Verdict::OutputLimit => tr!("It wrote far more than the expected output."),
    })
}

fn is_small(input: &str) -> bool {
    input.split_whitespace().count() <= WHOLE_NUMBERS && input.lines().count() <= WHOLE_LINES
}

pub(crate) fn input(title: &str, text: &str) -> String {
    let (numbers, lines) = if is_small(text) {
        (WHOLE_NUMBERS, WHOLE_LINES)
    } else {
        (8, 4)
    };
    let shortened = text
        .lines()
        .map(|line| abridged(line.split(' ').collect_vec().iter(), " ", numbers));
    format!(
        "{title}\n  {}\n",
        abridged(shortened.collect_vec().iter(), "\n  ", lines)
    )
}

fn smallest(
    Failure {
        smallest: FailingCase { case, .. },
        is_minimal,
        ..
    }: &Failure,
    style: TextStyle,
) -> String {
    let title = if *is_minimal {
        tr!("Input, shrunk as far as it still fails:")
    } else {
        tr!("Input (a smaller one may fail too):")
    };
    let nodes = Noun("node", "nodes").count(case.nodes());
    let levels = Noun("level", "levels").count(case.input.levels());
    let size = tr!(
        "Its tree has {nodes} on {levels}. `--save DIR` writes it whole.",
        nodes,
        levels
    );
    input(&title, &case.text)
        + &if is_small(&case.text) {
            String::new()
        } else {
            style.wrap(&size)
        }
}

/// The last lines of standard error after a blank line, if there are any.
fn errors(errors: &[u8], most_lines: usize) -> String {
    let end = &errors[errors.len().saturating_sub(ERROR_BYTES)..];
    let text = decode(end).0;
    let lines = text
        .trim_ascii()
        .lines()
        .map(|line| escape(line.trim_ascii_end().as_bytes()));
    let lines = lines.tail(most_lines).join("\n  ");
    if lines.is_empty() {
        return String::new();
    }
    format!("\n{}\n  {lines}\n", tr!("The end of its standard error:"))
}

#[cfg(test)]
#[path = "../../tests/unit/wording.rs"]
mod wording_tests;
