//! The plain facts about how a language is written. Each module of `language` fills in one set.

pub(crate) struct Dialect {
    pub(crate) and: &'static str,
    pub(crate) or: &'static str,
    pub(crate) not: &'static str,
    /// The spellings of null. The first is used if the source has none of them.
    pub(crate) nulls: &'static [&'static str],
    /// The operator that asks whether a pointer is null.
    pub(crate) is_null: &'static str,
    /// The operator that asks whether a pointer is not null.
    pub(crate) is_not_null: &'static str,
    pub(crate) false_word: &'static str,
    pub(crate) true_word: &'static str,
    /// What reading a character gives at the end of the input.
    pub(crate) end_of_input: Option<&'static str>,
    /// What ends a statement.
    pub(crate) statement_end: &'static str,
    /// What stands between two statements on one line.
    pub(crate) between_statements: &'static str,
    /// The statement that a block must hold if it has no other.
    pub(crate) empty_statement: Option<&'static str>,
    /// What leads from a pointer to a field.
    pub(crate) arrow: &'static str,
    /// What follows a variable to add 1 to it, and what follows it to subtract 1.
    pub(crate) increments: [&'static str; 2],
    /// What may go before the name of a new local counter, to declare it.
    pub(crate) counter_types: &'static [&'static str],
    /// What goes before an `if` to make it the `else` of the one before.
    pub(crate) else_prefix: &'static str,
    /// Writes a statement that runs only if a test holds, on one line.
    pub(crate) guarded: fn(test: &str, statement: &str) -> String,
    /// Writes the test for a container that has items, and the test for one that has none.
    pub(crate) emptiness_tests: fn(container: &str) -> [String; 2],
    /// Writes a number that has the sign of a difference and cannot overflow. Not every language needs one.
    pub(crate) sign_of_difference: Option<fn(left: &str, right: &str) -> String>,

    /// The library's methods and functions that are mistaken for each other.
    pub(crate) lookalike_methods: &'static [(&'static str, &'static str)],
    /// Each method that adds to a container or looks into it, with the call that takes the item out.
    /// `@` stands for the container.
    pub(crate) undoings: &'static [(&'static str, &'static str)],
    /// The methods that take an item out of a container by its value.
    pub(crate) removals_by_value: &'static [&'static str],
    /// The functions and methods that only look at a container.
    pub(crate) readers: &'static [&'static str],
    /// The functions and methods of the library that give a number.
    pub(crate) counters: &'static [&'static str],
    /// Whether a block is made by indenting its lines.
    pub(crate) blocks_are_indented: bool,
    /// Whether each variable is declared with a type.
    pub(crate) is_typed: bool,
    /// Whether a number or a pointer can be a condition.
    pub(crate) has_truthy_values: bool,
    /// Whether a variable of a class holds a pointer to its object.
    pub(crate) has_hidden_pointers: bool,
}
