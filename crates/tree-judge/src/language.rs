//! The languages of the judge.

/// A language that the judge takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    /// Whether it is C or C++.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// The name under which a source is built.
    pub fn file(self) -> &'static str {
        match self {
            Self::C => "main.c",
            Self::Cpp => "main.cpp",
            Self::Java => "Main.java",
            Self::Python => "main.py",
            Self::Rust => "main.rs",
        }
    }
}
