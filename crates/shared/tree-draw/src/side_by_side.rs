//! Figures that stand side by side in a story, so that they can be compared.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::slide::Panel;
use crate::svg::Page;
use crate::text::TextStyle;

/// The gap between two panels, in columns of text and in pixels.
const GAP_COLUMNS: usize = 8;
const GAP_PIXELS: usize = 48;

/// The panels side by side if they fit the width, and else one under the other.
pub(crate) fn to_text(panels: &[Panel], style: TextStyle) -> String {
    let draw = |panel: &Panel, style| format!("{}\n\n{}", panel.label, panel.figure.to_text(style));
    let painted = panels.iter().map(|it| draw(it, style)).collect_vec();
    // A colour takes bytes and no columns, so the widths are those of the text without it.
    let colourless = TextStyle {
        colour: false,
        ..style
    };
    let line_widths = |panel| {
        let text = draw(panel, colourless);
        text.lines().map(|line| line.width()).collect_vec()
    };
    let widths = panels.iter().map(line_widths).collect_vec();
    let room = |widths: &Vec<usize>| widths.iter().max().unwrap_or(&0) + GAP_COLUMNS;
    if widths.iter().map(room).sum::<usize>() > style.width + GAP_COLUMNS {
        return painted.join("\n");
    }

    let mut rows = vec![String::new(); widths.iter().map(Vec::len).max().unwrap_or(0)];
    for (text, widths) in painted.iter().zip(&widths) {
        let mut lines = text.lines().zip(widths);
        for row in &mut rows {
            let (line, width) = lines.next().unwrap_or(("", &0));
            *row += line;
            *row += &" ".repeat(room(widths) - width);
        }
    }
    rows.iter().flat_map(|row| [row.trim_end(), "\n"]).collect()
}

impl Page {
    pub(crate) fn side_by_side(&mut self, panels: &[Panel]) {
        let top = self.height;
        let mut left = 0;
        for panel in panels {
            let mut part = Page::default();
            part.line(&panel.label, true);
            part.space();
            part.figure(&panel.figure);
            self.body += &format!(
                "<g transform=\"translate({left} {top})\">\n{}</g>\n",
                part.body
            );
            self.width = self.width.max(left + part.width);
            self.height = self.height.max(top + part.height);
            left += part.width + GAP_PIXELS;
        }
    }
}
