//! The command line, with the test-only problem.

use std::fs;
use std::process::Command;

use tree_testkit::{Outcome, Subject, TempDir, file_in_a_folder, rogue};

tree_testkit::harness! {
    each_command_does_its_job
    a_report_is_the_same_each_time_and_saving_overwrites_nothing
    #[cfg(unix)] each_kind_of_report_has_its_snapshot
    the_end_of_standard_error_is_shown_escaped
    usage_and_output_faults_are_handled
    #[cfg(unix)] terminals_are_handled
    output_files_are_new_files
    the_extension_chooses_the_format
    a_mistyped_command_gets_a_suggestion
    what_is_no_source_gets_its_own_advice
    validate_compares_answers_and_hides_no_fault
    a_right_answer_that_is_saved_wrongly_is_told_so
    test_data_is_read_as_teachers_keep_it
    a_zip_is_neither_read_nor_written
    a_taken_name_for_the_fix_keeps_every_file_from_being_saved
    every_sentence_is_there_in_chinese
    own_inputs_get_a_verdict_each
    a_program_that_cannot_run_has_status_2
    a_program_in_the_current_folder_is_found
    #[cfg(target_os = "linux")] no_signal_leaves_anything_behind
    #[cfg(target_os = "linux")] an_interrupt_ends_a_compiler
    #[cfg(target_os = "linux")] an_interrupted_search_still_tells_how_to_run_the_input_again
    #[cfg(target_os = "linux")] a_sanitizer_that_hangs_is_done_without
    #[cfg(target_os = "linux")] the_broken_filesystem_header_of_gcc_8_is_skipped
    #[cfg(target_os = "linux")] a_temporary_folder_that_takes_no_more_is_our_trouble
}

fn run(arguments: &[&str]) -> Outcome {
    Subject::of_harness().run(arguments, "")
}

fn stress_command(options: &[&str], mode: &[&str]) -> Command {
    let mut command =
        Subject::of_harness().command(&[&["stress", "--seed=1"], options, &["--"]].concat());
    command.args(rogue(mode));
    command
}

fn stress(options: &[&str], mode: &str) -> Outcome {
    Outcome::of(&mut stress_command(options, &[mode]), "")
}

fn each_command_does_its_job() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path().to_str().unwrap();
    assert_eq!(run(&["sample.in"]).assert(0, &[]).output, "2\n");
    run(&["draw", "sample.in"]).assert(0, &["┌─┴─┐"]);
    run(&["explain", "sample.in"]).assert(0, &["Answer"]);
    run(&["validate", folder]).assert(1, &["has no .in files"]);
    run(&["generate", "--suite", folder]).assert(0, &["Wrote 8 cases"]);
    assert_eq!(
        run(&["validate", folder])
            .assert(0, &["8.in: valid"])
            .output
            .lines()
            .count(),
        8
    );
    stress(&["--cases=20"], "right").assert(0, &["Accepted: 20 cases passed."]);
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
        let mut command = Subject::of_harness().command(&[&["stress"], words].concat());
        Outcome::of(command.current_dir(folder.path()), "").assert(2, &[advice]);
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
        Subject::of_harness()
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
    stress(&["--input", folder], "right").assert(0, &["1.Ans differs", "Accepted: 3 cases"]);
}

