//! Lays out slides for a projector. Each is 16:9, and its figures fill the room under its caption.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::figure::Figure;
use crate::sketch::Sketch;
use crate::slide::{Panel, Slide};
use crate::svg::{COLUMN, LINE, MARGIN, Page, has_a_list};
use crate::svg_tree::Placement;
use crate::text::TextStyle;

/// The room inside the margins of an 800 by 450 page, which is shown at 1,280 by 720.
const WIDTH: usize = 800 - 2 * MARGIN;
const HEIGHT: usize = 450 - 2 * MARGIN;
const ZOOM: f32 = 1.6;
/// The gap between two panels.
const PANEL_GAP: usize = 32;
/// The height that is left for a figure under a caption of the usual length.
const USUAL_HEIGHT: usize = HEIGHT - 5 * LINE;
/// The least distance between two levels. It is less than in other pictures, since a slide is low.
const LEVEL: usize = 52;
/// A tree is cropped rather than drawn smaller than this, which makes its labels 18 pixels of the 720.
const LEAST_SCALE: f32 = 1.0 / ZOOM;
const MOST_SCALE: f32 = 2.0;
/// The pixels of a character of a caption, in the usual type and in that of a list of numbers.
const LETTER_COLUMN: f32 = 8.5;
const FIXED_WIDTH_COLUMN: f32 = 9.7;
/// The rows that the lines of the input share on a slide without a figure.
const TYPED_ROWS: usize = 6;

/// The largest scale at which a placement of nodes fits some room.
fn scale(placement: &Placement, width: usize, height: usize) -> f32 {
    (width as f32 / placement.width as f32)
        .min(height as f32 / placement.height as f32)
        .min(MOST_SCALE)
}

fn panel_width(panels: usize) -> usize {
    (WIDTH + PANEL_GAP) / panels.max(1) - PANEL_GAP
}

impl Sketch {
    /// A figure for a slide: whole if it can be read there, and else cropped around its marks.
    pub fn for_slide(&self) -> Figure {
        self.for_one_of(1)
    }

    /// The same for a slide that has this many panels.
    pub fn for_one_of(&self, panels: usize) -> Figure {
        // Each attempt goes through the whole tree, so a large one gets few.
        let sizes = [40, 32, 24, 20, 16, 12, 8].into_iter();
        let sizes = sizes.filter(|&most| most <= 12 || self.entries.len() <= 10_000);
        let is_readable = |figure: &Figure| {
            let placement = Placement::spaced(&[figure], LEVEL);
            scale(&placement, panel_width(panels), USUAL_HEIGHT) >= LEAST_SCALE
        };
        sizes
            .map(|most| self.crop(most))
            .find(is_readable)
            .unwrap_or_else(|| self.crop(6))
    }
}

/// Slides in a row whose trees only gain or lose nodes. The other nodes keep their places.
struct SlideGroup<'a> {
    slides: Vec<&'a Slide>,
    /// The slide whose figures contain those of all the others.
    largest: &'a Slide,
}

/// An SVG document for each slide.
pub(crate) fn to_svgs(slides: &[Slide]) -> Vec<String> {
    let mut groups: Vec<SlideGroup> = Vec::new();
    for slide in slides {
        match groups.last_mut() {
            Some(group) if contains(group.largest, slide) => group.slides.push(slide),
            Some(group) if contains(slide, group.largest) => {
                group.slides.push(slide);
                group.largest = slide;
            }
            _ => groups.push(SlideGroup {
                slides: vec![slide],
                largest: slide,
            }),
        }
    }
    groups.iter().flat_map(SlideGroup::to_svgs).collect()
}

/// Whether two slides have the same parts, and each figure of the first contains that of the second.
fn contains(one: &Slide, other: &Slide) -> bool {
    let parts = |slide: &Slide| (slide.typed_lines.len(), slide.panels.len());
    let mut pairs = one.panels.iter().zip(&other.panels);
    parts(one) == parts(other) && pairs.all(|(one, other)| one.figure.contains(&other.figure))
}

