//! The shared tests hold for a problem that is unlike the real ones.

use std::process::ExitCode;

use tree_testkit::{CountBetween, run_tests, shared_tests};

fn main() -> ExitCode {
    run_tests(&[shared_tests!(CountBetween)])
}
