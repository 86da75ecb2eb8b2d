//! What the general properties and measures look at.

use tree_core::Tree;

/// The parts of an input that any problem has.
pub(super) struct Facts {
    pub(super) text: String,
    pub(super) answer: String,
    pub(super) tree: Tree,
    pub(super) levels: usize,
    /// Each of the input's values once, in rising order.
    pub(super) values: Vec<i64>,
}
