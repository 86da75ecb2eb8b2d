//! What the real binary prints. `cargo insta review` shows any change.

use bst_delete::BstDelete;
use tree_testkit::subject;

#[test]
fn solve() {
    insta::glob!("../../../fixtures/bst-delete", "*.in", |path| {
        insta::assert_snapshot!(subject!(BstDelete).solve_fixture(path));
    });
}

#[test]
fn other_commands() {
    let program = subject!(BstDelete);
    insta::assert_snapshot!("help", program.help());
    insta::assert_snapshot!("draw", program.draw());
    insta::assert_snapshot!("explain", program.explain());
    insta::assert_snapshot!("svg_and_dot", program.svg_and_dot());
    insta::assert_snapshot!("slides", program.slides());
    insta::assert_snapshot!("validate", program.validate());
    insta::assert_snapshot!("generate", program.generate());
}
