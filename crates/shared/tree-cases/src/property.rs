//! What can be said of an input. `stress` tells a student the one such thing that a failure needs.
//!
//! Advice says what the statement demands of such an input, and what to check. It presumes nothing
//! about the program's method, since only the program's outputs were seen.

/// Something that an input has or lacks, in the problem's own terms. A problem's `Test` is a function of its
/// input. `stress` keeps the place of that function's result instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Property<Test> {
    /// The words that complete "It fails only when", such as "a leaf is deleted".
    pub clause: &'static str,
    /// Two or three sentences of advice.
    pub advice: &'static str,
    /// Whether an input has the property.
    pub holds: Test,
}

/// A number that can be worked out from an input. A program may fail from some bound on, or where the
/// number equals one of the program's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure<Numbers> {
    /// What the number is, such as "the number of deletions".
    pub name: &'static str,
    /// The words that complete "It fails only when" if the bound is not known, such as "there are many deletions".
    pub large: &'static str,
    /// Two or three sentences of advice on a bound. `{nodes}` stands for the most nodes that are allowed.
    pub advice: &'static str,
    /// What the number counts.
    pub unit: Unit,
    /// The number. An input may have several, such as one for each node.
    pub numbers: Numbers,
}

/// Tells whether an input has a [`Property`].
pub type Test<Input> = fn(&Input) -> bool;
/// Works out the numbers of a [`Measure`].
pub type Numbers<Input> = fn(&Input) -> Vec<i64>;

/// What a [`Measure`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// It counts nothing. It has a sign, and a bound is on its distance from 0.
    Value,
    /// It counts nodes, operations or the like, which an array may have to hold.
    Items,
    /// It counts the levels of a tree.
    Levels,
    /// It counts characters, which a buffer of text may have to hold.
    Characters,
}

impl Unit {
    /// Whether the measure counts something, or else is a value.
    pub fn is_a_count(self) -> bool {
        self != Self::Value
    }
}
