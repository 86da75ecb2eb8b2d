//! What the engine finds, as data.

use std::io::{self, Write};

use itertools::Itertools;
use tree_cases::{Condition, Problem, Random, Shape, Statement};
use tree_core::{InputError, Source};
use tree_judge::{Build, Room, Verdict};
use tree_stress::{Candidate, Diagnosis, Failure, Note, Outcome, Slip, StressError};
use tree_testkit::{CountBetween, TempDir, rogue};

tree_testkit::harness! {
    a_right_program_passes
    a_failure_is_shrunk_and_its_need_is_found
    two_faults_give_two_conditions
    a_rare_failure_on_a_large_input_refutes_a_condition
    a_failure_that_follows_no_property_has_no_trigger
    the_released_fields_tell_the_diagnosis
    a_presentation_error_hides_no_wrong_answer
    a_failure_that_comes_and_goes_is_counted
    an_input_that_always_fails_is_not_shrunk_to_one_that_seldom_does
    a_case_that_fails_by_chance_gives_way_to_a_later_one_that_always_does
    an_invalid_generated_case_is_an_error
}

fn stress<P: Problem>(mode: &[&str]) -> Result<Outcome<P>, StressError> {
    let candidate =
        Candidate::new(Build::from_command(rogue(mode)), P::STATEMENT.limits, Room::default())?;
    candidate.stress(1, 40, &|_| {})
}

fn failure(mode: &[&str]) -> Failure<CountBetween> {
    match stress(mode).unwrap() {
        Outcome::Failed(failure) => *failure,
        Outcome::Passed(_) => panic!("{mode:?} passed"),
    }
}

fn a_right_program_passes() {
    let notes = |mode| match stress::<CountBetween>(&[mode]).unwrap() {
        Outcome::Passed(notes) => notes,
        Outcome::Failed(failure) => panic!("{mode} failed: {:?}", failure.trial),
    };
    assert!(notes("right").is_empty());
    assert!(matches!(notes("newline")[..], [Note::NeedsFinalNewline]));
}

#[expect(deprecated)]
fn a_failure_is_shrunk_and_its_need_is_found() {
    let needs = [
        ("negative", 1, Slip::NeedsNegative),
        ("wide", 1, Slip::NeedsWideValue),
        ("nodes", 13, Slip::NeedsNodes(13)),
        ("levels", 15, Slip::NeedsLevels(15)),
    ];
    for (mode, nodes, need) in needs {
        let failure = failure(&[mode]);
        assert!(
            matches!(&failure.needs[..], [(found, 3..)] if *found == need),
            "{:?}",
            failure.needs
        );
        assert_eq!(
            (failure.case.tree().len(), failure.frequency, failure.is_minimal),
            (nodes, None, true)
        );
    }
}

/// The clause of each condition of the trigger, or its measure and threshold.
fn trigger(mode: &str) -> Vec<String> {
    let conditions = failure(&[mode]).trigger.map_or(Vec::new(), |trigger| trigger.conditions);
    let words = |condition| match condition {
        Condition::Has(property) => property.clause.to_owned(),
        Condition::AtLeast(measure, threshold) => format!("{threshold} {measure:?}"),
    };
    conditions.into_iter().map(words).sorted().collect()
}

fn two_faults_give_two_conditions() {
    assert_eq!(trigger("two-faults"), ["a value is -1", "the tree has only one node"]);
}

fn a_rare_failure_on_a_large_input_refutes_a_condition() {
    assert_eq!(trigger("negative-or-large"), ["20 Nodes", "a value is negative"]);
}

fn a_failure_that_follows_no_property_has_no_trigger() {
    assert_eq!(trigger("odd-sum"), [""; 0]);
}

#[expect(deprecated)]
fn the_released_fields_tell_the_diagnosis() {
    let failure = failure(&["prompt"]);
    assert!(matches!(&failure.diagnosis, Diagnosis::ExtraText(text, None) if text == "Count:"));
    assert_eq!(
        (failure.slips, failure.failed_sample),
        (vec![Slip::ExtraText("Count:".into())], Some(1))
    );
}

fn a_presentation_error_hides_no_wrong_answer() {
    let [alone, both] = ["space", "space-and-nodes"].map(|mode| failure(&[mode]));
    assert_eq!(
        (alone.verdict, alone.number, alone.presentation_error),
        (Verdict::PresentationError, 1, None)
    );
    assert_eq!((both.verdict, both.presentation_error), (Verdict::WrongAnswer, Some(1)));
}

fn a_failure_that_comes_and_goes_is_counted() {
    let folder = TempDir::new().unwrap();
    let failure = failure(&["now-and-then", folder.path().to_str().unwrap()]);
    assert!(
        matches!(failure.frequency, Some((20..=21, 60)))
            && matches!(failure.diagnosis, Diagnosis::Unknown),
        "{:?}",
        failure.frequency
    );
}

fn an_input_that_always_fails_is_not_shrunk_to_one_that_seldom_does() {
    let folder = TempDir::new().unwrap();
    let Failure { case, frequency, is_minimal, .. } =
        failure(&["edge", folder.path().to_str().unwrap()]);
    assert_eq!((case.tree().len(), frequency, is_minimal), (20, None, false));
}

fn a_case_that_fails_by_chance_gives_way_to_a_later_one_that_always_does() {
    let folder = TempDir::new().unwrap();
    let Failure { case, frequency, .. } = failure(&["far-edge", folder.path().to_str().unwrap()]);
    assert_eq!((case.tree().len(), frequency), (20, None));
}

/// Its generator ignores the size that it is asked for.
struct Careless;

impl Problem for Careless {
    type Input = <CountBetween as Problem>::Input;

    const STATEMENT: Statement = CountBetween::STATEMENT;

    fn read(source: &Source) -> Result<Self::Input, InputError> {
        CountBetween::read(source)
    }

    fn solve(input: &Self::Input, output: &mut impl Write) -> io::Result<()> {
        CountBetween::solve(input, output)
    }

    fn to_text(input: &Self::Input) -> String {
        CountBetween::to_text(input)
    }

    fn generate(shape: Shape, _: usize, random: &mut Random) -> String {
        CountBetween::generate(shape, 21, random)
    }
}

fn an_invalid_generated_case_is_an_error() {
    assert!(matches!(stress::<Careless>(&["right"]), Err(StressError::Unfair(_))));
}
