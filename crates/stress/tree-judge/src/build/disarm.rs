//! Keeps an edited program from writing, removing or starting anything.
//!
//! The rule: all that the compiled program takes from a library must be known to be harmless, or
//! be replaced by a function that does nothing. Otherwise the program is not run. Python keeps the
//! same rule as it runs, in `disarm.py`.

mod classes;
mod harmless;
pub(crate) mod object_file;

use std::io;

use tree_core::escape;

pub(crate) use self::classes::check_classes;
pub(crate) use self::object_file::check_object;

/// A program uses the function of this name, which is not known to be harmless.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct ReachesOutside(pub(crate) String);

fn refusal(name: &str) -> io::Error {
    io::Error::other(ReachesOutside(escape(name.as_bytes())))
}
