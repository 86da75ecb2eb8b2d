//! Shows an input error in its text, with carets.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;

use crate::characters::{chars, is_line_end, text_cut};
use crate::{InputError, Source, escape, tr, translated};

/// How many bytes of a long line are shown on either side of a place, and of the place itself.
const CONTEXT: usize = 32;

struct Place<'a> {
    span: Range<usize>,
    label: &'a str,
    line: usize,
    kind: AnnotationKind,
}

impl InputError {
    /// The full report: cause, file, line and column, the marked text, and the hint.
    pub fn render(&self, source: &Source, colour: bool) -> String {
        let error = Level::ERROR.with_name(translated("error"));
        let places = self.places(source);
        let are_close = |a: &Place, b: &Place| {
            a.line == b.line && (a.span.end..=a.span.end + CONTEXT).contains(&b.span.start)
        };
        let renderer = if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        // The excerpts are trimmed already.
        let render = |group| {
            renderer
                .clone()
                .term_width(usize::from(u16::MAX))
                .render(&[group])
        };
        let digits = |place: &Place| place.line.to_string().len();
        let gutter = places.last().map_or(1, digits);
        let position = self.places.first().map_or(String::new(), |(span, _)| {
            let (line, column) = source.position(span.start);
            format!(":{line}:{column}")
        });
        let mut lines = vec![
            render(Group::with_title(error.clone().primary_title(&self.cause))),
            format!("{:gutter$}--> {}{position}", "", source.name()),
        ];
        // Each excerpt is rendered alone and with no heading, as it cannot know its true column.
        for neighbours in places.chunk_by(are_close) {
            let excerpt = excerpt(source.text(), neighbours);
            let indent = " ".repeat(gutter - digits(&neighbours[0]));
            let shown = render(Group::with_level(error.clone()).element(excerpt));
            lines.extend(shown.lines().map(|line| indent.clone() + line));
        }
        lines.extend(self.hint.iter().map(|hint| {
            format!(
                "{0:gutter$} |\n{0:gutter$} = {1}",
                "",
                tr!("help: {hint}", hint)
            )
        }));
        lines.join("\n")
    }

    /// The places in text order, each cut to the start of its first line.
    fn places<'a>(&'a self, source: &Source) -> Vec<Place<'a>> {
        let places = self
            .places
            .iter()
            .enumerate()
            .map(|(index, (span, label))| Place {
                span: span.start..span.start + line_head(&source.text()[span.clone()]).len(),
                label,
                line: source.line_of(span.start),
                kind: if index == 0 {
                    AnnotationKind::Primary
                } else {
                    AnnotationKind::Context
                },
            });
        places.sorted_by_key(|place| place.span.start).collect()
    }
}

/// The text around some places that are close together on one line.
fn excerpt<'a>(text: &[u8], places: &[Place<'a>]) -> Snippet<'a, Annotation<'a>> {
    let mut at = places[0].span.start;
    let from = text_cut(text, at.saturating_sub(CONTEXT));
    let line_ends = chars(&text[from..at]).filter(|&(_, character)| is_line_end(character));
    let line_start = line_ends
        .last()
        .map(|(offset, end)| from + offset + end.len_utf8());
    let mut shown = String::from(if line_start.is_none() && from > 0 {
        "..."
    } else {
        ""
    });
    at = line_start.unwrap_or(from);

    let visible = |bytes: &[u8]| bytes.split(|&byte| byte == b'\t').map(escape).join(" ");
    let mut marks = Vec::new();
    for place in places {
        shown += &visible(&text[at..place.span.start]);
        let start = shown.len();
        shown += &visible(&text[place.span.clone()]);
        let label = Some(place.label).filter(|label| !label.is_empty());
        marks.push(place.kind.span(start..shown.len()).label(label));
        at = place.span.end;
    }
    let after = line_head(&text[at..]);
    shown += &visible(after);
    if !line_head(&text[at + after.len()..]).is_empty() {
        shown += "...";
    }
    Snippet::source(shown)
        .line_start(places[0].line)
        .annotations(marks)
}

/// `text` up to its first line end, and no longer than [`CONTEXT`].
fn line_head(text: &[u8]) -> &[u8] {
    let head = &text[..text_cut(text, CONTEXT)];
    let line_end = chars(head).find(|&(_, character)| is_line_end(character));
    &head[..line_end.map_or(head.len(), |(offset, _)| offset)]
}
