//! The real binary: the shared tests, and those that know this problem.

use std::process::ExitCode;

use itertools::Itertools;
use path_sum::PathSum;
use tree_cases::Random;
use tree_testkit::{Test, every_shape, run_tests, shared_tests, subject, tests};

const TESTS: &[Test] = tests! {
    the_submission_agrees_on_every_small_shape
    long_chains
    validate_checks_the_size
    a_sum_that_starts_below_the_root_must_fit_too
    slides_show_a_forest_and_a_sum_at_an_inner_node
};

fn main() -> ExitCode {
    run_tests(&[shared_tests!(PathSum), TESTS])
}

fn the_submission_agrees_on_every_small_shape() {
    let mut random = Random::new(1);
    let mut cases = Vec::new();
    for mut tree in every_shape(6) {
        // So few values make repeats, and several matching paths, the rule.
        tree.values_mut().fill_with(|| random.pick(&[-2, -1, 1, 2]));
        cases.extend((-3..=3).map(|target| format!("{}\n{target}\n", tree.to_marked_text())));
    }
    subject!(PathSum).assert_submission_agrees(cases);
}

fn long_chains() {
    const NODES: usize = 200_000;
    let program = subject!(PathSum);
    let deep = "3 ".repeat(NODES) + &"0 ".repeat(NODES + 1) + &format!("\n{}\n", 3 * NODES);
    let wide = (1..=NODES).join(" 0 ") + &format!(" 0 0\n{NODES}\n");
    assert!(program.output(&[], &deep) == "3 ".repeat(NODES) + "\n");
    assert_eq!(program.output(&[], &wide), format!("{NODES} \n"));
    program.assert_pictures_are_bounded(&deep);
    program.assert_pictures_are_bounded(&wide);
}

fn validate_checks_the_size() {
    let outcome = subject!(PathSum).run(
        &["validate", "-"],
        "1 ".repeat(50) + &"0 ".repeat(50) + "0\n1\n",
    );
    assert!(
        outcome.status == Some(1) && outcome.errors.contains("101 integers"),
        "{outcome:?}"
    );
}

fn a_sum_that_starts_below_the_root_must_fit_too() {
    let chain = "-2000000000 2000000000 1 2000000000 0 0 0 0 0\n1\n";
    subject!(PathSum)
        .run(&["validate", "-"], chain)
        .assert(0, &["does not fit 32 bits"]);
}

fn slides_show_a_forest_and_a_sum_at_an_inner_node() {
    let folder = tree_testkit::TempDir::new().unwrap();
    subject!(PathSum).output(
        &["explain", "--steps", folder.path().to_str().unwrap()],
        "1 2 0 0 3 0 0\n1\n",
    );
    let slide = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(slide("5.svg").contains("a forest of 2 trees"));
    assert!(slide("8.svg").contains("at node 1, but that is no leaf"));
}
