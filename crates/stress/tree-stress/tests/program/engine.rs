//! What the engine finds, as data.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bst_delete::BstDelete;
use itertools::Itertools;
use tree_cases::{Grower, Problem, Random, Recipe, Statement};
use tree_core::{InputError, Source};
use tree_fix::{ChangeKind, Description, Edit, Example, Lead, Link, Patch, Unsearchable};
use tree_judge::{Build, ExtraAllowance, SourceBuilder, Verdict};
use tree_stress::{
    AnyProblem, Candidate, Case, Condition, Editing, Explanation, Failure, Frequency, GivenCase,
    Inquiry, Outcome, PartialFix, Plan, Repair, RepairTerms, StressError, any_problem, judge_given,
    partial_fix,
};
use tree_testkit::{CountBetween, TempDir, edited, file_in_a_folder, lacks, rogue};
pub(crate) const TESTS: &[tree_testkit::Test] = tree_testkit::tests! {
    a_right_program_passes
    a_program_that_needs_the_final_newline_fails
    a_failure_is_shrunk_and_its_need_is_found
    two_faults_give_two_conditions
    a_rare_failure_on_a_large_input_refutes_a_condition
    a_failure_that_follows_no_property_has_no_trigger
    a_prompt_is_named
    a_presentation_error_hides_no_wrong_answer
    an_input_whose_cuts_fail_in_another_way_is_not_called_the_smallest
    a_failure_that_comes_and_goes_is_counted
    an_input_that_always_fails_is_not_shrunk_to_one_that_seldom_does
    a_case_that_fails_by_chance_gives_way_to_a_later_one_that_always_does
    an_invalid_generated_case_is_an_error
    only_fair_given_cases_count_against_a_program
    two_slips_are_repaired_by_two_steps
    a_slip_is_told_beside_a_known_mistake_and_a_lucky_edit_is_not
    only_the_arrays_that_must_grow_grow
    a_trailing_space_and_a_line_too_many_are_named
    a_search_tells_why_it_has_no_fix
};

const PROBLEM: &dyn AnyProblem = any_problem::<CountBetween>();

/// How many inputs a trigger must pass, in the tests that look at one.
const TRIGGER_INPUTS: usize = 333;

fn stress<P: Problem + 'static>(
    mode: &[&str],
    trigger_inputs: usize,
) -> Result<Outcome, StressError> {
    let problem = any_problem::<P>();
    let build = Build::from_command(rogue(mode));
    let candidate = Candidate::new(
        problem,
        build,
        P::STATEMENT.limits,
        ExtraAllowance::default(),
    )?;
    let plan = Plan::new(problem, 1, 40, None);
    let inquiry = Inquiry {
        candidate: &candidate,
        plan: &plan,
        trigger_inputs,
        editing: None,
    };
    tree_stress::stress(inquiry, &|_| {})
}

fn failure_in(outcome: Result<Outcome, StressError>) -> Failure {
    match outcome.unwrap() {
        Outcome::Failed { failure, .. } => *failure,
        Outcome::Passed(_) => panic!("the program has passed"),
    }
}

fn failure(mode: &[&str]) -> Failure {
    failure_in(stress::<CountBetween>(mode, 0))
}

fn failure_with_a_trigger(mode: &str) -> Failure {
    failure_in(stress::<CountBetween>(&[mode], TRIGGER_INPUTS))
}

fn a_right_program_passes() {
    let outcome = stress::<CountBetween>(&["right"], 0).unwrap();
    assert!(matches!(outcome, Outcome::Passed(notes) if notes.is_empty()));
}

fn a_program_that_needs_the_final_newline_fails() {
    let failure = failure(&["newline"]);
    assert_eq!(
        (
            &*failure.smallest.case.text,
            failure.diagnosis.needs_final_newline
        ),
        ("1 0 0\n1 1", true)
    );
}

fn a_failure_is_shrunk_and_its_need_is_found() {
    let needs = [
        ("negative", 1, "a value is negative"),
        ("wide", 1, "a value: 400001"),
        ("nodes", 13, "the number of nodes: 13"),
        ("levels", 15, "the number of levels: 15"),
    ];
    for (mode, nodes, need) in needs {
        let failure = failure_with_a_trigger(mode);
        assert_eq!(conditions(&failure), [need]);
        assert_eq!(
            (
                failure.smallest.case.nodes(),
                failure.frequency,
                failure.is_minimal
            ),
            (nodes, None, true)
        );
    }
}

