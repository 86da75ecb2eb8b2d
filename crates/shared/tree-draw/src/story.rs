//! A walk through a solution: headings, sentences and figures, and then the answer.

use std::fmt::Display;

use anstyle::Style;
use itertools::Itertools;
use tree_core::{grouped, tr};
use unicode_width::UnicodeWidthStr;

use crate::svg::Page;
use crate::{Figure, TextStyle, deck};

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
    /// A figure that only the story's steps have.
    Slide(Figure),
    /// The program's output, which text must show byte for byte.
    Output(String),
}

/// An explanation, built from top to bottom.
#[derive(Default)]
pub struct Story {
    blocks: Vec<Block>,
    step_figures: usize,
    /// The slides: the sentences of each one's caption, and its figure.
    slides: Vec<(Vec<String>, Figure)>,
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
        } else if self.slides.is_empty() {
            self.add_slide(figure());
        }
        if self.step_figures == MOST_FIGURES {
            self.say(tr!(
                "(Pictures are left out after the first {count}.)",
                count = MOST_FIGURES
            ));
        }
        self.step_figures += 1;
    }

    /// Adds a figure that only [`to_svg_steps`](Self::to_svg_steps) shows, if no slide has a caption.
    pub fn add_slide(&mut self, figure: Figure) {
        self.blocks.push(Block::Slide(figure));
    }

    /// Adds a slide for [`to_svg_steps`](Self::to_svg_steps). The caption's first sentence is its title.
    pub fn add_captioned_slide(
        &mut self,
        caption: impl IntoIterator<Item = String>,
        figure: Figure,
    ) {
        self.slides.push((caption.into_iter().collect(), figure));
    }

    /// Ends the story with the program's output, which ends in a line end.
    pub fn answer(&mut self, output: String) {
        self.heading(tr!("Answer"));
        self.blocks.push(Block::Output(output));
    }

    /// The same story, for a reader who has been shown the answer already.
    #[must_use]
    pub fn without_answer(mut self) -> Self {
        if let [.., Block::Heading(_), Block::Output(_)] = self.blocks[..] {
            self.blocks.truncate(self.blocks.len() - 2);
        }
        self
    }

    /// The story as text. It ends with the answer, exactly as given.
    pub fn to_text(&self, style: TextStyle) -> String {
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
                Block::Figure(figure) => {
                    let inner = TextStyle {
                        width: style.width.saturating_sub(2),
                        ..style
                    };
                    textwrap::indent(&figure.to_text(inner), "  ")
                }
                Block::Output(output) => output.clone(),
                Block::Slide(_) => continue,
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
                Block::Key(_) | Block::Slide(_) => {}
                Block::Figure(figure) => page.figure(figure),
                Block::Sentence(text) | Block::Output(text) => {
                    let text: String = text.lines().map(|line| SVG_PROSE.wrap(line)).collect();
                    text.lines().for_each(|line| page.line(line, false));
                }
            }
        }
        page.finish()
    }

    /// Each slide as a 16:9 SVG document. A story without captioned slides gives its
    /// figures instead.
    pub fn to_svg_steps(&self) -> Vec<String> {
        let figures = self.blocks.iter().filter_map(|block| match block {
            Block::Figure(figure) | Block::Slide(figure) if self.slides.is_empty() => {
                Some((&[][..], figure))
            }
            _ => None,
        });
        let slides = self
            .slides
            .iter()
            .map(|(caption, figure)| (&caption[..], figure));
        deck::to_svgs(&slides.chain(figures).collect_vec())
    }

    /// Each block, and whether space goes before it.
    fn spaced(&self) -> impl Iterator<Item = (&Block, bool)> {
        let blocks = || {
            self.blocks
                .iter()
                .filter(|block| !matches!(block, Block::Slide(_)))
        };
        let later = blocks().tuple_windows().map(|pair| {
            let stands_apart = matches!(
                pair,
                (Block::Figure(_), _) | (_, Block::Heading(_) | Block::Figure(_))
            );
            (pair.1, stands_apart)
        });
        blocks()
            .next()
            .map(|first| (first, false))
            .into_iter()
            .chain(later)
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
