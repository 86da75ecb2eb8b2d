//! The step from the binary form to the general tree, with both side by side.

use tree_core::{NodeId, Side, Tree, grouped, tr};
use tree_draw::{Figure, Mark, Panel, Sketch, Slide, Story};

use crate::test_data::guarantees::root_count;

/// Both forms with the same nodes marked. `crop` makes each small enough for its place.
pub(crate) fn both(
    tree: &Tree,
    mark: impl Fn(NodeId) -> Mark,
    crop: impl Fn(&Sketch) -> Figure,
) -> [Panel; 2] {
    let binary = Sketch::binary(tree.preorder(), |node| (tree.value(node), mark(node)));
    [
        Panel {
            label: tr!("The binary form"),
            figure: crop(&binary),
        },
        Panel {
            label: tr!("What it stands for"),
            figure: crop(&Sketch::general(tree, &mark)),
        },
    ]
}

pub(crate) fn slide(
    caption: impl IntoIterator<Item = String>,
    tree: &Tree,
    mark: impl Fn(NodeId) -> Mark,
) -> Slide {
    Slide::side_by_side(caption, both(tree, mark, |sketch| sketch.for_one_of(2)))
}

/// Tells what the two kinds of link mean, each by its first example.
pub(crate) fn tell(story: &mut Story, tree: &Tree) {
    let title = tr!("From the binary form to the general tree");
    story.heading(&title);
    let links = tr!("In the binary form, left means first child, and right means next sibling.");
    let sentences = Vec::from_iter([links].into_iter().chain(forest(tree)));
    sentences.iter().for_each(|sentence| story.say(sentence));
    story.add_slide(slide([vec![title], sentences].concat(), tree, |_| {
        Mark::None
    }));

    for side in [Side::Left, Side::Right] {
        let link = tree.preorder().find_map(|visit| {
            let (parent, _) = visit.parent.filter(|&(_, it)| it == side)?;
            Some([parent, visit.node])
        });
        let Some(ends) = link else { continue };
        let [from, to] = ends.map(|node| tree.value(node));
        let caption = match side {
            Side::Left => [
                tr!("A left link goes one level down"),
                tr!(
                    "{to} is the left child of {from}, so it is the first child of {from}.",
                    from,
                    to
                ),
            ],
            Side::Right => [
                tr!("A right link stays on its level"),
                tr!(
                    "{to} is the right child of {from}, so it is the next sibling of {from}, and not its child.",
                    from,
                    to
                ),
            ],
        };
        story.say(&caption[1]);
        let mark = |node| Mark::Current.only_if(ends.contains(&node));
        story.add_slide(slide(caption, tree, mark));
    }
}

/// The sentence for an input that is a forest.
fn forest(tree: &Tree) -> Option<String> {
    let roots = root_count(tree);
    (roots > 1).then(|| tr!("The root has a sibling, so it stands for a forest of {count} trees, searched left to right.", count = grouped(roots)))
}
