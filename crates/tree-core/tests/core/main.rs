//! Reading inputs, and walking trees.

mod reading;
mod traversals;
