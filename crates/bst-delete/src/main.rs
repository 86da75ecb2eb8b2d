//! The `bst-delete` program.

fn main() -> std::process::ExitCode {
    tree_cli::run::<bst_delete::BstDelete>()
}
