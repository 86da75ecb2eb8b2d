//! Every kind of edit, and the whole order in which edits are tried.
//!
//! A *rule* is one idea for an edit. It has a kind, which decides the sentence that a student reads, and
//! a rank. The rules stand here from the first rank to the last, and the [`Circumstance`]s after them
//! are all that can move an edit to another rank. The modules of `kinds` find where a rule applies.

use self::ChangeKind::*;
use self::Rank::*;
use crate::source::scope::Distance;

/// Defines [`ChangeKind`], and the list of its variants.
macro_rules! change_kinds {
    ($($(#[$doc:meta])* $kind:ident,)*) => {
        /// The kinds of edit. In their descriptions, `old` and `new` are those of the [`Description`](crate::Description).
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ChangeKind {
            $($(#[$doc])* $kind,)*
        }

        impl ChangeKind {
            /// Every kind, so that a caller can test that it has words for each.
            pub const ALL: &[Self] = &[$(Self::$kind),*];
        }
    };
}

change_kinds! {
    /// The operator `old` becomes `new`.
    Operator,
    /// The condition `old` is turned round.
    Negated,
    /// The value, name or method `old` becomes `new`.
    Replaced,
    /// `old` becomes its mirror image `new`, such as the other child.
    Mirrored,
    /// `new` is added to an expression.
    Extended,
    /// `old` is dropped from an expression or a statement.
    Shortened,
    /// The arguments or operands `old` and `new` change places.
    Swapped,
    /// The statement `old` is deleted.
    Deleted,
    /// The statement `new` is added.
    Added,
    /// A statement runs only if `new` holds.
    Guarded,
    /// The statement `old` is moved.
    Moved,
    /// The result of the function `old` is used.
    ResultUsed,
    /// An `if` becomes a `while`.
    Repeated,
    /// The string `old` becomes `new`.
    Text,
    /// The format `old` becomes `new` wherever it occurs.
    Format,
    /// Two objects are compared by value.
    Equals,
    /// The list `old` is copied.
    Copied,
    /// The parameter `old` becomes a reference.
    ByReference,
    /// The size `old` becomes `new`.
    Enlarged,
    /// The type `old` becomes `new`.
    Retyped,
    /// The function returns only if the call of `old` succeeds, and else goes on.
    ResultTested,
    /// The statements `old` join the block of the keyword `new` above them.
    Nested,
    /// The statements `old` leave the block of the keyword `new` above them.
    Unnested,
    /// A space is printed only between the items of a line.
    Separated,
    /// The text that `old` reads is turned into numbers.
    Converted,
    /// The list `old` is made anew for each call, object or item.
    Unshared,
    /// The limit on recursion is raised from `old` to `new`.
    RecursionLimit,
}

impl ChangeKind {
    /// Whether an edit of this kind only makes a program fit for larger inputs.
    pub(crate) fn is_growth(self) -> bool {
        matches!(self, Enlarged | RecursionLimit)
    }
}

/// How soon a teacher would think of an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Classic,
    Common,
    Likely,
    Possible,
    Unlikely,
    Remote,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub(crate) rank: Rank,
    pub(crate) kind: ChangeKind,
}

const fn rule(rank: Rank, kind: ChangeKind) -> Rule {
    Rule { rank, kind }
}

/// A test becomes a constant. This only serves to judge other edits to that test.
pub(crate) const PROBE: Rule = rule(Classic, Replaced);
/// `=` in a test becomes `==`, or `==` as a statement becomes `=`.
pub(crate) const EQUALS_SIGN: Rule = rule(Classic, Operator);
/// `&&` becomes `||`, or the reverse.
pub(crate) const OTHER_JUNCTION: Rule = rule(Classic, Operator);
/// `<` becomes `<=`, or `==` becomes `!=`.
pub(crate) const NEAREST_COMPARISON: Rule = rule(Classic, Operator);
/// `left` becomes `right`.
pub(crate) const TWIN: Rule = rule(Classic, Mirrored);
/// The mirror image of a statement is added right after it.
pub(crate) const MIRROR_IMAGE_AFTER: Rule = rule(Classic, Added);
/// A call's result is returned, tested, or stored in one of the call's own arguments.
pub(crate) const USED_RESULT: Rule = rule(Classic, ResultUsed);
/// The `;` of `if (x);` is dropped.
pub(crate) const STRAY_SEMICOLON: Rule = rule(Classic, Shortened);
/// An argument of `scanf` gets its `&`.
pub(crate) const ADDRESS: Rule = rule(Classic, Extended);
/// A loop that reads characters also stops at the end of the input.
pub(crate) const END_OF_INPUT: Rule = rule(Classic, Extended);
/// `void main` becomes `int main`.
pub(crate) const INT_MAIN: Rule = rule(Classic, Retyped);
/// A format such as `%I64d` is put right wherever it occurs.
pub(crate) const FORMAT_EVERYWHERE: Rule = rule(Classic, Format);
/// A parameter of C++ that its function changes becomes a reference.
pub(crate) const REFERENCE: Rule = rule(Classic, ByReference);
/// Java's `==` becomes `equals`, or Python's `is` becomes `==`.
pub(crate) const EQUALITY_BY_VALUE: Rule = rule(Classic, Equals);
/// A function of Python gets a `global` or a `nonlocal`.
pub(crate) const OUTER_NAME: Rule = rule(Classic, Added);
/// A test of a pointer or an index changes places with the test that uses it too soon.
pub(crate) const SWAPPED_TESTS: Rule = rule(Classic, Swapped);
/// An `if` that leaves on a bad pointer or index moves before the statement that uses it too soon.
pub(crate) const EARLIER_TEST: Rule = rule(Classic, Moved);
/// Braces are put around the statements that are laid out as one block.
pub(crate) const INTENDED_BRACES: Rule = rule(Classic, Nested);
/// A function that calls a recursive one like itself calls itself instead.
pub(crate) const OWN_FUNCTION: Rule = rule(Classic, Replaced);
/// Python's input is turned into numbers.
pub(crate) const NUMBERS_FOR_TEXT: Rule = rule(Classic, Converted);
/// A list of Python that calls, objects or items share is made anew for each.
pub(crate) const OWN_LIST: Rule = rule(Classic, Unshared);

/// One side of an `&&` or an `||` is dropped.
pub(crate) const FEWER_TESTS: Rule = rule(Common, Shortened);
/// `<` becomes `>`.
pub(crate) const REVERSED_COMPARISON: Rule = rule(Common, Operator);
/// `x > 0` becomes `x != 0` or `x == 0`.
pub(crate) const EQUALITY_WITH_ZERO: Rule = rule(Common, Operator);
/// A test gains or loses its `!`.
pub(crate) const NEGATION: Rule = rule(Common, Negated);
/// A condition gains the mirror image of its own test.
pub(crate) const MIRRORED_TEST: Rule = rule(Common, Extended);
/// Two or three names of a statement or a test become their twins.
pub(crate) const FEW_TWINS: Rule = rule(Common, Mirrored);
/// The mirror image of a statement is added right before it.
pub(crate) const MIRROR_IMAGE_BEFORE: Rule = rule(Common, Added);
/// A `pop` is added for a `push`, or a `--` for a `++`.
pub(crate) const UNDOING: Rule = rule(Common, Added);
/// A flag is set or cleared.
pub(crate) const FLAG_RESET: Rule = rule(Common, Added);
/// A function is called that nothing else calls.
pub(crate) const FORGOTTEN_CALL: Rule = rule(Common, Added);
/// A `return`, `break` or `continue` is added at the end of a block.
pub(crate) const EXIT: Rule = rule(Common, Added);
/// Such an exit is added under a test, at the start of a block or after a call or a like test.
pub(crate) const GUARDED_EXIT: Rule = rule(Common, Added);
/// An `if` that has no `else` is deleted.
pub(crate) const DELETED_IF: Rule = rule(Common, Deleted);
/// An `if` becomes a `while`.
pub(crate) const LOOP_FOR_IF: Rule = rule(Common, Repeated);
/// An `if` becomes the `else if` of the one before it.
pub(crate) const ELSE: Rule = rule(Common, Extended);
/// `return f(x)` returns only if the call succeeds.
pub(crate) const TESTED_RESULT: Rule = rule(Common, ResultTested);
/// A constant or a returned value becomes a constant nearby.
pub(crate) const OTHER_CONSTANT: Rule = rule(Common, Replaced);
/// The constant that a variable is given becomes another value.
pub(crate) const OTHER_START: Rule = rule(Common, Replaced);
/// A local variable of C gets a first value of 0 or null.
pub(crate) const FIRST_VALUE: Rule = rule(Common, Extended);
/// `i++` becomes `++i`, or the reverse.
pub(crate) const PREFIX_OR_POSTFIX: Rule = rule(Common, Operator);
/// The last term of a sum is dropped.
pub(crate) const DROPPED_LAST_TERM: Rule = rule(Common, Shortened);
/// A library's method becomes one that it is mistaken for, such as `back` for `front`.
pub(crate) const OTHER_METHOD: Rule = rule(Common, Replaced);
/// The size of a pointer becomes that of a structure.
pub(crate) const STRUCTURE_SIZE: Rule = rule(Common, Replaced);
/// A difference that only serves to compare two numbers becomes a comparison, which cannot overflow.
pub(crate) const COMPARISON_FOR_DIFFERENCE: Rule = rule(Common, Replaced);
/// A narrow or unsigned type becomes `int`.
pub(crate) const WIDER_TYPE: Rule = rule(Common, Retyped);
/// A local variable stops being `static`.
pub(crate) const NOT_STATIC: Rule = rule(Common, Shortened);
/// A string gains or loses a space, a line end or its words, or one format changes.
pub(crate) const OTHER_TEXT: Rule = rule(Common, Text);
/// A statement that prints also prints a space or a line end.
pub(crate) const MORE_OUTPUT: Rule = rule(Common, Extended);
/// A statement that prints loses one of its parts.
pub(crate) const LESS_OUTPUT: Rule = rule(Common, Shortened);
/// A space is printed before each item but the first, which the loop's own counter tells.
pub(crate) const SEPARATOR: Rule = rule(Common, Separated);
/// A large constant becomes the largest or the smallest value of a type.
pub(crate) const INFINITY: Rule = rule(Common, Replaced);
/// One of two `free`s that were seen to free the same memory is deleted.
pub(crate) const DELETED_SECOND_FREE: Rule = rule(Common, Deleted);
/// A loop that prints is deleted.
pub(crate) const DELETED_PRINTING_LOOP: Rule = rule(Common, Deleted);

/// `==` becomes `<`, or `<` becomes `==`.
pub(crate) const ORDER_OR_EQUALITY: Rule = rule(Likely, Operator);
/// A condition gains a test with `&&`.
pub(crate) const AND_TEST: Rule = rule(Likely, Extended);
/// A statement runs only under a test of a value that it uses.
pub(crate) const GUARD: Rule = rule(Likely, Guarded);
/// More than three names of a statement become their twins.
pub(crate) const MANY_TWINS: Rule = rule(Likely, Mirrored);
/// A plain statement of the function is copied to another place.
pub(crate) const COPY: Rule = rule(Likely, Added);
/// A variable or a field is reset, or a container is cleared.
pub(crate) const RESET: Rule = rule(Likely, Added);
/// A pointer moves on to one of its own fields.
pub(crate) const POINTER_STEP: Rule = rule(Likely, Added);
/// A guarded exit is added at any other place.
pub(crate) const GUARDED_EXIT_ELSEWHERE: Rule = rule(Likely, Added);
/// A line end is printed after a statement that prints.
pub(crate) const LINE_END: Rule = rule(Likely, Added);
/// A plain statement is deleted, or a loop, or a long `if`.
pub(crate) const DELETED_STATEMENT: Rule = rule(Likely, Deleted);
/// The first branch of a chain of `else if` is dropped, or the `return` before a call, or a parameter's `&`.
pub(crate) const DROPPED_PART: Rule = rule(Likely, Shortened);
/// A statement moves past one neighbour, out of a loop, or into a neighbour's block.
pub(crate) const SHORT_MOVE: Rule = rule(Likely, Moved);
/// A call's result is stored in any other variable.
pub(crate) const STORED_RESULT: Rule = rule(Likely, ResultUsed);
/// A value becomes another that is in scope, or `break` becomes `continue`.
pub(crate) const OTHER_VALUE: Rule = rule(Likely, Replaced);
/// A local variable of C gets another first value than 0.
pub(crate) const OTHER_FIRST_VALUE: Rule = rule(Likely, Extended);
/// A number gains `+ 1` or `- 1`.
pub(crate) const OFF_BY_ONE: Rule = rule(Likely, Extended);
/// `+` becomes `-`, or `+=` becomes `=`.
pub(crate) const OTHER_OPERATOR: Rule = rule(Likely, Operator);
/// Two arguments or operands change places.
pub(crate) const SWAP: Rule = rule(Likely, Swapped);
/// A list that is kept or handed on is copied.
pub(crate) const LIST_COPY: Rule = rule(Likely, Copied);
/// The format of a `scanf` gains or loses a space or other text.
pub(crate) const OTHER_READ_TEXT: Rule = rule(Likely, Text);
/// A space is printed before each item but the first, which a new counter tells.
pub(crate) const SEPARATOR_WITH_COUNTER: Rule = rule(Likely, Separated);
/// The block of an `if` or a loop takes in the statements after it.
pub(crate) const LONGER_BLOCK: Rule = rule(Likely, Nested);
/// An indented block lets its last statements go.
pub(crate) const SHORTER_BLOCK: Rule = rule(Likely, Unnested);
/// Two arguments of one call change.
pub(crate) const TWO_ARGUMENTS: Rule = rule(Likely, Replaced);

/// A condition gains a test with `||`.
pub(crate) const OR_TEST: Rule = rule(Possible, Extended);
/// The mirror image of a statement is added away from it.
pub(crate) const MIRROR_IMAGE: Rule = rule(Possible, Added);
/// An `if`, or a statement under one, is copied to another place.
pub(crate) const CONDITIONAL_COPY: Rule = rule(Possible, Added);
/// A variable is stepped, or is given another's value.
pub(crate) const ASSIGNMENT: Rule = rule(Possible, Added);
/// A function is called that is called elsewhere too.
pub(crate) const FURTHER_CALL: Rule = rule(Possible, Added);
/// A line end is printed at any other place.
pub(crate) const LINE_END_ELSEWHERE: Rule = rule(Possible, Added);
/// A statement moves past two or three neighbours, or out of an `if`.
pub(crate) const MOVE: Rule = rule(Possible, Moved);
/// A constant argument becomes another constant, or a constant in a formula becomes a variable.
pub(crate) const INNER_CONSTANT: Rule = rule(Possible, Replaced);
/// The first term of a sum is dropped.
pub(crate) const DROPPED_FIRST_TERM: Rule = rule(Possible, Shortened);

/// `<` becomes `!=`, which a teacher seldom writes.
pub(crate) const INEQUALITY_FOR_ORDER: Rule = rule(Unlikely, Operator);
/// A statement runs only under a test of some other value.
pub(crate) const UNRELATED_GUARD: Rule = rule(Unlikely, Guarded);
/// A statement moves past four neighbours.
pub(crate) const LONG_MOVE: Rule = rule(Unlikely, Moved);
/// A variable becomes a constant.
pub(crate) const CONSTANT_FOR_VARIABLE: Rule = rule(Unlikely, Replaced);
/// A variable is added to a number, or is subtracted from it.
pub(crate) const FURTHER_TERM: Rule = rule(Unlikely, Extended);
/// A call goes to another of the program's functions.
pub(crate) const OTHER_FUNCTION: Rule = rule(Unlikely, Replaced);
/// `%d` becomes `%lld` wherever it occurs.
pub(crate) const WIDE_FORMAT_EVERYWHERE: Rule = rule(Unlikely, Format);

/// An array grows. This comes first of all where the failure suggests a lack of space.
pub(crate) const LARGER_SIZE: Rule = rule(Remote, Enlarged);
/// Python's limit on recursion is raised. This comes first in the same circumstances.
pub(crate) const DEEPER_RECURSION: Rule = rule(Remote, RecursionLimit);
/// A `free` is deleted.
pub(crate) const DELETED_FREE: Rule = rule(Remote, Deleted);

/// Something about one edit that makes it likelier or less likely than its rule says.
#[derive(Clone, Copy)]
pub(crate) enum Circumstance {
    /// The added statement sets a variable that nothing else sets, a field of a new node, or a variable
    /// that its loop waits for.
    AwaitedVariable,
    /// The edit brings a value or a test from this far away.
    Distant(Distance),
    /// The new value is known to have another type than the old one.
    OtherType,
    /// The new constant is not one of the two that its type usually gets.
    RareConstant,
    /// The added statement starts with a name that its neighbours do not use.
    UnrelatedNeighbours,
    /// The added statement goes into a body that has no braces yet.
    NeedsBraces,
    /// The edit is within a very long condition.
    LongCondition,
    /// The edit is made at several places that are alike.
    SeveralPlaces,
    /// The added statement comes before a `free`.
    BeforeFree,
    /// The statement that moves is a loop.
    MovedLoop,
}

impl Circumstance {
    /// By how many ranks it delays an edit.
    fn delay(self) -> isize {
        match self {
            Self::AwaitedVariable => -2,
            Self::Distant(Distance::Own) => 0,
            Self::Distant(Distance::Near)
            | Self::OtherType
            | Self::RareConstant
            | Self::UnrelatedNeighbours
            | Self::NeedsBraces
            | Self::LongCondition
            | Self::SeveralPlaces => 1,
            Self::Distant(Distance::Far) | Self::BeforeFree | Self::MovedLoop => 2,
        }
    }
}

impl Rule {
    /// The rule as it ranks in a circumstance. No circumstance makes an edit a classic one.
    pub(crate) fn given(self, circumstance: Circumstance) -> Self {
        const RANKS: [Rank; 6] = [Classic, Common, Likely, Possible, Unlikely, Remote];
        let index = (self.rank as usize).saturating_add_signed(circumstance.delay());
        let rank = *RANKS.get(index).unwrap_or(&Remote);
        Self {
            rank: rank.max(self.rank.min(Common)),
            ..self
        }
    }

    pub(crate) fn given_if(self, holds: bool, circumstance: Circumstance) -> Self {
        if holds {
            self.given(circumstance)
        } else {
            self
        }
    }

    /// The rule as it ranks for a value or a test from this far away.
    pub(crate) fn at(self, distance: Distance) -> Self {
        self.given(Circumstance::Distant(distance))
    }
}
