//! The command line and whole reports, with the test-only problem.

use std::fs;
use std::process::Command;

use itertools::Itertools;
use tree_testkit::{CountBetween, Outcome, TempDir, Test, file_in_a_folder, rogue, tests};

use crate::subject::stress_of;

pub(crate) const TESTS: &[Test] = tests! {
    a_report_is_the_same_each_time_and_saving_overwrites_nothing
    #[cfg(unix)] each_kind_of_report_has_its_snapshot
    the_end_of_standard_error_is_shown_escaped
    what_is_no_source_gets_its_own_advice
    a_taken_name_for_the_fix_keeps_every_file_from_being_saved
    own_inputs_get_a_verdict_each
    a_program_that_cannot_run_has_status_2
    a_program_in_the_current_folder_is_found
};

fn run(arguments: &[&str]) -> Outcome {
    stress_of::<CountBetween>().run(arguments, "")
}

pub(crate) fn stress_command(options: &[&str], mode: &[&str]) -> Command {
    let mut command =
        stress_of::<CountBetween>().command(&[&["stress", "--seed=1"], options, &["--"]].concat());
    command.args(rogue(mode));
    command
}

fn stress_with_a_trigger(options: &[&str], mode: &str) -> Outcome {
    Outcome::of(
        stress_command(options, &[mode]).env_remove("TREE_TRIGGER_INPUTS"),
        "",
    )
}

fn stress(options: &[&str], mode: &str) -> Outcome {
    Outcome::of(&mut stress_command(options, &[mode]), "")
}

fn a_report_is_the_same_each_time_and_saving_overwrites_nothing() {
    let folder = TempDir::new().unwrap();
    let options = ["--cases=20", "--save", folder.path().to_str().unwrap()];
    let [first, second] = [(); 2].map(|()| stress(&options, "space"));
    let [first, second] = [
        first.assert(1, &["Saved", "failing.in --", "!exists"]),
        second.assert(1, &["--seed 1 --cases 20 --"]),
    ];
    assert!(
        second.errors.starts_with("warning: ")
            && second.errors.ends_with("so no file was written\n")
    );
    let report = second.output.split_once("To run this").unwrap().0;
    assert!(first.output.starts_with(report));
    assert_eq!(
        fs::read_to_string(folder.path().join("actual.out")).unwrap(),
        "1 \n"
    );

    let ascii = stress(&["--ascii"], "negative");
    assert!(
        ascii
            .assert(1, &["99$", "!Answer"])
            .output
            .split_once("To run this")
            .unwrap()
            .0
            .is_ascii()
    );
}

fn what_is_no_source_gets_its_own_advice() {
    let (folder, _) = file_in_a_folder("my homework.c", "");
    let rows: [(&[&str], _); 5] = [
        (&["my.cpp.txt"], "rename the file to my.cpp"),
        (&["my.txt"], "rename the file to end in .c"),
        (&["."], "name the source inside it, such as "),
        (&["my", "homework.c", "--seed=1"], "needs quotes: write "),
        (&["my.exe"], "the faulty line and a fix"),
    ];
    for (words, advice) in rows {
        let mut command = stress_of::<CountBetween>().command(&[&["stress"], words].concat());
        Outcome::of(command.current_dir(folder.path()), "").assert(2, &[advice]);
    }
}

