//! An input together with what can be said of it.

use std::sync::Arc;

use crate::problem::any::{AnyInput, AnyProblem};
use crate::problem::features::Features;

/// A fair input with its features.
#[derive(Clone)]
pub(super) struct Described {
    pub(super) text: String,
    pub(super) input: Arc<dyn AnyInput>,
    pub(super) features: Features,
}

impl Described {
    pub(super) fn of(problem: &dyn AnyProblem, text: String) -> Option<Self> {
        let input = problem.fair_input(&text).ok()?;
        let features = Features::of(&*input);
        Some(Self {
            text,
            input,
            features,
        })
    }
}
