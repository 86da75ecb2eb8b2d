//! The real binary: the shared tests, and those that know this problem.

use std::process::ExitCode;

use bst_delete::BstDelete;
use itertools::Itertools;
use tree_cases::Random;
use tree_testkit::{Test, every_shape, run_tests, shared_tests, subject, tests};

const TESTS: &[Test] = tests! {
    the_submission_agrees_on_every_small_shape
    the_submission_agrees_on_any_insertion_order
    a_story_that_leaves_deletions_out_ends_with_the_right_tree
    long_chains
    validate_checks_the_size
    the_figure_of_the_readme_is_current
    a_cascade_has_a_slide_for_each_move
    a_long_cascade_is_folded_into_one_slide
};

fn main() -> ExitCode {
    run_tests(&[shared_tests!(BstDelete), TESTS])
}

fn case(keys: &[usize], deletions: &[usize]) -> String {
    [keys, deletions]
        .map(|list| format!("{}\n{}\n", list.len(), list.iter().join(" ")))
        .concat()
}

fn the_submission_agrees_on_every_small_shape() {
    let mut random = Random::new(1);
    let mut cases = Vec::new();
    for tree in every_shape(6) {
        let keys = tree
            .inorder_ranks()
            .into_iter()
            .map(|rank| rank as usize)
            .collect_vec();
        cases.extend(keys.iter().map(|&key| case(&keys, &[key])));
        let mut order = keys.clone();
        random.shuffle(&mut order);
        cases.push(case(&keys, &order[..random.below(keys.len() + 1)]));
    }
    subject!(BstDelete).assert_submission_agrees(cases);
}

fn the_submission_agrees_on_any_insertion_order() {
    let mut random = Random::new(1);
    subject!(BstDelete).assert_submission_agrees((0..500).map(|_| {
        let mut keys = (0..random.below(200)).collect_vec();
        random.shuffle(&mut keys);
        case(&keys, &keys[keys.len() / 3..keys.len() / 2])
    }));
}

/// Such a story takes its last tree from the solver, so only the submission can vouch for it.
fn a_story_that_leaves_deletions_out_ends_with_the_right_tree() {
    let mut keys = (0..200).collect_vec();
    Random::new(1).shuffle(&mut keys);
    let text = case(&keys, &keys[..150]);
    let program = subject!(BstDelete);
    let story = program.output(&["explain"], &text);
    assert!(story.contains("(Left out: 50 more deletions.)"));
    let levels = story.lines().filter_map(|line| line.strip_prefix("Level "));
    let mut keys_by_level = levels.filter_map(|level| Some(level.split_once(": ")?.1));
    assert_eq!(keys_by_level.join(" ") + "\n", program.output(&[], &text));
    program.assert_submission_agrees([text]);
}

fn long_chains() {
    let program = subject!(BstDelete);
    let rising = (1..=300_000).collect_vec();
    for keys in [rising.iter().copied().rev().collect_vec(), rising] {
        // Each cascade runs down the whole chain.
        let text = case(&keys, &keys[..150_000]);
        assert!(program.output(&[], &text) == keys[150_000..].iter().join(" ") + "\n");
        program.assert_pictures_are_bounded(&text);
    }
}

fn validate_checks_the_size() {
    let outcome = subject!(BstDelete).run(&["validate", "-"], case(&(0..101).collect_vec(), &[5]));
    assert!(
        outcome.status == Some(1) && outcome.errors.contains("at most 100"),
        "{outcome:?}"
    );
}

fn the_figure_of_the_readme_is_current() {
    let svg = subject!(BstDelete).output(&["explain", "cascade.in", "--format=svg"], "");
    assert_eq!(
        svg,
        include_str!("../../../fixtures/bst-delete/cascade.svg")
    );
}

fn a_cascade_has_a_slide_for_each_move() {
    let folder = tree_testkit::TempDir::new().unwrap();
    let arguments = [
        "explain",
        "cascade.in",
        "--steps",
        folder.path().to_str().unwrap(),
    ];
    subject!(BstDelete)
        .run(&arguments, "")
        .assert(0, &["Wrote 12 pictures"]);
    let slide = |number| std::fs::read_to_string(folder.path().join(format!("{number}.svg")));
    for (step, number) in (1..=3).zip(9..) {
        assert!(
            slide(number)
                .unwrap()
                .contains(&format!("step {step} of 3"))
        );
    }
}

fn a_long_cascade_is_folded_into_one_slide() {
    let folder = tree_testkit::TempDir::new().unwrap();
    let keys = (1..=40).collect_vec();
    let arguments = ["explain", "--steps", folder.path().to_str().unwrap()];
    subject!(BstDelete).output(&arguments, case(&keys, &keys[..39]));
    assert!((51..=112).contains(&folder.path().read_dir().unwrap().count()));
    let first = std::fs::read_to_string(folder.path().join("12.svg")).unwrap();
    assert!(
        first.contains("Deletion 1 of 39: 1 (all 40 steps)"),
        "{first}"
    );
}
