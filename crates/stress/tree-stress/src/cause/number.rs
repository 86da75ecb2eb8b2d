//! Finds the number of the source that a failure depends on, by changing one number at a time.

use itertools::{Itertools, chain};
use tree_cases::numbers;
use tree_judge::{Constant, SourceFile, par_find_first};

use crate::cause::inquiry::Editing;
use crate::error::Result;
use crate::problem::case::Case;
use crate::problem::features::Features;
use crate::search::candidate::Candidate;
use crate::search::failing::FailingCase;
use crate::search::own_numbers::{self, LEAST_MAGNITUDE};
use crate::search::record::Builds;

/// Each experiment takes a build, so only this many numbers are tried.
const MOST_NUMBERS: usize = 4;
/// A number that stands on several lines is tried alone on up to this many of them.
const MOST_LINES: usize = 3;
/// A number is changed to this multiple of itself. One that is this many times beyond every measure of the
/// input cannot have been met, and is not tried.
const FACTOR: i64 = 4;

/// A number of the source with which the program fails an input, and without which it passes.
#[derive(Clone, Debug)]
pub struct DecisiveNumber {
    /// The number.
    pub value: i64,
    /// The number with which a copy has passed.
    pub replacement: i64,
    /// The line on which it was changed, or the first of several.
    pub line: usize,
    /// Whether it was changed on several lines.
    pub is_on_several_lines: bool,
}

/// One change to a source: a number, at these places, becomes another.
struct Experiment {
    places: Vec<Constant>,
    replacement: i64,
}

pub(crate) fn find(
    candidate: &Candidate,
    editing: &Editing,
    failing: &FailingCase,
) -> Result<Option<DecisiveNumber>> {
    let FailingCase { case, run, .. } = failing;
    let Some(source) = &candidate.build.source else {
        return Ok(None);
    };
    let is_plain =
        case.is_tiny() && numbers(&case.text).all(|it| it.unsigned_abs() < LEAST_MAGNITUDE);
    // A large input that is near a limit may pass by chance.
    let is_near_a_limit = run.verdict.is_over_a_limit() && !case.is_tiny();
    if is_plain || is_near_a_limit {
        return Ok(None);
    }
    let first_passing = |experiments: Vec<Experiment>| {
        let passes = |experiment: Experiment| {
            let copy = editing.build(candidate, experiment.apply(&source.text))?;
            let passes = copy
                .map(|copy| copy.passes(case, Builds::Both))
                .transpose()?;
            Result::Ok((passes == Some(true)).then_some(experiment))
        };
        match par_find_first(experiments.into_iter(), passes) {
            Err(error) if !error.is_an_interrupt() => Ok(None),
            found => Result::Ok(found?.map(|(_, experiment)| experiment)),
        }
    };
    let Some(everywhere) = first_passing(experiments(source, case))? else {
        return Ok(None);
    };
    let experiment = first_passing(everywhere.line_by_line())?.unwrap_or(everywhere);
    let first = &experiment.places[0];
    Ok(Some(DecisiveNumber {
        value: first.value,
        replacement: experiment.replacement,
        line: first.line,
        is_on_several_lines: experiment
            .places
            .iter()
            .any(|place| place.line != first.line),
    }))
}

/// Each number that the case may have met is changed wherever it stands.
fn experiments(source: &SourceFile, case: &Case) -> Vec<Experiment> {
    let reach = Features::of(&*case.input)
        .furthest()
        .saturating_mul(FACTOR.unsigned_abs());
    let mut constants = own_numbers::constants(source);
    constants.retain(|constant| constant.value.unsigned_abs() <= reach);
    let values = constants.iter().map(|constant| constant.value).unique();
    let mut experiments = Vec::new();
    for value in values.take(MOST_NUMBERS) {
        let places = constants
            .iter()
            .filter(|it| it.value == value)
            .cloned()
            .collect_vec();
        let further = (value * FACTOR).clamp(i32::MIN.into(), i32::MAX.into());
        // An end of `int` can go no further, and a larger modulus may overrun its table.
        let is_a_modulus =
            |place: &Constant| source.text[..place.span.start].trim_end().ends_with('%');
        let nearer = (further == value || places.iter().any(is_a_modulus))
            .then_some(value - 2 * value.signum());
        for replacement in chain([further], nearer).filter(|&it| it != value) {
            experiments.push(Experiment {
                places: places.clone(),
                replacement,
            });
        }
    }
    experiments
}

impl Experiment {
    fn apply(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for place in self.places.iter().rev() {
            text.replace_range(place.span.clone(), &self.replacement.to_string());
        }
        text
    }

    /// The same change on each of its lines alone, if it has several.
    fn line_by_line(&self) -> Vec<Self> {
        let lines = self.places.chunk_by(|one, next| one.line == next.line);
        let parts = lines.filter(|places| places.len() < self.places.len());
        let alone = |places: &[Constant]| Self {
            places: places.to_vec(),
            replacement: self.replacement,
        };
        parts.take(MOST_LINES).map(alone).collect()
    }
}
