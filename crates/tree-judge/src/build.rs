//! From a source file to a program, as the judge builds it.

mod draft;
mod hosted;
mod messages;
pub(crate) mod native;
mod obstacles;
mod preprocessor;
pub(crate) mod site;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

pub use self::draft::DraftKit;
use self::hosted::Host;
pub use self::messages::Warning;
use self::native::Compiler;
pub use self::obstacles::{Hint, Obstacle};
use self::site::Site;
use crate::run::{family, lifeline};
use crate::{Checker, JudgeError, Program, SourceFile, Syntax};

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
    /// The shell allows less stack than the judge's.
    SmallStack,
    /// It compiles here, but has something on this line that the judge's compiler lacks.
    NotOnTheJudge(Obstacle, usize),
}

/// Why there is no program.
#[derive(Debug)]
pub struct Refusal {
    /// What went wrong.
    pub error: JudgeError,
    /// The usual causes that the compiler's messages confirm, each with its line.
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
        Workshop::open(path)?.build()
    }

    /// A program that the user has built.
    pub fn from_command(command: Vec<OsString>) -> Self {
        Self::of(Program::from_command(command))
    }

    fn of(program: Program) -> Self {
        let is_small = cfg!(unix) && !family::can_set_stack();
        let remarks = Vec::from_iter(is_small.then_some(Remark::SmallStack));
        Self { program, checker: None, source: None, warnings: Vec::new(), remarks }
    }
}

impl Program {
    /// Compiles a source in a temporary folder, or checks the syntax of Python.
    pub fn from_source(source: &Path) -> Result<Self, JudgeError> {
        let workshop = Workshop::open(source)?;
        let built = workshop.build_source(&workshop.source, false);
        built.map(|build| build.program).map_err(|refusal| refusal.error)
    }
}

enum Tool {
    Native(Box<Compiler>),
    Hosted(Host),
}

/// A source, the tool that builds it, and the private folder in which that happens. The tool is
/// looked for once, however many versions of the source are built.
pub struct Workshop {
    /// The user's source.
    pub source: SourceFile,
    root: Site,
    tool: Tool,
    /// The preludes of plain and checked drafts, as they are on disk.
    preludes: Mutex<[String; 2]>,
}

impl Workshop {
    /// Reads a source, and finds its compiler or interpreter.
    pub fn open(path: &Path) -> Result<Self, JudgeError> {
        lifeline::catch_interrupts();
        let (mut source, root) = (SourceFile::read(path)?, Site::root()?);
        let tool = match source.language.is_native() {
            true => Compiler::find(&root, source.language).map(Box::new).map(Tool::Native),
            false => Host::find(&root, source.language).map(Tool::Hosted),
        };
        let tool = lifeline::check().and(tool)?;
        if let Tool::Native(compiler) = &tool
            && let Some(code) = preprocessor::kept_code(compiler, &root, &source.syntax.code)
        {
            source.syntax = Syntax::of(&code, source.language);
        }
        Ok(Self { source, root, tool, preludes: Mutex::default() })
    }

    /// Builds the source as the judge does, with its checker.
    pub fn build(&self) -> Result<Build, Refusal> {
        self.build_source(&self.source, true)
    }

    /// The same for an edited text of the source.
    pub fn build_edited(&self, text: String) -> Result<Build, Refusal> {
        let syntax = Syntax::of(&text, self.source.language);
        self.build_source(&self.source.with_text(text, syntax), true)
    }

    fn build_source(&self, source: &SourceFile, with_checker: bool) -> Result<Build, Refusal> {
        let site = self.root.inner(&[(source.language.file(), &source.text)])?;
        let built = match &self.tool {
            Tool::Native(compiler) => compiler.build(&site, source, with_checker),
            Tool::Hosted(host) => host.build(&site, source),
        };
        lifeline::check()?;
        let (mut build, length) = (built?, source.text.len());
        build.remarks.extend((length > SOURCE_BYTES).then_some(Remark::LongSource(length)));
        Ok(Build { source: Some(source.clone()), ..build })
    }

    /// How the tool differs from the judge's, if it does in a way that we cannot make up for.
    pub fn other_version(&self) -> Option<Hint> {
        match &self.tool {
            Tool::Native(compiler) => compiler.other_version(),
            Tool::Hosted(host) => host.other_version(),
        }
    }

    /// What else there is to say about a refusal of this source.
    pub fn hints(&self, refusal: &Refusal) -> Vec<Hint> {
        let JudgeError::Compile(_, messages) = &refusal.error else { return Vec::new() };
        let hint = obstacles::hint(&self.source, messages);
        Vec::from_iter(hint.or(self.other_version().filter(|_| refusal.obstacles.is_empty())))
    }
}
