//! Tests that run programs. A judge starts copies of its own executable, so such a test file needs
//! a `main` of its own, and `harness = false` in its manifest.

use std::env;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

use crate::CountBetween;

/// When this is set, a test executable is the program of [`CountBetween`].
pub(crate) const AS_PROGRAM: &str = "TREE_TESTKIT_AS_PROGRAM";

/// Defines `main` for a file whose tests are these functions.
#[macro_export]
macro_rules! harness {
    ($($(#[$condition:meta])? $test:ident)*) => {
        fn main() -> std::process::ExitCode {
            $crate::run_tests(&[$($(#[$condition])? (stringify!($test), $test as fn())),*])
        }
    };
}

/// What [`harness!`] calls.
#[doc(hidden)]
pub fn run_tests(tests: &[(&str, fn())]) -> ExitCode {
    if tree_judge::supervise_if_asked() || crate::rogue::misbehave_if_asked() {
        return ExitCode::SUCCESS;
    } else if env::var_os(AS_PROGRAM).is_some() {
        return tree_commands::run::<CountBetween>();
    }
    let trials = tests.iter().map(|&(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
