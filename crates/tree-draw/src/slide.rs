//! A figure as it goes on a slide: plain labels, marks that read in grey, arrows and a legend.

use std::collections::HashMap;

use itertools::Itertools;
use tree_core::tr;
use unicode_width::UnicodeWidthStr;

use crate::figure::Node;
use crate::layout::Spacing;
use crate::svg::{COLUMN, Page};
use crate::{Figure, Mark};

const LEVEL: usize = 64;
const NODE: usize = 36;
/// The length of an arrow's head.
const HEAD: f32 = 12.0;
const SPACING: Spacing = Spacing { gap: 2, lean: 4 };

type Point = (f32, f32);

/// Where each node stands, in a figure and in those that follow from it.
pub(crate) struct Stage {
    centres: HashMap<u32, Point>,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

fn columns(node: &Node) -> usize {
    (node.plain_label().width() + 2).max(NODE / COLUMN)
}

impl Stage {
    /// The layout of the first figure, with room in each node for any label that it gets later.
    pub(crate) fn of(figures: &[&Figure]) -> Self {
        let nodes = figures.iter().flat_map(|figure| &figure.nodes);
        let widest = nodes.map(|node| (node.place, columns(node))).into_grouping_map().max();
        let layout = figures[0].layout(SPACING, |node| widest[&node.place]);
        let centres = figures[0].nodes.iter().zip(&layout.positions).map(|(node, position)| {
            let (x, y) = (position.column * COLUMN + COLUMN / 2, position.depth * LEVEL + NODE / 2);
            (node.place, (x as f32, y as f32))
        });
        let height = (layout.levels * LEVEL).saturating_sub(LEVEL - NODE);
        Self { centres: centres.collect(), width: layout.width * COLUMN, height }
    }
}

impl Figure {
    /// The figure as a self-contained SVG document.
    pub fn to_svg(&self) -> String {
        let mut page = Page::default();
        page.figure(self, &Stage::of(&[self]));
        page.legend(&[self]);
        page.finish()
    }

    /// Whether every edge and node of `later` is in this figure too, so that both fit one stage.
    pub(crate) fn holds(&self, later: &Self) -> bool {
        let parts = |figure: &Self| {
            let edges = figure
                .nodes
                .iter()
                .flat_map(|node| node.children.iter().map(|&child| (Some(node.place), child)));
            let all = edges.chain(figure.roots.iter().map(|&root| (None, root)));
            all.map(|(parent, child)| (parent, figure.nodes[child].place, figure.nodes[child].side))
                .collect_vec()
        };
        let own = parts(self);
        parts(later).iter().all(|part| own.contains(part))
    }

    /// Each node whose key moves, with the nearest marked node above it, which takes that key.
    fn moves(&self) -> Vec<(usize, usize)> {
        let (mut takers, mut moves) = (vec![None; self.nodes.len()], Vec::new());
        for (index, node) in self.nodes.iter().enumerate() {
            let is_marked = node.mark != Mark::None && !node.is_stand_in();
            moves.extend(
                takers[index]
                    .filter(|_| is_marked && node.mark == Mark::Moved)
                    .map(|taker| (index, taker)),
            );
            // What a stand-in hides may take the key instead.
            let taker =
                if is_marked { Some(index) } else { takers[index].filter(|_| !node.is_stand_in()) };
            node.children.iter().for_each(|&child| takers[child] = taker);
        }
        moves
    }
}

impl Page {
    pub(crate) fn figure(&mut self, figure: &Figure, stage: &Stage) {
        let top = self.height as f32;
        let centre = |index: usize| {
            let (x, y) = stage.centres[&figure.nodes[index].place];
            (x, top + y)
        };
        for (index, node) in figure.nodes.iter().enumerate() {
            for &child in &node.children {
                self.body += &edge(node, centre(index), &figure.nodes[child], centre(child));
            }
        }
        for (from, to) in figure.moves() {
            let is_along_an_edge = figure.nodes[to].children.contains(&from);
            let ends = [from, to]
                .map(|index| (centre(index), (columns(&figure.nodes[index]) * COLUMN) as f32));
            self.body += &if is_along_an_edge { bow(ends) } else { straight(ends[0].0, ends[1].0) };
        }
        for (index, node) in figure.nodes.iter().enumerate() {
            self.body += &capsule(
                &node.plain_label(),
                columns(node) * COLUMN,
                node.mark,
                node.is_stand_in(),
                centre(index),
            );
        }
        self.width = self.width.max(stage.width);
        self.height += stage.height;
        if let Some(caption) = figure.caption() {
            self.space();
            self.line(&caption, false);
        }
    }

