//! An SVG page. It brings its own background, so it reads the same on light and dark sites.

use unicode_width::UnicodeWidthStr;

/// The pixels in a column: a little more than a digit of the 16-pixel font, or half a Chinese character.
pub(crate) const COLUMN: usize = 9;
pub(crate) const LINE: usize = 24;
pub(crate) const MARGIN: usize = 24;
const INK: &str = "#1f2328";
pub(crate) const FAINT: &str = "#656d76";
pub(crate) const AMBER: &str = "#9a6700";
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
        let y = self.height + 17;
        self.body +=
            &format!("<text x=\"{x}\" y=\"{y}\"{weight} xml:space=\"preserve\">{escaped}</text>\n");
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
