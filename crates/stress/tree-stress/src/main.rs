//! The `tree-stress` program.

fn main() -> std::process::ExitCode {
    tree_stress::run(tree_stress::PROBLEMS)
}
