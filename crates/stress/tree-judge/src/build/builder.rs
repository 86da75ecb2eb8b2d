//! Builds a user's source, and edited texts of it.

use std::path::Path;
use std::{io, thread};

use crate::build::folder::Folder;
use crate::build::obstacles::Hint;
use crate::build::toolchain::{Toolchain, Version};
use crate::build::{Build, Refusal};
use crate::error::JudgeError;
use crate::run::interrupt;
use crate::source::SourceFile;
use crate::syntax::Syntax;

/// A source, the tool that builds it, and the private folder in which that happens. The tool is
/// looked for once, however many texts of the source are built.
pub struct SourceBuilder {
    /// The user's source.
    pub source: SourceFile,
    pub(super) root: Folder,
    pub(super) tool: Box<dyn Toolchain>,
}

impl SourceBuilder {
    /// Reads a source, and finds its compiler or interpreter.
    pub fn open(path: &Path) -> Result<Self, JudgeError> {
        interrupt::catch_interrupts();
        let source = SourceFile::read(path)?;
        let root = Folder::root()?;
        let tool = (source.language.profile().find)(&root);
        // An interrupt makes the search for the tool fail, and is then the error to report.
        interrupt::check()?;
        let mut builder = Self {
            source,
            root,
            tool: tool?,
        };
        builder.source = builder.edited(builder.source.text.clone());
        Ok(builder)
    }

    /// The source with another text. Its syntax is that of the code that the preprocessor keeps.
    pub fn edited(&self, text: String) -> SourceFile {
        let language = self.source.language;
        let mut syntax = Syntax::of(&text, language);
        if let Some(kept) = self.tool.kept_code(&self.root, &syntax.code) {
            syntax = Syntax::of(&kept, language);
        }
        self.source.with_text(text, syntax)
    }

    /// Builds the source as the judge does, with its checker.
    pub fn build(&self) -> Result<Build, Refusal> {
        self.build_in(&self.folder_of(&self.source)?, &self.source)
    }

    pub(crate) fn folder_of(&self, source: &SourceFile) -> io::Result<Folder> {
        self.root.inner(&[(source.language.file(), &source.text)])
    }

    /// Makes the judge's build and the checked one at the same time.
    pub(crate) fn build_in(&self, folder: &Folder, source: &SourceFile) -> Result<Build, Refusal> {
        let (built, checker) = thread::scope(|scope| {
            let build_checker = || self.tool.checker(folder, source);
            let thread = thread::Builder::new().spawn_scoped(scope, build_checker);
            let built = self.tool.build(folder, source);
            let checker = thread.ok().and_then(|thread| thread.join().ok()?);
            (built, checker)
        });
        interrupt::check_until(folder.deadline)?;
        let mut build = built?;
        build.checker = checker.map(|checker| checker.with_warnings(&build.warnings));
        build.source = Some(source.clone());

        Ok(build)
    }

    /// The tool's version, if it differs from the judge's in a way that we cannot make up for.
    pub fn other_version(&self) -> Option<Hint> {
        let Version { ours, judges, .. } = self.tool.version()?;
        (ours != judges).then_some(Hint::OtherVersion { ours, judges })
    }

    /// The tool's version, if the source uses something that it has and the judge's may lack.
    pub fn version_that_matters(&self) -> Option<Hint> {
        self.other_version()
            .filter(|_| self.tool.may_fail_on_the_judge(&self.source))
    }

    /// The tool's version, if it is older than the judge's.
    pub fn older_version(&self) -> Option<Hint> {
        let Version {
            ours,
            judges,
            is_older,
        } = self.tool.version()?;
        is_older.then_some(Hint::OlderVersion { ours, judges })
    }

    /// What else there is to say about a refusal of this source.
    pub fn hints(&self, refusal: &Refusal) -> Vec<Hint> {
        let JudgeError::Compile(_, messages) = &refusal.error else {
            return Vec::new();
        };
        let hints = self.tool.hints(&self.source, messages);
        // No version takes a plain syntax error.
        if !hints.is_empty() || !refusal.obstacles.is_empty() || self.source.syntax.has_errors {
            return hints;
        }
        let stricter = self
            .other_version()
            .filter(|_| self.tool.may_refuse_what_the_judge_takes());
        Vec::from_iter(
            self.older_version()
                .or(stricter)
                .or(self.version_that_matters()),
        )
    }
}
