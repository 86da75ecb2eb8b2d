//! Programs that fail at a bound, or on one of their own numbers, are told their real cause.

use std::env;

use bst_delete::BstDelete;
use delete_subtree::DeleteSubtree;
use path_sum::PathSum;
use tree_cases::Problem;
use tree_testkit::{Test, lacks, tests};

use crate::subject::stress_of;

pub(crate) const TESTS: &[Test] = tests! {
    a_queue_that_is_too_short
    a_table_that_ignores_collisions
    an_array_for_few_deletions
    a_buffer_for_a_short_line
    a_value_that_means_deleted
    a_difference_that_does_not_fit
};

/// Checks the report on a program of the benchmark that fails at a bound.
#[track_caller]
fn check<P: Problem>(file: &str, phrases: &[&str]) {
    if !lacks("gcc") {
        let name = P::STATEMENT.name;
        let path = format!("../../crates/dev/tree-bench/programs/bounds/{name}/{file}");
        let arguments = ["stress", "--seed=1", "--no-fix", &path];
        stress_of::<P>()
            .with_triggers()
            .run(&arguments, "")
            .assert(1, phrases);
    }
}

fn a_queue_that_is_too_short() {
    check::<BstDelete>("ring.c", &["queue at once is 20 or more.", "ring.c:29\n"]);
}

fn a_table_that_ignores_collisions() {
    check::<DeleteSubtree>(
        "collides.c",
        &["two values are equal modulo 10007.", "collides.c:5\n"],
    );
}

fn an_array_for_few_deletions() {
    check::<DeleteSubtree>(
        "few_deletions.c",
        &[
            "the number of deletions is 11 or more.",
            "few_deletions.c:33\n",
        ],
    );
}

fn a_buffer_for_a_short_line() {
    check::<PathSum>(
        "short_line.c",
        &[
            "characters on a line is 100 or more.",
            "short_line.c:4\n",
            "!short_line.c:5\n",
        ],
    );
}

/// The judge's build fails the shrunk input, and a build that is not optimised may pass it.
/// clang turns the difference into a comparison, with which the program is right.
fn a_difference_that_does_not_fit() {
    let is_clang = env::var("CC").is_ok_and(|compiler| compiler.contains("clang"));
    if !lacks("gcc") && !is_clang {
        let path = "../../crates/dev/tree-bench/programs/bounds/bst-delete/subtracts.c";
        let outcome = stress_of::<BstDelete>()
            .with_triggers()
            .run(&["stress", "--seed=1", "--cases=44", path], "");
        let cause = "the difference of two values does not fit 32 bits.";
        outcome.assert(1, &[cause, "return (a > b) - (a < b);"]);
    }
}

fn a_value_that_means_deleted() {
    check::<DeleteSubtree>(
        "gone_is_99999.c",
        &[
            "Wrong answer",
            "a value is exactly 99999.",
            "gone_is_99999.c:4\n",
        ],
    );
}
