//! The causes that a report can name.

use tree_fix::LongLoop;
use tree_judge::Finding;

use crate::cause::overrun::Overrun;

/// Why a program fails. Each line number is one of its source.
#[derive(Clone, Debug)]
pub enum Explanation {
    /// The evidence shows no cause.
    Unknown,
    /// An error stops the program at a line.
    Error(Box<ErrorAtALine>),
    /// Java finds no class `Main` outside a package.
    NoMain {
        /// The line of a `package` statement.
        package: Option<usize>,
    },
    /// The judge's version of Java does not start this form of `main`.
    UnfitMain {
        /// The line of that `main`.
        line: Option<usize>,
    },
    /// The program reads none of its input.
    ReadsNothing {
        /// The line that puts a file in place of standard input.
        reopening: Option<usize>,
    },
    /// The answer went to a file.
    WritesAFile {
        /// The file's name, escaped.
        name: String,
        /// The line that puts it in place of standard output.
        reopening: Option<usize>,
    },
    /// The program prints what a known mistake prints.
    Mistake {
        /// What that mistake is.
        description: &'static str,
        /// Its place among the problem's mistakes.
        index: usize,
    },
    /// The answer is right, but the exit status is not 0.
    NonZeroExit {
        /// The line that ends the program.
        line: Option<usize>,
    },
    /// The answer is right but for some text.
    ExtraText {
        /// That text, escaped.
        text: String,
        /// The line that has it.
        line: Option<usize>,
    },
    /// The answer is right but for a space at the end of a line.
    TrailingSpace {
        /// The line that prints a space, if there is just one.
        line: Option<usize>,
    },
    /// The program prints numbers with nothing between them.
    RunTogether,
    /// The program prints too many lines on every input that was tried.
    ExtraLines {
        /// How many are too many.
        count: usize,
    },
    /// A loop had not ended when the program was stopped.
    Stuck {
        /// That loop.
        long_loop: LongLoop,
        /// The line of a `scanf` that had read nothing.
        idle_scanf: Option<usize>,
    },
    /// A `scanf` read nothing.
    IdleScanf {
        /// Its line.
        line: usize,
    },
    /// The program ends, but too late.
    Slow {
        /// The line of the loop or function that takes most of its time.
        hot_spot: Option<usize>,
    },
    /// The program is not known to end.
    HotSpot {
        /// The line of the loop or function that took most of its time until it was stopped.
        line: usize,
    },
    /// The program fails when memory that it never set holds rubbish.
    UnsetMemory,
    /// The program passes when it is not optimised.
    PassesUnoptimised,
}

/// An error that the checked build or the program's own trace has found.
#[derive(Clone, Debug)]
pub struct ErrorAtALine {
    /// What has happened, and where.
    pub finding: Finding,
    /// What the source adds about an access outside a block.
    pub overrun: Option<Overrun>,
    /// Whether freed memory was reached through a link that still points to it.
    pub follows_a_link: bool,
}

impl Explanation {
    pub(crate) fn finding(&self) -> Option<&Finding> {
        match self {
            Self::Error(error) => Some(&error.finding),
            _ => None,
        }
    }

    /// Whether this cause says all that there is to say about which inputs fail.
    pub(crate) fn is_complete(&self) -> bool {
        matches!(
            self,
            Self::NoMain { .. }
                | Self::UnfitMain { .. }
                | Self::ExtraText { .. }
                | Self::Mistake { .. }
                | Self::ReadsNothing { .. }
                | Self::WritesAFile { .. }
                | Self::NonZeroExit { .. }
                | Self::RunTogether
        )
    }
}
