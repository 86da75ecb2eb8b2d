//! The program of the test-only problem.

fn main() -> std::process::ExitCode {
    tree_commands::run::<tree_testkit::CountBetween>()
}
