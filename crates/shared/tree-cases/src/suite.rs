//! The test suite: from the sample, through the corner cases, to the statement's bounds and to composed shapes.

use itertools::Itertools;
use tree_core::{grouped, tr, translated};

use crate::compose::fixed::fixed_cases;
use crate::problem::{Problem, random_case};
use crate::random::Random;
use crate::shape::Shape;

/// Each case's purpose and text. Files are numbered in this order, so new kinds go at the end.
pub fn suite<P: Problem>(seed: u64) -> Vec<(String, String)> {
    let statement = P::STATEMENT;
    let mut random = Random::new(seed);
    let mut cases = vec![(tr!("the sample"), statement.sample().to_owned())];
    cases.extend(
        P::CORNER_CASES
            .iter()
            .map(|&(purpose, text)| (translated(purpose).into(), text.into())),
    );
    let medium = [10, 30].map(|nodes| (Shape::Random, statement.nearest_size(nodes)));
    let largest = statement
        .shapes
        .iter()
        .map(|&shape| (shape, *statement.nodes.end()));
    for (shape, nodes) in medium.into_iter().chain(largest).dedup() {
        let purpose = tr!(
            "{nodes} nodes, shape {shape}",
            nodes = grouped(nodes),
            shape = shape.title()
        );
        cases.push((purpose, random_case::<P>(shape, nodes, &mut random)));
    }
    cases.push((
        tr!("the largest legal input, with long values"),
        P::largest_case(&mut random),
    ));
    cases.extend(
        statement.samples[1..]
            .iter()
            .map(|&text| (tr!("a further sample"), text.into())),
    );
    cases.extend(P::boundary_cases(&mut random));
    for (purpose, mut recipe) in fixed_cases(*statement.nodes.end(), &mut random) {
        cases.push((purpose, P::compose(&mut recipe)));
    }
    cases
}
