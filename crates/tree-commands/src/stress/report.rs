//! The report on a failure, with the cause first. It holds no timing, so that a seed always gives
//! the same one.

use anstyle::AnsiColor;
use itertools::{Itertools, chain};
use tree_cases::Case;
use tree_core::{Limits, escape, grouped, tr};
use tree_draw::{TextStyle, abridged};
use tree_judge::{Cause, Crash, Verdict, readable};
use tree_stress::{Candidate, Failure, Slip};

use super::{causes, difference, excerpt, notes};
use crate::{Problem, language};

/// An input with more numbers or lines than this is summed up.
const WHOLE_NUMBERS: usize = 64;
const WHOLE_LINES: usize = 12;
const ERROR_LINES: usize = 8;

/// `name` is that of the user's own input, if the failure was found on one.
pub(super) fn text<P: Problem>(
    candidate: &Candidate,
    failure: &Failure<P>,
    name: Option<String>,
    style: TextStyle,
) -> String {
    let Failure { case, trial, finding, slips, .. } = failure;
    let (source, run) = (candidate.source.as_ref(), &trial.run);
    let is_wrong = run.verdict == Verdict::WrongAnswer;
    let is_logic = is_wrong
        && finding.is_none()
        && failure.frequency.is_none()
        && slips.iter().all(is_about_logic);
    let is_right = Verdict::of_output(case.expected.as_bytes(), &run.output) == Verdict::Accepted;
    let is_cut_short = run.output.is_empty() && !is_wrong;
    let is_explained =
        slips.iter().any(|slip| matches!(slip, Slip::Mistake(_) | Slip::NonZeroExit(_)));
    let warnings = candidate.warnings.iter().filter(|warning| {
        let place = finding.as_ref().and_then(|finding| finding.frames.first());
        let is_told = place.is_some_and(|frame| frame.line == warning.line && warning.is_doubtful)
            || finding.as_ref().is_some_and(|finding| finding.cause == Cause::MissingReturn);
        !(is_told || is_explained && warning.is_doubtful)
    });
    let parts = chain!(
        [opening(failure, name, style)],
        finding.iter().zip(source).map(|(finding, source)| causes::finding(
            finding,
            source,
            case.tree().len(),
            style
        )),
        slips.iter().map(|slip| causes::slip(slip, source, style)),
        excerpt::warnings(source, warnings, style),
        [notes::remarks(candidate, style), input(failure, style)],
        (!is_right && !is_cut_short).then(|| difference::side_by_side(
            case.expected.as_bytes(),
            &run.output,
            is_wrong,
            style.ascii
        )),
        errors(&run.errors).filter(|_| finding.is_none()),
        (is_logic && is_small(case)).then(|| P::explain(&case.input).to_text(style)),
    );
    parts.filter(|part| !part.is_empty()).join("\n")
}

/// Whether a walk through the tree still helps with such a slip.
fn is_about_logic(slip: &Slip) -> bool {
    matches!(
        slip,
        Slip::Mistake(_) | Slip::OneOfTwoMistakes(_) | Slip::NeedsNegative | Slip::NeedsWideValue
    )
}

/// What the judge calls a crash.
pub(super) fn crash_name(crash: Crash) -> Option<String> {
    match crash {
        Crash::Segmentation => Some(tr!("Segmentation fault")),
        Crash::FloatingPoint => Some(tr!("Floating-point error")),
        Crash::NonZeroExit => Some(tr!("Non-zero exit")),
        _ => None,
    }
}

fn opening<P: Problem>(failure: &Failure<P>, name: Option<String>, style: TextStyle) -> String {
    let is_memory = |cause: &Cause| !matches!(cause, Cause::MissingReturn | Cause::DivisionByZero);
    let verdict = match &failure.verdict {
        Verdict::Accepted if failure.finding.iter().all(|finding| is_memory(&finding.cause)) => {
            tr!("Memory error")
        }
        Verdict::Accepted => tr!("Undefined behaviour"),
        // Scripts know the English words. In Chinese, the judge's own word for the crash stands here.
        Verdict::RuntimeError(_) if language::is_chinese() => {
            failure.crash.and_then(crash_name).unwrap_or_else(|| failure.verdict.to_string())
        }
        verdict => verdict.to_string(),
    };
    let verdict = style.paint(AnsiColor::Red.on_default().bold(), &verdict);
    let headline = match name {
        Some(name) => tr!("{verdict} on {name}.", verdict, name),
        None => tr!("{verdict} on case {number}.", verdict, number = grouped(failure.number)),
    };
    let is_lucky = failure.trial.run.verdict == Verdict::Accepted;
    let lucky = is_lucky.then(|| {
        tr!("On the input below the answer is right here by luck, and may not be on the judge.")
    });
    let is_about_a_limit =
        matches!(failure.verdict, Verdict::TimeLimit { .. } | Verdict::MemoryLimit)
            || failure
                .finding
                .iter()
                .any(|finding| matches!(finding.cause, Cause::Recursion | Cause::LargeLocals));
    let frequency = failure.frequency.map(|(failures, runs)| match is_about_a_limit {
        true => {
            tr!("The same input failed in {failures} of {runs} runs. That usually means that it is close to the limit, or that this machine is busy.", failures, runs)
        }
        false => tr!(
            "The same input failed in {failures} of {runs} runs. That usually means memory that was never set or \
             already freed, or a dependence on addresses, the time or random numbers.",
            failures, runs
        ),
    });
    let presentation = failure
        .presentation_error
        .map(|number| tr!("Case {number} has a presentation error too: mend this first.", number));
    let lines = [detail(failure), lucky, frequency, presentation].into_iter().flatten();
    headline + "\n" + &lines.map(|line| style.wrap(&line)).join("")
}