fn a_zip_is_neither_read_nor_written() {
    let (folder, zip) = file_in_a_folder("data.zip", b"PK\x03\x04\xff");
    run(&["validate", &zip]).assert(1, &["is a zip: unpack it", "!UTF-8", "!beside"]);
    let new = folder.path().join("new.zip");
    run(&["generate", "--suite", new.to_str().unwrap()]).assert(2, &["zip them"]);
    assert!(!new.exists());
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

fn every_sentence_is_there_in_chinese() {
    Subject::of_harness().the_shared_catalogue_is_complete();

    run(&["--lang", "zh", "draw", "missing.in"])
        .assert(1, &["错误：无法读取 missing.in：没有这个文件"]);
    run(&["--lang", "zh-CN", "--help"]).assert(0, &["用法"]);
    run(&["--lang", "fr"]).assert(2, &["en, zh"]);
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
    for language in ["en", "zh"] {
        let report = |mode| {
            let limit = if mode == "loop" {
                "--time-limit=50"
            } else {
                "--lang=en"
            };
            let outcome = stress(&[limit, "--cases=40", "--lang", language], mode);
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
        insta::assert_snapshot!(format!("reports_{language}"), modes.map(report).join("\n"));
    }
}

fn the_end_of_standard_error_is_shown_escaped() {
    stress(&[], "status").assert(1, &["Non-zero exit", r"line 2000 \u{1b}[2J", "!line 1992 "]);
}

fn usage_and_output_faults_are_handled() {
    let program = Subject::of_harness();
    program.usage_errors_have_status_2();
    program.unreadable_files_give_one_line();
    program.output_faults_are_handled();
}

#[cfg(unix)]
fn terminals_are_handled() {
    let program = Subject::of_harness();
    program.typing_needs_no_end_of_file();
    program.a_paste_is_taken_whole();
    program.terminals_set_width_and_colour();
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
    stress(&["--input", folder.path().to_str().unwrap()], "negative").assert(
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
    stress(&["--input", "bad-one-end.in"], "right").assert(1, &["the upper end is missing"]);
    stress(&["--input", "missing.in"], "right").assert(2, &["cannot read missing.in"]);
}

fn a_program_that_cannot_run_has_status_2() {
    let (_folder, source) = file_in_a_folder("a.c", "");
    let mut command = Subject::of_harness().command(&["stress", &source]);
    Outcome::of(command.env("CC", "no-such-compiler"), "").assert(2, &["cannot start `$CC`"]);
    run(&["stress", "missing.cpp"]).assert(2, &["cannot read missing.cpp"]);
    run(&["stress", "sample.in"]).assert(2, &["put `--` before it"]);
    run(&["stress", "--", "./missing"]).assert(2, &["cannot run ./missing"]);
    stress(&[], "no-library").assert(2, &["a library that it needs is missing"]);
}

fn a_program_in_the_current_folder_is_found() {
    let right = rogue(&["right"]);
    let path = std::path::Path::new(&right[0]);
    let mut command = Subject::of_harness().command(&["stress", "--cases=4", "--"]);
    command
        .args(path.file_name())
        .args(&right[1..])
        .current_dir(path.parent().unwrap());
    Outcome::of(&mut command, "").assert(0, &["Accepted"]);
}

#[cfg(target_os = "linux")]
fn count(folder: &TempDir) -> usize {
    folder.path().read_dir().unwrap().count()
}

#[cfg(target_os = "linux")]
fn wait_until(is_so: &dyn Fn() -> bool) {
    assert!((0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        is_so()
    }));
}

#[cfg(target_os = "linux")]
fn send(signal: &str, process: &std::process::Child) {
    Command::new("sh")
        .arg("-c")
        .arg(format!("kill -{signal} {}", process.id()))
        .status()
        .unwrap();
}

/// Runs `stress` on a source, with a compiler that runs `script` before it does its real work.
#[cfg(target_os = "linux")]
fn stress_with_a_mock_compiler(name: &str, code: &str, script: &str) -> Outcome {
    let (variable, real) = if name.ends_with(".c") {
        ("CC", "gcc")
    } else {
        ("CXX", "g++")
    };
    let (_script, compiler) = file_in_a_folder("cc.sh", format!("{script}\nexec {real} \"$@\""));
    let (_source, source) = file_in_a_folder(name, code);
    let mut command = Subject::of_harness().command(&["stress", "--seed=1", "--cases=4", &source]);
    Outcome::of(command.env(variable, format!("sh {compiler}")), "")
}

#[cfg(target_os = "linux")]
const RIGHT_C: &str = r#"#include <stdio.h>
int main(void) {
    int a[50], n = 0, count = 0;
    while (scanf("%d", &a[n]) == 1) n++;
    for (int i = 0; i < n - 2; i++) count += a[i] && a[i] >= a[n - 2] && a[i] <= a[n - 1];
    printf("%d\n", count);
}"#;

/// Only the builds of the search have `-include`. The compiler's parent is `stress`.
#[cfg(target_os = "linux")]
fn an_interrupted_search_still_tells_how_to_run_the_input_again() {
    if !tree_testkit::lacks("gcc") {
        let script = "case \"$*\" in *-include*) sleep 2; kill -INT $PPID; sleep 600;; esac";
        let wrong = RIGHT_C.replace("%d\\n", "%d \\n");
        let outcome = stress_with_a_mock_compiler("a.c", &wrong, script);
        outcome.assert(130, &["Presentation error", "To run this input again"]);
    }
}

/// This compiler's programs with AddressSanitizer never start, as on macOS 26.4.
#[cfg(target_os = "linux")]
fn a_sanitizer_that_hangs_is_done_without() {
    if !tree_testkit::lacks("gcc") {
        let script = "case \"$*\" in *sanitize=address*) \
            printf '#!/bin/sh\\nsleep 600' > checked; chmod +x checked; exit;; esac";
        stress_with_a_mock_compiler("a.c", RIGHT_C, script)
            .assert(0, &["has no sanitizers", "Accepted"]);
    }
}

#[cfg(target_os = "linux")]
fn the_broken_filesystem_header_of_gcc_8_is_skipped() {
    if !tree_testkit::lacks("g++") {
        let script = "case \"$*\" in *-dM*) echo '#define __GNUC__ 8'; exit;; esac";
        let broken = "#ifndef _GLIBCXX_FILESYSTEM\n#error no match for operator!=\n#endif\n";
        stress_with_a_mock_compiler("a.cpp", &format!("{broken}{RIGHT_C}"), script)
            .assert(0, &["Accepted"]);
    }
}

/// The compiler would sleep for ten minutes, and notes each start.
#[cfg(target_os = "linux")]
fn an_interrupt_ends_a_compiler() {
    let [starts, temporary] = [(); 2].map(|()| TempDir::new().unwrap());
    let script = format!(
        "case \"$*\" in *main.o*) touch {}/$$; sleep 600;; esac",
        starts.path().display()
    );
    let [(_script, compiler), (_source, source)] = [
        file_in_a_folder("cc.sh", script),
        file_in_a_folder("a.c", ""),
    ];
    let mut command = Subject::of_harness().command(&["stress", &source]);
    command
        .env("CC", format!("sh {compiler}"))
        .env("TMPDIR", temporary.path());
    let mut stress = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    wait_until(&|| count(&starts) > 0);
    send("INT", &stress);
    wait_until(&|| count(&temporary) == 0);
    assert_eq!(
        (stress.wait().unwrap().code(), count(&starts)),
        (Some(130), 1)
    );
}

#[cfg(target_os = "linux")]
fn no_signal_leaves_anything_behind() {
    use std::process::Stdio;

    for (signal, status) in [
        ("INT", Some(130)),
        ("TERM", Some(130)),
        ("HUP", Some(130)),
        ("KILL", None),
    ] {
        let [sleepers, temporary] = [(); 2].map(|()| TempDir::new().unwrap());
        let mode = ["wait-for-child", sleepers.path().to_str().unwrap()];
        let mut command = stress_command(&["--time-limit=600000"], &mode);
        let mut stress = command
            .env("TMPDIR", temporary.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(&|| count(&sleepers) > 0);
        send(signal, &stress);
        assert_eq!(stress.wait().unwrap().code(), status);
        let runs = |pid: fs::DirEntry| std::path::Path::new("/proc").join(pid.file_name()).exists();
        wait_until(&|| {
            count(&temporary) == 0 && !sleepers.path().read_dir().unwrap().flatten().any(runs)
        });
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(target_os = "linux")]
fn a_temporary_folder_that_takes_no_more_is_our_trouble() {
    let stress = stress_command(&[], &["negative"]);
    let mut command = Command::new("sh");
    command
        .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"])
        .arg(stress.get_program())
        .args(stress.get_args());
    command.envs(
        stress
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    Outcome::of(&mut command, "").assert(2, &["cannot set up a run in the temporary folder"]);
}
