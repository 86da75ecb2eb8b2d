//! The `delete-subtree` program.

fn main() -> std::process::ExitCode {
    tree_commands::run::<delete_subtree::DeleteSubtree>()
}
