//! A failing case: its input, the two outputs, and the end of standard error.

use itertools::Itertools;
use tree_core::{Noun, decode, escape, tr};
use tree_draw::{TextStyle, abridged};
use tree_judge::Crash;

use crate::cause::investigate::Failure;
use crate::report::difference::{self, Ending};
use crate::search::failing::FailingCase;

/// An input with more numbers or lines than this is summed up.
const WHOLE_NUMBERS: usize = 64;
const WHOLE_LINES: usize = 20;
/// This many numbers of a line and this many lines are then shown.
const ABRIDGED_NUMBERS: usize = 8;
const ABRIDGED_LINES: usize = 4;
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

/// The user's own input on which a failure was found.
pub(super) fn own(
    name: &str,
    failing: &FailingCase,
    failure: &Failure,
    style: TextStyle,
) -> String {
    let title = tr!("Your input {name}, as it was run:", name);
    input(&title, &failing.case.text)
        + &outputs(failing, failure, &OF_AN_OWN_INPUT, style)
        + &errors(&failing.run.errors, &OF_AN_OWN_INPUT)
}

/// The smallest input of a failure, with the two outputs.
pub(super) fn smallest(failure: &Failure, style: TextStyle) -> String {
    let case = &failure.smallest.case;
    let title = if failure.is_minimal {
        tr!("Input, shrunk as far as it still fails:")
    } else {
        tr!("Input (a smaller one may fail too):")
    };
    let mut text = input(&title, &case.text);
    if !is_small(&case.text) {
        let nodes = Noun("node", "nodes").count(case.nodes());
        let levels = Noun("level", "levels").count(case.input.levels());
        text += &style.wrap(&tr!(
            "Its tree has {nodes} on {levels}. `--save DIR` writes it whole.",
            nodes,
            levels
        ));
    }
    text + &outputs(&failure.smallest, failure, &OF_THE_SMALLEST, style)
}

/// The smallest input that a program fails after a change, with the two outputs.
pub(super) fn remaining(failure: &Failure, style: TextStyle) -> String {
    let shown = input(
        &tr!("An input that it still fails:"),
        &failure.smallest.case.text,
    );
    shown + &outputs(&failure.smallest, failure, &OF_THE_SMALLEST, style)
}

pub(super) fn errors_of_the_smallest(failure: &Failure) -> String {
    errors(&failure.smallest.run.errors, &OF_THE_SMALLEST)
}

fn outputs(failing: &FailingCase, failure: &Failure, extent: &Extent, style: TextStyle) -> String {
    let run = &failure.smallest.run;
    let has_an_error = failure.diagnosis.explanation.finding().is_some();
    let has_crashed = run
        .crash
        .is_some_and(|crash| crash != Crash::NonZeroExit || has_an_error);
    let ending = if has_crashed || run.verdict.is_over_a_limit() {
        Ending::CutOff
    } else {
        Ending::Finished
    };
    difference::outputs(
        &failing.case.expected,
        &failing.run.output,
        ending,
        extent.lines_around,
        style,
    )
}

pub(super) fn is_small(input: &str) -> bool {
    input.split_whitespace().count() <= WHOLE_NUMBERS && input.lines().count() <= WHOLE_LINES
}

pub(super) fn input(title: &str, text: &str) -> String {
    let (numbers, lines) = if is_small(text) {
        (WHOLE_NUMBERS, WHOLE_LINES)
    } else {
        (ABRIDGED_NUMBERS, ABRIDGED_LINES)
    };
    let shortened = text
        .lines()
        .map(|line| abridged(line.split(' ').collect_vec().iter(), " ", numbers));
    format!(
        "{title}\n  {}\n",
        abridged(shortened.collect_vec().iter(), "\n  ", lines)
    )
}

/// The last lines of standard error after a blank line, if there are any.
fn errors(errors: &[u8], extent: &Extent) -> String {
    let end = &errors[errors.len().saturating_sub(ERROR_BYTES)..];
    let text = decode(end).0;
    let lines = text
        .trim_ascii()
        .lines()
        .map(|line| escape(line.trim_ascii_end().as_bytes()));
    let lines = lines.tail(extent.error_lines).join("\n  ");
    if lines.is_empty() {
        return String::new();
    }
    format!("\n{}\n  {lines}\n", tr!("The end of its standard error:"))
}
