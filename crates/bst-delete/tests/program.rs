//! The real binary: the shared tests, and those that know this problem.

use bst_delete::BstDelete;
use itertools::Itertools;
use tree_cases::Random;
use tree_testkit::{every_shape, subject};

tree_testkit::shared_tests!(BstDelete);

fn case(keys: &[usize], deletions: &[usize]) -> String {
    [keys, deletions]
        .map(|list| format!("{}\n{}\n", list.len(), list.iter().join(" ")))
        .concat()
}

#[test]
fn the_submission_agrees_on_every_small_shape() {
    let mut random = Random::new(1);
    let mut cases = Vec::new();
    for tree in every_shape(6) {
        let keys = tree
            .inorder_ranks()
            .into_iter()
            .map(|rank| rank as usize)
            .collect_vec();
        cases.extend(keys.iter().map(|&key| case(&keys, &[key])));
        let mut order = keys.clone();
        random.shuffle(&mut order);
        cases.push(case(&keys, &order[..random.below(keys.len() + 1)]));
    }
    subject!(BstDelete).assert_submission_agrees(cases);
}

#[test]
fn the_submission_agrees_on_any_insertion_order() {
    let mut random = Random::new(1);
    subject!(BstDelete).assert_submission_agrees((0..500).map(|_| {
        let mut keys = (0..random.below(200)).collect_vec();
        random.shuffle(&mut keys);
        case(&keys, &keys[keys.len() / 3..keys.len() / 2])
    }));
}

#[test]
fn long_chains() {
    let program = subject!(BstDelete);
    let rising = (1..=300_000).collect_vec();
    for keys in [rising.iter().copied().rev().collect_vec(), rising] {
        // Each cascade runs down the whole chain.
        let text = case(&keys, &keys[..150_000]);
        assert!(program.output(&[], &text) == keys[150_000..].iter().join(" ") + "\n");
        program.assert_pictures_are_bounded(&text);
    }
}

#[test]
fn validate_checks_the_size() {
    let outcome = subject!(BstDelete).run(&["validate", "-"], case(&(0..101).collect_vec(), &[5]));
    assert!(
        outcome.status == Some(1) && outcome.errors.contains("at most 100"),
        "{outcome:?}"
    );
}

const LEAF: &str = "[None, None] => break,";
const LEFT_FIRST: &str = "[Some(_), _] => LEFT,\n                [None, _] => RIGHT,";
const RIGHT_FIRST: &str = "[_, Some(_)] => RIGHT, [_, None] => LEFT,";

fn splice_if(condition: &str) -> String {
    format!(
        "{LEAF} [None, only] | [only, None] if {condition} => \
         return self.children[place.0][place.1] = only,"
    )
}

#[test]
fn stress_names_splicing() {
    let program = subject!(BstDelete);
    program.assert_caught(&[(LEAF, &splice_if("true"))], 6, Some("splicing. "));
    program.assert_caught(
        &[(LEAF, &splice_if("self.keys[node] != key"))],
        7,
        Some("splicing the donor"),
    );
}

#[test]
fn stress_names_preferring_the_successor() {
    let program = subject!(BstDelete);
    program.assert_caught(
        &[(LEFT_FIRST, RIGHT_FIRST)],
        6,
        Some("preferring the successor"),
    );
    let both = [(LEFT_FIRST, RIGHT_FIRST), (LEAF, &splice_if("true"))];
    program.assert_caught(&both, 6, Some("the textbook deletion"));
}

#[test]
fn stress_catches_unlisted_mistakes_and_names_none() {
    let program = subject!(BstDelete);
    program.assert_caught(&[("queue.pop_front()", "queue.pop_back()")], 7, None);
    // It splices on the failing case, but not on further ones.
    program.assert_caught(
        &[(LEAF, &splice_if("self.children[node][LEFT].is_none()"))],
        6,
        None,
    );
}

#[test]
fn the_figure_of_the_readme_is_current() {
    let svg = subject!(BstDelete).output(&["explain", "cascade.in", "--format=svg"], "");
    assert_eq!(
        svg,
        include_str!("../../../fixtures/bst-delete/cascade.svg")
    );
}

#[test]
fn a_cascade_has_a_slide_for_each_move() {
    let folder = tree_testkit::TempDir::new().unwrap();
    let arguments = [
        "explain",
        "cascade.in",
        "--steps",
        folder.path().to_str().unwrap(),
    ];
    subject!(BstDelete)
        .run(&arguments, "")
        .assert(0, &["Wrote 5 pictures"]);
}

#[test]
fn a_long_cascade_is_folded_into_one_slide() {
    let folder = tree_testkit::TempDir::new().unwrap();
    let keys = (1..=40).collect_vec();
    let arguments = ["explain", "--steps", folder.path().to_str().unwrap()];
    subject!(BstDelete).output(&arguments, case(&keys, &keys[..39]));
    assert!((41..=102).contains(&folder.path().read_dir().unwrap().count()));
    let first = std::fs::read_to_string(folder.path().join("2.svg")).unwrap();
    assert!(
        first.contains("Deletion 1 of 39: 1 (all 40 steps)"),
        "{first}"
    );
}
