//! From a source file to a program, as the judge builds it.

mod hosted;
mod messages;
pub(crate) mod native;
mod obstacles;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

pub use self::messages::Warning;
pub use self::obstacles::Obstacle;
use crate::run::{family, lifeline};
use crate::source::readable_lines;
use crate::{Checker, JudgeError, Language, Program, SourceFile, program};

/// The longest source that the judge takes.
const SOURCE_BYTES: usize = 16 * 1024;

/// A program, and what was learnt in making it.
#[non_exhaustive]
pub struct Build {
    /// Built as on the judge.
    pub program: Program,
    /// Built with checks, for C and C++ where the compiler can.
    pub checker: Option<Checker>,
    /// Absent for a command.
    pub source: Option<SourceFile>,
    /// Those of the compiler that point at real bugs.
    pub warnings: Vec<Warning>,
    /// Where this build differs from the judge's, or the judge would object.
    pub remarks: Vec<Remark>,
}

/// Something about a build that its user should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The compiler does not take the judge's flags, so it got these.
    OtherFlags(String),
    /// The source has this many bytes, which is more than the judge takes.
    LongSource(usize),
    /// The shell allows less stack than the judge's, and we cannot get around it.
    SmallStack,
    /// It compiles here, but has something on this line that the judge's compiler lacks.
    NotOnTheJudge(Obstacle, usize),
}

/// Why there is no program.
#[derive(Debug)]
pub struct Refusal {
    /// What went wrong.
    pub error: JudgeError,
    /// The usual causes that the compiler's messages bear out, each with its line.
    pub obstacles: Vec<(Obstacle, usize)>,
}

impl<E: Into<JudgeError>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self { error: error.into(), obstacles: Vec::new() }
    }
}

impl Build {
    /// Builds a source, with its checker.
    pub fn from_source(path: &Path) -> Result<Self, Refusal> {
        Self::new(path, true)
    }

    /// A program that the user has built.
    pub fn from_command(command: Vec<OsString>) -> Self {
        let mut build = Self::of(Program::from_command(command));
        build.remarks.extend(small_stack());
        build
    }

    fn of(program: Program) -> Self {
        Self { program, checker: None, source: None, warnings: Vec::new(), remarks: Vec::new() }
    }

    pub(crate) fn new(path: &Path, with_checker: bool) -> Result<Self, Refusal> {
        lifeline::catch_interrupts();
        let workshop = Workshop { source: SourceFile::read(path)?, folder: program::new_folder()? };
        let built = match workshop.source.language {
            Language::C | Language::Cpp => native::build(&workshop, with_checker),
            Language::Java => hosted::java(&workshop),
            Language::Python => hosted::python(&workshop),
            Language::Rust => hosted::rust(&workshop),
        };
        lifeline::check()?;
        let (mut build, length) = (built?, workshop.source.bytes.len());
        build.remarks.extend((length > SOURCE_BYTES).then_some(Remark::LongSource(length)));
        Ok(Self { source: Some(workshop.source), ..build })
    }
}

fn small_stack() -> Option<Remark> {
    (cfg!(unix) && !family::can_set_stack()).then_some(Remark::SmallStack)
}

/// A source, and the temporary folder in which it is built.
pub(crate) struct Workshop {
    pub(crate) source: SourceFile,
    pub(crate) folder: Arc<TempDir>,
}

impl Workshop {
    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        std::fs::write(self.folder.path().join(name), bytes)
    }

    /// Runs a tool in the folder. Its messages are English, since we read some of them.
    pub(crate) fn run(&self, command: &mut Command) -> io::Result<Output> {
        let folder = self.folder.path();
        command
            .current_dir(folder)
            .env("TMPDIR", folder)
            .env("LANGUAGE", "C")
            .env("LC_MESSAGES", "C");
        command.stdin(Stdio::null()).output()
    }

    /// The program that was built under this name.
    pub(crate) fn program(&self, name: &str) -> Program {
        let executable = self.folder.path().join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
        Program::built(vec![executable.into()], &self.folder)
    }

    /// The error for a compiler that refused the source, which it knew as `alias`.
    fn refusal(&self, done: &Output, alias: &str) -> JudgeError {
        let messages = readable_lines(&done.stderr);
        if messages.contains("No space left on device") {
            return io::Error::from(io::ErrorKind::StorageFull).into();
        }
        let name = &self.source.name;
        JudgeError::Compile(name.clone(), messages::first_lines(&messages, alias, name))
    }
}
