//! The real binary: the shared tests, and those that know this problem.

use std::process::ExitCode;

use delete_subtree::DeleteSubtree;
use itertools::Itertools;
use tree_cases::Random;
use tree_testkit::{Test, every_shape, run_tests, shared_tests, subject, tests};

const TESTS: &[Test] = tests! {
    the_submission_agrees_on_every_small_shape
    chains_of_a_million_nodes
    validate_checks_each_guarantee
    every_step_has_its_slide
};

fn main() -> ExitCode {
    run_tests(&[shared_tests!(DeleteSubtree), TESTS])
}

fn the_submission_agrees_on_every_small_shape() {
    let mut random = Random::new(1);
    let mut cases = Vec::new();
    for tree in every_shape(6) {
        // Each node goes first once. All values follow, an absent one among them.
        let mut values = (1..=tree.len() + 1).collect_vec();
        for first in values.clone() {
            random.shuffle(&mut values);
            let count = 1 + values.len();
            let rest = values.iter().join(" ");
            cases.push(format!(
                "{}\n{count}\n{first} {rest}\n",
                tree.to_marked_text()
            ));
        }
    }
    subject!(DeleteSubtree).assert_submission_agrees(cases);
}

fn chains_of_a_million_nodes() {
    let program = subject!(DeleteSubtree);
    let left = (1..=1_000_000).join(" ") + &" 0".repeat(1_000_001) + "\n3\n999999\n3\n4\n";
    let right = (1..=1_000_000).join(" 0 ") + " 0 0\n3\n999999\n3\n4\n";
    assert!(program.output(&[], &left) == (1..999_999).rev().join(" ") + " \n2 1 \n0\n");
    assert!(program.output(&[], &right) == (1..999_999).join(" ") + " \n1 2 \n0\n");
    program.assert_pictures_are_bounded(&left);
}

fn validate_checks_each_guarantee() {
    let faults = [
        ("1 0 0\n1\n0\n".to_owned(), "must not be 0"),
        (
            format!("1 0 0\n101\n{}", "2\n".repeat(101)),
            "101 deletions, but at most 100",
        ),
        (
            (1..=5001).join(" 0 ") + " 0 0\n1\n2\n",
            "5,001 nodes, but at most 5,000",
        ),
    ];
    for (text, cause) in faults {
        let outcome = subject!(DeleteSubtree).run(&["validate", "-"], text);
        assert!(
            outcome.status == Some(1) && outcome.errors.contains(cause),
            "{outcome:?}"
        );
    }
}

fn every_step_has_its_slide() {
    let folder = tree_testkit::TempDir::new().unwrap();
    let input = format!(
        "{} 0 0\n26\n99 {} 30",
        (1..=30).join(" 0 "),
        (7..=30).rev().join(" ")
    );
    let arguments = [
        "explain",
        "--format=svg",
        "--steps",
        folder.path().to_str().unwrap(),
    ];
    subject!(DeleteSubtree)
        .run(&arguments, input)
        .assert(0, &["Wrote 37 pictures"]);
}
