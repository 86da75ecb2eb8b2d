//! From a source file to a program, as the judge builds it.

mod builder;

pub(crate) mod disarm;
pub(crate) mod draft;
pub(crate) mod folder;
pub(crate) mod messages;
pub(crate) mod native;
pub(crate) mod obstacles;
mod preprocessor;
pub(crate) mod toolchain;

use std::ffi::OsString;

use crate::check::Checker;
use crate::error::JudgeError;
use crate::program::Program;
use crate::run::process_tree;
use crate::source::SourceFile;

pub use self::builder::SourceBuilder;

pub use self::draft::{DraftFault, DraftKit};
pub use self::messages::Warning;
pub use self::obstacles::{Hint, Leniency, Obstacle};

/// A program, and what was learnt in making it.
pub struct Build {
    /// The program, built as on the judge.
    pub program: Program,
    /// The same program with memory checks. Only C and C++ have one, if the compiler can build it.
    pub checker: Option<Checker>,
    /// The source. A command has none.
    pub source: Option<SourceFile>,
    /// The compiler's warnings that point at real bugs.
    pub warnings: Vec<Warning>,
    /// Where this build differs from the judge's.
    pub remarks: Vec<Remark>,
    /// What works here and not with the judge's tools, each with its line.
    pub obstacles: Vec<(Obstacle, usize)>,
}

/// Something about a build that its user should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The compiler does not take the judge's flags, so it got these.
    OtherFlags(String),

    /// The shell allows less stack than the judge's.
    SmallStack,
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
        Self {
            error: error.into(),
            obstacles: Vec::new(),
        }
    }
}

impl Build {
    /// A program that the user has built.
    pub fn from_command(command: Vec<OsString>) -> Self {
        Self::of(Program::from_command(command))
    }

    pub(crate) fn of(program: Program) -> Self {
        let mut remarks = Vec::new();
        if cfg!(unix) && !process_tree::can_set_stack() {
            remarks.push(Remark::SmallStack);
        }
        Self {
            program,
            checker: None,
            source: None,
            warnings: Vec::new(),
            remarks,
            obstacles: Vec::new(),
        }
    }
}