fn detail<P: Problem>(failure: &Failure<P>) -> Option<String> {
    let Limits { milliseconds, megabytes } = failure.trial.limits;
    let with_advice = |fact: String, flag: &str| match P::STATEMENT.limits_are_assumed {
        _ if failure.finding.is_some() || matches!(failure.slips[..], [Slip::ReadsNothing(_)]) => {
            fact
        }
        _ if failure.case.tree().len() < 10
            && matches!(failure.verdict, Verdict::TimeLimit { asleep: false }) =>
        {
            tr!(
                "{fact} On so small an input, that usually means a loop that never ends. `{flag}` raises the limit.",
                fact,
                flag
            )
        }
        true => tr!(
            "{fact} The judge's own limit is not known, so the default is assumed. `{flag}` raises it.",
            fact,
            flag
        ),
        false => tr!("{fact} `{flag}` raises it.", fact, flag),
    };
    Some(match &failure.verdict {
        Verdict::Accepted | Verdict::WrongAnswer => return None,
        Verdict::PresentationError => tr!("Only the spaces or line ends differ."),
        Verdict::RuntimeError(cause) => match failure.crash.and_then(crash_name) {
            Some(crash) => tr!("{crash}: the program ended with {cause}.", crash, cause),
            None => tr!("The program ended with {cause}.", cause),
        },
        Verdict::TimeLimit { asleep: false } => with_advice(
            tr!("It used more than the limit of {milliseconds} ms of CPU time.", milliseconds),
            "--time-limit MS",
        ),
        Verdict::TimeLimit { asleep: true } => with_advice(
            tr!("It slept or waited far beyond the limit of {milliseconds} ms.", milliseconds),
            "--time-limit MS",
        ),
        Verdict::MemoryLimit => with_advice(
            tr!("It used more than the limit of {megabytes} MB.", megabytes),
            "--memory-limit MB",
        ),
        Verdict::OutputLimit => tr!("It wrote far more than the expected output."),
    })
}

fn is_small<P: Problem>(case: &Case<P>) -> bool {
    case.text.split_whitespace().count() <= WHOLE_NUMBERS
        && case.text.lines().count() <= WHOLE_LINES
}

fn input<P: Problem>(Failure { case, is_minimal, .. }: &Failure<P>, style: TextStyle) -> String {
    let title = if *is_minimal {
        tr!("Input, shrunk as far as it still fails:")
    } else {
        tr!("Input, the smallest found before shrinking reached its bound:")
    };
    let (numbers, lines) = if is_small(case) { (WHOLE_NUMBERS, WHOLE_LINES) } else { (8, 4) };
    let shortened =
        case.text.lines().map(|line| abridged(line.split(' ').collect_vec().iter(), " ", numbers));
    let shown = format!("{title}\n  {}\n", abridged(shortened.collect_vec().iter(), "\n  ", lines));
    if is_small(case) {
        return shown;
    }
    let (nodes, levels) = (grouped(case.tree().len()), grouped(case.levels()));
    shown
        + &style.wrap(&tr!(
            "Its tree has {nodes} nodes on {levels} levels. `--save DIR` writes it whole.",
            nodes,
            levels
        ))
}

fn errors(errors: &[u8]) -> Option<String> {
    let lines = errors
        .trim_ascii()
        .split(|&byte| byte == b'\n')
        .map(|line| escape(&readable(line.trim_ascii_end())));
    let shown = lines.tail(ERROR_LINES).join("\n  ");
    (!shown.is_empty()).then(|| format!("{}\n  {shown}\n", tr!("The end of its standard error:")))
}