/// The clause of each condition of the trigger, or its measure and the least of that on which it failed.
fn conditions(failure: &Failure) -> Vec<String> {
    let conditions = failure
        .diagnosis
        .trigger
        .iter()
        .flat_map(|trigger| &trigger.conditions);
    let words = |condition: &Condition| match condition {
        Condition::Has(property) => property.clause.to_owned(),
        Condition::Large {
            measure,
            least_failing,
            ..
        } => format!("{}: {least_failing}", measure.name),
        other => panic!("a command has no numbers of its own: {other:?}"),
    };
    conditions.map(words).sorted().collect()
}

fn trigger(mode: &str) -> Vec<String> {
    conditions(&failure_with_a_trigger(mode))
}

/// The cuts of the smallest input with a wrong answer are misspaced.
fn an_input_whose_cuts_fail_in_another_way_is_not_called_the_smallest() {
    assert!(!failure(&["space-and-nodes"]).is_minimal);
}

fn two_faults_give_two_conditions() {
    assert_eq!(
        trigger("two-faults"),
        ["a value is -1", "the tree has only one node"]
    );
}

fn a_rare_failure_on_a_large_input_refutes_a_condition() {
    assert_eq!(
        trigger("negative-or-large"),
        ["a value is negative", "the number of nodes: 20"]
    );
}

fn a_failure_that_follows_no_property_has_no_trigger() {
    assert_eq!(trigger("odd-sum"), [""; 0]);
}

fn a_prompt_is_named() {
    let failure = failure(&["prompt"]);
    assert!(
        matches!(&failure.diagnosis.explanation, Explanation::ExtraText { text, line: None } if text == "Count:")
    );
    assert_eq!(failure.failed_sample.map(|sample| sample.number), Some(1));
}

fn a_presentation_error_hides_no_wrong_answer() {
    let [alone, both] = ["space", "space-and-nodes"].map(|mode| failure(&[mode]));
    assert_eq!(
        (
            alone.smallest.verdict(),
            alone.found.index,
            alone.found.misspaced
        ),
        (Verdict::PresentationError, 0, None)
    );
    assert_eq!(
        (both.smallest.verdict(), both.found.misspaced),
        (Verdict::WrongAnswer, Some(0))
    );
}

fn a_failure_that_comes_and_goes_is_counted() {
    let folder = TempDir::new().unwrap();
    let failure = failure(&["now-and-then", folder.path().to_str().unwrap()]);
    assert!(
        matches!(
            failure.frequency,
            Some(Frequency {
                failures: 20..=21,
                runs: 60
            })
        ) && matches!(failure.diagnosis.explanation, Explanation::Unknown),
        "{:?}",
        failure.frequency
    );
}

fn an_input_that_always_fails_is_not_shrunk_to_one_that_seldom_does() {
    let folder = TempDir::new().unwrap();
    let Failure {
        smallest,
        frequency,
        is_minimal,
        ..
    } = failure(&["edge", folder.path().to_str().unwrap()]);
    assert_eq!(
        (smallest.case.nodes(), frequency, is_minimal),
        (20, None, false)
    );
}

fn a_case_that_fails_by_chance_gives_way_to_a_later_one_that_always_does() {
    let folder = TempDir::new().unwrap();
    let Failure {
        smallest,
        frequency,
        ..
    } = failure(&["far-edge", folder.path().to_str().unwrap()]);
    assert_eq!((smallest.case.nodes(), frequency), (20, None));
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

    fn generate(
        shape: Grower,
        nodes: usize,
        most: Option<i64>,
        random: &mut Random,
    ) -> Option<String> {
        CountBetween::generate(shape, nodes, most, random)
    }

    fn compose(recipe: &mut Recipe) -> String {
        recipe.nodes = 21;
        CountBetween::compose(recipe)
    }
}

fn an_invalid_generated_case_is_an_error() {
    assert!(matches!(
        stress::<Careless>(&["right"], 0),
        Err(StressError::Unfair(_))
    ));
}

