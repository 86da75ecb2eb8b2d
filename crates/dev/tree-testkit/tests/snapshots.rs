//! What the real binary prints. `cargo insta review` shows any change.

use tree_testkit::{CountBetween, subject};

#[test]
fn solve() {
    insta::glob!("../../../../fixtures/tree-testkit", "*.in", |path| {
        insta::assert_snapshot!(subject!(CountBetween).solve_fixture(path));
    });
}

#[test]
fn other_commands() {
    let program = subject!(CountBetween);
    insta::assert_snapshot!("help", program.help());
    insta::assert_snapshot!("draw", program.draw());
    insta::assert_snapshot!("explain", program.explain());
    insta::assert_snapshot!("svg_and_dot", program.svg_and_dot());
    insta::assert_snapshot!("slides", program.slides());
    insta::assert_snapshot!("validate", program.validate());
    insta::assert_snapshot!("generate", program.generate());
}
