//! The real binary: the shared tests, and those that know this problem.

use itertools::Itertools;
use path_sum::PathSum;
use tree_cases::Random;
use tree_testkit::{edited, every_shape, lacks, subject};

tree_testkit::shared_tests!(PathSum);

#[test]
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

#[test]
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

#[test]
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

#[test]
fn a_sum_that_starts_below_the_root_must_fit_too() {
    let chain = "-2000000000 2000000000 1 2000000000 0 0 0 0 0\n1\n";
    subject!(PathSum)
        .run(&["validate", "-"], chain)
        .assert(0, &["does not fit 32 bits"]);
}

const END: &str = "if node.first_child.is_none() && sum == target {";

#[test]
fn stress_names_the_sibling_leaf_test() {
    let edit = "if node.first_child.or(node.next_sibling).is_none() && sum == target {";
    subject!(PathSum).assert_caught(
        &[(END, edit)],
        8,
        Some("it takes a leaf that has a sibling"),
    );
}

#[test]
fn stress_names_pruning() {
    let edit = format!("if sum > target {{ continue; }} {END}");
    subject!(PathSum).assert_caught(&[(END, &edit)], 6, Some("it gives up on a path"));
}

#[test]
fn stress_names_stopping_at_an_inner_node() {
    subject!(PathSum).assert_caught(
        &[(END, "if sum == target {")],
        6,
        Some("it stops at an inner node"),
    );
}

#[test]
fn stress_names_the_rightmost_path() {
    let edits = [
        ("let mut waiting", "let mut last = None; let mut waiting"),
        ("return Some(path);", "last = Some(path.clone());"),
        ("    None\n}", "    last\n}"),
    ];
    subject!(PathSum).assert_caught(&edits, 10, Some("it prints the rightmost"));
}

#[test]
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
    subject!(PathSum).assert_caught(&edits, 8, Some("it reads the tree as a binary tree"));
}

#[test]
fn stress_catches_unlisted_mistakes_and_names_none() {
    let edit = "if node.first_child.is_none() && sum.abs() == target.abs() {";
    subject!(PathSum).assert_caught(&[(END, edit)], 4, None);
}

const ARRAYS: &str = include_str!("../../../fixtures/path-sum/arrays.c");

#[test]
fn each_array_is_filled_to_its_end() {
    subject!(PathSum)
        .assert_each_bound_is_reached(ARRAYS, &[("token", 99), ("path", 49), ("siblings", 48)]);
}

#[test]
fn the_second_sample_is_run() {
    if !lacks("gcc") {
        let code = edited(
            ARRAYS,
            &[(
                "width++) {",
                "width++) { if (width && !depth) target /= found;",
            )],
        );
        subject!(PathSum)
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

#[test]
fn a_mistake_that_explains_every_output_tried_is_named_beside_a_rarer_one() {
    let edits = [
        ("let mut waiting", "let mut last = None; let mut waiting"),
        ("return Some(path);", "last = Some(path.clone());"),
        ("    None\n}", "    last\n}"),
        (END, &format!("if sum > target {{ continue; }} {END}")),
    ];
    subject!(PathSum).assert_caught(&edits, 10, Some("it gives up"));
}

#[test]
fn a_shrunk_input_has_distinct_values_where_it_can() {
    if !lacks("rustc") {
        let program = subject!(PathSum);
        let folder = tree_testkit::TempDir::new().unwrap();
        let source = program.edited_submission(&[(END, "if sum == target {")], folder.path());
        program
            .run(&["stress", "--seed=1", &source], "")
            .assert(1, &["fails:\n  1 2 0 0 0\n  1\n"]);
    }
}

#[test]
fn slides_show_a_forest_and_a_sum_at_an_inner_node() {
    let folder = tree_testkit::TempDir::new().unwrap();
    subject!(PathSum).output(
        &["explain", "--steps", folder.path().to_str().unwrap()],
        "1 2 0 0 3 0 0\n1\n",
    );
    let slide = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(slide("2.svg").contains("a forest of 2 trees"));
    assert!(slide("3.svg").contains("at node 1, but that is no leaf"));
}

/// The first change makes the program fail inputs that it passed by luck.
#[test]
fn two_slips_that_hide_each_other_are_both_fixed() {
    if !lacks("gcc") {
        let source = "../../crates/tree-bench/programs/reported/path-sum/two_slips.c";
        let outcome = subject!(PathSum).run(&["stress", "--seed=1", source], "");
        outcome.assert(
            1,
            &["These 2 changes", "if (value == 0)", "&& t->child == NULL"],
        );
    }
}
