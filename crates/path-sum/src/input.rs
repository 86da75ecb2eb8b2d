//! The input: a marked preorder, and the target.

use tree_core::{InputError, Reader, Source, Tree};

/// A general tree or forest in its binary encoding, and the sum to look for.
pub struct Input {
    pub(crate) tree: Tree,
    pub(crate) target: i64,
}

pub(crate) fn read(source: &Source) -> Result<Input, InputError> {
    let mut reader = Reader::new(source);
    Ok(Input {
        tree: reader.tree()?,
        target: reader.last_number("target")?,
    })
}

/// An input in the judge's layout.
pub(crate) fn text(tree: &Tree, target: i64) -> String {
    format!("{}\n{target}\n", tree.to_marked_text())
}
