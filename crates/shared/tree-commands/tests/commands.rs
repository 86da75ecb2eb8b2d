//! The command line, with the test-only problem.

use std::fs;
use std::process::ExitCode;

use tree_testkit::{
    CountBetween, Outcome, Subject, TempDir, Test, file_in_a_folder, run_tests, tests,
};

const TESTS: &[Test] = tests! {
    each_command_does_its_job
    usage_and_output_faults_are_handled
    #[cfg(unix)] terminals_are_handled
    output_files_are_new_files
    the_extension_chooses_the_format
    a_mistyped_command_gets_a_suggestion
    validate_compares_answers_and_hides_no_fault
    a_right_answer_that_is_saved_wrongly_is_told_so
    test_data_is_read_as_teachers_keep_it
    polygons_names_are_read
    #[cfg(unix)] an_entry_that_is_no_case_does_not_stop_the_walk
    a_zip_is_neither_read_nor_written
    every_sentence_is_there_in_chinese
    the_layout_is_strict
    a_suite_overwrites_nothing
    stress_tells_how_to_install_its_program
};

fn main() -> ExitCode {
    run_tests(&[TESTS])
}

fn program() -> Subject<CountBetween> {
    Subject::<CountBetween>::of_harness()
}

fn run(arguments: &[&str]) -> Outcome {
    program().run(arguments, "")
}

fn each_command_does_its_job() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path().to_str().unwrap();
    assert_eq!(run(&["sample.in"]).assert(0, &[]).output, "2\n");
    run(&["draw", "sample.in"]).assert(0, &["┌─┴─┐"]);
    run(&["explain", "sample.in"]).assert(0, &["Answer"]);
    run(&["validate", folder]).assert(1, &["has no .in files"]);
    run(&["generate", "--suite", folder]).assert(0, &["Wrote 18 cases"]);
    assert_eq!(
        run(&["validate", folder])
            .assert(0, &["8.in: valid"])
            .output
            .lines()
            .count(),
        18
    );
}

fn output_files_are_new_files() {
    let folder = TempDir::new().unwrap();
    let commands: [&[&str]; 3] = [
        &["draw", "sample.in", "--format=dot"],
        &["explain", "sample.in"],
        &["generate", "--seed=1"],
    ];
    for command in commands {
        let path = folder.path().join(command[0]);
        let to_file = [command, &["--output", path.to_str().unwrap()]].concat();
        assert_eq!(run(&to_file).assert(0, &[]).output, "");
        run(&to_file).assert(1, &["already exists"]);
        assert_eq!(fs::read_to_string(path).unwrap(), run(command).output);
    }
    let steps = [
        "explain",
        "sample.in",
        "--steps",
        folder.path().to_str().unwrap(),
    ];
    run(&[&steps[..], &["--format=text"]].concat()).assert(2, &["--steps writes SVG"]);
    run(&steps).assert(0, &["Wrote 1 picture"]);
    run(&steps).assert(1, &["1.svg already exists"]);
}

fn the_extension_chooses_the_format() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let files = [
        ("draw", "a.svg", "<svg"),
        ("draw", "a.DOT", "digraph"),
        ("explain", "b.svg", "<svg"),
        ("draw", "a.txt", " "),
    ];
    for (command, name, start) in files {
        run(&[command, "sample.in", "--output", &path(name)]).assert(0, &[]);
        assert!(
            fs::read_to_string(path(name)).unwrap().starts_with(start),
            "{name}"
        );
    }
    run(&["draw", "sample.in", "--output", &path("a.png")])
        .assert(2, &["cannot write a .png file"]);
    run(&["explain", "sample.in", "--output", &path("b.dot")])
        .assert(2, &["cannot write a .dot file"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), files.len());
}

fn a_mistyped_command_gets_a_suggestion() {
    run(&["stres", "my.c"]).assert(2, &["Did you mean `stress`?"]);
    run(&["drow"]).assert(1, &["Did you mean `draw`?"]);
    run(&["strange"]).assert(1, &["cannot read strange", "!Did you mean"]);
    let (_folder, source) = file_in_a_folder("my.c", "#include <stdio.h>");
    for (words, status) in [
        (&[][..], 1),
        (&["test"], 2),
        (&["run", "it"], 2),
        (&["draw"], 1),
        (&["validate"], 1),
    ] {
        run(&[words, &[&source]].concat())
            .assert(status, &[&format!("Try `tree-testkit stress {source}`")]);
    }
}

fn a_right_answer_that_is_saved_wrongly_is_told_so() {
    let rows: [(&[u8], &[&str]); 4] = [
        (
            b"\xff\xfe1\0\r\0\n\0",
            &["as UTF-8", "LF line ends", "!space"],
        ),
        (b"\xef\xbb\xbf1\n", &["as UTF-8", "!LF"]),
        (b"1\r\n", &["LF line ends", "!UTF-8"]),
        (b"1 \n\n", &["no other space or line"]),
    ];
    for (bytes, advice) in rows {
        let (folder, input) = file_in_a_folder("1.in", "5 0 0\n1 9\n");
        fs::write(folder.path().join("1.out"), bytes).unwrap();
        run(&["validate", &input])
            .assert(1, &["has the right numbers"])
            .assert(1, advice);
    }
}

