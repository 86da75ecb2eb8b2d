//! A walk through a solution: headings, sentences and figures, and then the answer.

use std::fmt::Display;

use anstyle::Style;
use itertools::Itertools;
use tree_core::{grouped, tr};
use unicode_width::UnicodeWidthStr;

use crate::figure::Figure;
use crate::slide::{Panel, Slide};
use crate::svg::Page;
use crate::text::TextStyle;
use crate::{deck, side_by_side};

/// How many of a story's steps have a figure.
const MOST_FIGURES: usize = 20;

/// The columns of prose on an SVG page.
const SVG_PROSE: TextStyle = TextStyle {
    width: 80,
    ..TextStyle::PLAIN
};

enum Block {
    Heading(String),
    Sentence(String),
    /// What the brackets in text pictures mean. SVG has a legend instead.
    Key(String),
    Figure(Figure),
    SideBySide(Vec<Panel>),
    /// A line of the input.
    Quote(String),
    /// The program's output, which text must show byte for byte.
    Output(String),
}

/// An explanation, built from top to bottom.
#[derive(Default)]
pub struct Story {
    blocks: Vec<Block>,
    step_figures: usize,
    /// How many of the blocks tell how the input is read.
    introduction: usize,
    slides: Vec<Slide>,
}

impl Story {
    /// How many steps a story tells about a tree of this size. That is all of them within the
    /// judge's bounds, and fewer for a huge tree, where each takes a while.
    pub fn most_steps(nodes: usize) -> usize {
        (10_000_000 / nodes.max(1)).clamp(3, 100)
    }

    /// Starts a section.
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    /// Adds text that starts on a line of its own, and wraps.
    pub fn say(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Sentence(text.into()));
    }

    /// Adds a sentence on the brackets of marks, which only text has.
    pub fn say_in_text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Key(text.into()));
    }

    /// Adds a figure.
    pub fn show(&mut self, figure: Figure) {
        self.blocks.push(Block::Figure(figure));
    }

    /// Adds the figure of a step, unless the story has enough of those. It then says so, once.
    pub fn show_step(&mut self, figure: impl FnOnce() -> Figure) {
        if self.step_figures < MOST_FIGURES {
            self.show(figure());
        } else if self.step_figures == MOST_FIGURES {
            self.say(tr!(
                "(Pictures are left out after the first {count}.)",
                count = MOST_FIGURES
            ));
        }
        self.step_figures += 1;
    }

    /// Adds figures that are to be compared.
    pub fn show_side_by_side(&mut self, panels: impl Into<Vec<Panel>>) {
        self.blocks.push(Block::SideBySide(panels.into()));
    }

    pub(crate) fn quote(&mut self, line: String) {
        self.blocks.push(Block::Quote(line));
    }

    /// Adds a slide for [`to_svg_steps`](Self::to_svg_steps).
    pub fn add_slide(&mut self, slide: Slide) {
        self.slides.push(slide);
    }

    /// Notes that all so far has only told how the input is read.
    pub fn end_introduction(&mut self) {
        self.introduction = self.blocks.len();
    }

    /// Ends the story with the program's output, which ends in a line end.
    pub fn answer(&mut self, output: String) {
        self.heading(tr!("Answer"));
        self.blocks.push(Block::Output(output));
    }

    /// The same story, for a reader who has been shown the input and the answer already.
    #[must_use]
    pub fn without_input_and_answer(mut self) -> Self {
        self.blocks.drain(..self.introduction);
        self.introduction = 0;
        if let [.., Block::Heading(_), Block::Output(_)] = self.blocks[..] {
            self.blocks.truncate(self.blocks.len() - 2);
        }
        self
    }

    /// The story as text. It ends with the answer, exactly as given.
    pub fn to_text(&self, style: TextStyle) -> String {
        let indented = TextStyle {
            width: style.width.saturating_sub(2),
            ..style
        };
        let mut text = String::new();
        for (block, stands_apart) in self.spaced() {
            text += if stands_apart { "\n" } else { "" };
            text += &match block {
                Block::Heading(heading) => {
                    let underline = if style.ascii { "-" } else { "─" }.repeat(heading.width());
                    format!(
                        "{}\n{underline}\n",
                        style.paint(Style::new().bold(), heading)
                    )
                }
                Block::Sentence(sentence) | Block::Key(sentence) => style.wrap(sentence),
                Block::Figure(figure) => textwrap::indent(&figure.to_text(indented), "  "),
                Block::SideBySide(panels) => {
                    textwrap::indent(&side_by_side::to_text(panels, indented), "  ")
                }
                Block::Quote(line) => textwrap::indent(&indented.wrap(line), "  "),
                Block::Output(output) => output.clone(),
            };
        }
        text
    }

    /// The story as one self-contained SVG document.
    pub fn to_svg(&self) -> String {
        let mut page = Page::default();
        for (block, stands_apart) in self.spaced() {
            if stands_apart {
                page.space();
            }
            match block {
                Block::Heading(heading) => page.line(heading, true),
                Block::Key(_) => {}
                Block::Quote(line) => page.line(&format!("    {line}"), false),
                Block::SideBySide(panels) => page.side_by_side(panels),
                Block::Figure(figure) => page.figure(figure),
                Block::Sentence(text) | Block::Output(text) => {
                    let text: String = text.lines().map(|line| SVG_PROSE.wrap(line)).collect();
                    text.lines().for_each(|line| page.line(line, false));
                }
            }
        }
        page.finish()
    }

    /// Each slide as a 16:9 SVG document. A story without slides gives its figures instead.
    pub fn to_svg_steps(&self) -> Vec<String> {
        if !self.slides.is_empty() {
            return deck::to_svgs(&self.slides);
        }
        let slides = self.blocks.iter().filter_map(|block| match block {
            Block::Figure(figure) => Some(Slide::new([], figure.clone())),
            _ => None,
        });
        deck::to_svgs(&slides.collect_vec())
    }

    /// Each block, and whether space goes before it.
    fn spaced(&self) -> impl Iterator<Item = (&Block, bool)> {
        let is_a_picture = |block: &Block| matches!(block, Block::Figure(_) | Block::SideBySide(_));
        let first = self.blocks.first().map(|block| (block, false));
        let later = self
            .blocks
            .iter()
            .tuple_windows()
            .map(move |(before, block)| {
                let is_a_heading = matches!(block, Block::Heading(_));
                (
                    block,
                    is_a_heading || is_a_picture(before) || is_a_picture(block),
                )
            });
        first.into_iter().chain(later)
    }
}

/// The items joined by `separator`. Of more than `most`, it keeps the ends and counts the rest.
///
/// ```
/// assert_eq!(tree_draw::abridged(1..100, " ", 4), "1 2 (... 95 more ...) 98 99");
/// ```
pub fn abridged(
    mut items: impl ExactSizeIterator<Item: Display>,
    separator: &str,
    most: usize,
) -> String {
    let left_out = items.len().saturating_sub(most);
    if left_out == 0 {
        return items.join(separator);
    }
    let start = items.by_ref().take(most / 2).join(separator);
    let end = items.skip(left_out).join(separator);
    [
        start,
        tr!("(... {count} more ...)", count = grouped(left_out)),
        end,
    ]
    .join(separator)
}
