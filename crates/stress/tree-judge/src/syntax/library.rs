//! The names of a language's library that mean something to us. Each language's module fills them in.

type Names = &'static [&'static str];

/// The functions are known by their bare names, as [`Node::called`](crate::Node::called) gives them.
#[derive(Debug)]
pub struct Library {
    /// The functions that print, or that add to a text that may be printed.
    pub printing: Names,
    /// The functions that read by a format, and tell how much they have read.
    pub scanning: Names,
    /// The functions that cut a text at the string that they get.
    pub splitting: Names,
    /// The functions that allocate memory.
    pub allocating: Names,
    /// The functions that free memory.
    pub freeing: Names,
    /// The functions that take the size of a buffer of text.
    pub reading_a_line: Names,
    /// The functions that open a file.
    pub opening: Names,
    /// The functions that put a file in place of a standard stream.
    pub reopening: Names,
    /// The functions that end the program with a status.
    pub exiting: Names,
    /// The statuses that mean success, besides 0.
    pub successes: Names,
    /// The functions that fill memory with the byte that is their second argument.
    pub(crate) filling: Names,
    /// The functions that raise a number to a power.
    pub(crate) raising: Names,
    /// The functions that turn a number into an integer.
    pub(crate) converting: Names,
    /// The constants that a solution may compute with.
    pub(crate) constants: &'static [(&'static str, i64)],
}

impl Library {
    /// The library of a language whose sources are not parsed.
    pub(crate) const UNKNOWN: Self = Self {
        printing: &[],
        scanning: &[],
        splitting: &[],
        allocating: &[],
        freeing: &[],
        reading_a_line: &[],
        opening: &[],
        reopening: &[],
        exiting: &[],
        successes: &[],
        filling: &[],
        raising: &[],
        converting: &[],
        constants: &[],
    };
}
