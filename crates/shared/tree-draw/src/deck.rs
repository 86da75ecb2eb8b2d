//! A series of slides for a projector. Each is 16:9, with its caption, its tree and its legend in
//! the same places.

use itertools::Itertools;

use crate::slide::Stage;
use crate::svg::{LINE, MARGIN, Page};
use crate::{Figure, Sketch, TextStyle};

/// The room inside the margins of an 800 by 450 page, which is shown at 1,280 by 720.
const WIDTH: usize = 800 - 2 * MARGIN;
const HEIGHT: usize = 450 - 2 * MARGIN;
const ZOOM: f32 = 1.6;
const CAPTION: TextStyle = TextStyle {
    width: 88,
    ..TextStyle::PLAIN
};
/// The lines that are kept free for a caption, unless one needs more.
const CAPTION_LINES: usize = 4;
/// The distance between two levels. It is less than in other pictures, since a slide is low.
const LEVEL: usize = 48;
/// A tree is drawn at least this large, which makes its labels 18 pixels of the 720.
const LEAST_SCALE: f32 = 1.0 / ZOOM;
const MOST_SCALE: f32 = 1.25;

/// The scale at which a stage fits between a caption of this many lines and the legend.
fn scale(stage: &Stage, caption_lines: usize) -> f32 {
    let height = HEIGHT
        .saturating_sub((caption_lines + 1) * LINE + LINE / 2)
        .max(LINE);
    (WIDTH as f32 / stage.width as f32)
        .min(height as f32 / stage.height as f32)
        .min(MOST_SCALE)
}

impl Sketch {
    /// A figure for a slide: whole if it can be read there, and else cropped around its marks.
    pub fn for_slide(&self) -> Figure {
        // Each attempt goes through the whole tree, so a large one gets few.
        let sizes = [40, 32, 24, 20, 16, 12, 8].into_iter();
        let sizes = sizes.filter(|&most| most <= 12 || self.entries.len() <= 10_000);
        let is_readable =
            |figure: &Figure| scale(&Stage::spaced(&[figure], LEVEL), CAPTION_LINES) >= LEAST_SCALE;
        sizes
            .map(|most| self.crop(most))
            .find(is_readable)
            .unwrap_or_else(|| self.crop(6))
    }
}

/// An SVG document for each figure, under its caption, whose first sentence is bold. As long as a
/// figure only loses nodes, the others keep their places.
pub(crate) fn to_svgs(slides: &[(&[String], &Figure)]) -> Vec<String> {
    let mut scenes: Vec<Vec<&Figure>> = Vec::new();
    for &(_, figure) in slides {
        match scenes.last_mut() {
            Some(scene) if scene[0].holds(figure) => scene.push(figure),
            _ => scenes.push(vec![figure]),
        }
    }
    let stages = scenes
        .iter()
        .map(|scene| Stage::spaced(scene, LEVEL))
        .collect_vec();
    let mut pages = slides
        .iter()
        .map(|(caption, _)| captioned(caption))
        .collect_vec();
    let lines = pages
        .iter()
        .map(|page| page.height / LINE)
        .fold(CAPTION_LINES, usize::max);
    let scale = stages
        .iter()
        .map(|stage| scale(stage, lines))
        .fold(MOST_SCALE, f32::min);

    let staged = scenes.iter().zip(&stages);
    let staged = staged.flat_map(|(scene, stage)| scene.iter().map(move |figure| (figure, stage)));
    for (page, (figure, stage)) in pages.iter_mut().zip(staged) {
        let mut tree = Page::default();
        tree.tree(figure, stage);
        let left = (WIDTH as f32 - stage.width as f32 * scale) / 2.0;
        let top = lines * LINE + 4;
        page.body += &format!(
            "<g transform=\"translate({left:.1} {top}) scale({scale:.3})\" font-size=\"18\">\n{}</g>\n",
            tree.body
        );
        page.height = HEIGHT - LINE;
        let end = page.meanings(figure);
        if let Some(caption) = figure.caption() {
            page.text(end, &caption, false);
        }
        page.width = WIDTH;
        page.height = HEIGHT;
    }
    pages
        .into_iter()
        .map(|page| page.finish_zoomed(ZOOM))
        .collect()
}

fn captioned(caption: &[String]) -> Page {
    let mut page = Page::default();
    for (index, text) in caption.iter().enumerate() {
        CAPTION
            .wrap(text)
            .lines()
            .for_each(|line| page.line(line, index == 0));
    }
    page
}
