//! The opening of a report: the verdict, and how the run ended.

use anstyle::AnsiColor;
use itertools::Itertools;
use tree_cases::Statement;
use tree_commands::language;
use tree_core::{Limits, decode, grouped, tr};
use tree_draw::TextStyle;
use tree_judge::{Crash, Verdict};

use crate::cause::investigate::{FailedSample, Failure};
use crate::search::failing::FailureKind;
use crate::shrink::steadiness::Frequency;

/// A problem's name, with its title. An ASCII console has no way to show the title.
pub(crate) fn problem_name(statement: &Statement, style: TextStyle) -> String {
    let Statement { name, title, .. } = *statement;
    if title.is_empty() || style.ascii && !language::is_chinese() {
        name.to_owned()
    } else {
        tr!("{name} ({title})", name, title)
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
fn failure_name(kind: &FailureKind) -> (String, Option<String>) {
    match kind {
        FailureKind::Judged { verdict, crash } => match crash_name(*crash) {
            Some(crash) if language::is_chinese() => (crash, None),
            crash => (verdict.to_string(), crash),
        },
        FailureKind::UndefinedBehaviour => (tr!("Undefined behaviour"), None),
        FailureKind::MemoryError => (tr!("Memory error"), None),
    }
}

/// The verdict, with the kind of a crash after it.
pub(crate) fn whole_name(kind: &FailureKind) -> String {
    match failure_name(kind) {
        (verdict, None) => verdict,
        (verdict, Some(crash)) => format!("{verdict} ({crash})"),
    }
}

pub(super) fn opening(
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
            number = grouped(failure.found.index + 1)
        ),
    };
    let sample = failure
        .failed_sample
        .as_ref()
        .map(|FailedSample { number, kind }| {
            let problem = problem_name(statement, style);
            let verdict = whole_name(kind);
            match number {
                1 => tr!(
                    "It fails the sample of {problem}: {verdict}.",
                    problem,
                    verdict
                ),
                _ => tr!(
                    "It fails sample {number} of {problem}: {verdict}.",
                    number,
                    problem,
                    verdict
                ),
            }
        });
    let lucky = (failure.smallest.run.verdict == Verdict::Accepted).then(|| {
        tr!("On the input below the answer is right here by luck, and may not be on the judge.")
    });
    let frequency = (failure.frequency).map(|Frequency { failures, runs }| {
        tr!(
            "The same input failed in {failures} of {runs} runs.",
            failures,
            runs
        )
    });
    let presentation = failure.found.misspaced.map(|index| {
        tr!(
            "Case {number} has a presentation error too, but mend the error below first.",
            number = index + 1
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
        detail(failure, crash),
        assumed,
        lucky,
        frequency,
        presentation,
        sample,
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

/// The remark on a program that passes the samples of another problem.
pub(crate) fn doubt(other: &Statement, style: TextStyle) -> String {
    let name = problem_name(other, style);
    style.wrap(&tr!(
        "It gives the numbers of the samples of {name}, so check that you chose the right problem.",
        name
    ))
}
