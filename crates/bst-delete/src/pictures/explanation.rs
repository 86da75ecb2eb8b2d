//! The story of each cascade, and the final tree level by level.

use itertools::Itertools;
use tree_core::{NodeId, Noun, Side, grouped, tr};
use tree_draw::{Mark, Sketch, Slide, Story, abridged};

use crate::input::Input;
use crate::pictures::introduction;
use crate::pictures::one_move::one_move;
use crate::solver;
use crate::structures::build;
use crate::structures::cascade::{Rules, SearchTree, Step};

/// The sentences that all cascades share between them.
const CASCADE_STEPS: usize = 600;
/// The most levels, keys of one level, and keys of the answer that are shown.
const LEVELS: usize = 100;
const LEVEL_KEYS: usize = 50;
const ANSWER_KEYS: usize = 1000;
/// The most keys in a caption.
const CAPTION_KEYS: usize = 12;
/// The slides that all cascades share between them.
const CASCADE_SLIDES: usize = 100;
/// In a larger tree, each cascade gets one slide.
const MOST_NODES_FOR_MOVES: usize = 1000;

pub(crate) fn explain(input: &Input) -> Story {
    let mut story = Story::default();
    let mut tree = SearchTree::new(&input.tree);
    introduction::read_input(&mut story, input);
    story.show(sketch(&tree, &[]).close_up());

    story.heading(tr!("The rules"));
    story.end_introduction();
    introduction::state_rules(&mut story);
    story.say_in_text(tr!(
        "In the pictures, [x] is the key to delete, and (x) is a key that moves up."
    ));

    let count = input.ranks.len();
    let doomed = tr!(
        "Keys to delete: {keys}",
        keys = abridged(input.deletions().iter(), " ", CAPTION_KEYS)
    );
    story.add_slide(Slide::new(
        [tr!("The tree at the start"), doomed],
        sketch(&tree, &[]).for_slide(),
    ));
    let told = count.min(Story::most_steps(input.tree.len()));
    let mut slides_left = CASCADE_SLIDES;
    for (number, key) in (1..=told).zip(input.deletions()) {
        let title = tr!(
            "Deletion {number} of {count}: {key}",
            number,
            count = grouped(count),
            key
        );
        story.heading(&title);
        let cascade = tree.cascade(key, Rules::STATEMENT);
        story.show_step(|| sketch(&tree, &cascade).close_up());
        tell_cascade(&mut story, &tree, &cascade, (CASCADE_STEPS / told).min(100));
        let share = slides_left / (told + 1 - number);
        slides_left -= add_slides(&mut story, &title, &tree, &cascade, share);
        tree.apply(&cascade);
    }
    if count > told {
        let more = Noun("more deletion", "more deletions").count(count - told);
        story.say(tr!("(Left out: {more}.)", more));
        // A level order is an insertion order, so the solver's answer gives the final tree.
        let keys = solver::final_level_order(input);
        let rebuilt = build::search_tree(keys).expect("the keys are distinct");
        tree = SearchTree::new(&rebuilt.0);
    }
    tell_result(&mut story, &tree);
    story
}

fn sketch(tree: &SearchTree, cascade: &[Step]) -> Sketch {
    // A cascade only goes down, so its nodes are in preorder.
    let mark = |node: NodeId| match cascade.binary_search_by_key(&node, |step| step.visit.node) {
        Ok(0) => Mark::Removed,
        Ok(_) => Mark::Moved,
        Err(_) => Mark::None,
    };
    Sketch::binary(tree.links.preorder(), |node| (tree.key(node), mark(node)))
}

/// The rule that one step of a cascade follows.
fn rule(tree: &SearchTree, cascade: &[Step], index: usize) -> String {
    let key = |index: usize| tree.key(cascade[index].visit.node);
    let node = if index == 0 {
        tr!("node {key}", key = key(0))
    } else {
        tr!("the node that held {key}", key = key(index))
    };
    match cascade[index].takes_from {
        None => tr!("Rule 1: {node} is a leaf, so it is removed.", node),
        Some(Side::Left) => tr!(
            "Rule 2: {node} has a left subtree. Its largest key, {key}, moves up.",
            node,
            key = key(index + 1)
        ),
        Some(Side::Right) => tr!(
            "Rule 3: {node} has only a right subtree. Its smallest key, {key}, moves up.",
            node,
            key = key(index + 1)
        ),
    }
}

fn tell_cascade(story: &mut Story, tree: &SearchTree, cascade: &[Step], most: usize) {
    let left_out = cascade.len().saturating_sub(most);
    let gap = most / 2..most / 2 + left_out;
    for index in (0..gap.start.min(cascade.len())).chain(gap.end..cascade.len()) {
        if index == gap.end && left_out > 0 {
            let more = Noun("more step", "more steps").count(left_out);
            story.say(tr!("(Left out: {more} by the same rule.)", more));
        }
        story.say(rule(tree, cascade, index));
    }
}

/// Adds a slide for each step, or one for them all if there are more than `most`. Gives how many
/// slides that was.
fn add_slides(
    story: &mut Story,
    title: &str,
    tree: &SearchTree,
    cascade: &[Step],
    most: usize,
) -> usize {
    let count = cascade.len();
    if count > 1 && (count > most || tree.len() > MOST_NODES_FOR_MOVES) {
        let keys = cascade[1..].iter().map(|step| tree.key(step.visit.node));
        let caption = [
            tr!("{title} (all {count} steps)", title, count = grouped(count)),
            rule(tree, cascade, 0),
            tr!(
                "These keys move up in turn, and the last one's leaf is removed: {keys}",
                keys = abridged(keys, " ", CAPTION_KEYS / 2)
            ),
        ];
        story.add_slide(Slide::new(caption, sketch(tree, cascade).for_slide()));
        return 1;
    }
    for index in 0..count {
        let step = tr!(
            "{title} (step {number} of {count})",
            title,
            number = index + 1,
            count
        );
        let figure = one_move(tree, cascade, index).for_slide();
        story.add_slide(Slide::new([step, rule(tree, cascade, index)], figure));
    }
    count
}

fn tell_result(story: &mut Story, tree: &SearchTree) {
    story.heading(tr!("The final tree"));
    story.show(sketch(tree, &[]).overview());
    let order = tree
        .links
        .level_order()
        .map(|(node, depth)| (tree.key(node), depth))
        .collect_vec();
    let keys = |row: &[(i64, usize)], most| abridged(row.iter().map(|&(key, _)| key), " ", most);
    let mut levels = order.chunk_by(|a, b| a.1 == b.1);
    for (number, level) in (1..=LEVELS).zip(&mut levels) {
        story.say(tr!(
            "Level {number}: {keys}",
            number,
            keys = keys(level, LEVEL_KEYS)
        ));
    }
    if let more @ 1.. = levels.count() {
        story.say(tr!(
            "(Left out: {more}.)",
            more = Noun("more level", "more levels").count(more)
        ));
    }
    let printed = tr!("Printed: {line}", line = keys(&order, CAPTION_KEYS));
    story.add_slide(Slide::new(
        [
            tr!("The final tree"),
            tr!("The keys are printed level by level, from left to right."),
            printed,
        ],
        sketch(tree, &[]).for_slide(),
    ));
    story.answer(keys(&order, ANSWER_KEYS) + "\n");
}
