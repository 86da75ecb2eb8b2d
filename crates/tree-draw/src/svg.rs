//! SVG output. A page brings its own background, so it reads the same on light and dark sites.

use crate::figure::Node;
use crate::layout::Spacing;
use crate::{Figure, Mark};

/// The pixels in a column: a little more than one character of the 14-pixel monospace font.
const COLUMN: usize = 9;
const LINE: usize = 20;
const LEVEL: usize = 54;
const NODE: usize = 30;
const MARGIN: usize = 18;
const SPACING: Spacing = Spacing { padding: 2, gap: 1, lean: 3 };
const INK: &str = "#1f2328";
const FAINT: &str = "#656d76";

/// An SVG document that grows downwards.
#[derive(Default)]
pub(crate) struct Page {
    body: String,
    width: usize,
    height: usize,
}

impl Page {
    pub(crate) fn space(&mut self) {
        self.height += LINE / 2;
    }

    pub(crate) fn line(&mut self, text: &str, bold: bool) {
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let y = self.height + 15;
        self.body += &format!("<text y=\"{y}\"{weight} xml:space=\"preserve\">{escaped}</text>\n");
        self.width = self.width.max(text.chars().count() * COLUMN);
        self.height += LINE;
    }

    pub(crate) fn figure(&mut self, figure: &Figure) {
        let layout = figure.layout(SPACING);
        let top = self.height;
        let centre = |node: usize| {
            let position = layout.positions[node];
            (position.column * COLUMN + COLUMN / 2, top + position.depth * LEVEL + NODE / 2)
        };
        for (index, node) in figure.nodes.iter().enumerate() {
            for &child in &node.children {
                self.body += &edge(node, centre(index), &figure.nodes[child], centre(child));
            }
        }
        for (index, node) in figure.nodes.iter().enumerate() {
            self.body += &capsule(node, centre(index));
        }
        self.width = self.width.max(layout.width * COLUMN);
        self.height += (layout.levels * LEVEL).saturating_sub(LEVEL - NODE);
        if let Some(caption) = figure.caption() {
            self.space();
            self.line(&caption, false);
        }
    }

    pub(crate) fn finish(self) -> String {
        let (width, height) = (self.width + 2 * MARGIN, self.height + 2 * MARGIN);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}">
<rect width="{width}" height="{height}" rx="8" fill="#ffffff"/>
<g transform="translate({MARGIN} {MARGIN})" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14" fill="{INK}">
{}</g>
</svg>
"##,
            self.body
        )
    }
}

impl Figure {
    /// The figure as a self-contained SVG document.
    pub fn to_svg(&self) -> String {
        let mut page = Page::default();
        page.figure(self);
        page.finish()
    }
}

/// The outline colour, fill colour and line width of a mark.
fn paint(mark: Mark) -> (&'static str, &'static str, f32) {
    match mark {
        Mark::None => (FAINT, "#f6f8fa", 1.5),
        Mark::Removed => ("#cf222e", "#ffebe9", 2.5),
        Mark::Moved => ("#0969da", "#ddf4ff", 2.5),
        Mark::Chosen => ("#1a7f37", "#dafbe1", 2.5),
    }
}

fn dashes(dashed: bool) -> &'static str {
    if dashed { r#" stroke-dasharray="4 3""# } else { "" }
}

/// An edge runs from under its parent to the top of its child, so it never crosses a third node.
fn edge(parent: &Node, from: (usize, usize), child: &Node, to: (usize, usize)) -> String {
    let (stroke, _, width) = paint(if parent.mark == child.mark { child.mark } else { Mark::None });
    let dashes = dashes(parent.is_stand_in() || child.is_stand_in());
    let (x1, y1, x2, y2) = (from.0, from.1 + NODE / 2, to.0, to.1 - NODE / 2);
    format!(
        "<path d=\"M{x1} {y1}L{x2} {y2}\" stroke=\"{stroke}\" stroke-width=\"{width}\"{dashes}/>\n"
    )
}

fn capsule(node: &Node, (x, y): (usize, usize)) -> String {
    let (label, (stroke, fill, line)) = (node.label(), paint(node.mark));
    let width = NODE.max(label.len() * COLUMN + 12);
    let (left, top) = (x as f32 - width as f32 / 2.0, y - NODE / 2);
    let (radius, dashes) = (NODE / 2, dashes(node.is_stand_in()));
    format!(
        "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{NODE}\" rx=\"{radius}\" \
         fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{line}\"{dashes}/>\
         <text x=\"{x}\" y=\"{}\" text-anchor=\"middle\">{label}</text>\n",
        y + 5
    )
}
