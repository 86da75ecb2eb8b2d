//! A series of slides, all of one size.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::slide::Stage;
use crate::svg::{COLUMN, Page};
use crate::{Figure, TextStyle};

const CAPTION: TextStyle = TextStyle { width: 64, ..TextStyle::PLAIN };

/// An SVG document for each figure, under its caption, whose first sentence is bold. As long as a
/// figure only loses nodes, they keep their places.
pub(crate) fn to_svgs(slides: &[(&[String], &Figure)]) -> Vec<String> {
    let mut scenes: Vec<Vec<&Figure>> = Vec::new();
    for &(_, figure) in slides {
        match scenes.last_mut() {
            Some(scene) if scene[0].holds(figure) => scene.push(figure),
            _ => scenes.push(vec![figure]),
        }
    }
    let mut stages = scenes.iter().map(|scene| Stage::of(scene)).collect_vec();
    let captions = slides
        .iter()
        .map(|(caption, _)| caption.iter().map(|text| CAPTION.wrap(text)).collect_vec())
        .collect_vec();
    let widths =
        captions.iter().flatten().flat_map(|text| text.lines()).map(|line| line.width() * COLUMN);
    let width = widths.chain(stages.iter().map(|stage| stage.width)).max().unwrap_or(0);
    stages.iter_mut().for_each(|stage| stage.centre_in(width));

    // Each part starts at the same height on every page.
    let mut pages = slides.iter().map(|_| Page::default()).collect_vec();
    for (page, caption) in pages.iter_mut().zip(&captions) {
        for (index, text) in caption.iter().enumerate() {
            text.lines().for_each(|line| page.line(line, index == 0));
        }
        caption.first().inspect(|_| page.space());
    }
    align(&mut pages);
    let staged = scenes
        .iter()
        .zip(&stages)
        .flat_map(|(scene, stage)| scene.iter().map(move |figure| (figure, stage)));
    pages.iter_mut().zip(staged).for_each(|(page, (figure, stage))| page.figure(figure, stage));
    align(&mut pages);
    pages.iter_mut().zip(slides).for_each(|(page, (_, figure))| page.legend(figure));
    align(&mut pages);
    pages.into_iter().map(Page::finish).collect()
}

/// Gives all pages the greatest width and height.
fn align(pages: &mut [Page]) {
    let size = pages
        .iter()
        .fold((0, 0), |(width, height), page| (page.width.max(width), page.height.max(height)));
    pages.iter_mut().for_each(|page| (page.width, page.height) = size);
}
