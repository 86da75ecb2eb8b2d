//! The tests that every problem's program must pass, written once. [`shared_tests!`] turns them
//! into test functions of the calling crate; a [`Subject`] also serves that crate's own tests.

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
mod sources;
mod subject;
mod submission;
#[cfg(unix)]
mod terminal;

pub use count_between::CountBetween;
pub use harness::run_tests;
pub use rogue::rogue;
pub use shapes::every_shape;
pub use sources::{edited, file_in_a_folder, lacks};
pub use subject::{Outcome, Subject};
pub use submission::compile_rust;
pub use tempfile::TempDir;

/// The [`Subject`] of the calling crate's binary.
#[macro_export]
macro_rules! subject {
    ($problem:ty) => {
        $crate::Subject::<$problem>::new(
            env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))),
            env!("CARGO_MANIFEST_DIR"),
        )
    };
}

/// Defines the shared tests for a problem. Its snapshots stand in its own `tests/snapshots.rs`.
#[macro_export]
macro_rules! shared_tests {
    ($problem:ty) => {
        $crate::shared_tests!(@checks $problem:
            any_spelling_gives_the_same_answer

            arbitrary_bytes_never_panic
            explanations_end_with_the_answer
            generated_cases_are_fair
            a_number_becomes_a_fair_case
            generated_cases_have_and_lack_each_property
            a_slip_in_the_tree_is_never_answered
            wrapping_keeps_the_answer
            validate_is_strict_about_layout
            a_suite_is_valid_and_overwrites_nothing
            values_stay_within_a_bound
            the_suite_catches_every_known_mistake
            the_submission_agrees_on_random_cases
            the_submission_passes_stress
            the_catalogue_is_complete
            the_readmes_show_real_output
        );
        };
    (@checks $problem:ty: $($name:ident)*) => {$(
        #[test]
        fn $name() {
            $crate::subject!($problem).$name();
        }
    )*};
}
