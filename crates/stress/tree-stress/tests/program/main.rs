//! The engine, and the real `tree-stress` behind each problem's `stress`.

mod alone;
mod bounds;
mod command_line;
mod engine;
mod fixes;
mod on_bst_delete;
mod on_delete_subtree;
mod on_path_sum;
mod students;
mod subject;
#[cfg(target_os = "linux")]
mod system;

use std::process::ExitCode;

fn main() -> ExitCode {
    // The slowest tests come first, so that no core is left idle at the end.
    subject::act_as_a_program_if_asked().unwrap_or_else(|| {
        tree_testkit::run_tests(&[
            #[cfg(target_os = "linux")]
            system::TESTS,
            fixes::TESTS,
            engine::TESTS,
            bounds::TESTS,
            on_delete_subtree::TESTS,
            on_path_sum::TESTS,
            on_bst_delete::TESTS,
            students::TESTS,
            students::FAULTS_OF_MEMORY,
            students::OTHER_FAULTS,
            alone::TESTS,
            command_line::TESTS,
        ])
    })
}
