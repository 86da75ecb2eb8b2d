//! The report on a failure. It holds no timing, so that a seed always gives the same one.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use tree_core::{escape, grouped};
use tree_draw::{TextStyle, abridged};
use tree_judge::{Limits, Verdict};

use super::difference;
use super::search::Finding;
use crate::Problem;

/// How much of an input is shown. That is all of any input with up to 100 nodes.
const INPUT_WORDS: usize = 201;
const INPUT_LINES: usize = 102;
const ERROR_LINES: usize = 8;

pub(super) struct Report<'a, P: Problem> {
    pub(super) case_number: usize,
    pub(super) finding: &'a Finding<P>,
    pub(super) is_minimal: bool,
    pub(super) mistake: Option<&'static str>,
    pub(super) limits: Limits,
}

impl<P: Problem> Report<'_, P> {
    pub(super) fn to_text(&self, style: TextStyle) -> String {
        let Finding { case, run } = self.finding;
        let verdict = style.paint(AnsiColor::Red.on_default().bold(), &run.verdict.to_string());
        let headline = format!("{verdict} on case {}.\n", grouped(self.case_number));
        let is_wrong = run.verdict == Verdict::WrongAnswer;
        let mistake = self.mistake.map(|mistake| style.wrap(&format!("Likely mistake: {mistake}")));
        let parts = [
            Some(headline + &self.detail().map_or(String::new(), |detail| style.wrap(&detail))),
            mistake.map(|mistake| style.paint(Style::new().bold(), &mistake)),
            Some(self.input()),
            Some(difference::side_by_side(case.expected.as_bytes(), &run.output, is_wrong)),
            self.errors(),
            Some(P::explain(&case.input).to_text(style)),
        ];
        parts.into_iter().flatten().join("\n")
    }

    fn detail(&self) -> Option<String> {
        let Limits { milliseconds, megabytes } = self.limits;
        let raise = |flag: &str| {
            let assumed = "The judge's own limit is not known, so the default is assumed. ";
            let assumed = if P::STATEMENT.limits_are_assumed { assumed } else { "" };
            format!("{assumed}`{flag}` raises it.")
        };
        Some(match &self.finding.run.verdict {
            Verdict::Accepted | Verdict::WrongAnswer => return None,
            Verdict::PresentationError => "Only the spaces or line ends differ.".to_owned(),
            Verdict::RuntimeError(cause) => format!("The program ended with {cause}."),
            Verdict::TimeLimit { asleep: false } => format!(
                "In two runs, it used more than the limit of {milliseconds} ms of CPU time. {}",
                raise("--time-limit MS")
            ),
            Verdict::TimeLimit { asleep: true } => format!(
                "In two runs, it slept or waited far beyond the limit of {milliseconds} ms. {}",
                raise("--time-limit MS")
            ),
            Verdict::MemoryLimit => {
                format!(
                    "It used more than the limit of {megabytes} MB. {}",
                    raise("--memory-limit MB")
                )
            }
            Verdict::OutputLimit => "It wrote far more than the expected output.".to_owned(),
        })
    }

    fn input(&self) -> String {
        let lines = self.finding.case.text.lines();
        let lines =
            lines.map(|line| abridged(line.split(' ').collect_vec().iter(), " ", INPUT_WORDS));
        let shown = abridged(lines.collect_vec().iter(), "\n  ", INPUT_LINES);
        let title = if self.is_minimal {
            "Input, shrunk as far as it still fails:"
        } else {
            "Input, the smallest found before shrinking reached its bound:"
        };
        let whole = if shown.contains("...") { "(`--save DIR` writes it whole.)\n" } else { "" };
        format!("{title}\n  {shown}\n{whole}")
    }

    fn errors(&self) -> Option<String> {
        let errors = self.finding.run.errors.trim_ascii();
        let lines = errors.split(|&byte| byte == b'\n').map(|line| escape(line.trim_ascii_end()));
        let shown = lines.tail(ERROR_LINES).join("\n  ");
        (!errors.is_empty()).then(|| format!("The end of its standard error:\n  {shown}\n"))
    }
}
