//! A slide for each path that the search tries.

use tree_core::{NodeId, Tree, tr};
use tree_draw::{Mark, Sketch, Slide, Story, abridged};

use crate::pictures::forms;
use crate::solver::path_sums;

/// The most values of a path that a caption shows.
const CAPTION_VALUES: usize = 8;

pub(crate) fn add(story: &mut Story, tree: &Tree, target: i64) {
    let general = |path: &[NodeId]| Sketch::general(tree, chosen(path)).for_slide();
    let stops = path_sums(tree).filter(|&(visit, sum)| visit.is_leaf || sum == target.into());
    let mut number = 0;
    for (slide, (end, sum)) in stops.enumerate() {
        let is_match = end.is_leaf && sum == target.into();
        number += usize::from(end.is_leaf);
        if !is_match && slide >= Story::most_steps(tree.len()) {
            continue;
        }
        let path = tree.general_path(end.node);
        let values = || path.iter().map(|&node| tree.value(node));
        let terms = abridged(values().map(Term), " + ", CAPTION_VALUES);
        let title = tr!("Path {number}: {terms} = {sum}", number, terms, sum);
        if is_match {
            let rule = tr!(
                "The target is {target}, and this is the leftmost path that has it.",
                target
            );
            let printed = tr!(
                "Printed: {line}",
                line = abridged(values(), " ", CAPTION_VALUES)
            );
            return story.add_slide(forms::slide([title, rule, printed], tree, chosen(&path)));
        }
        let caption = if end.is_leaf {
            [
                title,
                tr!("The target is {target}, so the search goes on.", target),
            ]
        } else {
            [
                tr!("On the way: {terms} = {sum}", terms, sum),
                no_leaf(target, end.value),
            ]
        };
        story.add_slide(Slide::new(caption, general(&path).tentative()));
    }
    let rule = tr!("No path adds up to {target}, so 0 is printed.", target);
    story.add_slide(Slide::new(
        [
            tr!("No path is left"),
            rule,
            tr!("Printed: {line}", line = 0),
        ],
        general(&[]),
    ));
}

/// Marks the nodes of a path.
pub(crate) fn chosen(path: &[NodeId]) -> impl Fn(NodeId) -> Mark {
    |node| Mark::Chosen.only_if(path.binary_search(&node).is_ok())
}

/// The sentence for an inner node at which the sum is the target.
pub(crate) fn no_leaf(target: i64, value: i64) -> String {
    tr!(
        "The sum reaches {target} at node {value}, but that is no leaf, so no path ends there.",
        target,
        value
    )
}

/// A value in a sum, where a negative one needs parentheses.
pub(crate) struct Term(pub(crate) i64);

impl std::fmt::Display for Term {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            value @ ..0 => write!(formatter, "({value})"),
            value => write!(formatter, "{value}"),
        }
    }
}
