//! From a source file to a program, as the judge builds it.

pub(crate) mod disarm;
mod draft;
pub(crate) mod folder;
pub(crate) mod messages;
pub(crate) mod native;
mod obstacles;
mod preprocessor;

use std::ffi::OsString;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::{io, thread};

pub(crate) use self::draft::Drafted;
pub use self::draft::{DraftFault, DraftKit};
use self::folder::Folder;
pub use self::messages::Warning;
pub use self::obstacles::{Hint, Obstacle};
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

    pub(crate) fn of(program: Program) -> Self {
        let is_small = cfg!(unix) && !family::can_set_stack();
        let remarks = Vec::from_iter(is_small.then_some(Remark::SmallStack));
        Self { program, checker: None, source: None, warnings: Vec::new(), remarks }
    }
}

impl Program {
    /// Compiles a source in a temporary folder, or checks the syntax of Python.
    pub fn from_source(source: &Path) -> Result<Self, JudgeError> {
        let workshop = Workshop::open(source)?;
        let built = workshop.tool.build(&workshop.folder_of(&workshop.source)?, &workshop.source);
        lifeline::check()?;
        built.map(|build| build.program).map_err(|refusal| refusal.error)
    }
}

/// The tools that build one language.
pub(crate) trait Toolchain: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Builds the folder's source as the judge does.
    fn build(&self, folder: &Folder, source: &SourceFile) -> Result<Build, Refusal>;

    /// Builds it with checks, in the same folder and at the same time.
    fn checker(&self, _folder: &Folder, _source: &SourceFile) -> Option<Checker> {
        None
    }

    /// Builds the folder's rewriting of `source` quickly.
    fn draft(
        &self,
        _folder: &Folder,
        _source: &SourceFile,
        _kit: &DraftKit,
    ) -> io::Result<Drafted> {
        Ok(Err(DraftFault::Refused(Vec::new())))
    }

    fn precompile(&self, _folder: &Folder, _source: &SourceFile, _kit: &DraftKit) -> Option<()> {
        None
    }

    /// What the preprocessor keeps of `code`, if it may drop some.
    fn kept_code(&self, _root: &Folder, _code: &str) -> Option<String> {
        None
    }

    /// `None` if we make up for every difference from the judge's version.
    fn version(&self) -> Option<Version>;

    /// Whether a source that works with this version uses something that the judge's may lack.
    fn may_fail_on_the_judge(&self, _source: &SourceFile) -> bool {
        false
    }

    /// A cause that the messages of a refusal confirm.
    fn hint(&self, _source: &SourceFile, _messages: &str) -> Option<Hint> {
        None
    }
}

pub(crate) struct Version {
    pub(crate) ours: String,
    pub(crate) judges: &'static str,
    /// Whether a right program may fail for want of something newer.
    pub(crate) is_older: bool,
}

/// A source, the tool that builds it, and the private folder in which that happens. The tool is
/// looked for once, however many versions of the source are built.
pub struct Workshop {
    /// The user's source.
    pub source: SourceFile,
    root: Folder,
    tool: Box<dyn Toolchain>,
}

impl Workshop {
    /// Reads a source, and finds its compiler or interpreter.
    pub fn open(path: &Path) -> Result<Self, JudgeError> {
        lifeline::catch_interrupts();
        let source = SourceFile::read(path)?;
        let root = Folder::root()?;
        let tool = (source.language.profile().find)(&root);
        let mut workshop = Self { source, root, tool: lifeline::check().and(tool)? };
        workshop.source = workshop.edited(workshop.source.text.clone());
        Ok(workshop)
    }

    /// The source with another text.
    pub fn edited(&self, text: String) -> SourceFile {
        let whole = Syntax::of(&text, self.source.language);
        let language = self.source.language;
        let kept = self.tool.kept_code(&self.root, &whole.code);
        self.source.with_text(text, kept.map_or(whole, |code| Syntax::of(&code, language)))
    }

    /// Builds the source as the judge does, with its checker.
    pub fn build(&self) -> Result<Build, Refusal> {
        self.build_in(&self.folder_of(&self.source)?, &self.source)
    }

    /// The same for an edited text of the source, which is not disarmed.
    pub fn build_edited(&self, text: String) -> Result<Build, Refusal> {
        let source = self.edited(text);
        self.build_in(&self.folder_of(&source)?, &source)
    }

    fn folder_of(&self, source: &SourceFile) -> io::Result<Folder> {
        self.root.inner(&[(source.language.file(), &source.text)])
    }

    fn build_in(&self, folder: &Folder, source: &SourceFile) -> Result<Build, Refusal> {
        let (built, checker) = thread::scope(|scope| {
            let checker =
                thread::Builder::new().spawn_scoped(scope, || self.tool.checker(folder, source));
            (self.tool.build(folder, source), checker.ok().and_then(|checker| checker.join().ok()?))
        });
        lifeline::check_until(folder.deadline)?;
        let mut build = built?;
        let length = source.text.len();
        build.checker = checker.map(|checker| checker.knowing(&build.warnings));
        build.remarks.extend((length > SOURCE_BYTES).then_some(Remark::LongSource(length)));
        Ok(Build { source: Some(source.clone()), ..build })
    }

    /// How the tool differs from the judge's, if it does in a way that we cannot make up for.
    pub fn other_version(&self) -> Option<Hint> {
        let Version { ours, judges, .. } = self.tool.version()?;
        (ours != judges).then_some(Hint::OtherVersion { ours, judges })
    }

    /// The same, if the source uses something that works here and that the judge's version may lack.
    pub fn version_that_matters(&self) -> Option<Hint> {
        self.other_version().filter(|_| self.tool.may_fail_on_the_judge(&self.source))
    }

    /// The same, if the tool is older than the judge's.
    pub fn older_version(&self) -> Option<Hint> {
        let Version { ours, judges, is_older } = self.tool.version()?;
        is_older.then_some(Hint::OlderVersion { ours, judges })
    }

    /// What else there is to say about a refusal of this source.
    pub fn hints(&self, refusal: &Refusal) -> Vec<Hint> {
        let JudgeError::Compile(_, messages) = &refusal.error else { return Vec::new() };
        let version =
            self.older_version().or(self.other_version()).filter(|_| refusal.obstacles.is_empty());
        Vec::from_iter(self.tool.hint(&self.source, messages).or(version))
    }
}
