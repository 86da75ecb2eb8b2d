//! What the tools of each language must provide.

use std::io;

use crate::build::draft::{DraftFault, DraftKit, Drafted};
use crate::build::folder::Folder;
use crate::build::obstacles::Hint;
use crate::build::{Build, Refusal};
use crate::check::Checker;
use crate::source::SourceFile;

/// The tools that build one language.
pub(crate) trait Toolchain: Send + Sync {
    /// Builds the folder's source as the judge does.
    fn build(&self, folder: &Folder, source: &SourceFile) -> Result<Build, Refusal>;

    /// Builds the folder's source with memory checks. This runs beside `build`, in the same folder.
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

    /// Compiles the kit's prelude once, for the drafts that follow.
    fn precompile(&self, _folder: &Folder, _source: &SourceFile, _kit: &DraftKit) -> Option<()> {
        None
    }

    /// The part of `code` that the preprocessor keeps, if it may drop some.
    fn kept_code(&self, _root: &Folder, _code: &str) -> Option<String> {
        None
    }

    /// The version of the tools, unless we make up for every difference from the judge's.
    fn version(&self) -> Option<Version>;

    /// Whether a source that works with this version uses something that the judge's may lack.
    fn may_fail_on_the_judge(&self, _source: &SourceFile) -> bool {
        false
    }

    /// Whether any refusal may come from the tools, since they are too old or of another make.
    fn may_refuse_what_the_judge_takes(&self) -> bool {
        false
    }

    /// The causes that the messages of a refusal confirm.
    fn hints(&self, _source: &SourceFile, _messages: &str) -> Vec<Hint> {
        Vec::new()
    }
}

/// The version of a language's tools here, and on the judge.
pub(crate) struct Version {
    pub(crate) ours: String,
    pub(crate) judges: &'static str,
    /// Whether ours is so old that a right program may fail with it.
    pub(crate) is_older: bool,
}
