//! What every picture must keep to, and a few pictures to look at.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tree_core::{Side, Tree};
use tree_draw::{Figure, Mark, Sketch, Story, TextStyle};

fn binary(tree: &Tree, marked: Option<i64>) -> Sketch {
    let mark = |value| {
        if Some(value) == marked {
            Mark::Removed
        } else {
            Mark::None
        }
    };
    Sketch::binary(tree.preorder(), |node| {
        (tree.value(node), mark(tree.value(node)))
    })
}

fn figure(marked: &[i64]) -> Figure {
    binary(&Tree::from_marked(marked), None).overview()
}

fn narrow(width: usize) -> TextStyle {
    TextStyle {
        width,
        ..TextStyle::PLAIN
    }
}

#[test]
fn a_lone_left_child_differs_from_a_lone_right_one() {
    let left = figure(&[1, 2]);
    let right = figure(&[1, 0, 2]);
    assert_eq!(left.to_text(TextStyle::PLAIN), "  1\n┌─┘\n2\n");
    assert_eq!(
        right.to_text(TextStyle {
            ascii: true,
            ..TextStyle::PLAIN
        }),
        "1\n+-+\n  2\n"
    );
    assert_eq!(left.to_text(narrow(2)), " 1\n┌┘\n2\n");
    assert_eq!(left.to_text(narrow(1)), "1\n└─L 2\n");
    assert_eq!(right.to_text(narrow(1)), "1\n└─R 2\n");
    assert_ne!(left.to_svg(), right.to_svg());
    assert_ne!(left.to_dot(), right.to_dot());
}

#[test]
fn a_deep_outline_continues_in_parts() {
    let chain = figure(&(1..=32).flat_map(|value| [value, 0]).collect_vec());
    insta::assert_snapshot!(chain.to_text(narrow(31)));
}

#[test]
fn a_close_up_keeps_the_root_and_the_mark_in_view() {
    let chain = Tree::from_marked(&(1..=1_000_000).collect_vec());
    insta::assert_snapshot!(
        binary(&chain, Some(654_321))
            .close_up()
            .to_text(TextStyle::PLAIN)
    );
}

#[test]
fn hidden_siblings_share_a_stand_in() {
    let star = (2..=1_000_000).flat_map(|value| [value, 0]);
    let star = Tree::from_marked(&[1].into_iter().chain(star).collect_vec());
    let mark = |node| {
        if star.value(node) == 5000 {
            Mark::Chosen
        } else {
            Mark::None
        }
    };
    insta::assert_snapshot!(
        Sketch::general(&star, mark)
            .close_up()
            .to_text(TextStyle::PLAIN)
    );
}

#[test]
fn nodes_keep_their_places_from_step_to_step() {
    let tree = Tree::from_marked(&[1, 2, 3, 0, 0, 4, 0, 0, 5, 0, 0]);
    let mut story = Story::default();
    story.show(binary(&tree, Some(2)).overview());
    let rest = tree
        .preorder()
        .filter(|visit| [1, 5].contains(&tree.value(visit.node)));
    story.show(Sketch::binary(rest, |node| (tree.value(node), Mark::None)).overview());
    let [before, after] = story.to_svg_steps().try_into().unwrap();
    assert_eq!(
        capsules(&after)[..2],
        [capsules(&before)[0], capsules(&before)[4]]
    );
    assert_eq!(before.lines().next(), after.lines().next());
    assert!(before.contains(">2<") && before.contains(">deleted<") && !before.contains("[2]"));
}

#[test]
fn a_small_tree_fills_its_slide() {
    let tree = Tree::from_marked(&[1, 2, 3, 0, 0, 4, 0, 0, 5, 0, 0]);
    let mut story = Story::default();
    story.show(binary(&tree, None).overview());
    let slide = story.to_svg_steps().remove(0);
    let (_, rest) = slide.split_once("scale(").unwrap();
    let scale: f32 = rest.split_once(')').unwrap().0.parse().unwrap();
    let ends = capsules(&slide).into_iter().flat_map(|it| [it[0], it[1]]);
    let (left, right) = ends.minmax().into_option().unwrap();
    assert!(scale > 1.5 && (right - left) * scale > 700.0, "{slide}");
}