    /// What the marks in these figures mean.
    pub(crate) fn legend(&mut self, figures: &[&Figure]) {
        let meanings = [
            (Mark::Removed, tr!("deleted")),
            (Mark::Moved, tr!("moves up")),
            (Mark::Chosen, tr!("the answer")),
        ];
        let is_used =
            |mark| figures.iter().any(|figure| figure.nodes.iter().any(|node| node.mark == mark));
        let used = meanings.into_iter().filter(|&(mark, _)| is_used(mark)).collect_vec();
        if used.is_empty() {
            return;
        }
        self.height += NODE / 2;
        let mut x = 0;
        for (mark, meaning) in used {
            let (left, top) = (x, self.height + 2);
            self.body += &format!(
                "<rect x=\"{left}\" y=\"{top}\" width=\"20\" height=\"20\" rx=\"10\" {}/>",
                paint(mark)
            );
            x = self.text(x + 28, &meaning, false) + COLUMN;
        }
        self.height += 24;
    }
}

const FAINT: &str = "#656d76";
const BLUE: &str = "#0969da";
const GREEN: &str = "#1a7f37";

/// In grey, a mark is a dashed outline, a heavy outline or a dark filling.
fn paint(mark: Mark) -> String {
    let (stroke, fill, width, dashes) = match mark {
        Mark::None => (FAINT, "#ffffff", 1.5, ""),
        Mark::Removed => ("#cf222e", "#ffebe9", 2.5, r#" stroke-dasharray="6 4""#),
        Mark::Moved => (BLUE, "#ddf4ff", 4.0, ""),
        Mark::Chosen => (GREEN, GREEN, 2.5, ""),
    };
    format!("fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{width}\"{dashes}")
}

/// An edge runs from under its parent to the top of its child, so it never crosses a third node.
fn edge(parent: &Node, from: Point, child: &Node, to: Point) -> String {
    let is_chosen = parent.mark == Mark::Chosen && child.mark == Mark::Chosen;
    let (stroke, width) = if is_chosen { (GREEN, 4.0) } else { (FAINT, 1.5) };
    let dots =
        if parent.is_stand_in() || child.is_stand_in() { r#" stroke-dasharray="2 4""# } else { "" };
    let half = NODE as f32 / 2.0;
    let (x1, y1, x2, y2) = (from.0, from.1 + half, to.0, to.1 - half);
    format!(
        "<path d=\"M{x1} {y1}L{x2} {y2}\" stroke=\"{stroke}\" stroke-width=\"{width}\"{dots}/>\n"
    )
}

fn capsule(label: &str, width: usize, mark: Mark, is_stand_in: bool, (x, y): Point) -> String {
    let (left, top) = (x - width as f32 / 2.0, y - NODE as f32 / 2.0);
    let radius = if is_stand_in { 4 } else { NODE / 2 };
    let ink = if mark == Mark::Chosen { r##" fill="#ffffff" font-weight="bold""## } else { "" };
    format!(
        "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{NODE}\" rx=\"{radius}\" {}/>\
         <text x=\"{x}\" y=\"{}\" text-anchor=\"middle\"{ink}>{label}</text>\n",
        paint(mark),
        y + 5.5
    )
}

/// An arrow beside an edge: from a child up to the side of its parent, each given with its width.
fn bow([(from, from_width), (to, to_width)]: [(Point, f32); 2]) -> String {
    let side = if from.0 < to.0 { -1.0 } else { 1.0 };
    let tip = (to.0 + side * (to_width / 2.0 + 3.0), to.1);
    let start = (from.0 + side * from_width / 4.0, from.1 - NODE as f32 / 3.0);
    let outer = if side < 0.0 { start.0.min(tip.0 - HEAD) } else { start.0.max(tip.0 + HEAD) };
    arrow(start, (outer + side * 8.0, to.1), tip)
}

/// An arrow from the top of a node to the bottom of an ancestor.
fn straight(from: Point, to: Point) -> String {
    let start = (from.0, from.1 - NODE as f32 / 2.0);
    arrow(start, start, (to.0, to.1 + NODE as f32 / 2.0 + 4.0))
}

/// A curve that is drawn towards `bend`, with a head at `tip`.
fn arrow((x, y): Point, bend: Point, tip: Point) -> String {
    let length = ((tip.0 - bend.0).powi(2) + (tip.1 - bend.1).powi(2)).sqrt();
    let (dx, dy) = (
        f32::from(((tip.0 - bend.0) / length * HEAD) as i8),
        f32::from(((tip.1 - bend.1) / length * HEAD) as i8),
    );
    let (end_x, end_y) = (tip.0 - dx, tip.1 - dy);
    format!(
        "<path d=\"M{x} {y}Q{} {} {end_x} {end_y}\" fill=\"none\" stroke=\"{BLUE}\" stroke-width=\"2.5\"/>\
         <path d=\"M{} {}L{} {}l{} {dx}Z\" fill=\"{BLUE}\"/>\n",
        bend.0,
        bend.1,
        tip.0,
        tip.1,
        end_x + dy / 2.0,
        end_y - dx / 2.0,
        -dy
    )
}
