//! The start of a story: the input as it was typed, and how its tree is read from it.

use std::ops::Range;

use itertools::{Itertools, chain};
use tree_core::{NodeId, Noun, Side, Tree, Visit, tr};

use crate::figure::{Figure, Mark};
use crate::sketch::Sketch;
use crate::slide::Slide;
use crate::story::Story;
use crate::typed::TypedLine;

/// How many characters of a typed line a story's text shows.
const TEXT_COLUMNS: usize = 78;

/// What reading one node does.
pub struct ReadingStep {
    /// The indices of the words that are read, in the tree's line.
    pub words: Range<usize>,
    /// What becomes of them.
    pub sentence: String,
    /// The tree so far, with the new node marked.
    pub figure: Figure,
}

impl ReadingStep {
    /// How many nodes are read one by one. The others would teach nothing new.
    pub const MOST: usize = 8;
}

impl Story {
    /// Shows the lines of the input with their meanings.
    pub fn show_input(&mut self, lines: Vec<TypedLine>) {
        self.heading(tr!("The input"));
        for line in &lines {
            self.say(&line.meaning);
            self.quote(line.to_text(TEXT_COLUMNS));
        }
        let mut slide = Slide::side_by_side([tr!("The input")], []);
        slide.typed_lines = lines;
        self.add_slide(slide);
    }

    /// Tells how a tree of this many nodes is read from its line. `method` says that in general.
    pub fn read_tree(
        &mut self,
        method: String,
        line: &TypedLine,
        nodes: usize,
        steps: Vec<ReadingStep>,
    ) {
        self.heading(tr!("Reading the tree"));
        self.say(method);
        let last = steps.len();
        let left_out = (nodes > last).then(|| {
            let more = Noun("more node", "more nodes").count(nodes - last);
            tr!("(Left out: {more} by the same rule.)", more)
        });
        for (number, step) in (1..).zip(steps) {
            let line = line.reading(step.words);
            self.say(tr!(
                "Read {words}: {sentence}",
                words = line.current_words(),
                sentence = &step.sentence
            ));
            let title = tr!("Reading the tree: node {number} of {nodes}", number, nodes);
            let ending = left_out.clone().filter(|_| number == last);
            let mut slide = Slide::new(chain([title, step.sentence], ending), step.figure);
            slide.typed_lines.push(line);
            self.add_slide(slide);
        }
        if let Some(left_out) = left_out {
            self.say(left_out);
        }
    }

    /// Shows an input whose first line is the marked preorder of a tree, and tells how that is read.
    pub fn read_marked_input(&mut self, tree: &Tree, later_lines: Vec<TypedLine>) {
        let line = TypedLine::new(
            tree.marked().map(|value| value.unwrap_or(0)),
            tr!(
                "Line 1 is the tree in preorder: a node, its left subtree, and then its right subtree. A 0 is an empty subtree."
            ),
        );
        self.show_input([vec![line.clone()], later_lines].concat());
        let method =
            tr!("Each number takes the next free place in that order. A 0 leaves its place empty.");
        self.read_tree(method, &line, tree.len(), marked_steps(tree));
    }
}

/// A step reads a value, and the zeros after it.
fn marked_steps(tree: &Tree) -> Vec<ReadingStep> {
    let visits = tree.preorder().take(ReadingStep::MOST + 1).collect_vec();
    let mut steps = Vec::new();
    // The last of these is the next to be taken.
    let mut free_places: Vec<(NodeId, Side)> = Vec::new();
    let mut start = 0;
    for (index, &visit) in visits.iter().enumerate().take(ReadingStep::MOST) {
        free_places.pop();
        free_places.extend([(visit.node, Side::Right), (visit.node, Side::Left)]);
        let next_place = visits.get(index + 1).and_then(|next| next.parent);
        let mut sentence = placement(tree, visit);
        let mut end = start + 1;
        let mut empty_places = Vec::new();
        while let Some(place) = free_places.pop_if(|place| Some(*place) != next_place) {
            empty_places.push(place_name(tree, place));
            end += 1;
        }
        if !empty_places.is_empty() {
            let places = empty_places.join(tree_core::translated(", "));
            sentence = tr!("{sentence} Empty: {places}.", sentence, places);
        }
        let mark = |node| Mark::Current.only_if(node == visit.node);
        let so_far = visits[..=index].iter().copied();
        steps.push(ReadingStep {
            words: start..end,
            sentence,
            figure: Sketch::binary(so_far, |node| (tree.value(node), mark(node))).close_up(),
        });
        start = end;
    }
    steps
}

/// The sentence that says where a node goes.
pub fn placement(tree: &Tree, Visit { node, parent }: Visit) -> String {
    let value = tree.value(node);
    match parent.map(|(parent, side)| (tree.value(parent), side)) {
        None => tr!("{value} is the root.", value),
        Some((parent, Side::Left)) => {
            tr!("{value} becomes the left child of {parent}.", value, parent)
        }
        Some((parent, Side::Right)) => {
            tr!(
                "{value} becomes the right child of {parent}.",
                value,
                parent
            )
        }
    }
}

fn place_name(tree: &Tree, (parent, side): (NodeId, Side)) -> String {
    let parent = tree.value(parent);
    match side {
        Side::Left => tr!("left of {parent}", parent),
        Side::Right => tr!("right of {parent}", parent),
    }
}
