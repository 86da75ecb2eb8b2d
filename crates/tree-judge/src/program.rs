//! From a source file to a command that runs it. No shell is involved.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{self, Path};
use std::process::{Command, Stdio};

use tempfile::TempDir;
use tree_core::escape;

use crate::{JudgeError, lifeline};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// Checks the syntax, and prints the real interpreter's path. The command may be a version
/// manager's script, whose time and memory must not count against the program.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
                            sys.stdout.buffer.write(sys.executable.encode())";
/// The first errors are the ones that matter.
const MOST_MESSAGE_LINES: usize = 40;

/// A command that solves a problem.
pub struct Program {
    pub(crate) command: Vec<OsString>,
    /// Holds the executable, if we built one.
    _folder: Option<TempDir>,
}

impl Program {
    /// A program that is ready to run: an executable and its arguments.
    pub fn from_command(command: Vec<OsString>) -> Self {
        Self { command, _folder: None }
    }

    /// Compiles C, C++ or Rust in a temporary folder, or checks the syntax of Python.
    pub fn from_source(source: &Path) -> Result<Self, JudgeError> {
        lifeline::catch_interrupts();
        let name = escape(source.as_os_str().as_encoded_bytes());
        let extension = source.extension().and_then(OsStr::to_str).map(str::to_lowercase);
        let (compiler, options): (_, &[_]) = match extension.as_deref() {
            Some("c") => ("gcc", &["-O2", "-DONLINE_JUDGE", "-x", "c"]),
            Some("cpp" | "cc" | "cxx") => ("g++", &["-O2", "-DONLINE_JUDGE", "-x", "c++"]),
            Some("rs") => ("rustc", &["--edition=2018", "-O", "--crate-name=program"]),
            Some("py") => (PYTHON, &["-c", PYTHON_CHECK]),
            _ => return Err(JudgeError::UnknownLanguage(name)),
        };
        // No compiler takes an absolute path for an option, whatever the file is called.
        let source = fs::File::open(source).and_then(|_| path::absolute(source));
        let source = source.map_err(|error| JudgeError::Unreadable(name.clone(), error))?;

        let folder = TempDir::new()?;
        let executable = folder.path().join(format!("program{}", std::env::consts::EXE_SUFFIX));
        let mut build = Command::new(compiler);
        build.args(options).arg(&source).stdin(Stdio::null());
        if compiler != PYTHON {
            build.arg("-o").arg(&executable).args((compiler == "gcc").then_some("-lm"));
        }
        let built = build.output().map_err(|error| JudgeError::NoCompiler(compiler, error))?;
        lifeline::check()?;
        if !built.status.success() {
            return Err(JudgeError::Compile(name, first_lines(&built.stderr)));
        }
        let command = if compiler == PYTHON {
            let interpreter =
                String::from_utf8(built.stdout).ok().filter(|path| Path::new(path).is_file());
            vec![interpreter.as_deref().unwrap_or(PYTHON).into(), "-B".into(), source.into()]
        } else {
            vec![executable.into()]
        };
        Ok(Self { command, _folder: Some(folder) })
    }
}

fn first_lines(messages: &[u8]) -> String {
    let mut lines = messages.trim_ascii_end().split(|&byte| byte == b'\n');
    let shown = lines.by_ref().take(MOST_MESSAGE_LINES);
    let mut shown: Vec<_> = shown.map(|line| escape(line.trim_ascii_end())).collect();
    shown.extend(lines.next().map(|_| format!("(and {} more lines)", 1 + lines.count())));
    shown.join("\n")
}
