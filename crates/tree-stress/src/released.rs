//! Released names that nothing here uses any more. They keep working.

#![allow(deprecated)]

use std::sync::Arc;

use tree_cases::Problem;
use tree_judge::SourceBuilder;

// A type alias could be deprecated, but `use Charge::*` does not work through one.
pub use crate::FailureKind as Charge;
use crate::{Candidate, FailingCase, FailureKind, RepairTerms};

#[doc(hidden)]
#[deprecated = "use `FailingCase`"]
pub type Suspect<P> = FailingCase<P>;

impl<P: Problem> FailingCase<P> {
    #[doc(hidden)]
    #[deprecated = "use `kind`"]
    pub fn charge(&self) -> FailureKind {
        self.kind()
    }
}

impl Candidate {
    #[doc(hidden)]
    #[deprecated = "use `with_builder`"]
    #[must_use]
    pub fn with_workshop(self, builder: Arc<SourceBuilder>, terms: RepairTerms) -> Self {
        self.with_builder(builder, terms)
    }
}
