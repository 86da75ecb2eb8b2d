//! One input with its answer.

use std::sync::Arc;

use tree_cases::UnfairCase;

use crate::problem::any::{AnyInput, AnyProblem};

/// On a case of up to this many nodes, a program that ends takes hardly any time.
const TINY_NODES: usize = 8;

/// An input in the judge's layout, and the output that it must get.
#[derive(Clone)]
pub struct Case {
    /// What a program reads.
    pub text: String,
    /// The parsed text.
    pub input: Arc<dyn AnyInput>,
    /// What a program must write.
    pub expected: String,
}

impl Case {
    /// The case in `text`, if a program may be judged on it.
    pub fn fair(problem: &dyn AnyProblem, text: String) -> Result<Self, UnfairCase> {
        let input = problem.fair_input(&text)?;
        Ok(Self::new(text, input))
    }

    /// The first sample of a problem.
    pub(crate) fn sample(problem: &dyn AnyProblem) -> Result<Self, UnfairCase> {
        Self::fair(problem, problem.statement().sample().to_owned())
    }

    pub(crate) fn new(text: String, input: Arc<dyn AnyInput>) -> Self {
        let expected = input.answer();
        Self {
            text,
            input,
            expected,
        }
    }

    /// How many nodes its tree has.
    pub fn nodes(&self) -> usize {
        self.input.tree().len()
    }

    pub(crate) fn is_tiny(&self) -> bool {
        self.nodes() <= TINY_NODES
    }

    /// The same case with a final line end.
    pub(crate) fn with_a_final_newline(&self) -> Self {
        Self {
            text: format!("{}\n", self.text.trim_end()),
            ..self.clone()
        }
    }

    pub(crate) fn has_final_newline(&self) -> bool {
        self.text.ends_with('\n')
    }
}
