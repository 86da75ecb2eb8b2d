//! Java, Python and Rust, which check their own memory.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::{Build, Refusal, Workshop, small_stack};
use crate::run::family::{self, STACK_BYTES};
use crate::{JudgeError, Program};

const PYTHONS: &[&str] =
    if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };
/// Prints the real interpreter's path, and checks the syntax. The command may be a version
/// manager's script, whose time and memory must not count against the program.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
                            sys.stdout.buffer.write(sys.executable.encode()); \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub(super) fn python(workshop: &Workshop) -> Result<Build, Refusal> {
    let source = &workshop.source.path;
    // The stub that leads to the Microsoft Store, and Python 2, print no path.
    let found = PYTHONS.iter().find_map(|python| {
        let done = Command::new(python).args(["-c", PYTHON_CHECK]).arg(source).output().ok()?;
        let interpreter = String::from_utf8(done.stdout.clone()).ok()?;
        Path::new(&interpreter).is_file().then_some((interpreter, done))
    });
    let (interpreter, done) =
        found.ok_or_else(|| JudgeError::NoCompiler(PYTHONS[0], crate::error::not_found()))?;
    if !done.status.success() {
        return Err(workshop.refusal(&done, "main.py").into());
    }
    let mut command: Vec<OsString> = vec![interpreter.into(), "-B".into()];
    if !family::can_set_stack() {
        workshop.write("launcher.py", include_str!("../../support/launcher.py"))?;
        command.push(workshop.folder.path().join("launcher.py").into());
    }
    command.push(source.into());
    Ok(Build::of(Program::built(command, &workshop.folder)))
}

pub(super) fn java(workshop: &Workshop) -> Result<Build, Refusal> {
    // The judge gets pasted text, whatever the file's name and encoding were.
    workshop.write("Main.java", &workshop.source.text)?;
    let javac = |version: &[&str]| {
        let mut javac = Command::new("javac");
        javac.args(["-J-Duser.language=en", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF8"]);
        workshop
            .run(javac.args(version).arg("Main.java"))
            .map_err(|error| JudgeError::NoCompiler("javac", error))
    };
    let mut done = javac(&["--release", "11"])?;
    // Status 2 is a wrong command line: this compiler is older than the judge's.
    if done.status.code() == Some(2) {
        done = javac(&[])?;
    }
    if !done.status.success() {
        return Err(workshop.refusal(&done, "Main.java").into());
    }
    let java = [
        "java",
        "-Xss8m",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:-UsePerfData",
        "-Xmx384m",
        "-cp",
    ];
    let command =
        java.map(OsString::from).into_iter().chain([workshop.folder.path().into(), "Main".into()]);
    Ok(Build::of(Program::built(command.collect(), &workshop.folder)))
}

pub(super) fn rust(workshop: &Workshop) -> Result<Build, Refusal> {
    let missing = |error| JudgeError::NoCompiler("rustc", error);
    let program = workshop.program("program");
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition=2018",
        "-O",
        "--cfg",
        "ONLINE_JUDGE",
        "--crate-name=program",
        "-Awarnings",
    ]);
    if cfg!(windows) {
        let version = Command::new("rustc").arg("-vV").output().map_err(missing)?;
        let is_msvc = String::from_utf8_lossy(&version.stdout).contains("msvc");
        rustc.arg(format!(
            "-Clink-arg={}{STACK_BYTES}",
            if is_msvc { "/STACK:" } else { "-Wl,--stack," }
        ));
    }
    let done = rustc
        .arg(&workshop.source.path)
        .arg("-o")
        .args(&program.command)
        .output()
        .map_err(missing)?;
    if !done.status.success() {
        return Err(workshop.refusal(&done, "main.rs").into());
    }
    Ok(Build { remarks: small_stack().into_iter().collect(), ..Build::of(program) })
}
