//! The languages of the judge. What differs between them stands in one module for each.

mod c;
mod cpp;
mod java;
mod python;
mod rust;

use std::path::Path;

use crate::build::folder::Folder;
use crate::build::toolchain::Toolchain;
use crate::check::finding::Frame;
use crate::error::JudgeError;
use crate::syntax::library::Library;

/// A language that the judge takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

/// The exception that a program ended with, and the calls that led to it, the innermost first.
pub(crate) type Traceback<'a> = (&'a str, Vec<Frame>);

/// The fixed facts about a language.
pub(crate) struct Profile {
    file: &'static str,
    extensions: &'static [&'static str],
    /// The commands that start its virtual machine or interpreter, if it needs one.
    launchers: &'static [&'static str],
    usual_cases: usize,
    stack_megabytes: u64,
    pub(crate) library: &'static Library,
    pub(crate) grammar: fn() -> Option<tree_sitter::Language>,
    pub(crate) find: fn(&Folder) -> Result<Box<dyn Toolchain>, JudgeError>,
    /// Finds a traceback in a program's standard error.
    pub(crate) traceback: fn(&str) -> Option<Traceback<'_>>,
}

impl Language {
    const ALL: [Self; 5] = [Self::C, Self::Cpp, Self::Java, Self::Python, Self::Rust];

    pub(crate) fn profile(self) -> &'static Profile {
        match self {
            Self::C => &c::PROFILE,
            Self::Cpp => &cpp::PROFILE,
            Self::Java => &java::PROFILE,
            Self::Python => &python::PROFILE,
            Self::Rust => &rust::PROFILE,
        }
    }

    pub(crate) fn of_source(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        Self::ALL
            .into_iter()
            .find(|language| language.profile().extensions.contains(&&*extension))
    }

    /// The language that a command such as `python3` runs.
    pub fn of_command(command: &Path) -> Option<Self> {
        let name = command.file_stem()?.to_str()?.to_lowercase();
        let name = name.trim_end_matches(|last: char| last.is_ascii_digit());
        Self::ALL
            .into_iter()
            .find(|language| language.profile().launchers.contains(&name))
    }

    /// Whether it is C or C++.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether it runs on a virtual machine or an interpreter, and so needs more time and memory.
    pub fn is_hosted(self) -> bool {
        !self.profile().launchers.is_empty()
    }

    /// The name under which a source is built.
    pub fn file(self) -> &'static str {
        self.profile().file
    }

    /// How many cases a program gets through in a few seconds.
    pub fn usual_cases(self) -> usize {
        self.profile().usual_cases
    }

    /// The size of a program's stack on the judge.
    pub fn stack_megabytes(self) -> u64 {
        self.profile().stack_megabytes
    }
}
