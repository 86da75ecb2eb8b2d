//! `stress` on programs that misbehave. The code is the same for every problem; this one has the
//! tightest limits.

use std::fs;
use std::path::Path;
use std::process::Command;

use delete_subtree::DeleteSubtree;
use tree_testkit::{Outcome, TempDir, compile_rust, subject};

/// The misbehaving program, and a folder for the process numbers of its sleepers.
struct Rogue {
    executable: String,
    sleepers: TempDir,
    _build: TempDir,
}

impl Rogue {
    fn new() -> Self {
        let build = TempDir::new().unwrap();
        let executable = compile_rust(Path::new("tests/programs/misbehave.rs"), build.path());
        let executable = executable.to_str().unwrap().to_owned();
        Self { executable, sleepers: TempDir::new().unwrap(), _build: build }
    }

    fn arguments<'a>(&'a self, mode: &'a str, option: &'a str) -> [&'a str; 7] {
        let sleepers = self.sleepers.path().to_str().unwrap();
        ["stress", "--seed=1", option, "--", &self.executable, mode, sleepers]
    }

    /// The report, once it is checked that the failure was shrunk to a single node.
    fn report(&self, mode: &str) -> String {
        let outcome = subject!(DeleteSubtree).run(&self.arguments(mode, "--cases=100"), "");
        assert_eq!(outcome.status, Some(1), "{outcome:?}");
        assert!(outcome.output.contains("1 0 0\n  1\n"), "{}", outcome.output);
        outcome.output
    }

    /// How many sleepers were started, and how many of them still run.
    fn sleepers(&self) -> (usize, usize) {
        let started: Vec<_> = fs::read_dir(self.sleepers.path()).unwrap().flatten().collect();
        let runs = |pid: &&fs::DirEntry| Path::new("/proc").join(pid.file_name()).exists();
        (started.len(), started.iter().filter(runs).count())
    }
}

fn assert_says(report: &str, phrases: &[&str]) {
    let unwrapped = report.replace('\n', " ");
    assert!(phrases.iter().all(|phrase| unwrapped.contains(phrase)), "{report}");
}

#[test]
fn a_crash_shows_its_status_and_the_end_of_its_errors() {
    let rogue = Rogue::new();
    let report = rogue.report("status");
    assert_says(&report, &["Runtime error", " 3.", r"line 20 \u{1b}[2J"]);
    assert!(!report.contains("line 12 "), "{report}");
    assert_says(
        &rogue.report("abort"),
        &["Runtime error", if cfg!(unix) { "SIGABRT" } else { "" }],
    );
}

#[test]
fn each_limit_has_its_verdict_and_names_its_flag() {
    let rogue = Rogue::new();
    assert_says(&rogue.report("loop"), &["Time limit exceeded", "100 ms of CPU", "--time-limit"]);
    assert_says(&rogue.report("eat"), &["Memory limit exceeded", "10 MB", "--memory-limit"]);
    assert_says(&rogue.report("flood"), &["Output limit exceeded"]);
    let raised = subject!(DeleteSubtree).run(&rogue.arguments("eat", "--memory-limit=200"), "");
    assert!(raised.status == Some(1) && !raised.output.contains("Memory limit"), "{raised:?}");
}

#[test]
fn sleepers_and_orphans_are_stopped() {
    let rogue = Rogue::new();
    assert_says(&rogue.report("leave-child"), &["Wrong answer", "(nothing)"]);
    assert_says(&rogue.report("wait-for-child"), &["Time limit exceeded", "slept or waited"]);
    assert!(matches!(rogue.sleepers(), (2.., 0)), "{:?}", rogue.sleepers());
}

#[test]
#[cfg(unix)]
fn an_interrupt_stops_everything_and_leaves_no_files() {
    use std::process::Stdio;

    let (rogue, temporary) = (Rogue::new(), TempDir::new().unwrap());
    let mut stress =
        subject!(DeleteSubtree).command(&rogue.arguments("wait-for-child", "--time-limit=600000"));
    let mut stress = stress
        .env("TMPDIR", temporary.path())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while rogue.sleepers().0 == 0 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", stress.id())).status().unwrap();
    assert_eq!(stress.wait().unwrap().code(), Some(130));
    assert_eq!((rogue.sleepers().1, fs::read_dir(temporary.path()).unwrap().count()), (0, 0));
}

#[test]
fn a_presentation_error_has_the_same_report_each_time_and_saving_overwrites_nothing() {
    let (program, folder) = (subject!(DeleteSubtree), TempDir::new().unwrap());
    let source = program.edited_submission(&[(r#""0")"#, r#""0 ")"#)], folder.path());
    let save = folder.path().to_str().unwrap();
    let [first, second] =
        [(); 2].map(|()| program.run(&["stress", &source, "--seed=1", "--save", save], ""));
    assert!(
        first.output.starts_with(&second.output) && first.output.contains("Saved"),
        "{first:?}"
    );
    assert!(second.status == Some(1) && second.errors.contains("already exists"), "{second:?}");
    insta::assert_snapshot!(second.output);
}

fn stress_source(name: &str, code: &str) -> Outcome {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), code).unwrap();
    let mut stress = subject!(DeleteSubtree).command(&[
        "stress",
        "--cases=8",
        "--memory-limit=99",
        "--time-limit=2000",
    ]);
    Outcome::of(stress.arg(format!("./{name}")).current_dir(folder.path()), "")
}

/// A machine with only Rust checks the message about the missing compiler instead.
#[test]
fn every_language_is_built_whatever_the_file_is_called() {
    let c = "#include <stdio.h>\nint main(void) { puts(\"77\"); }\n";
    let python = if cfg!(windows) { "python" } else { "python3" };
    let rust = "fn main() { println!(\"77\") }";
    let languages =
        [("c", "gcc", c), ("cpp", "g++", c), ("py", python, "print(77)"), ("rs", "rustc", rust)];
    for (extension, compiler, code) in languages {
        let name = format!("-my $(答案); it's.{extension}");
        let (wrong, broken) = (stress_source(&name, code), stress_source(&name, "int ("));
        if Command::new(compiler).arg("--version").output().is_ok() {
            assert!(wrong.status == Some(1) && wrong.output.contains("77↵"), "{wrong:?}");
            assert!(broken.status == Some(2) && broken.errors.contains("int ("), "{broken:?}");
        } else {
            assert!(wrong.status == Some(2) && wrong.errors.contains(compiler), "{wrong:?}");
        }
    }
}

#[test]
fn a_program_that_cannot_run_has_status_2() {
    let program = subject!(DeleteSubtree);
    let mut no_tools =
        program.command(&["stress", "../../crates/delete-subtree/examples/submission.rs"]);
    let outcomes = [
        (Outcome::of(no_tools.env("PATH", "."), ""), "cannot start `rustc`"),
        (program.run(&["stress", "missing.cpp"], ""), "cannot read missing.cpp"),
        (program.run(&["stress", "sample.in"], ""), "put `--` before it"),
        (program.run(&["stress", "--", "./missing"], ""), "cannot run ./missing"),
    ];
    for (outcome, cause) in outcomes {
        assert!(outcome.status == Some(2) && outcome.errors.contains(cause), "{outcome:?}");
    }
}
