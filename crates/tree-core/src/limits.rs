//! How much input we take, which is far more than any judge does, and what a judge allows.

/// The largest input, in bytes. Ten million 19-digit keys, all of them deleted, fit.
pub const MAX_INPUT_BYTES: usize = 500_000_000;

/// The most nodes in a tree, and the most numbers in a list.
pub const MAX_NODES: usize = 16_000_000;

/// What a program may use on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, user and system together.
    pub milliseconds: u64,
    /// Peak resident memory, in units of 2^20 bytes.
    pub megabytes: u64,
}
