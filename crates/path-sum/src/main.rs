//! The `path-sum` program.

fn main() -> std::process::ExitCode {
    tree_cli::run::<path_sum::PathSum>()
}
