//! What a story tells before its first deletion: the input, how it becomes the tree, and the rules.

use std::collections::HashMap;
use std::iter;

use itertools::Itertools;
use tree_core::{NodeId, Side, Tree, tr, translated};
use tree_draw::{Mark, Panel, ReadingStep, Sketch, Slide, Story, TypedLine, placement};

use crate::input::Input;
use crate::pictures::one_move::one_move;
use crate::structures::build;
use crate::structures::cascade::{Rules, SearchTree};

pub(crate) fn read_input(story: &mut Story, input: &Input) {
    let meaning = if input.out_of_preorder.is_none() {
        tr!(
            "Line 2 is the search tree in preorder: a node, its left subtree, and then its right subtree."
        )
    } else {
        tr!(
            "Line 2 should be the search tree in preorder. This one is not, so it is taken as an order of insertion."
        )
    };
    let keys = TypedLine::new(&input.first_keys, meaning);
    story.show_input(vec![
        TypedLine::new([input.tree.len()], tr!("Line 1 is the number of keys.")),
        keys.clone(),
        TypedLine::new(
            [input.ranks.len()],
            tr!("Line 3 is the number of deletions."),
        ),
        TypedLine::new(
            input.deletions(),
            tr!("Line 4 has the keys to delete, in order."),
        ),
    ]);
    let method = tr!(
        "Insert the keys in their order. Each starts at the root, and goes left at a larger key and right at a smaller one."
    );
    let first_keys = &input.first_keys[..input.first_keys.len().min(ReadingStep::MOST)];
    story.read_tree(method, &keys, input.tree.len(), insertions(first_keys));
}

fn insertions(keys: &[i64]) -> Vec<ReadingStep> {
    let tree = tree_of(keys);
    let visits: HashMap<i64, _> = tree
        .preorder()
        .map(|visit| (tree.value(visit.node), visit))
        .collect();
    let above = |&(node, _): &(NodeId, Side)| visits[&tree.value(node)].parent;
    let step = |(index, key): (usize, &i64)| {
        let visit = visits[key];
        let way_up = iter::successors(visit.parent, above).collect_vec();
        let comparisons = way_up.iter().rev().map(|&(node, side)| {
            let sign = if side == Side::Left { '<' } else { '>' };
            format!("{key} {sign} {}", tree.value(node))
        });
        let comparisons = comparisons.collect_vec().join(translated(", "));
        let mut sentence = placement(&tree, visit);
        if index > 0 {
            sentence = tr!("{comparisons}, so {sentence}", comparisons, sentence);
        }
        let is_read = |node| keys[..=index].contains(&tree.value(node));
        let so_far = tree.preorder().filter(|it| is_read(it.node));
        let label = |node| (tree.value(node), Mark::Current.only_if(node == visit.node));
        ReadingStep {
            words: index..index + 1,
            sentence,
            figure: Sketch::binary(so_far, label).close_up(),
        }
    };
    keys.iter().enumerate().map(step).collect()
}

/// On its slide, each rule has a small tree and a key whose deletion follows it.
pub(crate) fn state_rules(story: &mut Story) {
    let rules: [(_, &[_], _); 3] = [
        (tr!("Rule 1: a leaf is removed."), &[4, 2, 1, 3, 5], 1),
        (
            tr!("Rule 2: a node with a left subtree takes the largest key there."),
            &[4, 2, 1, 3, 5],
            4,
        ),
        (
            tr!("Rule 3: a node with only a right subtree takes the smallest key there."),
            &[1, 3, 2, 4],
            1,
        ),
    ];
    let mut panels = Vec::new();
    for (label, keys, key) in rules {
        story.say(&label);
        let tree = SearchTree::new(&tree_of(keys));
        let figure = one_move(&tree, &tree.cascade(key, Rules::STATEMENT), 0).close_up();
        panels.push(Panel { label, figure });
    }
    let next = tr!("The node that gave its key is deleted next, by the same rules.");
    story.say(&next);
    story.add_slide(Slide::side_by_side([tr!("The rules"), next], panels));
}

fn tree_of(keys: &[i64]) -> Tree {
    let (tree, _) = build::search_tree(keys.to_vec()).expect("the keys are distinct");
    tree
}
