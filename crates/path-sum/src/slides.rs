//! A slide for each path that the search tries.

use tree_core::{NodeId, Tree, tr};
use tree_draw::{Mark, Sketch, Story, abridged};

use crate::solver::path_sums;

/// The most values of a path that a caption shows.
const CAPTION_VALUES: usize = 12;

pub(crate) fn add(story: &mut Story, tree: &Tree, target: i64) {
    let general = |path: &[NodeId]| {
        let mark = |node| if path.binary_search(&node).is_ok() { Mark::Chosen } else { Mark::None };
        Sketch::general(tree, mark).close_up()
    };
    let binary = Sketch::binary(tree.preorder(), |node| (tree.value(node), Mark::None));
    let (goal, not_yet) = (tr!("The target is {target}.", target), tr!("Nothing is printed yet."));
    let links = tr!("In it, left means first child, and right means next sibling.");
    story.add_captioned_slide(
        [tr!("The input, as a binary tree"), links, not_yet.clone()],
        binary.close_up(),
    );
    story.add_captioned_slide(
        [tr!("The tree that it stands for"), goal, not_yet.clone()],
        general(&[]),
    );

    for (number, (leaf, sum)) in (1..).zip(path_sums(tree).filter(|(visit, _)| visit.is_leaf)) {
        let is_match = sum == target.into();
        if !is_match && number > Story::most_steps(tree.len()) {
            continue;
        }
        let path = tree.general_path(leaf.node);
        let values = || path.iter().map(|&node| tree.value(node));
        let terms = abridged(values().map(Term), " + ", CAPTION_VALUES);
        let title = tr!("Path {number}: {terms} = {sum}", number, terms, sum);
        if is_match {
            let rule =
                tr!("The target is {target}, and this is the leftmost path that has it.", target);
            let printed = tr!("Printed: {line}", line = abridged(values(), " ", CAPTION_VALUES));
            return story.add_captioned_slide([title, rule, printed], general(&path));
        }
        let rule = tr!("The target is {target}, so the search goes on.", target);
        story.add_captioned_slide([title, rule, not_yet.clone()], general(&path).tentative());
    }
    let rule = tr!("No path adds up to {target}, so 0 is printed.", target);
    story.add_captioned_slide(
        [tr!("No path is left"), rule, tr!("Printed: {line}", line = 0)],
        general(&[]),
    );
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
