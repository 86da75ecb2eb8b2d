//! Text output: its options, and the choice between the two kinds of picture.

use anstyle::{AnsiColor, Style};
use itertools::{Itertools, chain};
use textwrap::core::Word;
use unicode_width::UnicodeWidthChar;

use crate::figure::{Figure, Mark, Node};

/// What the place where text goes can show.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    /// The columns that a picture may take.
    pub width: usize,
    /// Whether to do without box-drawing characters.
    pub ascii: bool,
    /// Whether to colour marks and headings.
    pub colour: bool,
}

impl TextStyle {
    /// For a pipe or a file: 100 columns, box-drawing characters and no colour.
    pub const PLAIN: Self = Self {
        width: 100,
        ascii: false,
        colour: false,
    };

    /// The text in a colour or weight, if colour is on.
    pub fn paint(self, style: Style, text: &str) -> String {
        if self.colour {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }

    pub(crate) fn label(self, node: &Node) -> String {
        let style = match node.mark {
            Mark::None if node.is_stand_in() => Style::new().dimmed(),
            Mark::None => Style::new(),
            Mark::Removed => AnsiColor::Red.on_default().bold(),
            Mark::Moved => AnsiColor::Cyan.on_default().bold(),
            Mark::Chosen => AnsiColor::Green.on_default().bold(),
            Mark::Current => AnsiColor::Yellow.on_default().bold(),
        };
        self.paint(style, &node.label())
    }

    /// The text as lines that fit the width, each with its line end.
    pub fn wrap(self, text: &str) -> String {
        let options = textwrap::Options::new(self.width.min(100)).break_words(false);
        let options = options.word_separator(textwrap::WordSeparator::Custom(words));
        textwrap::fill(
            text,
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        ) + "\n"
    }
}

/// Lines break at spaces, and between Chinese characters unless that strands a punctuation mark.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let is_wide = |character: char| character.width() == Some(2);
    let may_break = move |before: char, after: char| {
        let is_gap = before == ' ' || is_wide(before) || is_wide(after);
        is_gap && !" ，。、：；！？）”》".contains(after) && !"（“《".contains(before)
    };
    let pairs = line.char_indices().tuple_windows();
    let breaks = pairs.filter(move |&((_, before), (_, after))| may_break(before, after));
    let bounds = chain!([0], breaks.map(|(_, (at, _))| at), [line.len()]);
    Box::new(
        bounds
            .tuple_windows()
            .map(|(start, end)| Word::from(&line[start..end])),
    )
}

impl Figure {
    /// The figure top-down if that fits the width, and as an indented outline if not.
    pub fn to_text(&self, style: TextStyle) -> String {
        let mut text = self.top_down(style).unwrap_or_else(|| self.outline(style));
        if style.ascii {
            text = text.chars().map(to_ascii).collect();
        }
        text.extend(self.caption().map(|caption| style.wrap(&caption)));
        text
    }
}

fn to_ascii(character: char) -> char {
    match character {
        '─' => '-',
        '│' => '|',
        '┌'..='┼' => '+',
        _ => character,
    }
}
