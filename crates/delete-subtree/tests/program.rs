//! The real binary: the shared tests, and those that know this problem.

use delete_subtree::DeleteSubtree;
use itertools::Itertools;
use tree_cases::Random;
use tree_testkit::{every_shape, lacks, subject};

tree_testkit::shared_tests!(DeleteSubtree);

#[test]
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

#[test]
fn chains_of_a_million_nodes() {
    let program = subject!(DeleteSubtree);
    let left = (1..=1_000_000).join(" ") + &" 0".repeat(1_000_001) + "\n3\n999999\n3\n4\n";
    let right = (1..=1_000_000).join(" 0 ") + " 0 0\n3\n999999\n3\n4\n";
    assert!(program.output(&[], &left) == (1..999_999).rev().join(" ") + " \n2 1 \n0\n");
    assert!(program.output(&[], &right) == (1..999_999).join(" ") + " \n1 2 \n0\n");
    program.assert_pictures_are_bounded(&left);
}

#[test]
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

const LOOKUP: &str = "if delete(&mut nodes, value) {";

#[test]
fn stress_names_finding_a_deleted_value() {
    let stale = "if delete(&mut nodes, value) || nodes.iter().any(|node| node.value == value) {";
    subject!(DeleteSubtree).assert_caught(
        &[(LOOKUP, stale)],
        8,
        Some("it still finds a value that has been"),
    );
}

#[test]
fn stress_names_finding_a_deleted_descendant() {
    let stale = "let known = nodes.iter().position(|node| node.value == value);
        let found = delete(&mut nodes, value) || known.is_some();
        known.into_iter().for_each(|id| nodes[id].value = 0);
        if found {";
    subject!(DeleteSubtree).assert_caught(
        &[(LOOKUP, stale)],
        10,
        Some("it still finds a value that was deleted along"),
    );
}

#[test]
fn stress_catches_unlisted_mistakes_and_names_none() {
    let program = subject!(DeleteSubtree);
    program.assert_caught(&[("if value != 0 {", "if value > 0 {")], 5, None);
    // Only a large tree shows this one, so shrinking has a long way to go.
    program.assert_caught(
        &[("let id = nodes.len();", "let id = nodes.len() % 16;")],
        35,
        None,
    );
}

#[test]
fn each_array_is_filled_to_its_end() {
    let arrays = [
        ("child", 5000),
        ("stack", 4999),
        ("value", 5000),
        ("doomed", 100),
    ];
    let code = include_str!("../../../fixtures/delete-subtree/arrays.c");
    subject!(DeleteSubtree).assert_each_bound_is_reached(code, &arrays);
}

#[test]
fn shared_libraries_are_not_the_programs_memory() {
    if !lacks("g++") {
        let outcome = subject!(DeleteSubtree).run(
            &["stress", "--seed=1", "--cases=12", "pool-of-7-mb.cpp"],
            "",
        );
        outcome.assert(0, &["Accepted"]);
    }
}

#[test]
fn python_gets_its_allowance_unless_a_flag_sets_the_limit() {
    if !lacks(if cfg!(windows) { "python" } else { "python3" }) {
        let stress = |option| {
            subject!(DeleteSubtree).run(
                &[
                    "stress",
                    "--seed=1",
                    "--cases=26",
                    "--no-fix",
                    option,
                    "right.py",
                ],
                "",
            )
        };
        // Wine reports no CPU time, which the note needs.
        stress("--ascii").assert(
            0,
            &[
                "Accepted",
                if cfg!(unix) {
                    "own limits are 100 ms"
                } else {
                    ""
                },
            ],
        );
        stress("--memory-limit=1").assert(1, &["Memory limit exceeded"]);
    }
}

#[test]
fn python_is_run_alone_and_gets_advice_for_python() {
    if !lacks(if cfg!(windows) { "python" } else { "python3" }) {
        let right = include_str!("../../../fixtures/delete-subtree/right.py");
        // Under its own name, this file would hide the library that it imports.
        let code = format!("from queue import Queue\n{right}sys.exit(1)\n");
        subject!(DeleteSubtree)
            .stress("queue.py", code, &["--cases=4"], true)
            .assert(1, &["`sys.exit(0)`", "| sys.exit(1)", "!int main"]);
    }
}

#[test]
fn a_source_over_the_judges_limit_is_refused() {
    if !lacks("gcc") {
        let code = include_str!("../../../fixtures/delete-subtree/arrays.c").to_owned()
            + &"\n".repeat(17_000);
        subject!(DeleteSubtree)
            .stress("a.c", code, &["--cases=4"], true)
            .assert(
                2,
                &[
                    "the judge refuses this source",
                    "at most 16 KB",
                    "!Accepted",
                ],
            );
    }
}

#[test]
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
        .assert(0, &["Wrote 28 pictures"]);
}

#[test]
fn an_index_that_doubles_is_told() {
    let code = "#include <stdio.h>\nint tree[300];\nvoid read(int i) { scanf(\"%d\", tree + 0); tree[i] = tree[0]; if (tree[i]) read(2 * i), read(2 * i + 1); }\nint main(void) { read(1); puts(\"0\"); }";
    let input = format!("{} 0 0\n1\n99\n", (1..=12).join(" 0 "));
    let (_folder, path) = tree_testkit::file_in_a_folder("1.in", input);
    if !lacks("gcc") {
        subject!(DeleteSubtree)
            .stress("a.c", code, &["--input", &path], true)
            .assert(1, &["doubles at each level"]);
    }
}

#[test]
fn python_is_told_to_drop_its_coding_line() {
    if !lacks(if cfg!(windows) { "python" } else { "python3" }) {
        subject!(DeleteSubtree)
            .stress("a.py", "# coding: gbk\nprint(0)  # 删\n", &[], true)
            .assert(2, &["delete the `coding` comment on line 1", "!may differ"]);
    }
}
