//! An error in a user's program, and its place.

/// What a program did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It followed a null pointer.
    NullPointer,
    /// It followed a pointer that still holds the pattern with which we fill new memory.
    PointerNeverSet,
    /// It followed any other pointer that leads nowhere.
    WildPointer,
    /// It used memory after freeing it.
    UseAfterFree,
    /// It freed memory twice.
    DoubleFree,
    /// It freed what was never allocated.
    BadFree,
    /// It used a local variable whose function or block has ended.
    DeadVariable,
    /// It used an index outside an array of known length.
    Index {
        /// The index.
        index: i64,
        /// How many items the array has.
        length: u64,
    },
    /// It went outside an allocation or a variable.
    OutsideBlock {
        /// The byte that it touched, from the block's start.
        offset: i64,
        /// The bytes of the block.
        size: u64,
        /// How many bytes it touched at once, if that is known.
        width: Option<u64>,
    },
    /// It asked a container of the C++ library for an item that is not there.
    OutsideContainer,
    /// A function ended without the value that it promises.
    MissingReturn,
    /// An argument of `scanf` is not what the format needs.
    BadScanf,
    /// It divided by zero.
    DivisionByZero,
    /// Calls filled the stack.
    Recursion,
    /// Local variables filled the stack.
    LargeLocals,
    /// A signed integer overflowed.
    Overflow,
    /// It ended with this exception or failed assertion, in the language's own words, escaped.
    Exception(String),
    /// A sanitizer's report that we cannot read, escaped.
    Unread(String),
}

/// A call in the user's own file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The line, counted from 1.
    pub line: usize,
    /// The function's name, escaped. It is empty if it is not known.
    pub function: String,
}

/// An error and its place.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What happened.
    pub cause: Cause,
    /// The place of the error, and then the calls that led there.
    pub frames: Vec<Frame>,
    /// Where the memory was freed.
    pub freed: Option<Frame>,
    /// Whether the memory was freed by a vector that grew.
    pub was_outgrown: bool,
    /// Where the memory was allocated.
    pub allocated: Option<Frame>,
    /// Where a signed integer overflowed before the error.
    pub overflowed: Option<Frame>,
    /// The user's calls were nested at least this deeply. A trace shows only so many of them.
    pub nesting: usize,
    /// Whether a recursion went far deeper than its input accounts for. The caller sets this, since
    /// only it knows the input.
    pub is_endless: bool,
}

impl Finding {
    /// Whether the same memory was freed twice. In C++ the destructor runs first, and finds it freed.
    pub fn frees_twice(&self) -> bool {
        let is_in_a_destructor = self
            .frames
            .first()
            .is_some_and(|it| it.function.contains('~'));
        self.cause == Cause::DoubleFree || self.cause == Cause::UseAfterFree && is_in_a_destructor
    }

    /// Whether Python has read a local variable that had no value yet.
    pub fn is_an_unbound_local(&self) -> bool {
        matches!(&self.cause, Cause::Exception(text) if text.starts_with("UnboundLocalError"))
    }

    /// An error at the first of these frames. A stack may fill up at any call, so a recursion is placed at
    /// the call that repeats most.
    pub fn new(cause: Cause, mut frames: Vec<Frame>) -> Self {
        let nesting = frames.len();
        if cause == Cause::Recursion {
            frames.truncate(300);
            let repeats = |frame: &&Frame| frames.iter().filter(|other| other == frame).count();
            let commonest = frames.iter().rev().max_by_key(repeats).cloned();
            frames = Vec::from_iter(commonest);
        }
        Self {
            cause,
            frames,
            freed: None,
            was_outgrown: false,
            allocated: None,
            overflowed: None,
            nesting,
            is_endless: false,
        }
    }

    /// The index that was out of bounds, if the report tells it.
    pub fn index(&self) -> Option<i64> {
        match &self.cause {
            &Cause::Index { index, .. } => Some(index),
            &Cause::OutsideBlock { offset, width, .. } => offset.checked_div(width? as i64),
            // Java says "Index 7 out of bounds", and Java 8 only the number.
            Cause::Exception(text) if text.contains("IndexOutOfBounds") => {
                text.split([' ', ',']).find_map(|word| word.parse().ok())
            }
            _ => None,
        }
    }

    /// Whether the interpreter stopped the program for nesting too many calls.
    pub fn is_recursion_limit(&self) -> bool {
        matches!(&self.cause, Cause::Exception(text) if text.starts_with("RecursionError"))
    }

    /// Whether the program followed a pointer that leads to no memory.
    pub fn is_about_a_pointer(&self) -> bool {
        matches!(
            self.cause,
            Cause::NullPointer | Cause::PointerNeverSet | Cause::WildPointer
        )
    }

    /// Whether it is an error even if the judge's build passes. A checked build needs more stack
    /// than that one, and has other values in its memory.
    pub fn is_certain(&self) -> bool {
        !matches!(
            self.cause,
            Cause::Recursion | Cause::LargeLocals | Cause::Overflow | Cause::Exception(_)
        )
    }
}
