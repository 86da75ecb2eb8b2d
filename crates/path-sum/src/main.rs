//! The `path-sum` program.

fn main() -> std::process::ExitCode {
    tree_commands::run::<path_sum::PathSum>()
}
