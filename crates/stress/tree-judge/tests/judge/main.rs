//! The judge, with real compilers and real processes.

mod builds;
mod runs;

use std::process::ExitCode;

fn main() -> ExitCode {
    if tree_judge::supervise_if_asked() {
        return ExitCode::SUCCESS;
    }
    tree_testkit::run_tests(&[builds::TESTS, runs::TESTS])
}
