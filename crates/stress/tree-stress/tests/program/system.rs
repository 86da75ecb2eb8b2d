//! Signals, full disks and compilers that misbehave. These tests need Linux.

use std::fs;
use std::path::Path;
use std::process::Command;

use path_sum::PathSum;
use tree_testkit::{CountBetween, Outcome, Subject, TempDir, Test, file_in_a_folder, tests};

use crate::command_line::stress_command;
use crate::subject::{TREE_STRESS, stress_of};

pub(crate) const TESTS: &[Test] = tests! {
    no_signal_leaves_anything_behind
    an_interrupt_ends_a_compiler
    an_interrupted_search_still_tells_how_to_run_the_input_again
    a_sanitizer_that_hangs_is_done_without
    the_broken_filesystem_header_of_gcc_8_is_skipped
    a_temporary_folder_that_takes_no_more_is_our_trouble
    the_judge_has_neither_gets_nor_the_macros_of_windows
    a_report_that_cannot_be_written_is_no_verdict
    a_parent_may_ignore_the_end_of_its_children
    a_file_that_cannot_be_run_does_not_hide_tree_stress
};

fn count(folder: &TempDir) -> usize {
    folder.path().read_dir().unwrap().count()
}

fn wait_until(is_so: &dyn Fn() -> bool) {
    assert!((0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        is_so()
    }));
}

fn send(signal: &str, process: &std::process::Child) {
    Command::new("sh")
        .arg("-c")
        .arg(format!("kill -{signal} {}", process.id()))
        .status()
        .unwrap();
}

/// Runs `stress` on a source, with a compiler that runs `script` before it does its real work.
fn stress_with_a_mock_compiler(name: &str, code: &str, script: &str) -> Outcome {
    let (variable, real) = if name.ends_with(".c") {
        ("CC", "gcc")
    } else {
        ("CXX", "g++")
    };
    let (_script, compiler) = file_in_a_folder("cc.sh", format!("{script}\nexec {real} \"$@\""));
    let (_source, source) = file_in_a_folder(name, code);
    let mut command =
        stress_of::<CountBetween>().command(&["stress", "--seed=1", "--cases=4", &source]);
    Outcome::of(command.env(variable, format!("sh {compiler}")), "")
}

const RIGHT_C: &str = r#"#include <stdio.h>
int main(void) {
    int a[50], n = 0, count = 0;
    while (scanf("%d", &a[n]) == 1) n++;
    for (int i = 0; i < n - 2; i++) count += a[i] && a[i] >= a[n - 2] && a[i] <= a[n - 1];
    printf("%d\n", count);
}"#;

/// Only the builds of the search have `-include`. The compiler's parent is `stress`.
fn an_interrupted_search_still_tells_how_to_run_the_input_again() {
    if !tree_testkit::lacks("gcc") {
        let script = "case \"$*\" in *-include*) sleep 2; kill -INT $PPID; sleep 600;; esac";
        let wrong = RIGHT_C.replace("%d\\n", "%d \\n");
        let outcome = stress_with_a_mock_compiler("a.c", &wrong, script);
        outcome.assert(130, &["Presentation error", "To run this input again"]);
    }
}

/// This compiler's programs with AddressSanitizer never start, as on macOS 26.4.
fn a_sanitizer_that_hangs_is_done_without() {
    if !tree_testkit::lacks("gcc") {
        let script = "case \"$*\" in *sanitize=address*) \
            printf '#!/bin/sh\\nsleep 600' > checked; chmod +x checked; exit;; esac";
        stress_with_a_mock_compiler("a.c", RIGHT_C, script)
            .assert(0, &["has no sanitizers", "Accepted"]);
    }
}

fn the_broken_filesystem_header_of_gcc_8_is_skipped() {
    if !tree_testkit::lacks("g++") {
        let script = "case \"$*\" in *-dM*) echo '#define __GNUC__ 8'; exit;; esac";
        let broken = "#ifndef _GLIBCXX_FILESYSTEM\n#error no match for operator!=\n#endif\n";
        stress_with_a_mock_compiler("a.cpp", &format!("{broken}{RIGHT_C}"), script)
            .assert(0, &["Accepted"]);
    }
}

/// This compiler says that it is on Windows, and has `gets`.
fn the_judge_has_neither_gets_nor_the_macros_of_windows() {
    if !tree_testkit::lacks("g++") {
        let script = "set -- -D__WIN32__ '-Dgets(line)=line' \"$@\"";
        let unused = "char *first(char *line) { return gets(line); }";
        let guarded = format!("#ifdef __WIN32__\n{unused}\n#endif\n{RIGHT_C}");
        stress_with_a_mock_compiler("a.cpp", &guarded, script).assert(0, &["Accepted"]);
        stress_with_a_mock_compiler("a.cpp", &format!("{unused}\n{RIGHT_C}"), script)
            .assert(2, &["`gets` on line 1"]);
    }
}

/// The compiler would sleep for ten minutes, and notes each start.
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
    let mut command = stress_of::<CountBetween>().command(&["stress", &source]);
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
        let runs = |pid: fs::DirEntry| Path::new("/proc").join(pid.file_name()).exists();
        wait_until(&|| {
            count(&temporary) == 0 && !sleepers.path().read_dir().unwrap().flatten().any(runs)
        });
    }
}

/// A limit on the size of files stands in for a full disk.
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

fn a_report_that_cannot_be_written_is_no_verdict() {
    let mut command = stress_command(&["--cases=4"], &["right"]);
    command.stdout(fs::File::create("/dev/full").unwrap());
    Outcome::of(&mut command, "").assert(2, &["cannot write the output"]);
}

fn a_parent_may_ignore_the_end_of_its_children() {
    if !tree_testkit::lacks("gcc") {
        let source = tree_testkit::workspace().join("fixtures/bst-delete/right.c");
        let mut command = Command::new("env");
        command.args([
            "--ignore-signal=CHLD",
            TREE_STRESS,
            "bst-delete",
            "--cases=4",
        ]);
        Outcome::of(command.arg(source), "").assert(0, &["Accepted"]);
    }
}

fn a_file_that_cannot_be_run_does_not_hide_tree_stress() {
    // A link to this executable would not do, since a program looks beside its real file.
    let ourselves = std::env::current_exe().unwrap();
    let folder = TempDir::new_in(ourselves.parent().unwrap()).unwrap();
    let program = folder.path().join("path-sum");
    fs::hard_link(ourselves, &program).unwrap();
    fs::write(folder.path().join("tree-stress"), "notes").unwrap();
    let on_the_path = Path::new(TREE_STRESS).parent().unwrap();
    let subject = Subject::<PathSum>::new(program).with_first_on_the_path(on_the_path);
    subject
        .run(&["stress", "missing.c"], "")
        .assert(2, &["cannot read missing.c"]);
}