fn only_fair_given_cases_count_against_a_program() {
    let limits = CountBetween::STATEMENT.limits;
    let build = Build::from_command(rogue(&["negative"]));
    let candidate = Candidate::new(PROBLEM, build, limits, ExtraAllowance::default()).unwrap();
    let given = |(text, is_fair): (&str, bool)| GivenCase {
        case: Case::fair(PROBLEM, text.to_owned()).unwrap(),
        is_fair,
    };
    let cases = [
        ("-1 0 0\n1 1\n", false),
        ("1 0 0\n1 1\n", false),
        ("-2 0 0\n1 1\n", true),
    ]
    .map(given);
    let mut failed = Vec::new();
    let tell = |index, failure: Option<_>| {
        failed.extend(failure.map(|_| index));
        Ok::<_, StressError>(())
    };
    let score = judge_given(&candidate, cases.into(), tell).unwrap();
    assert_eq!((score.passed, score.counted, failed), (1, 2, vec![0, 2]));
    assert_eq!(
        score.failures.iter().map(|&(index, _)| index).collect_vec(),
        [2]
    );
}

const RIGHT: &str = r#"#include <stdio.h>
int main(void) {
    int values[50], n = 0, count = 0;
    while (scanf("%d", &values[n]) == 1) n++;
    for (int i = 0; i < n - 2; i++)
        if (values[i] != 0 && values[i] >= values[n - 2] && values[i] <= values[n - 1]) count++;
    printf("%d\n", count);
}
"#;
const SPACE: (&str, &str) = ("%d\\n", "%d \\n");

/// Finds the failure of a C program, and looks for a fix during this many seconds.
fn examine(text: &str, seconds: u64) -> (Box<Failure>, Repair) {
    with_its_failure(PROBLEM, text, seconds, |inquiry, editing, outcome| {
        let Outcome::Failed { failure, tracing } = outcome else {
            panic!("the slip must show");
        };
        let terms = RepairTerms {
            cases: 40,
            own_inputs: Vec::new(),
        };
        let repair = tree_stress::repair(inquiry, editing, &terms, &failure, tracing, &|_| {});
        (failure, repair.unwrap())
    })
}

/// What is told of a C program for bst-delete if the search's best edit puts `new` in place of `old`.
fn with_a_lead(text: &str, old: &str, new: &str) -> Option<PartialFix> {
    let start = text.find(old).unwrap();
    let patch = Patch {
        span: start..start + old.len(),
        text: new.to_owned(),
    };
    let description = Description {
        kind: ChangeKind::Replaced,
        old: old.to_owned(),
        new: new.to_owned(),
    };
    let link = Link {
        edit: Edit::new(description, vec![patch]),
        mends: Example {
            input: "2\n1 2\n1\n2\n".to_owned(),
            expected: "1\n".to_owned(),
        },
    };
    let lead = Lead {
        link,
        is_convincing: true,
        cost: 0,
    };
    with_its_failure(
        any_problem::<BstDelete>(),
        text,
        3600,
        |inquiry, editing, outcome| {
            partial_fix(inquiry, editing, &failure_in(Ok(outcome)), &lead).unwrap()
        },
    )
}

fn a_slip_is_told_beside_a_known_mistake_and_a_lucky_edit_is_not() {
    if lacks("gcc") {
        return;
    }
    let right = include_str!("../../../../../fixtures/bst-delete/right.c");
    let splice = (
        "else if (t->left) {",
        "else if (!t->left != !t->right) return t->left ? t->left : t->right;\nelse if (t->left) {",
    );
    let splicing = edited(right, &[splice]);
    let with_a_slip = edited(&splicing, &[("head < tail", "head + 1 < tail")]);
    let partial = with_a_lead(&with_a_slip, "head + 1 <", "head <").unwrap();
    assert!(matches!(
        partial.remaining.diagnosis.explanation,
        Explanation::Mistake { .. }
    ));
    assert_eq!(partial.change.mends.unwrap().input, "2\n1 2\n1\n2\n");

    // This edit gets some of the mistake's failures right, and leaves the others.
    assert!(with_a_lead(&splicing, "!t->left != !t->right", "!t->left && t->right").is_none());
}

