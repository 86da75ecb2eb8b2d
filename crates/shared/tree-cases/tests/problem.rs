//! What a problem gets without writing it.

use tree_cases::{Problem, fair_input, suite, tree_of};
use tree_testkit::CountBetween;

fn case(text: &str) -> Result<<CountBetween as Problem>::Input, String> {
    fair_input::<CountBetween>(text).map_err(|unfair| unfair.cause)
}

#[test]
fn the_suite_keeps_to_the_sizes_of_the_statement() {
    let cases = suite::<CountBetween>(1)
        .into_iter()
        .map(|(_, text)| case(&text).unwrap());
    let sizes: Vec<_> = cases
        .map(|input| tree_of::<CountBetween>(&input))
        .map(|tree| (tree.len(), CountBetween::sketch(&tree).levels()))
        .collect();
    assert_eq!((sizes[0], sizes.iter().max()), ((3, 2), Some(&(20, 20))));
}

#[test]
fn an_unfair_case_names_its_fault() {
    let too_large = "1 0 ".repeat(21) + "0\n1 1\n";
    let faults = [
        (
            &*too_large,
            "the tree has 21 nodes, but 1 to 20 are allowed",
        ),
        ("1 0 0\n1  1\n", "more than one space between numbers"),
        ("1 0 0\n1 9999999999\n", "a value does not fit 32 bits"),
    ];
    for (text, cause) in faults {
        assert_eq!(case(text).err().as_deref(), Some(cause));
    }
}

#[test]
fn simpler_cases_have_smaller_trees_and_smaller_values() {
    let sample = case(CountBetween::STATEMENT.sample()).unwrap();
    let simpler: Vec<_> = CountBetween::simpler_cases(&sample).collect();
    for wanted in ["2 1 0 0 3 0 0\n1 2\n", "20 0 0\n5 13\n"] {
        assert!(simpler.iter().any(|text| text == wanted), "{simpler:?}");
    }
}

#[test]
fn the_extreme_trees_have_their_size_and_the_widest_level() {
    for nodes in [1, 2, 48, 99, 5000] {
        assert_eq!(
            tree_cases::extreme_trees(nodes).map(|(_, tree)| tree.len()),
            [nodes; 3]
        );
    }
    let [(_, widest), ..] = tree_cases::extreme_trees(99);
    let depths = Vec::from_iter(widest.links().level_order().map(|(_, depth)| depth));
    assert_eq!(
        depths.chunk_by(|a, b| a == b).map(<[_]>::len).max(),
        Some(48)
    );
}