fn a_taken_name_for_the_fix_keeps_every_file_from_being_saved() {
    if !tree_testkit::lacks("gcc") {
        let (folder, source) =
            file_in_a_folder("fixed.c", "int chdir(); int main(void) { chdir(\".\"); }");
        run(&["stress", &source, "--save", folder.path().to_str().unwrap()]).assert(
            1,
            &["fixed.c already exists, so no file was written", "!Saved"],
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

/// Windows has other words for an exit status, and wine cannot tell a loop from sleep.
#[cfg(unix)]
fn each_kind_of_report_has_its_snapshot() {
    let modes = [
        "right",
        "newline",
        "negative",
        "two-faults",
        "prompt",
        "space",
        "space-and-nodes",
        "status",
        "loop",
        "eat",
        "flood",
    ];
    // `tests/unit/wording.rs` has every sentence in Chinese, so two whole reports are enough.
    for (language, modes) in [("en", &modes[..]), ("zh", &["two-faults", "status"])] {
        let report = |&mode: &&str| {
            let limit = if mode == "loop" {
                "--time-limit=50"
            } else {
                "--lang=en"
            };
            let outcome = stress_with_a_trigger(&[limit, "--cases=40", "--lang", language], mode);
            // The last line is a command, which holds the path of this executable.
            let lines = outcome
                .output
                .lines()
                .filter(|line| !line.contains("--rogue"));
            format!(
                "===== {mode}: status {}\n{}\n",
                outcome.status.unwrap(),
                Vec::from_iter(lines).join("\n")
            )
        };
        insta::assert_snapshot!(
            format!("reports_{language}"),
            modes.iter().map(report).join("\n")
        );
    }
}

fn the_end_of_standard_error_is_shown_escaped() {
    stress(&[], "status").assert(1, &["Non-zero exit", r"line 2000 \u{1b}[2J", "!line 1992 "]);
}

fn own_inputs_get_a_verdict_each() {
    let (folder, first) = file_in_a_folder("1.in", "5 0 0 1 9\r\n");
    let files = [
        ("1.out", "7\n"),
        ("2.in", "-5 7 0 0 0\n1 9\n"),
        ("10.in", "-9999999999 0 0\n1 9\n"),
    ];
    files
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    stress_with_a_trigger(&["--input", folder.path().to_str().unwrap()], "negative").assert(
        1,
        &[
            "1.in: Accepted",
            "differs from our answer",
            "2.in: Wrong answer",
            "outside the statement's guarantees",
            "1 of 2 passed.",
            "2.in, as it was run:\n  -5 7 0 0 0\n  1 9\n",
            "shrunk as far as it still fails:\n  -1 0 0\n",
            "It fails only when a value is negative.",
        ],
    );
    stress(&["--input", &first, "--input", "sample.in"], "negative")
        .assert(0, &["Accepted: 2 cases passed."]);
    stress(&["--input", &first], "newline").assert(1, &["1.in: Wrong answer", "has no line end"]);
    let nested = folder.path().join("secret");
    fs::create_dir(&nested).unwrap();
    for (name, text) in [
        ("1.inp", "5 0 0\n1 9\n"),
        ("1.ans", "7\n"),
        ("._1.in", "\0"),
    ] {
        fs::write(nested.join(name), text).unwrap();
    }
    stress(&["--input", folder.path().to_str().unwrap()], "right")
        .assert(0, &["1.ans differs", "Accepted: 4 cases"]);
    stress(&["--input", "bad-one-end.in"], "right").assert(1, &["the upper end is missing"]);
    stress(&["--input", "missing.in"], "right").assert(2, &["cannot read missing.in"]);
}

fn a_program_that_cannot_run_has_status_2() {
    let (_folder, source) = file_in_a_folder("a.c", "");
    let mut command = stress_of::<CountBetween>().command(&["stress", &source]);
    Outcome::of(command.env("CC", "no-such-compiler"), "").assert(2, &["cannot start `$CC`"]);
    run(&["stress", "missing.cpp"]).assert(2, &["cannot read missing.cpp"]);
    run(&["stress", "sample.in"]).assert(2, &["put `--` before it"]);
    run(&["stress", "--", "./missing"]).assert(2, &["cannot run ./missing"]);
    stress(&[], "no-library").assert(2, &["a library that it needs is missing"]);
}

fn a_program_in_the_current_folder_is_found() {
    let right = rogue(&["right"]);
    let path = std::path::Path::new(&right[0]);
    let mut command = stress_of::<CountBetween>().command(&["stress", "--cases=4", "--"]);
    command
        .args(path.file_name())
        .args(&right[1..])
        .current_dir(path.parent().unwrap());
    Outcome::of(&mut command, "").assert(0, &["Accepted"]);
}
