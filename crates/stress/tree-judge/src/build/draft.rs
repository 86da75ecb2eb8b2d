//! Drafts: builds of a text that the user did not write. They are [disarmed](super::disarm), and so are
//! all their runs.

use std::io;
use std::process::Output;
use std::time::Instant;

use itertools::Itertools;

use crate::build::Build;
use crate::build::builder::SourceBuilder;
use crate::build::disarm::ReachesOutside;
use crate::error::JudgeError;
use crate::program::Program;
use crate::run::interrupt;
use crate::source::{SourceFile, decode_log};

/// What all drafts of one source have in common.
#[derive(Clone, Debug)]
pub struct DraftKit {
    /// The name and the text of a file that is linked to C and C++, and that starts Java and Python.
    pub helper: (&'static str, &'static str),
    /// The text that C and C++ read before the source.
    pub prelude: String,
    /// Whether C and C++ get the checks of the checked build.
    pub is_checked: bool,
}

/// Why a draft gives no program.
#[derive(Clone, Debug)]
pub enum DraftFault {
    /// The compiler refused the text, and mentioned these lines.
    Refused(Vec<usize>),
    /// The text uses the function or class of this name, which is not known to be harmless.
    ReachesOutside(String),
}

pub(crate) type Drafted = Result<Program, DraftFault>;

impl DraftFault {
    pub(crate) fn of(done: &Output, file: &str) -> Self {
        let messages = decode_log(&done.stderr);
        // A place looks like `main.c:12:5`.
        let line_number = |after_the_name: &str| after_the_name.split(':').nth(1)?.parse().ok();
        let places = messages.split(file).skip(1).filter_map(line_number);
        Self::Refused(places.unique().collect())
    }
}

fn reaches_outside(error: &io::Error) -> Option<DraftFault> {
    let ReachesOutside(name) = error.get_ref()?.downcast_ref()?;
    Some(DraftFault::ReachesOutside(name.clone()))
}

impl SourceBuilder {
    /// Builds `text` quickly, in place of the source. After the deadline, the build and every run of
    /// its program give an error that [is late](JudgeError::is_late).
    pub fn draft_until(
        &self,
        kit: &DraftKit,
        text: &str,
        deadline: Option<Instant>,
    ) -> Result<Result<Program, DraftFault>, JudgeError> {
        let files = [(self.source.language.file(), text), kit.helper];
        let folder = self.root.inner(&files)?.disarmed(deadline);
        let built = self.tool.draft(&folder, &self.source, kit);
        interrupt::check_until(deadline)?;
        match built {
            Ok(drafted) => Ok(drafted),
            Err(error) => Ok(Err(reaches_outside(&error).ok_or(error)?)),
        }
    }

    /// Builds an edited source as the judge does, with its checker. This gives `None` if the source
    /// does not compile, or cannot be disarmed.
    pub fn build_until(
        &self,
        source: &SourceFile,
        deadline: Instant,
    ) -> Result<Option<Build>, JudgeError> {
        let folder = self.folder_of(source)?.disarmed(Some(deadline));
        match self
            .build_in(&folder, source)
            .map_err(|refusal| refusal.error)
        {
            Err(JudgeError::Compile(..)) => Ok(None),
            Err(JudgeError::Io(error)) if reaches_outside(&error).is_some() => Ok(None),
            built => built.map(Some),
        }
    }

    /// Compiles the prelude of C++ once, for the drafts that follow. They work without that too.
    pub fn precompile_until(&self, kit: &DraftKit, deadline: Option<Instant>) -> Option<()> {
        let folder = self.root.inner(&[]).ok()?.disarmed(deadline);
        self.tool.precompile(&folder, &self.source, kit)
    }
}
