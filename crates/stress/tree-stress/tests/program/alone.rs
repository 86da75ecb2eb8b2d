//! `tree-stress` with no problem's program before it, and its documents.

use std::process::Command;

use itertools::chain;
use path_sum::PathSum;
use tree_stress::any_problem;
use tree_testkit::{
    CountBetween, Outcome, Test, assert_catalogue_is_complete, assert_help_is_translated, lacks,
    tests, workspace,
};

use crate::subject::{TREE_STRESS, stress_of};

pub(crate) const TESTS: &[Test] = tests! {
    the_problem_is_found_by_its_samples
    #[cfg(unix)] a_program_that_fits_no_problem_or_several_must_name_one
    a_wrong_command_line_has_status_2
    every_sentence_is_there_in_chinese
    #[cfg(target_os = "linux")] the_readmes_show_real_reports
};

fn run(arguments: &[&str]) -> Outcome {
    Outcome::of(
        Command::new(TREE_STRESS)
            .args(arguments)
            .current_dir(workspace()),
        "",
    )
}

fn the_problem_is_found_by_its_samples() {
    if !lacks("gcc") {
        let source = "fixtures/path-sum/my.c";
        let again = format!("  tree-stress path-sum {source} --seed 1\n");
        run(&[source, "--seed=1", "--no-fix"])
            .assert(1, &["Problem: path-sum", "Likely mistake", &again]);
    }
}

#[cfg(unix)]
fn a_program_that_fits_no_problem_or_several_must_name_one() {
    run(&["--", "true"]).assert(
        2,
        &["no problem, so name one of delete-subtree, bst-delete, path-sum"],
    );
    let two = "read line; case $line in 7) echo 4 2 5 1 7;; *4*) echo 1 4;; *) echo 0;; esac";
    run(&["--", "sh", "-c", two]).assert(
        2,
        &["several problems, so name one of bst-delete, path-sum"],
    );
    run(&["bst-delete", "--cases=4", "--", "true"]).assert(1, &["Wrong answer", "!Problem:"]);
}

fn a_wrong_command_line_has_status_2() {
    run(&[]).assert(2, &["Usage"]);
    run(&["path-sum"]).assert(2, &["name your source"]);
    run(&["pathsum", "my.c"]).assert(2, &["there is no problem `pathsum`"]);
}

fn every_sentence_is_there_in_chinese() {
    let folders = ["tree-judge", "tree-fix", "tree-stress"];
    let folders = folders.map(|name| workspace().join("crates/stress").join(name).join("src"));
    // This problem declares nothing, so all that it has is general.
    let problem = any_problem::<CountBetween>();
    let properties = problem
        .properties()
        .into_iter()
        .flat_map(|it| [it.clause, it.advice]);
    let measures = problem
        .measures()
        .into_iter()
        .flat_map(|it| [it.name, it.large, it.advice]);
    let fixed = Vec::from_iter(chain(properties, measures));
    assert_catalogue_is_complete(
        include_str!("../../zh.po"),
        &folders,
        &fixed,
        &run(&["--help"]).output,
    );
    assert_help_is_translated(&run(&["--help", "--lang=zh"]).output, &["tree-stress"]);
}

/// Another compiler than the judge's adds notes of its own.
#[cfg(target_os = "linux")]
fn the_readmes_show_real_reports() {
    if !lacks("g++") {
        stress_of::<PathSum>()
            .with_triggers()
            .assert_the_readmes_show(|line| line.contains("stress"));
    }
}
