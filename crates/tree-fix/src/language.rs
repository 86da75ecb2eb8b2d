//! What differs between the languages. Each has one module, which fills in a [`Dialect`].

mod c;
mod cpp;
mod java;
mod python;

use tree_judge::{Language, Node, SourceFile};

use crate::Patch;
use crate::kinds::{Editor, Gap, Missing};
use crate::names::{Declared, Names};

pub(crate) struct Dialect {
    pub(crate) and: &'static str,
    pub(crate) or: &'static str,
    pub(crate) not: &'static str,
    /// The first is used if the source has none of them.
    pub(crate) nulls: &'static [&'static str],
    /// What a pointer is compared with null by: if it differs, and if it is the same.
    pub(crate) null_signs: [&'static str; 2],
    /// False, and then true.
    pub(crate) truth: [&'static str; 2],
    /// What ends a statement, and what stands between two on one line.
    pub(crate) end: &'static str,
    pub(crate) between_statements: &'static str,
    /// What a block that has no statement must hold.
    pub(crate) empty_block: &'static str,
    /// What leads from a pointer to a field.
    pub(crate) arrow: &'static str,
    /// What follows a variable to add 1, and to subtract it.
    pub(crate) steps: [&'static str; 2],
    /// What goes before `if` to join it to the one before.
    pub(crate) else_prefix: &'static str,
    /// A statement that runs only if a test holds, on one line.
    pub(crate) when: fn(test: &str, statement: &str) -> String,
    /// The tests for a container that has items, and for one that has none.
    pub(crate) emptiness: fn(container: &str) -> [String; 2],

    pub(crate) is_typed: bool,
    /// Whether a number or a pointer can be a condition.
    pub(crate) has_truthy_values: bool,
    /// Whether a variable of a class holds a pointer.
    pub(crate) has_hidden_pointers: bool,
    /// What a name is, if this is where it is declared.
    pub(crate) declaration: for<'a> fn(&Names<'a>, Node<'a>) -> Option<Declared<'a>>,
    /// Adds the edits to a node that only this language has.
    pub(crate) edits: for<'a> fn(&mut Editor<'a>, Node<'a>),
    /// The statements that may be missing, and that only this language has.
    pub(crate) missing: for<'a> fn(&Editor<'a>, &Gap<'a>) -> Vec<Missing<'a>>,

    /// The name and the text of the file that counts steps and starts variants.
    pub(crate) helper: (&'static str, &'static str),
    /// `None` if each variant is a whole text, whose lines the helper counts.
    pub(crate) rewriting: Option<&'static Rewriting>,
    pub(crate) bounds: Bounds,
}

/// How a source is made to count its steps and to choose a variant.
pub(crate) struct Rewriting {
    /// What the names of the helper's functions start with.
    pub(crate) prefix: &'static str,
    /// Whether no count may stand within a node.
    pub(crate) is_closed: fn(Node) -> bool,
    /// What the helper and the compiler need besides.
    pub(crate) adaptations: fn(&SourceFile) -> Vec<Patch>,
    /// What must follow the choice among the variants of a statement.
    pub(crate) last_word: fn(Node) -> &'static str,
    /// What is read before the source. The first that works is taken.
    pub(crate) preludes: fn(&SourceFile) -> Vec<String>,
}

/// The bounds are counts, so that a busy machine finds the same fix.
pub(crate) struct Bounds {
    /// The steps of the user's own program on one example.
    pub(crate) steps: u64,
    /// For each batch of a round: how many edits share a build, and how many get their own.
    pub(crate) batches: &'static [(usize, usize)],
    /// The batches of all rounds together.
    pub(crate) most_batches: usize,
    /// The source text that the variants of one build may take together.
    pub(crate) build_bytes: usize,
    /// How many variants are tried before a passing one is looked for among them.
    pub(crate) slice: usize,
    /// The memory of a process that runs many variants. `None` if each has its own.
    pub(crate) shared_megabytes: Option<u64>,
}

pub(crate) fn dialect(source: &SourceFile) -> &'static Dialect {
    match source.language {
        Language::Cpp => &cpp::DIALECT,
        Language::Java => &java::DIALECT,
        Language::Python => &python::DIALECT,
        _ => &c::DIALECT,
    }
}

/// How many batches of edits to this source can be tried in all, in the time that a user will wait.
pub fn most_batches(source: &SourceFile) -> usize {
    dialect(source).bounds.most_batches
}
