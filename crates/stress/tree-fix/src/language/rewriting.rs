//! What a language must say so that its sources can be rewritten.

use tree_judge::{Node, SourceFile};

use crate::source::patch::Patch;

/// How a source of some language is rewritten.
pub(crate) struct Rewriting {
    /// What the names of the helper's functions start with.
    pub(crate) prefix: &'static str,
    /// Tells whether nothing may be counted within a node.
    pub(crate) is_closed: fn(Node) -> bool,
    /// Gives the further patches that the helper and the compiler need.
    pub(crate) adaptations: fn(&SourceFile) -> Vec<Patch>,
    /// Gives the code that must follow the variants of a statement, although it never runs.
    pub(crate) unreachable_suffix: fn(Node) -> &'static str,
    /// Gives the texts that may be read before the source. The first that works is taken.
    pub(crate) preludes: fn(&SourceFile) -> Vec<String>,
}
