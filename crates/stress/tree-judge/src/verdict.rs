//! The judge's verdicts, and how it compares outputs.

use std::fmt;

use serde::{Deserialize, Serialize};
use tree_core::translated;

/// What the judge says about one run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// The output is the expected one, but for a final newline.
    Accepted,
    /// The output differs in more than whitespace.
    WrongAnswer,
    /// The output differs in whitespace alone.
    PresentationError,
    /// The program ended with this signal or status.
    RuntimeError(String),
    /// The program took too long.
    TimeLimit {
        /// Whether it was waiting rather than computing.
        asleep: bool,
    },
    /// The program used too much memory.
    MemoryLimit,
    /// The program wrote far more than the answer.
    OutputLimit,
}

impl Verdict {
    /// Whether the program exceeded its limit of time, memory or output.
    pub fn is_over_a_limit(&self) -> bool {
        matches!(
            self,
            Self::TimeLimit { .. } | Self::MemoryLimit | Self::OutputLimit
        )
    }

    /// The verdict on a program that ended well.
    ///
    /// ```
    /// use tree_judge::Verdict;
    ///
    /// assert_eq!(Verdict::of_output(b"1 6 \n", b"1 6 "), Verdict::Accepted);
    /// assert_eq!(Verdict::of_output(b"1 6 \n", b"1 6\n"), Verdict::PresentationError);
    /// assert_eq!(Verdict::of_output(b"1 6 \n", b"1 6 \n\n"), Verdict::PresentationError);
    /// assert_eq!(Verdict::of_output(b"1 6 \n", b"6 1 \n"), Verdict::WrongAnswer);
    /// ```
    pub fn of_output(expected: &[u8], actual: &[u8]) -> Self {
        let [expected, actual] =
            [expected, actual].map(|text| text.strip_suffix(b"\n").unwrap_or(text));
        let is_visible = |byte: &&u8| !byte.is_ascii_whitespace();
        if expected == actual {
            Self::Accepted
        } else if expected
            .iter()
            .filter(is_visible)
            .eq(actual.iter().filter(is_visible))
        {
            Self::PresentationError
        } else {
            Self::WrongAnswer
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Accepted => translated("Accepted"),
            Self::WrongAnswer => translated("Wrong answer"),
            Self::PresentationError => translated("Presentation error"),
            Self::RuntimeError(_) => translated("Runtime error"),
            Self::TimeLimit { .. } => translated("Time limit exceeded"),
            Self::MemoryLimit => translated("Memory limit exceeded"),
            Self::OutputLimit => translated("Output limit exceeded"),
        })
    }
}