fn validate_compares_answers_and_hides_no_fault() {
    let (folder, _) = file_in_a_folder("1.in", "5 0 0\n1 9\n");
    let large = format!("{}0\r\n1 9\r\n", "1 0 ".repeat(21));
    let files = [
        ("1.out", "1"),
        ("2.in", "5 0 0\n1 9\n"),
        ("2.out", "10\n"),
        ("3.in", &large),
        ("4.in", "9999999999 0 0\r\n1 9\r\n"),
        ("4.out", "0\r\n"),
        ("5.out", ""),
    ];
    files
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let outcome = Outcome::of(
        program()
            .command(&["validate", "."])
            .current_dir(folder.path()),
        "",
    );
    assert_eq!(
        (outcome.status, outcome.output.lines().count()),
        (Some(1), 1)
    );
    insta::assert_snapshot!("validate", outcome.errors.replace(".\\", "./"));
}

fn test_data_is_read_as_teachers_keep_it() {
    let folder = TempDir::new().unwrap();
    let input = "5 0 0\n1 9\n";
    let files = [
        ("1.in", input),
        ("1.out", "1\n"),
        ("._1.in", "\0"),
        ("__MACOSX/2.in", "\0"),
        ("sample/1.inp", input),
        ("sample/1.Ans", "7\n"),
        ("secret/deep/1.in", input),
        ("secret/deep/1.out", "1\n"),
        ("secret/deep/1.ans", "7\n"),
        ("secret/2.in.txt", input),
    ];
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let folder = folder.path().to_str().unwrap();
    run(&["validate", folder]).assert(1, &["Valid: 1 of 3. Answers compared: 4.", "2.in.txt"]);
}

fn polygons_names_are_read() {
    let (folder, _) = file_in_a_folder("01", "5 0 0\n1 9\n");
    let files = [
        ("01.a", "1\n"),
        ("02", "5 0 0\n1 9\n"),
        ("02.a", "7\n"),
        ("03.a", ""),
        ("Makefile", ""),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let phrases = [
        "Valid: 1 of 2. Answers compared: 2.",
        "02 is the same input as",
        "03.a has no",
        "Makefile",
    ];
    run(&["validate", folder.path().to_str().unwrap()]).assert(1, &phrases);
}

#[cfg(unix)]
fn an_entry_that_is_no_case_does_not_stop_the_walk() {
    use std::os::unix::fs::symlink;
    let (folder, _) = file_in_a_folder("10.in", "5 0 0\n1 9\n");
    let path = |name| folder.path().join(name);
    symlink("nowhere", path("a")).unwrap();
    symlink(".", path("b")).unwrap();
    let pipes = std::process::Command::new("mkfifo")
        .args(["2.in", "10.out"].map(path))
        .status();
    assert!(pipes.unwrap().success());
    let validate = || run(&["validate", folder.path().to_str().unwrap()]);
    validate().assert(
        0,
        &[
            "2.in is no regular file",
            "Valid: 1 of 1. Answers compared: 0.",
        ],
    );
    symlink("nowhere", path("3.in")).unwrap();
    validate().assert(1, &["cannot read", "3.in", "10.in: valid"]);
}

fn a_zip_is_neither_read_nor_written() {
    let (folder, zip) = file_in_a_folder("data.zip", b"PK\x03\x04\xff");
    run(&["validate", &zip]).assert(1, &["is a zip: unpack it", "!UTF-8", "!beside"]);
    let new = folder.path().join("new.zip");
    run(&["generate", "--suite", new.to_str().unwrap()]).assert(2, &["zip them"]);
    assert!(!new.exists());
}

fn every_sentence_is_there_in_chinese() {
    program().the_shared_catalogue_is_complete();

    run(&["--lang", "zh", "draw", "missing.in"])
        .assert(1, &["错误：无法读取 missing.in：没有这个文件"]);
    run(&["--lang", "zh-CN", "--help"]).assert(0, &["用法"]);
    run(&["--lang", "fr"]).assert(2, &["en, zh"]);
}

fn usage_and_output_faults_are_handled() {
    let program = program();
    program.usage_errors_have_status_2();
    program.unreadable_files_give_one_line();
    program.output_faults_are_handled();
}

#[cfg(unix)]
fn terminals_are_handled() {
    let program = program();
    program.typing_needs_no_end_of_file();
    program.a_paste_is_taken_whole();
    program.terminals_set_width_and_colour();
}

fn the_layout_is_strict() {
    program().validate_is_strict_about_layout();
}

fn a_suite_overwrites_nothing() {
    program().a_suite_overwrites_nothing();
}

fn stress_tells_how_to_install_its_program() {
    let mut command = program().command(&["stress", "my.c"]);
    Outcome::of(command.env("PATH", ""), "").assert(
        2,
        &["cargo install --locked --path crates/stress/tree-stress"],
    );
}
