//! The story of the search: every path from left to right, and why one wins.

use tree_core::{NodeId, Noun, Tree, grouped, tr};
use tree_draw::{Sketch, Story, TypedLine, abridged};

use crate::input::Input;
use crate::pictures::forms;
use crate::pictures::slides::{self, Term};
use crate::solver::path_sums;

/// The most values that a listed path shows, and that the answer shows.
const PATH_VALUES: usize = 50;
const ANSWER_VALUES: usize = 1000;
/// Past the paths that are all listed, this many matches still are.
const LATER_MATCHES: usize = 5;

pub(crate) fn explain(Input { tree, target }: &Input) -> Story {
    let (lines, winner) = list_paths(tree, i128::from(*target));
    let path = winner.map_or(Vec::new(), |leaf| tree.general_path(leaf));
    let mut story = Story::default();
    let last_line = TypedLine::new([target], tr!("Line 2 is the target."));
    story.read_marked_input(tree, vec![last_line]);
    story.end_introduction();
    forms::tell(&mut story, tree);
    story.show_side_by_side(forms::both(tree, slides::chosen(&path), Sketch::overview));
    slides::add(&mut story, tree, *target);

    story.heading(tr!(
        "Paths from left to right, looking for {target}",
        target
    ));
    lines.into_iter().for_each(|line| story.say(line));
    let mut inner = path_sums(tree).take_while(|(visit, _)| Some(visit.node) != winner);
    if let Some((visit, _)) = inner.find(|&(_, sum)| sum == i128::from(*target)) {
        story.say(slides::no_leaf(*target, visit.value));
    }
    if path.is_empty() {
        story.say(tr!("No path adds up to {target}, so 0 is printed.", target));
        story.answer("0\n".to_owned());
    } else {
        story.say_in_text(tr!(
            "The winning path is marked with *stars* in the picture."
        ));
        story.answer(
            abridged(
                path.iter().map(|&node| tree.value(node)),
                " ",
                ANSWER_VALUES,
            ) + " \n",
        );
    }
    story
}

/// A line for each path worth listing, and the leaf of the first match.
fn list_paths(tree: &Tree, target: i128) -> (Vec<String>, Option<NodeId>) {
    let mut lines = Vec::new();
    let mut path = Vec::new();
    let mut winner = None;
    let mut paths = 0;
    let mut matches = 0;
    for (visit, sum) in path_sums(tree) {
        path.truncate(visit.depth);
        path.push(Term(visit.value));
        if !visit.is_leaf {
            continue;
        }
        let is_match = sum == target;
        paths += 1;
        matches += usize::from(is_match);
        if paths <= Story::most_steps(tree.len()) || is_match && matches <= LATER_MATCHES {
            let remark = match (is_match, winner) {
                (false, _) => String::new(),
                (true, None) => format!("  <- {}", tr!("the leftmost match")),
                (true, Some(_)) => format!("  <- {}", tr!("a match too, but further right")),
            };
            let terms = abridged(path.iter(), " + ", PATH_VALUES);
            lines.push(
                tr!(
                    "Path {number}: {terms} = {sum}",
                    number = grouped(paths),
                    terms,
                    sum
                ) + &remark,
            );
        }
        winner = winner.or(is_match.then_some(visit.node));
    }
    if lines.len() < paths {
        let left_out = grouped(paths - lines.len());
        let paths = grouped(paths);
        let matches = Noun("match", "matches").count(matches);
        lines.push(tr!(
            "({left_out} of {paths} paths left out; {matches} in all.)",
            left_out,
            paths,
            matches
        ));
    }
    (lines, winner)
}
