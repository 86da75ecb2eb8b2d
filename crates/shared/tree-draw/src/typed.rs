//! A line of the input as it was typed, and how far it has been read.

use std::fmt::Display;
use std::ops::Range;

use crate::svg::{AMBER, FAINT, FIXED_WIDTH, Page};

/// How many words of a line are kept. No picture has room for more.
const MOST_WORDS: usize = 128;
/// How many characters of a line fit the width of a slide.
const SLIDE_COLUMNS: usize = 52;
/// The height of a line on a slide.
const HEIGHT: usize = 34;
const ELLIPSIS: &str = "...";

/// A line of the input, with what it means.
#[derive(Clone)]
pub struct TypedLine {
    /// There is one more than [`MOST_WORDS`] if the line goes on.
    words: Vec<String>,
    pub(crate) meaning: String,
    /// The words that are being read. If there are some, the later words are faint.
    current: Range<usize>,
}

impl TypedLine {
    /// The line that has these words. `meaning` is a sentence about it.
    pub fn new(words: impl IntoIterator<Item: Display>, meaning: String) -> Self {
        let words = words.into_iter().take(MOST_WORDS + 1);
        Self {
            words: words.map(|word| word.to_string()).collect(),
            meaning,
            current: 0..0,
        }
    }

    /// The same line while these of its words are being read.
    pub(crate) fn reading(&self, current: Range<usize>) -> Self {
        Self {
            words: self.words.clone(),
            meaning: String::new(),
            current,
        }
    }

    /// The words that are being read.
    pub(crate) fn current_words(&self) -> String {
        self.words[self.current.clone()].join(" ")
    }

    /// The line, cut off if it has more than this many characters.
    pub(crate) fn to_text(&self, columns: usize) -> String {
        self.parts(columns).concat()
    }

    /// The line in pieces that fit the width of a slide, with room for an ellipsis after each.
    pub(crate) fn rows(&self) -> Vec<String> {
        let text = self.words.join(" ");
        let rows = textwrap::wrap(
            &text,
            textwrap::Options::new(SLIDE_COLUMNS - ELLIPSIS.len() - 1)
                .word_separator(textwrap::WordSeparator::AsciiSpace)
                .word_splitter(textwrap::WordSplitter::NoHyphenation),
        );
        rows.into_iter().map(String::from).collect()
    }

    /// What fits these columns of the text before the current words, of those, and of the text after them.
    fn parts(&self, columns: usize) -> [String; 3] {
        let length = |words: &[String]| words.iter().map(|word| word.len() + 1).sum::<usize>();
        let room = columns.saturating_sub(2 * ELLIPSIS.len());
        let Range { start, end } = self.current;
        let first = (0..start)
            .find(|&first| length(&self.words[first..end]) <= room)
            .unwrap_or(start);
        let last = (end..=self.words.len().min(MOST_WORDS))
            .rfind(|&last| length(&self.words[first..last]) <= room)
            .unwrap_or(end);

        let spaced = |range: Range<usize>| -> String {
            let words = self.words[range].iter();
            words.flat_map(|word| [word, " "]).collect()
        };
        let mut before = spaced(first..start);
        if first > 0 {
            before = format!("{ELLIPSIS} {before}");
        }
        let mut after = spaced(end..last);
        if last < self.words.len() {
            after += ELLIPSIS;
        }
        [before, spaced(start..end), after.trim_end().to_owned()]
    }
}

impl Page {
    /// The line in large type. One that is being read takes one row, and any other up to `most_rows`.
    pub(crate) fn typed_line(&mut self, line: &TypedLine, most_rows: usize) {
        if !line.current.is_empty() {
            let [before, current, after] = line.parts(SLIDE_COLUMNS);
            return self.typed_row(&format!(
                "{before}<tspan fill=\"{AMBER}\" font-weight=\"bold\" text-decoration=\"underline\">{}</tspan> \
                 <tspan fill=\"{FAINT}\" fill-opacity=\"0.6\">{after}</tspan>",
                current.trim_end()
            ));
        }
        let mut rows = line.rows();
        let goes_on = rows.len() > most_rows || line.words.len() > MOST_WORDS;
        rows.truncate(most_rows);
        if let Some(last) = rows.last_mut().filter(|_| goes_on) {
            *last += &format!(" {ELLIPSIS}");
        }
        rows.iter().for_each(|row| self.typed_row(row));
    }

    fn typed_row(&mut self, spans: &str) {
        let y = self.height + HEIGHT - 10;
        self.body += &format!(
            "<text y=\"{y}\" font-family=\"{FIXED_WIDTH}\" font-size=\"24\" xml:space=\"preserve\">{spans}</text>\n"
        );
        self.height += HEIGHT;
    }
}
