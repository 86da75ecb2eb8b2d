//! Recognises a known wrong approach by its outputs.

use tree_judge::{Judge, JudgeError, Run, Verdict};

use super::plan;
use super::search::{self, Case, Finding};
use crate::{Problem, answer, fair_input};

/// A suspect must be confirmed on this many cases where it is wrong, and on this many of any kind.
const FURTHER_CASES: usize = 20;

/// The description of the first mistake that prints what the program prints, on the failing case
/// and on all further ones. Whitespace is not compared: that may be a second mistake.
pub(super) fn recognise<P: Problem>(
    judge: &Judge,
    finding: &Finding<P>,
    seed: u64,
) -> Result<Option<&'static str>, JudgeError> {
    if finding.run.verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    for mistake in P::MISTAKES {
        let differs = |case: &Case<P>, run: &Run| {
            let output = String::from_utf8_lossy(&run.output);
            !output.split_whitespace().eq((mistake.output)(&case.input).split_whitespace())
        };
        if differs(&finding.case, &finding.run) {
            continue;
        }
        let shows_it = |text: &String| {
            fair_input::<P>(text)
                .is_some_and(|input| (mistake.output)(&input) != answer::<P>(&input))
        };
        let telling = plan::random_cases::<P>(seed, 16).take(20_000).filter(shows_it);
        let any = plan::random_cases::<P>(seed.wrapping_add(1), 16);
        let further = telling.take(FURTHER_CASES).chain(any.take(FURTHER_CASES));
        if search::first(judge, further, differs)?.is_none() {
            return Ok(Some(mistake.description));
        }
    }
    Ok(None)
}
