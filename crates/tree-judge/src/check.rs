//! Finds the line at which a program goes wrong.

mod finding;
mod instrumented;
mod sanitizer;
mod symbols;
mod traces;

use std::path::PathBuf;

use tree_core::Limits;

pub use self::finding::{Cause, Finding, Frame};
use crate::build::native::Compiler;
use crate::source::readable_lines;
use crate::{Judge, JudgeError, Verdict, Warning};

/// Checks cost time and memory. A run that passes these limits is unchecked, and has no verdict.
const LIMITS: Limits = Limits { milliseconds: 1000, megabytes: 1024 };

/// A C or C++ program, built with checks.
pub struct Checker {
    judge: Judge,
    executable: PathBuf,
    /// What the debugging information calls the user's source.
    file: &'static str,
    /// The lines that call `scanf`, and that the compiler warned of.
    bad_scanfs: Vec<usize>,
    /// Whether it has the compiler's sanitizers, which also guard arrays that a pointer leads to.
    pub has_sanitizers: bool,
}

/// What one checked run showed.
#[non_exhaustive]
pub struct Checked {
    /// The error that stopped it.
    pub finding: Option<Finding>,
    /// Its first signed overflow, which is often harmless.
    pub overflow: Option<Finding>,
    /// What its output would get.
    pub verdict: Verdict,
}

impl Checker {
    pub(crate) fn build(compiler: &Compiler) -> Option<Self> {
        let (program, has_sanitizers) = instrumented::build(compiler)?;
        let executable = program.command.first()?.into();
        let bad_scanfs = compiler.workshop.source.lines_with(&["scanf"]).collect();
        Some(Self {
            judge: Judge::new(program, LIMITS).ok()?,
            executable,
            file: compiler.file,
            bad_scanfs,
            has_sanitizers,
        })
    }

    pub(crate) fn knowing(mut self, warnings: &[Warning]) -> Self {
        let is_warned = |line: &usize| {
            warnings.iter().any(|warning| warning.is_about_a_format && warning.line == *line)
        };
        self.bad_scanfs.retain(is_warned);
        self
    }

    /// Runs the checked build on `input`.
    pub fn run(&self, input: &str, expected: &str) -> Result<Checked, JudgeError> {
        let trial = self.judge.quick_trial(input, expected)?;
        let log = readable_lines(&trial.log);
        let mut checked = Checked { finding: None, overflow: None, verdict: trial.run.verdict };
        let mut reports = sanitizer::reports(&log).peekable();
        let symbols =
            reports.peek().and_then(|_| symbols::Symbols::of(&self.executable, self.file));
        for mut finding in reports.filter_map(|report| report.finding(symbols.as_ref()?)) {
            if finding.cause == Cause::Overflow {
                checked.overflow.get_or_insert(finding);
                continue;
            } else if finding
                .frames
                .first()
                .is_some_and(|frame| self.bad_scanfs.contains(&frame.line))
            {
                finding.cause = Cause::BadScanf;
            }
            finding.overflowed =
                checked.overflow.as_ref().and_then(|earlier| earlier.frames.first().cloned());
            checked.finding.get_or_insert(finding);
        }
        Ok(checked)
    }
}
