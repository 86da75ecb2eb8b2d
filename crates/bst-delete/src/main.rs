//! The `bst-delete` program.

fn main() -> std::process::ExitCode {
    tree_commands::run::<bst_delete::BstDelete>()
}
