//! What differs between the languages. Each has one module, which fills in a [`LanguageSupport`].

mod c;
mod cpp;
mod java;
mod python;
pub(crate) mod rewriting;

use std::time::Instant;

use tree_judge::{JudgeError, Language, SourceFile};

use crate::edit::description::Edit;
use crate::language::rewriting::Rewriting;
use crate::list::listing::{self, OwnEdits};
use crate::source::dialect::Dialect;
use crate::source::names::{DeclarationReader, Names};
use crate::source::sites::{self, Site};

pub(crate) struct LanguageSupport {
    pub(crate) dialect: &'static Dialect,
    read_declaration: DeclarationReader,
    own_edits: OwnEdits,
    /// The name and the text of the file that counts steps and starts variants.
    pub(crate) helper: (&'static str, &'static str),
    /// This is `None` if each variant is a whole text, whose lines the helper counts.
    pub(crate) rewriting: Option<&'static Rewriting>,
    pub(crate) bounds: Bounds,
}

/// The bounds on a search. They are counts, so that a busy machine finds the same fix.
pub(crate) struct Bounds {
    /// How many steps the user's own program may take on one example.
    pub(crate) steps: u64,
    /// The sizes of the batches of one round, in order.
    pub(crate) batches: &'static [BatchSize],
    /// How many batches all rounds may have together.
    pub(crate) most_batches: usize,
    /// A chain with a higher penalty is too unlikely to be worth its builds.
    pub(crate) most_penalty: usize,
    /// How many bytes of source the variants of one build may take together.
    pub(crate) build_bytes: usize,
    /// How many variants are tried before a passing one is looked for among them.
    pub(crate) slice: usize,
    /// The memory of a process that runs many variants. This is `None` if each has its own process.
    pub(crate) shared_megabytes: Option<u64>,
}

#[derive(Clone, Copy)]
pub(crate) struct BatchSize {
    /// How many edits share the batch's build.
    pub(crate) shared: usize,
    /// How many edits get a build of their own.
    pub(crate) alone: usize,
}

pub(crate) fn of(source: &SourceFile) -> &'static LanguageSupport {
    match source.language {
        Language::Cpp => &cpp::SUPPORT,
        Language::Java => &java::SUPPORT,
        Language::Python => &python::SUPPORT,
        _ => &c::SUPPORT,
    }
}

impl LanguageSupport {
    pub(crate) fn names<'a>(&self, source: &'a SourceFile) -> Names<'a> {
        Names::of(source, self.dialect, self.read_declaration)
    }

    /// Every edit to a source that has these sites.
    pub(crate) fn edits(
        &self,
        source: &SourceFile,
        sites: &[Site],
        array_capacity: u64,
        deadline: Option<Instant>,
    ) -> Result<Vec<Edit>, JudgeError> {
        listing::all_edits(
            &self.names(source),
            sites,
            &self.own_edits,
            array_capacity,
            deadline,
        )
    }

    pub(crate) fn sites<'a>(&self, source: &'a SourceFile) -> Vec<Site<'a>> {
        match self.rewriting {
            Some(rewriting) => sites::to_rewrite(source, rewriting.is_closed),
            None => sites::by_line(source),
        }
    }
}
