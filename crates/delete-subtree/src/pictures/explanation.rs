//! The story of each deletion. It follows the statement, and shares no code with the solver.

use std::ops::Range;

use tree_core::{NodeId, Noun, Tree, grouped, tr};
use tree_draw::{Mark, Sketch, Slide, Story, TypedLine, abridged};

use crate::input::Input;

/// The most values that a step shows of its line, and that the answer shows of all lines together.
const STEP_VALUES: usize = 16;
const ANSWER_VALUES: usize = 8000;

/// What is left of a tree.
struct Remains<'a> {
    tree: &'a Tree,
    /// For each node, the index of the deletion that took it.
    taken_by: Vec<Option<u8>>,
    inorder: Vec<NodeId>,
}

pub(crate) fn explain(input: &Input) -> Story {
    let Input {
        tree,
        values,
        nodes,
        ..
    } = input;
    let mut story = Story::default();
    let mut answer = String::new();
    let mut remains = Remains {
        tree,
        taken_by: vec![None; tree.len()],
        inorder: tree.inorder().collect(),
    };
    let sizes = tree.subtree_sizes();
    let steps = values.len().min(Story::most_steps(tree.len()));

    let later_lines = vec![
        TypedLine::new([values.len()], tr!("Line 2 is the number of deletions.")),
        TypedLine::new(
            values,
            tr!("Each later line has a value to delete. Here they stand in a row."),
        ),
    ];
    story.read_marked_input(tree, later_lines);
    story.show(remains.sketch(0..0).close_up());
    story.end_introduction();

    story.say(tr!("A deletion takes a node and everything below it."));
    story.say_in_text(tr!("The nodes that go are in [brackets]."));
    let doomed = tr!(
        "Values to delete: {values}",
        values = abridged(values.iter(), " ", STEP_VALUES)
    );
    story.add_slide(Slide::new(
        [tr!("The tree at the start"), doomed],
        remains.sketch(0..0).for_slide(),
    ));

    for (step, (&value, &node)) in values.iter().zip(nodes).enumerate().take(steps) {
        let title = tr!(
            "Deletion {number} of {count}: {key}",
            number = step + 1,
            count = grouped(values.len()),
            key = value
        );
        story.heading(&title);
        let (sketch, sentences) = match node.filter(|&node| remains.has(node)) {
            None => {
                if step == 0 {
                    story.show(remains.sketch(0..0).close_up());
                }
                let taken_by = node.and_then(|node| remains.taken_by[node.index()]);
                answer += "0";
                (
                    remains.sketch(0..0),
                    [
                        why_absent(value, taken_by.map(usize::from), values),
                        tr!("Printed: {line}", line = 0),
                    ],
                )
            }
            Some(node) => {
                let subtree = node.index()..node.index() + sizes[node.index()] as usize;
                let sketch = remains.sketch(subtree.clone());
                story.show_step(|| sketch.close_up());
                let taken = Noun("node", "nodes").count(remains.take(subtree, step as u8));
                let printed = if remains.inorder.is_empty() {
                    tr!("Nothing is left, so an empty line is printed.")
                } else {
                    answer += &(remains.line(ANSWER_VALUES / steps.max(8)) + " ");
                    tr!(
                        "Printed, the inorder of the rest: {line}",
                        line = remains.line(STEP_VALUES)
                    )
                };
                (
                    sketch,
                    [
                        tr!("The subtree at {value} goes: {taken}.", value, taken),
                        printed,
                    ],
                )
            }
        };
        sentences.iter().for_each(|sentence| story.say(sentence));
        story.add_slide(Slide::new(
            [title].into_iter().chain(sentences),
            sketch.for_slide(),
        ));
        answer.push('\n');
    }
    if (1..tree.len()).contains(&remains.inorder.len()) && steps == values.len() {
        story.heading(tr!("The final tree"));
        story.show(remains.sketch(0..0).close_up());
        story.add_slide(Slide::new(
            [tr!("The final tree"), tr!("Nothing more is printed.")],
            remains.sketch(0..0).for_slide(),
        ));
    }
    if values.is_empty() {
        story.say(tr!("There are no deletions, so nothing is printed."));
    } else if steps < values.len() {
        let more = Noun("more deletion", "more deletions").count(values.len() - steps);
        answer += &(tr!("(left out here and above: {more})", more) + "\n");
    }
    story.answer(answer);
    story
}

fn why_absent(value: i64, taken_by: Option<usize>, values: &[i64]) -> String {
    match taken_by.map(|step| (step + 1, values[step])) {
        None => tr!("{value} is absent: it was never in the tree.", value),
        Some((number, top)) if top == value => {
            tr!(
                "{value} is absent: deletion {number} already took it.",
                value,
                number
            )
        }
        Some((number, top)) => tr!(
            "{value} is absent: deletion {number} took it with the subtree at {top}.",
            value,
            number,
            top
        ),
    }
}

impl Remains<'_> {
    fn has(&self, node: NodeId) -> bool {
        self.taken_by[node.index()].is_none()
    }

    /// Takes what is left of a range of the preorder, and returns how many nodes that was.
    fn take(&mut self, subtree: Range<usize>, step: u8) -> usize {
        let before = self.inorder.len();
        self.inorder.retain(|node| !subtree.contains(&node.index()));
        self.taken_by[subtree]
            .iter_mut()
            .for_each(|taker| _ = taker.get_or_insert(step));
        before - self.inorder.len()
    }

    fn sketch(&self, going: Range<usize>) -> Sketch {
        let visits = self.tree.preorder().filter(|visit| self.has(visit.node));
        let mark = |node: NodeId| Mark::Removed.only_if(going.contains(&node.index()));
        Sketch::binary(visits, |node| (self.tree.value(node), mark(node)))
    }

    fn line(&self, most: usize) -> String {
        abridged(
            self.inorder.iter().map(|&node| self.tree.value(node)),
            " ",
            most,
        )
    }
}
