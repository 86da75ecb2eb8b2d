//! What a caller provides for a search, and why a search may be impossible.

use std::time::Instant;

/// An input with its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// What a program reads.
    pub input: String,
    /// What a program must write.
    pub expected: String,
}

impl Example {
    /// How many numbers the input has.
    pub(crate) fn numbers(&self) -> u64 {
        self.input.split_ascii_whitespace().count() as u64
    }
}

/// An input that a program fails, and what is known about that failure.
#[derive(Clone)]
pub struct FailingInput {
    /// The input and its answer.
    pub example: Example,
    /// Whether only the checked build fails it.
    pub needs_checks: bool,
    /// The lines at which the program was seen to go wrong.
    pub lines: Vec<usize>,
    /// Whether the program went outside an array, or needs a large input to fail.
    pub may_need_larger_array: bool,
    /// Whether the program has freed the same memory twice.
    pub frees_twice: bool,
}

impl FailingInput {
    /// A failing input about which nothing more is known.
    pub fn new(example: Example) -> Self {
        Self {
            example,
            needs_checks: false,
            lines: Vec::new(),
            may_need_larger_array: false,
            frees_twice: false,
        }
    }
}

/// What stays the same throughout a search.
#[derive(Clone)]
pub struct Settings {
    /// The examples that an edit must pass. They should be small and varied.
    pub examples: Vec<Example>,
    /// The memory that the program may use.
    pub megabytes: u64,
    /// An array of this many items is large enough for any input. It is 0 if that is not known.
    pub array_capacity: u64,
    /// Whether a search will follow the tracing. The traced build then holds the first edits already.
    pub wants_a_fix: bool,
    /// All work ends at this time, with an error that [is late](tree_judge::JudgeError::is_late).
    pub deadline: Instant,
}

impl Settings {
    /// The settings for a search that knows nothing about the size of the inputs.
    pub fn new(examples: Vec<Example>, megabytes: u64, deadline: Instant) -> Self {
        Self {
            examples,
            megabytes,
            array_capacity: 0,
            wants_a_fix: true,
            deadline,
        }
    }
}

/// Why no edit can be tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsearchable {
    /// The source is too long, or too deeply nested.
    TooLong,
    /// The source uses something that is not known to be harmless. This is its name, escaped.
    ReachesOutside(String),
    /// No rewriting of the source compiles and behaves as the source does.
    NotFollowed,
}
