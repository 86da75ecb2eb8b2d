//! The test suite: from the sample, through the corner cases, to the largest legal input.

use tree_cases::{Random, Shape};
use tree_core::grouped;

use crate::Problem;

/// Each case's purpose and text.
pub(crate) fn cases<P: Problem>(seed: u64) -> Vec<(String, String)> {
    let (statement, mut random) = (P::STATEMENT, Random::new(seed));
    let most = *statement.nodes.end();
    let by_hand = [("the sample", statement.sample)].into_iter().chain(P::CORNER_CASES.to_vec());
    let mut cases: Vec<_> = by_hand.map(|(purpose, text)| (purpose.into(), text.into())).collect();
    let medium = [(Shape::Random, 10), (Shape::Random, 30)];
    for (shape, nodes) in medium.into_iter().chain(statement.shapes.iter().map(|&s| (s, most))) {
        let purpose = format!("{} nodes, shape {}", grouped(nodes), shape.name());
        cases.push((purpose, P::generate(shape, nodes, &mut random)));
    }
    let purpose = "the largest legal input, with long values".to_owned();
    cases.push((purpose, P::largest_case(&mut random)));
    cases
}