/// Tests a C program, and hands on the outcome.
fn with_its_failure<T>(
    problem: &'static dyn AnyProblem,
    text: &str,
    seconds: u64,
    go_on: impl Fn(Inquiry, &Editing, Outcome) -> T,
) -> T {
    let (_folder, path) = file_in_a_folder("a.c", text);
    let builder = Arc::new(SourceBuilder::open(Path::new(&path)).unwrap());
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let limits = problem.statement().limits;
    let candidate = Candidate::new(
        problem,
        builder.build().unwrap(),
        limits,
        ExtraAllowance::default(),
    )
    .unwrap();
    let plan = Plan::new(problem, 1, 8, Some(&builder.source));
    let editing = Editing {
        builder,
        deadline,
        wants_a_fix: true,
    };
    let inquiry = Inquiry {
        candidate: &candidate,
        plan: &plan,
        trigger_inputs: 0,
        editing: Some(&editing),
    };
    go_on(
        inquiry,
        &editing,
        tree_stress::stress(inquiry, &|_| {}).unwrap(),
    )
}

fn repair(text: &str, seconds: u64) -> Repair {
    examine(text, seconds).1
}

fn only_the_arrays_that_must_grow_grow() {
    if lacks("gcc") {
        return;
    }
    let with_sizes = |values, copies| {
        let arrays = format!("spare[7], values[{values}], copies[{copies}]");
        edited(
            RIGHT,
            &[
                ("values[50]", &arrays),
                ("== 1) n++;", "== 1) copies[n++] = spare[0] = 0;"),
            ],
        )
    };
    let wrong = with_sizes(5, 4);
    let Repair::Fixed { changes, .. } = repair(&wrong, 3600) else {
        panic!("no fix")
    };
    assert_eq!(
        (changes.len(), changes[0].edit.apply(&wrong)),
        (1, with_sizes(90, 90))
    );
}

fn a_trailing_space_and_a_line_too_many_are_named() {
    if lacks("gcc") {
        return;
    }
    let diagnosis = |slip| examine(&edited(RIGHT, &[slip]), 0).0.diagnosis.explanation;
    assert!(matches!(
        diagnosis(SPACE),
        Explanation::TrailingSpace { line: Some(7) }
    ));
    assert!(matches!(
        diagnosis(("%d\\n", "0\\n%d\\n")),
        Explanation::ExtraLines { count: 1 }
    ));
}

fn two_slips_are_repaired_by_two_steps() {
    if lacks("gcc") {
        return;
    }
    let wrong = edited(RIGHT, &[(">=", ">"), SPACE]);
    let Repair::Fixed { changes, cases: 40 } = repair(&wrong, 3600) else {
        panic!("no fix")
    };
    assert_eq!(
        Edit::apply_all(changes.iter().map(|change| &change.edit), &wrong),
        RIGHT
    );
    let details = changes
        .iter()
        .map(|change| change.mends.as_ref().map(|it| it.leaves_spaces))
        .collect_vec();
    assert_eq!(details, [Some(true), Some(false)]);
}

fn a_search_tells_why_it_has_no_fix() {
    if lacks("gcc") {
        return;
    }
    let starting_with = |code: &str| {
        edited(
            RIGHT,
            &[
                SPACE,
                ("    int values", &format!("{code}\n    int values")),
            ],
        )
    };
    let late = repair(&starting_with(""), 0);
    assert!(matches!(late, Repair::OutOfTime));
    let obstacles = [
        (format!("// {}", "x".repeat(40_000)), Unsearchable::TooLong),
        (
            "int chdir(const char *); chdir(\".\");".to_owned(),
            Unsearchable::ReachesOutside("chdir".to_owned()),
        ),
        (
            "char *getenv(const char *); if (getenv(\"TREE_JUDGE_SETTING\")) puts(\"?\");"
                .to_owned(),
            Unsearchable::NotFollowed,
        ),
    ];
    for (code, obstacle) in obstacles {
        let repair = repair(&starting_with(&code), 3600);
        assert!(
            matches!(&repair, Repair::Unsearchable(why) if *why == obstacle),
            "{obstacle:?}"
        );
    }
}
