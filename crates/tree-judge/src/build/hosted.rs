//! Java, Python and Rust, which check their own memory.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use super::site::{Site, worked};
use super::{Build, Hint, Refusal, messages, obstacles};
use crate::error::not_found;
use crate::run::family::STACK_BYTES;
use crate::{JudgeError, Language, Program, SourceFile};

/// The judge's version comes first.
const PYTHONS: &[&[&str]] = match cfg!(windows) {
    true => &[&["py", "-3.10"], &["python"], &["py"], &["python3"]],
    false => &[&["python3.10"], &["python3"], &["python"]],
};
/// Prints the version and the real interpreter's path. The command may be a version manager's
/// script, whose time and memory must not count against the program.
const PYTHON_PROBE: &str = "import sys; sys.stdout.buffer.write(\
                            ('%d.%d ' % sys.version_info[:2] + sys.executable).encode())";
const PYTHON_CHECK: &str =
    "import sys; sys.tracebacklimit = 0; compile(open('main.py', 'rb').read(), 'main.py', 'exec')";
/// No variable of the environment and no package of the user reaches the judge.
const PYTHON_FLAGS: [&str; 5] = ["-B", "-E", "-s", "-X", "utf8"];
const JAVAC_FLAGS: &str = "-J-Duser.language=en -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
                           -J-XX:+UseSerialGC -encoding UTF8 -g -Xmaxerrs 9999 -cp . -d .";
const JAVA_FLAGS: &str = "-Xss8m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx384m -Duser.language=en -cp";
const RUST_FLAGS: &str = "--edition=2018 -O --cfg ONLINE_JUDGE --crate-name=program -Awarnings";

pub(super) enum Host {
    Python {
        python: PathBuf,
        version: String,
    },
    Java {
        javac: PathBuf,
        java: PathBuf,
    },
    /// With what `rustc -vV` says.
    Rust(String),
}

impl Host {
    pub(super) fn find(root: &Site, language: Language) -> Result<Self, JudgeError> {
        let said =
            |command: &mut Command| String::from_utf8(worked(root.run(command))?.stdout).ok();
        let missing = |tool| JudgeError::NoCompiler(tool, not_found());
        match language {
            // The stub that leads to the Microsoft Store, and Python 2, print no path.
            Language::Python => (PYTHONS.iter())
                .find_map(|words| {
                    let said =
                        said(Command::new(words[0]).args(&words[1..]).args(["-c", PYTHON_PROBE]))?;
                    let (version, python) = said.split_once(' ')?;
                    let host = Self::Python { python: python.into(), version: version.into() };
                    Path::new(python).is_file().then_some(host)
                })
                .ok_or_else(|| missing(PYTHONS[1][0])),
            Language::Java => {
                let javac = which::which("javac").map_err(|_| missing("javac"))?;
                // The real home of a link is where its own `java` is. Windows has no such links.
                let real =
                    fs::canonicalize(&javac).ok().filter(|_| cfg!(unix)).unwrap_or(javac.clone());
                let java =
                    which::which(real.with_file_name("java")).or_else(|_| which::which("java"));
                Ok(Self::Java { javac, java: java.map_err(|_| missing("java"))? })
            }
            _ => said(Command::new("rustc").arg("-vV"))
                .map(Self::Rust)
                .ok_or_else(|| missing("rustc")),
        }
    }

    /// Java is compiled for the judge's version, so it has none.
    pub(super) fn other_version(&self) -> Option<Hint> {
        let (ours, judges) = match self {
            Self::Python { version, .. } => (format!("Python {version}"), "Python 3.10"),
            Self::Rust(said) => {
                (format!("Rust {}", said.split(' ').nth(1)?.rsplit_once('.')?.0), "Rust 1.79")
            }
            Self::Java { .. } => return None,
        };
        (ours != judges).then_some(Hint::OtherVersion { ours, judges })
    }

    pub(super) fn build(&self, site: &Site, source: &SourceFile) -> Result<Build, Refusal> {
        let file = source.language.file();
        let done = match self {
            Self::Python { python, .. } => {
                site.run(Command::new(python).args(PYTHON_FLAGS).args(["-c", PYTHON_CHECK]))?
            }
            _ => self.compile(site, &[file])?,
        };
        if !done.status.success() {
            let obstacles = obstacles::wide_punctuation(source);
            return Err(Refusal { error: messages::refusal(source, &done), obstacles });
        }
        Ok(Build::of(self.program(site, file)?))
    }

    /// Compiles Java or Rust.
    pub(super) fn compile(&self, site: &Site, files: &[&str]) -> Result<Output, JudgeError> {
        if let Self::Java { javac, .. } = self {
            let javac = |version: &[&str]| {
                let done = site.run(
                    Command::new(javac).args(JAVAC_FLAGS.split(' ')).args(version).args(files),
                );
                done.map_err(|error| JudgeError::NoCompiler("javac", error))
            };
            // Status 2 is a wrong command line: this compiler is older than the judge's.
            let done = javac(&["--release", "11"])?;
            return if done.status.code() == Some(2) { javac(&[]) } else { Ok(done) };
        }
        let is_msvc = matches!(self, Self::Rust(said) if said.contains("msvc"));
        let stack =
            format!("-Clink-arg={}{STACK_BYTES}", if is_msvc { "/STACK:" } else { "-Wl,--stack," });
        let mut rustc = Command::new("rustc");
        Ok(site.run(
            rustc.args(RUST_FLAGS.split(' ')).args(cfg!(windows).then_some(stack)).args(files),
        )?)
    }

    /// The program that starts in this file of the site.
    pub(super) fn program(&self, site: &Site, file: &str) -> std::io::Result<Program> {
        let mut command: Vec<OsString> = Vec::new();
        match self {
            Self::Python { python, .. } => {
                command.push(python.into());
                command.extend(PYTHON_FLAGS.map(Into::into));
                if cfg!(windows) {
                    site.write("tree_launcher.py", include_str!("../../support/launcher.py"))?;
                    command.push(site.path.join("tree_launcher.py").into());
                }
                command.push(site.path.join(file).into());
            }
            Self::Java { java, .. } => {
                command.push(java.into());
                command.extend(JAVA_FLAGS.split(' ').map(Into::into));
                command.extend([site.path.clone().into(), file.trim_end_matches(".java").into()]);
            }
            Self::Rust(_) => return Ok(site.executable("program")),
        }
        Ok(site.program(command))
    }
}
