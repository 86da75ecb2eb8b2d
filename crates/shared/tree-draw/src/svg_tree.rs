//! A figure in SVG: plain labels, marks that read in grey, arrows and a legend.

use std::collections::HashMap;
use std::iter;

use itertools::Itertools;
use tree_core::{Side, tr};
use unicode_width::UnicodeWidthStr;

use crate::figure::{Figure, Mark, Node};
use crate::layout::Spacing;
use crate::svg::{AMBER, COLUMN, FAINT, LINE, Page};

const LEVEL: usize = 64;
const NODE: usize = 36;
/// The length of an arrow's head.
const HEAD: f32 = 14.0;
const SPACING: Spacing = Spacing { gap: 2, lean: 4 };

/// The distances between nodes grow at most this many times, across and down.
const MOST_STRETCH: Point = (3.5, 1.6);

type Point = (f32, f32);

/// Where each node stands, in a figure and in those that follow from it.
pub(crate) struct Placement {
    centres: HashMap<u32, Point>,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

fn columns(node: &Node) -> usize {
    (node.plain_label().width() + 2).max(NODE / COLUMN)
}

impl Placement {
    pub(crate) fn of(figure: &Figure) -> Self {
        Self::spaced(&[figure], LEVEL)
    }

    /// The layout of the first figure, with room in each node for any label that it gets later.
    pub(crate) fn spaced(figures: &[&Figure], level: usize) -> Self {
        let nodes = figures.iter().flat_map(|figure| &figure.nodes);
        let widest = nodes
            .map(|node| (node.place, columns(node)))
            .into_grouping_map()
            .max();
        let layout = figures[0].layout(SPACING, |node| widest[&node.place]);
        let centres = figures[0]
            .nodes
            .iter()
            .zip(&layout.positions)
            .map(|(node, position)| {
                let x = position.column * COLUMN + COLUMN / 2;
                let y = position.depth * level + NODE / 2;
                (node.place, (x as f32, y as f32))
            });
        let height = (layout.levels * level).saturating_sub(level - NODE);
        Self {
            centres: centres.collect(),
            width: layout.width * COLUMN,
            height,
        }
    }

    /// Moves the nodes apart until the placement has this size, or until its edges would be too long.
    pub(crate) fn stretch(&mut self, width: f32, height: f32) {
        let xs = self.centres.values_mut().map(|(x, _)| x);
        self.width = spread(xs.collect(), self.width, width, MOST_STRETCH.0);
        let ys = self.centres.values_mut().map(|(_, y)| y);
        self.height = spread(ys.collect(), self.height, height, MOST_STRETCH.1);
    }
}

/// Moves points on a line apart, so that what they span grows from `length` towards `wanted`. Gives the new length.
fn spread(points: Vec<&mut f32>, length: usize, wanted: f32, most: f32) -> usize {
    let bounds = points.iter().map(|point| **point).minmax().into_option();
    let Some((first, last)) = bounds.filter(|(first, last)| first < last) else {
        return length;
    };
    let span = last - first;
    let growth = (wanted - length as f32).clamp(0.0, span * (most - 1.0));
    for point in points {
        *point += (growth * (*point - first) / span).round();
    }
    length + growth as usize
}

impl Figure {
    /// The figure as a self-contained SVG document.
    pub fn to_svg(&self) -> String {
        let mut page = Page::default();
        page.figure(self);
        page.finish()
    }

    /// Whether every edge and node of `later` is in this figure too, so that both fit one placement.
    pub(crate) fn contains(&self, later: &Self) -> bool {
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

    /// For each key that moves, its way up to the nearest marked node, which takes that key.
    fn moves(&self) -> Vec<Vec<usize>> {
        let mut parents = vec![None; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            node.children
                .iter()
                .for_each(|&child| parents[child] = Some(index));
        }
        let movers = self
            .nodes
            .iter()
            .positions(|node| node.mark == Mark::Moved && !node.is_stand_in());
        let ways = movers.map(|from| {
            let above = iter::successors(parents[from], |&index| parents[index]);
            let is_plain = |&index: &usize| {
                self.nodes[index].mark == Mark::None && !self.nodes[index].is_stand_in()
            };
            iter::once(from)
                .chain(above.take_while_inclusive(is_plain))
                .collect_vec()
        });
        // What a stand-in hides may take the key instead.
        let is_taker = |node: &Node| node.mark != Mark::None && !node.is_stand_in();
        ways.filter(|way| way.len() > 1 && is_taker(&self.nodes[way[way.len() - 1]]))
            .collect()
    }
}

impl Page {
    /// The tree, what it leaves out, and its legend.
    pub(crate) fn figure(&mut self, figure: &Figure) {
        self.tree(figure, &Placement::of(figure));
        if let Some(caption) = figure.caption() {
            self.space();
            self.line(&caption, false);
        }
        if figure.nodes.iter().any(|node| node.mark != Mark::None) {
            self.height += NODE / 2;
            self.meanings(&[figure]);
            self.height += LINE;
        }
    }