#[test]
fn chinese_wraps_by_display_width_and_strands_no_punctuation() {
    assert_eq!(
        narrow(10).wrap("删除一个结点，再输出 a-b c。"),
        "删除一个结\n点，再输出\na-b c。\n"
    );
    assert_eq!(narrow(10).wrap("删除叶结点，完"), "删除叶结\n点，完\n");
}

/// Trees of up to some hundred nodes with distinct values of many widths.
fn trees() -> impl Strategy<Value = Tree> {
    prop::collection::vec((prop::bool::weighted(0.56), 0..8u32), 0..600).prop_map(|steps| {
        let marked = (1..).zip(steps).map(|(serial, (is_node, digits))| {
            i64::from(is_node) * (-10i64).pow(digits) * (1000 + serial)
        });
        Tree::from_marked(&marked.collect_vec())
    })
}

/// The left and right end and the top of each node's outline.
fn capsules(svg: &str) -> Vec<[f32; 3]> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let capsules = document
        .descendants()
        .filter(|tag| tag.has_tag_name("rect"))
        .skip(1);
    let number = |tag: roxmltree::Node, name| tag.attribute(name).unwrap().parse::<f32>().unwrap();
    let ends = |tag| {
        [
            number(tag, "x"),
            number(tag, "x") + number(tag, "width"),
            number(tag, "y"),
        ]
    };
    capsules.map(ends).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn text_fits_and_accounts_for_every_node(tree in trees(), width in 40..200usize, general: bool) {
        let sketch = if general {
            Sketch::general(&tree, |_| Mark::None)
        } else {
            binary(&tree, None)
        };
        let text = sketch.overview().to_text(narrow(width));
        prop_assert!(text.lines().all(|line| line.chars().count() <= width), "{text}");
        let picture = text.lines().filter(|line| !line.starts_with('('));
        let words = picture.flat_map(str::split_whitespace).collect_vec();
        let shown = tree.values().iter().filter(|value| words.contains(&&*value.to_string()));
        let hidden = words.iter().filter_map(|word| word.strip_prefix('+')?.parse::<usize>().ok());
        prop_assert_eq!(shown.count() + hidden.sum::<usize>(), tree.len(), "{}", text);
    }

    #[test]
    fn no_arrow_passes_behind_a_node(tree in trees(), side in prop::sample::select(vec![Side::Left, Side::Right])) {
        // The root takes the key from the inner end of one of its subtrees.
        let links = tree.links();
        let top = links.root().and_then(|root| links.child(root, side));
        let donor = std::iter::successors(top, |&node| links.child(node, side.other())).last();
        let mark = |node| match node {
            _ if Some(node) == links.root() => Mark::Removed,
            _ if Some(node) == donor => Mark::Moved,
            _ => Mark::None,
        };
        let svg = Sketch::binary(tree.preorder(), |node| (tree.value(node), mark(node))).overview().to_svg();
        let points = svg.split("points=\"").skip(1).flat_map(|rest| rest.split('"').next().unwrap().split([' ', ',']));
        let points = points.map(|number| number.parse::<f32>().unwrap()).tuples::<(_, _)>().collect_vec();
        prop_assert!(donor.is_none() || tree.len() > 250 || points.len() >= 2);
        let capsules = capsules(&svg);
        for ((from, to), step) in points.iter().tuple_windows().cartesian_product(1..10u8) {
            let along = |a: f32, b: f32| a + (b - a) * f32::from(step) / 10.0;
            let x = along(from.0, to.0);
            let y = along(from.1, to.1);
            prop_assert!(!capsules.iter().any(|&[left, right, top]| left < x && x < right && top < y && y < top + 36.0));
        }
    }

    #[test]
    fn svg_nodes_do_not_overlap(tree in trees()) {
        let capsules = capsules(&binary(&tree, None).overview().to_svg());
        prop_assert!(capsules.len() >= tree.len().min(125));
        for [a, b] in capsules.iter().array_combinations() {
            prop_assert!(a[2] != b[2] || a[1] < b[0] || b[1] < a[0], "{a:?} meets {b:?}");
        }
    }
}
