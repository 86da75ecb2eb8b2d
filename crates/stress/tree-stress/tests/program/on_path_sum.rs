//! What is found on path-sum alone.

use path_sum::PathSum;
use tree_testkit::{Test, edited, lacks, tests};

use crate::subject::stress_of;

pub(crate) const TESTS: &[Test] = tests! {
    stress_names_the_sibling_leaf_test
    stress_names_pruning
    stress_names_stopping_at_an_inner_node
    stress_names_the_rightmost_path
    stress_names_the_binary_reading
    stress_catches_unlisted_mistakes_and_names_none
    each_array_is_filled_to_its_end
    the_second_sample_is_run
    a_mistake_that_explains_every_output_tried_is_named_beside_a_rarer_one
    a_shrunk_input_has_distinct_values_where_it_can
    two_slips_that_hide_each_other_are_both_fixed
    the_submission_passes
};

const END: &str = "if node.first_child.is_none() && sum == target {";

fn stress_names_the_sibling_leaf_test() {
    let edit = "if node.first_child.or(node.next_sibling).is_none() && sum == target {";
    stress_of::<PathSum>().assert_caught(
        &[(END, edit)],
        8,
        Some("it takes a leaf that has a sibling"),
    );
}

fn stress_names_pruning() {
    let edit = format!("if sum > target {{ continue; }} {END}");
    stress_of::<PathSum>().assert_caught(&[(END, &edit)], 6, Some("it gives up on a path"));
}

fn stress_names_stopping_at_an_inner_node() {
    stress_of::<PathSum>().assert_caught(
        &[(END, "if sum == target {")],
        6,
        Some("it stops at an inner node"),
    );
}

fn stress_names_the_rightmost_path() {
    let edits = [
        ("let mut waiting", "let mut last = None; let mut waiting"),
        ("return Some(path);", "last = Some(path.clone());"),
        ("    None\n}", "    last\n}"),
    ];
    stress_of::<PathSum>().assert_caught(&edits, 10, Some("it prints the rightmost"));
}

fn stress_names_the_binary_reading() {
    let edits = [
        (
            "(sibling, path.clone())",
            "(sibling, [&path[..], &[node.value]].concat())",
        ),
        (
            END,
            "if node.first_child.or(node.next_sibling).is_none() && sum == target {",
        ),
    ];
    stress_of::<PathSum>().assert_caught(&edits, 8, Some("it reads the tree as a binary tree"));
}

fn stress_catches_unlisted_mistakes_and_names_none() {
    let edit = "if node.first_child.is_none() && sum.abs() == target.abs() {";
    stress_of::<PathSum>().assert_caught(&[(END, edit)], 4, None);
}

const ARRAYS: &str = include_str!("../../../../../fixtures/path-sum/arrays.c");

fn each_array_is_filled_to_its_end() {
    stress_of::<PathSum>()
        .assert_each_bound_is_reached(ARRAYS, &[("token", 99), ("path", 49), ("siblings", 48)]);
}

fn the_second_sample_is_run() {
    if !lacks("gcc") {
        let code = edited(
            ARRAYS,
            &[(
                "width++) {",
                "width++) { if (width && !depth) target /= found;",
            )],
        );
        stress_of::<PathSum>()
            .stress("a.c", code, &["--cases=44"], true)
            .assert(
                1,
                &[
                    "divides by zero",
                    "It fails sample 2 of path-sum",
                    "1 2 0 0 3 0 0\n",
                ],
            );
    }
}

fn a_mistake_that_explains_every_output_tried_is_named_beside_a_rarer_one() {
    let both = format!("if sum > target || path.len() > 30 {{ continue; }} {END}");
    let edits = [(END, &*both)];
    stress_of::<PathSum>().assert_caught(&edits, 10, Some("it gives up"));
}

fn a_shrunk_input_has_distinct_values_where_it_can() {
    if !lacks("rustc") {
        let program = stress_of::<PathSum>();
        let folder = tree_testkit::TempDir::new().unwrap();
        program
            .stress_an_edited_submission(&[(END, "if sum == target {")], folder.path())
            .assert(1, &["fails:\n  1 2 0 0 0\n  1\n"]);
    }
}

/// The first change makes the program fail inputs that it passed by luck.
fn two_slips_that_hide_each_other_are_both_fixed() {
    if !lacks("gcc") {
        let source = "../../crates/dev/tree-bench/programs/slips/path-sum/two_slips.c";
        let outcome = stress_of::<PathSum>().run(&["stress", "--seed=1", source], "");
        outcome.assert(
            1,
            &["These 2 changes", "if (value == 0)", "&& t->child == NULL"],
        );
    }
}

fn the_submission_passes() {
    stress_of::<PathSum>().assert_the_submission_passes();
}
