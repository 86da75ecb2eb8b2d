//! What is found on delete-subtree alone.

use delete_subtree::DeleteSubtree;
use itertools::Itertools;
use tree_testkit::{Test, lacks, tests};

use crate::subject::stress_of;

pub(crate) const TESTS: &[Test] = tests! {
    stress_names_finding_a_deleted_value
    stress_names_finding_a_deleted_descendant
    stress_catches_unlisted_mistakes_and_names_none
    each_array_is_filled_to_its_end
    shared_libraries_are_not_the_programs_memory
    python_gets_its_allowance_unless_a_flag_sets_the_limit
    python_is_run_alone_and_gets_advice_for_python
    a_source_over_the_judges_limit_is_refused
    an_index_that_doubles_is_told
    python_is_told_to_drop_its_coding_line
    the_submission_passes
};

const LOOKUP: &str = "if delete(&mut nodes, value) {";

fn stress_names_finding_a_deleted_value() {
    let stale = "if delete(&mut nodes, value) || nodes.iter().any(|node| node.value == value) {";
    stress_of::<DeleteSubtree>().assert_caught(
        &[(LOOKUP, stale)],
        8,
        Some("it still finds a value that has been"),
    );
}

fn stress_names_finding_a_deleted_descendant() {
    let stale = "let known = nodes.iter().position(|node| node.value == value);
        let found = delete(&mut nodes, value) || known.is_some();
        known.into_iter().for_each(|id| nodes[id].value = 0);
        if found {";
    stress_of::<DeleteSubtree>().assert_caught(
        &[(LOOKUP, stale)],
        10,
        Some("it still finds a value that was deleted along"),
    );
}

fn stress_catches_unlisted_mistakes_and_names_none() {
    let program = stress_of::<DeleteSubtree>();
    program.assert_caught(&[("if value != 0 {", "if value > 0 {")], 5, None);
    // Only a large tree shows this one, so shrinking has a long way to go.
    program.assert_caught(
        &[("let id = nodes.len();", "let id = nodes.len() % 16;")],
        35,
        None,
    );
}

fn each_array_is_filled_to_its_end() {
    let arrays = [
        ("child", 5000),
        ("stack", 4999),
        ("value", 5000),
        ("doomed", 100),
    ];
    let code = include_str!("../../../../../fixtures/delete-subtree/arrays.c");
    stress_of::<DeleteSubtree>().assert_each_bound_is_reached(code, &arrays);
}

fn shared_libraries_are_not_the_programs_memory() {
    if !lacks("g++") {
        let outcome = stress_of::<DeleteSubtree>().run(
            &["stress", "--seed=1", "--cases=12", "pool-of-7-mb.cpp"],
            "",
        );
        outcome.assert(0, &["Accepted"]);
    }
}

fn python_gets_its_allowance_unless_a_flag_sets_the_limit() {
    if !lacks(if cfg!(windows) { "python" } else { "python3" }) {
        let stress = |option| {
            stress_of::<DeleteSubtree>().run(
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

fn python_is_run_alone_and_gets_advice_for_python() {
    if !lacks(if cfg!(windows) { "python" } else { "python3" }) {
        let right = include_str!("../../../../../fixtures/delete-subtree/right.py");
        // Under its own name, this file would hide the library that it imports.
        let code = format!("from queue import Queue\n{right}sys.exit(1)\n");
        stress_of::<DeleteSubtree>()
            .stress("queue.py", code, &["--cases=4"], true)
            .assert(1, &["`sys.exit(0)`", "| sys.exit(1)", "!int main"]);
    }
}

fn a_source_over_the_judges_limit_is_refused() {
    if !lacks("gcc") {
        let code = include_str!("../../../../../fixtures/delete-subtree/arrays.c").to_owned()
            + &"\n".repeat(17_000);
        stress_of::<DeleteSubtree>()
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

fn an_index_that_doubles_is_told() {
    let code = "#include <stdio.h>\nint tree[300];\nvoid read(int i) { scanf(\"%d\", tree + 0); tree[i] = tree[0]; if (tree[i]) read(2 * i), read(2 * i + 1); }\nint main(void) { read(1); puts(\"0\"); }";
    let input = format!("{} 0 0\n1\n99\n", (1..=12).join(" 0 "));
    let (_folder, path) = tree_testkit::file_in_a_folder("1.in", input);
    if !lacks("gcc") {
        stress_of::<DeleteSubtree>()
            .stress("a.c", code, &["--input", &path], true)
            .assert(1, &["doubles at each level"]);
    }
}

fn python_is_told_to_drop_its_coding_line() {
    if !lacks(if cfg!(windows) { "python" } else { "python3" }) {
        stress_of::<DeleteSubtree>()
            .stress("a.py", "# coding: gbk\nprint(0)  # 删\n", &[], true)
            .assert(2, &["delete the `coding` comment on line 1", "!may differ"]);
    }
}

fn the_submission_passes() {
    stress_of::<DeleteSubtree>().assert_the_submission_passes();
}
