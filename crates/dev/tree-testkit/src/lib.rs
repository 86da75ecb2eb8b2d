//! The tests that every problem's program must pass, written once. [`shared_tests!`] lists them
//! for the calling crate's binary; a [`Subject`] also serves that crate's own tests.

mod catalogue;
mod commands;
mod count_between;
mod faults;
mod fixtures;
mod harness;
mod properties;
mod readmes;
mod rogue;
mod shapes;
mod slides;
mod sources;
mod subject;
mod submission;
#[cfg(unix)]
mod terminal;

pub use catalogue::{assert_catalogue_is_complete, assert_help_is_translated};
pub use count_between::CountBetween;
pub use harness::{Test, lacks, program_to_act_as, run_tests};
pub use rogue::rogue;
pub use shapes::every_shape;
pub use sources::{edited, file_in_a_folder};
pub use subject::{Outcome, Subject, workspace};
pub use submission::compile_rust;
pub use tempfile::TempDir;

/// The [`Subject`] of the calling crate's binary.
#[macro_export]
macro_rules! subject {
    ($problem:ty) => {
        $crate::Subject::<$problem>::new(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))))
    };
}

/// Lists the shared tests for a problem. Its snapshots stand in its own `tests/snapshots.rs`.
#[macro_export]
macro_rules! shared_tests {
    ($problem:ty) => {
        $crate::shared_tests!(@checks $problem:
            any_spelling_gives_the_same_answer
            arbitrary_bytes_never_panic
            explanations_end_with_the_answer
            generated_cases_are_fair
            composed_cases_are_fair
            a_sources_number_turns_up_in_composed_cases
            composed_cases_have_and_lack_each_property
            a_slip_in_the_tree_is_never_answered
            wrapping_keeps_the_answer
            a_suite_is_valid
            values_stay_within_a_bound
            the_suite_catches_every_known_mistake
            validate_names_the_mistakes_that_a_suite_lets_through
            the_submission_agrees_on_random_cases
            the_catalogue_is_complete
            the_readmes_show_real_output
        )
    };
    (@checks $problem:ty: $($name:ident)*) => {
        &[$($crate::Test {
            module: "",
            name: stringify!($name),
            run: || $crate::subject!($problem).$name(),
        }),*]
    };
}