    pub(crate) fn tree(&mut self, figure: &Figure, placement: &Placement) {
        let top = self.height as f32;
        let centre = |index: usize| {
            let (x, y) = placement.centres[&figure.nodes[index].place];
            (x, top + y)
        };
        for (index, node) in figure.nodes.iter().enumerate() {
            for &child in &node.children {
                self.body += &edge(
                    node,
                    centre(index),
                    &figure.nodes[child],
                    centre(child),
                    figure.is_tentative,
                );
            }
        }
        for way in figure.moves().into_iter().filter(|_| !figure.is_tentative) {
            // A key comes from the inner edge of a subtree, so the arrow keeps to that side.
            let side = if figure.nodes[way[way.len() - 2]].side == Some(Side::Right) {
                -1.0
            } else {
                1.0
            };
            let nodes = way.iter().map(|&index| {
                (
                    centre(index),
                    (columns(&figure.nodes[index]) * COLUMN) as f32,
                )
            });
            self.body += &arrow(&nodes.collect_vec(), side);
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
        self.width = self.width.max(placement.width);
        self.height += placement.height;
    }

    /// Writes what the marks in some figures mean on the present line, and gives the place where that ends.
    pub(crate) fn meanings(&mut self, figures: &[&Figure]) -> usize {
        let meanings = [
            (Mark::Removed, tr!("deleted")),
            (
                Mark::Moved,
                if figures.iter().any(|figure| figure.is_tentative) {
                    tr!("the path that is tried")
                } else {
                    tr!("moves up")
                },
            ),
            (Mark::Chosen, tr!("the answer")),
        ];
        let nodes = || figures.iter().flat_map(|figure| &figure.nodes);
        let is_used = |mark| nodes().any(|node| node.mark == mark);
        let mut x = 0;
        for (mark, meaning) in meanings.into_iter().filter(|&(mark, _)| is_used(mark)) {
            let left = x;
            let top = self.height + 2;
            self.body += &format!(
                "<rect x=\"{left}\" y=\"{top}\" width=\"20\" height=\"20\" rx=\"10\" {}/>",
                paint(mark)
            );
            x = self.text(x + 28, &meaning, false) + COLUMN;
        }
        x
    }
}

const BLUE: &str = "#0969da";
const GREEN: &str = "#1a7f37";

/// In grey, a mark is a dashed outline, a heavy outline or a dark filling.
fn paint(mark: Mark) -> String {
    let (stroke, fill, width, dashes) = match mark {
        Mark::None => (FAINT, "#ffffff", 1.5, ""),
        Mark::Removed => ("#cf222e", "#ffebe9", 2.5, r#" stroke-dasharray="6 4""#),
        Mark::Moved => (BLUE, "#ddf4ff", 4.0, ""),
        Mark::Chosen => (GREEN, GREEN, 2.5, ""),
        Mark::Current => (AMBER, "#fff8c5", 4.0, ""),
    };
    format!("fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{width}\"{dashes}")
}

/// An edge runs from under its parent to the top of its child, so it never crosses a third node.
fn edge(parent: &Node, from: Point, child: &Node, to: Point, is_tentative: bool) -> String {
    let (stroke, width) = match (parent.mark, child.mark) {
        (Mark::Chosen, Mark::Chosen) => (GREEN, 4.0),
        (Mark::Current, Mark::Current) => (AMBER, 4.0),
        (Mark::Moved, Mark::Moved) if is_tentative => (BLUE, 4.0),
        _ => (FAINT, 1.5),
    };
    let dots = if parent.is_stand_in() || child.is_stand_in() {
        r#" stroke-dasharray="2 4""#
    } else {
        ""
    };
    let half = NODE as f32 / 2.0;
    let x1 = from.0;
    let y1 = from.1 + half;
    let x2 = to.0;
    let y2 = to.1 - half;
    format!(
        "<path d=\"M{x1} {y1}L{x2} {y2}\" stroke=\"{stroke}\" stroke-width=\"{width}\"{dots}/>\n"
    )
}

fn capsule(label: &str, width: usize, mark: Mark, is_stand_in: bool, (x, y): Point) -> String {
    let left = x - width as f32 / 2.0;
    let top = y - NODE as f32 / 2.0;
    let radius = if is_stand_in { 4 } else { NODE / 2 };
    let ink = if mark == Mark::Chosen {
        r##" fill="#ffffff" font-weight="bold""##
    } else {
        ""
    };
    format!(
        "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{NODE}\" rx=\"{radius}\" {}/>\
         <text x=\"{x}\" y=\"{}\" text-anchor=\"middle\"{ink}>{label}</text>\n",
        paint(mark),
        y + 5.5
    )
}

/// An arrow from the first node up to the last, each given with its width. On every level between,
/// it goes straight up through the gap beside that level's node, so it passes behind none.
fn arrow(nodes: &[(Point, f32)], side: f32) -> String {
    let [(from, _), between @ .., (to, _)] = nodes else {
        return String::new();
    };
    let half = NODE as f32 / 2.0;
    let gaps = between.iter().flat_map(|&((x, y), width)| {
        [y + half, y - half].map(|y| (x + side * (width / 2.0 + COLUMN as f32), y))
    });
    let points = iter::once((from.0, from.1 - half))
        .chain(gaps)
        .collect_vec();
    let last = points[points.len() - 1];
    let tip = (to.0, to.1 + half + 1.0);
    let length = ((tip.0 - last.0).powi(2) + (tip.1 - last.1).powi(2)).sqrt();
    let [dx, dy] = [tip.0 - last.0, tip.1 - last.1]
        .map(|distance| f32::from((distance / length * HEAD) as i8));
    let end_x = tip.0 - dx;
    let end_y = tip.1 - dy;
    format!(
        "<polyline points=\"{} {end_x},{end_y}\" fill=\"none\" stroke=\"{BLUE}\" stroke-width=\"3\" stroke-linejoin=\"round\"/>\
         <path d=\"M{} {}L{} {}l{} {dx}Z\" fill=\"{BLUE}\"/>\n",
        points.iter().map(|(x, y)| format!("{x},{y}")).join(" "),
        tip.0,
        tip.1,
        end_x + dy / 2.0,
        end_y - dx / 2.0,
        -dy
    )
}
