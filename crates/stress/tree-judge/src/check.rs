//! Finds the line at which a program goes wrong.

pub(crate) mod finding;
pub(crate) mod instrumented;
mod sanitizer;
mod symbols;
mod traces;

use std::path::PathBuf;

use tree_core::Limits;

use crate::build::folder::{Folder, succeeded};
use crate::build::messages::Warning;
use crate::build::native::Compiler;
use crate::error::JudgeError;
use crate::judge::{Judge, Run};
use crate::source::{SourceFile, decode_log};
use crate::syntax::node::Node;
use crate::verdict::Verdict;

pub use self::finding::{Cause, Finding, Frame};
use self::instrumented::Checks;

/// Checks cost time and memory, so a checked run has limits of its own. Exceeding them is no verdict.
const LIMITS: Limits = Limits {
    milliseconds: 1000,
    megabytes: 1024,
};

/// A C or C++ program, built with checks.
pub struct Checker {
    judge: Judge,
    /// Runs the same program with all its local variables on the real stack.
    deep_judge: Judge,
    executable: PathBuf,
    /// The name of the user's source in the debugging information.
    file: &'static str,
    /// The lines on which `scanf` gets a plain value for an address.
    bad_scanfs: Vec<usize>,
    /// Whether a pointer may have lost its upper half, and so look like a null one.
    has_cut_pointers: bool,
    /// Whether it has the compiler's sanitizers, which also guard arrays that a pointer leads to.
    pub has_sanitizers: bool,
}

/// What one checked run showed.
pub struct Checked {
    /// The error that stopped it.
    pub finding: Option<Finding>,
    /// Its first signed overflow, which is often harmless.
    pub overflow: Option<Finding>,
    /// The verdict that its output would get.
    pub verdict: Verdict,
    /// Its standard output.
    pub output: Vec<u8>,
}

impl Checker {
    pub(crate) fn build(compiler: &Compiler, folder: &Folder, source: &SourceFile) -> Option<Self> {
        let checks = Checks::of(compiler, folder)?;
        let flags = checks.flags(&source.syntax);
        succeeded(compiler.compile(folder, &flags, "checked.o"))?;
        // Some sources link only when they are optimised, as they are on the judge.
        if succeeded(checks.link(compiler, folder, &[])).is_none() {
            let optimised = [&flags[..], &["-O1"]].concat();
            succeeded(compiler.compile(folder, &optimised, "checked.o"))?;
            succeeded(checks.link(compiler, folder, &[]))?;
        }
        let program = Checks::program(folder);
        Some(Self {
            executable: program.command.first()?.into(),
            judge: Judge::new(program, LIMITS).ok()?,
            deep_judge: Judge::new(Checks::deep_program(folder), LIMITS).ok()?,
            file: source.language.file(),
            bad_scanfs: source
                .syntax
                .calls(source.syntax.library.scanning)
                .map(Node::line)
                .collect(),
            has_cut_pointers: false,
            has_sanitizers: checks.has_sanitizers,
        })
    }

    /// The compiler's warnings tell some causes of a bad pointer from others.
    pub(crate) fn with_warnings(mut self, warnings: &[Warning]) -> Self {
        let is_warned = |line: &usize| {
            warnings
                .iter()
                .any(|warning| warning.lacks_an_address && warning.line == *line)
        };
        self.bad_scanfs.retain(is_warned);
        self.has_cut_pointers = warnings.iter().any(|warning| warning.cuts_a_pointer);
        self
    }

    /// Runs the checked build on `input`.
    pub fn run(&self, input: &str, expected: &str) -> Result<Checked, JudgeError> {
        self.run_within(input, expected, LIMITS.milliseconds)
    }

    /// Like [`run`](Self::run), for no more than this much CPU time.
    pub fn run_within(
        &self,
        input: &str,
        expected: &str,
        milliseconds: u64,
    ) -> Result<Checked, JudgeError> {
        Ok(self.read(self.judge.timed_run(input, expected, milliseconds, 0)?))
    }

    /// Like [`run`](Self::run), without looking for dead local variables. That check makes a very deep
    /// recursion too slow to get to the end of the stack.
    pub fn run_deep(&self, input: &str, expected: &str) -> Result<Checked, JudgeError> {
        Ok(self.read(
            self.deep_judge
                .timed_run(input, expected, LIMITS.milliseconds, 0)?,
        ))
    }

    fn read(&self, run: Run) -> Checked {
        let log = decode_log(&run.errors);
        let Run {
            verdict, output, ..
        } = run;
        let mut checked = Checked {
            finding: None,
            overflow: None,
            verdict,
            output,
        };
        let mut reports = sanitizer::reports(&log).peekable();
        let symbols = reports
            .peek()
            .and_then(|_| symbols::Symbols::of(&self.executable, self.file));
        for mut finding in reports.filter_map(|report| report.finding(symbols.as_ref()?)) {
            if finding.cause == Cause::Overflow {
                checked.overflow.get_or_insert(finding);
                continue;
            }
            let place = finding.frames.first();
            let is_at_a_bad_scanf =
                place.is_some_and(|frame| self.bad_scanfs.contains(&frame.line));
            if finding.is_about_a_pointer() && is_at_a_bad_scanf {
                finding.cause = Cause::BadScanf;
            } else if finding.cause == Cause::NullPointer && self.has_cut_pointers {
                finding.cause = Cause::WildPointer;
            }
            finding.overflowed = checked
                .overflow
                .as_ref()
                .and_then(|earlier| earlier.frames.first().cloned());
            checked.finding.get_or_insert(finding);
        }
        checked
    }
}
