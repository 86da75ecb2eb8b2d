//! One input with its answer.

use std::borrow::Cow;

use tree_core::{Source, Tree, tr, translated};

use crate::problem::tree_of;
use crate::{Problem, answer, read_strictly};

/// An input in the judge's layout, and the output that it must get.
pub struct Case<P: Problem> {
    /// What a program reads.
    pub text: String,
    /// The parsed text.
    pub input: P::Input,
    /// What a program must write.
    pub expected: String,
}

/// A text that was to be a case, but that no program may be judged on.
#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("a generated case is invalid, which is a fault of this tool: {cause}", cause = self.cause))]
pub struct UnfairCase {
    /// What is wrong with it.
    pub cause: String,
}

impl<P: Problem> Case<P> {
    /// The case in `text`, if it is valid, and either leaves no doubt or is a sample. Its final line
    /// end may be missing, as in some of the judge's inputs.
    pub fn fair(text: String) -> Result<Self, UnfairCase> {
        let mut ended = Cow::from(&text);
        if !text.ends_with('\n') {
            ended += "\n";
        }
        let input = read_strictly::<P>(&Source::new("case", &*ended), ended.as_bytes());
        let input = input.map_err(|error| UnfairCase {
            cause: error.to_string(),
        })?;
        let is_sample = ended == P::STATEMENT.sample || P::MORE_SAMPLES.contains(&&*ended);
        match P::doubt(&input) {
            Some(doubt) if !is_sample => Err(UnfairCase {
                cause: translated(doubt).to_owned(),
            }),
            _ => Ok(Self {
                expected: answer::<P>(&input),
                text,
                input,
            }),
        }
    }

    /// The case of any input that can be solved.
    pub fn of(input: P::Input) -> Self {
        Self {
            text: P::to_text(&input),
            expected: answer::<P>(&input),
            input,
        }
    }

    /// Whether its last line ends as the others do.
    pub fn has_final_newline(&self) -> bool {
        self.text.ends_with('\n')
    }

    /// The tree that the input starts with.
    pub fn tree(&self) -> Tree {
        tree_of::<P>(&self.input)
    }

    /// How many levels that tree has, as the problem means it.
    pub fn levels(&self) -> usize {
        P::sketch(&self.tree()).levels()
    }
}
