//! How much input we take. Both limits are far above any judge's.

/// The largest input, in bytes. Ten million 19-digit keys, all of them deleted, fit.
pub const MAX_INPUT_BYTES: usize = 500_000_000;

/// The most nodes in a tree, and the most numbers in a list.
pub const MAX_NODES: usize = 16_000_000;
