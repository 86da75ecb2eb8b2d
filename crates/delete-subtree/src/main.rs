//! The `delete-subtree` program.

fn main() -> std::process::ExitCode {
    tree_cli::run::<delete_subtree::DeleteSubtree>()
}