impl SlideGroup<'_> {
    fn to_svgs(&self) -> Vec<String> {
        let mut pages = self
            .slides
            .iter()
            .copied()
            .map(text_above_the_figures)
            .collect_vec();
        let top = pages.iter().map(|page| page.height).max().unwrap_or(0) + LINE / 4;
        let width = panel_width(self.largest.panels.len());
        let height = HEIGHT.saturating_sub(top + LINE + LINE / 4).max(LINE);
        let placements = (0..self.largest.panels.len())
            .map(|index| self.placement(index))
            .collect_vec();
        let scales = placements
            .iter()
            .map(|placement| scale(placement, width, height));
        let scale = scales.fold(MOST_SCALE, f32::min);

        for (index, mut placement) in placements.into_iter().enumerate() {
            placement.stretch(width as f32 / scale, height as f32 / scale);
            let margin = (width as f32 - placement.width as f32 * scale) / 2.0;
            let left = (index * (width + PANEL_GAP)) as f32 + margin;
            for (page, slide) in pages.iter_mut().zip(&self.slides) {
                let mut tree = Page::default();
                tree.tree(&slide.panels[index].figure, &placement);
                page.body += &format!(
                    "<g transform=\"translate({left:.1} {top}) scale({scale:.3})\" font-size=\"18\">\n{}</g>\n",
                    tree.body
                );
            }
        }
        let slides = pages.into_iter().zip(&self.slides);
        slides
            .map(|(page, slide)| with_its_legend(page, &slide.panels))
            .collect()
    }

    /// The placement of the panel with this index.
    fn placement(&self, index: usize) -> Placement {
        let slides = [&self.largest].into_iter().chain(&self.slides);
        let figures = slides.map(|slide| &slide.panels[index].figure);
        Placement::spaced(&figures.collect_vec(), LEVEL)
    }
}

/// A page with all that stands above a slide's figures.
fn text_above_the_figures(slide: &Slide) -> Page {
    let mut page = Page::default();
    for (index, text) in slide.caption.iter().enumerate() {
        for line in wrapped(text, WIDTH) {
            page.line(&line, index == 0);
        }
    }
    let most_rows = rows_of_typed_lines(slide);
    for (typed_line, rows) in slide.typed_lines.iter().zip(most_rows) {
        if !typed_line.meaning.is_empty() {
            page.height += LINE / 2;
        }
        for line in wrapped(&typed_line.meaning, WIDTH) {
            page.line(&line, false);
        }
        page.typed_line(typed_line, rows);
    }

    let width = panel_width(slide.panels.len());
    let top = page.height + LINE / 4;
    let mut bottom = page.height;
    for (index, panel) in slide.panels.iter().enumerate() {
        page.height = top;
        for line in wrapped(&panel.label, width) {
            let margin = width.saturating_sub(line.width() * (COLUMN - 1)) / 2;
            page.text(index * (width + PANEL_GAP) + margin, &line, true);
            page.height += LINE;
            bottom = bottom.max(page.height);
        }
    }
    page.height = bottom;
    page
}

/// How many rows each typed line may take. Every line gets one, and the longest get those that are left.
fn rows_of_typed_lines(slide: &Slide) -> Vec<usize> {
    let mut rows = vec![1; slide.typed_lines.len()];
    if !slide.panels.is_empty() {
        return rows;
    }
    for _ in rows.len()..TYPED_ROWS {
        let missing = |index: &usize| {
            slide.typed_lines[*index]
                .rows()
                .len()
                .saturating_sub(rows[*index])
        };
        if let Some(longest) = (0..rows.len()).max_by_key(missing) {
            rows[longest] += 1;
        }
    }
    rows
}

/// The lines of a text that is to be this many pixels wide. An empty text has none.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let column = if has_a_list(text) {
        FIXED_WIDTH_COLUMN
    } else {
        LETTER_COLUMN
    };
    let style = TextStyle {
        width: (width as f32 / column) as usize,
        ..TextStyle::PLAIN
    };
    let text = style.wrap(text);
    text.trim_end().lines().map(str::to_owned).collect()
}

/// Adds the legend, and what the figures leave out.
fn with_its_legend(mut page: Page, panels: &[Panel]) -> String {
    page.height = HEIGHT - LINE;
    let figures = panels.iter().map(|panel| &panel.figure).collect_vec();
    let mut end = page.meanings(&figures);
    for caption in figures.iter().filter_map(|figure| figure.caption()) {
        end = page.text(end, &caption, false);
    }
    page.width = WIDTH;
    page.height = HEIGHT;
    page.finish_zoomed(ZOOM)
}
