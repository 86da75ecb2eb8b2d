//! An SVG page. It brings its own background, so it reads the same on light and dark sites.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// The pixels in a column: a little more than a digit of the 16-pixel font, or half a Chinese character.
pub(crate) const COLUMN: usize = 9;
pub(crate) const LINE: usize = 24;
pub(crate) const MARGIN: usize = 24;
const INK: &str = "#1f2328";
pub(crate) const FAINT: &str = "#656d76";
pub(crate) const AMBER: &str = "#9a6700";
/// The type of the input, and of every other list of numbers.
pub(crate) const FIXED_WIDTH: &str = "Consolas, monospace";
const FONTS: &str = "Arial, Helvetica, 'Liberation Sans', 'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif";

/// An SVG document that grows downwards.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) body: String,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Page {
    pub(crate) fn space(&mut self) {
        self.height += LINE / 2;
    }

    pub(crate) fn line(&mut self, text: &str, bold: bool) {
        self.text(0, text, bold);
        self.height += LINE;
    }

    /// Writes on the present line from `x` on, and gives the place where the text ends.
    pub(crate) fn text(&mut self, x: usize, text: &str, bold: bool) -> usize {
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let escaped = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let typeset = with_lists_in_fixed_width(&escaped);
        let y = self.height + 17;
        self.body +=
            &format!("<text x=\"{x}\" y=\"{y}\"{weight} xml:space=\"preserve\">{typeset}</text>\n");
        let end = x + text.width() * COLUMN;
        self.width = self.width.max(end);
        end
    }

    pub(crate) fn finish(self) -> String {
        self.finish_zoomed(1.0)
    }

    pub(crate) fn finish_zoomed(self, zoom: f32) -> String {
        let width = self.width + 2 * MARGIN;
        let height = self.height + 2 * MARGIN;
        let [shown_width, shown_height] = [width, height].map(|size| (size as f32 * zoom).round());
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{shown_width}" height="{shown_height}">
<rect width="{width}" height="{height}" rx="8" fill="#ffffff"/>
<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" font-size="16" fill="{INK}">
{}</g>
</svg>
"##,
            self.body
        )
    }
}

/// The spaces of other type are so narrow that `4 2 5` reads as one number.
fn with_lists_in_fixed_width(text: &str) -> String {
    let typeset = |piece: String| {
        if !is_a_list(&piece) {
            return piece;
        }
        let list = piece.trim();
        piece.replace(
            list,
            &format!("<tspan font-family=\"{FIXED_WIDTH}\">{list}</tspan>"),
        )
    };
    pieces(text).into_iter().map(typeset).collect()
}

/// Whether a text has two numbers with only a space between them.
pub(crate) fn has_a_list(text: &str) -> bool {
    pieces(text).iter().any(|piece| is_a_list(piece))
}

/// A text, cut wherever digits, minus signs and spaces meet other characters.
fn pieces(text: &str) -> Vec<String> {
    let runs = text
        .chars()
        .chunk_by(|it| matches!(it, '0'..='9' | '-' | ' '));
    runs.into_iter().map(|(_, run)| run.collect()).collect()
}

fn is_a_list(piece: &str) -> bool {
    let mut words = piece.split_whitespace();
    words.clone().count() > 1 && words.all(|word| word.parse::<i64>().is_ok())
}
