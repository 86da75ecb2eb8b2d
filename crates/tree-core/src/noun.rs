//! Counts as sentences write them.

use itertools::Itertools;

use crate::{tr, translated};

/// A noun's singular and plural. A catalogue translates the plural.
///
/// ```
/// let keys = tree_core::Noun("key", "keys");
/// assert_eq!([keys.count(1), keys.count(5000)], ["1 key", "5,000 keys"]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Noun(pub &'static str, pub &'static str);

impl Noun {
    /// The number followed by the form that fits it.
    pub fn count(self, count: usize) -> String {
        match translated(self.1) {
            things if things != self.1 => tr!("{count} {things}", count = grouped(count), things),
            _ => format!(
                "{} {}",
                grouped(count),
                if count == 1 { self.0 } else { self.1 }
            ),
        }
    }
}

/// A count with a comma between thousands.
pub fn grouped(count: usize) -> String {
    let digits = count.to_string();
    digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .join(",")
}
