//! Lines of the user's source, under a sentence about them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;
use itertools::Itertools;
use tree_core::{escape, tr};
use tree_draw::TextStyle;
use tree_judge::{SourceFile, Warning};

const MOST_CHARACTERS: usize = 200;
const MOST_WARNINGS: usize = 3;

/// Shows `title`, the line if it is known, and each of `remarks`.
pub(super) fn show(
    title: &str,
    place: Option<(&SourceFile, usize)>,
    remarks: &[String],
    style: TextStyle,
) -> String {
    let group = Group::with_level(Level::ERROR);
    let Some((source, number)) = place else {
        return render(title, None, group, remarks, style);
    };
    let line = source.line(number).map(|line| {
        Snippet::source(harmless(line))
            .line_start(number)
            .annotation(AnnotationKind::Visible.span(0..0))
    });
    render(title, place, group.elements(line), remarks, style)
}

/// Shows `title`, and the place that it is about.
pub(super) fn heading(title: &str, source: &SourceFile, line: usize, style: TextStyle) -> String {
    render(
        title,
        Some((source, line)),
        Group::with_level(Level::HELP),
        &[],
        style,
    )
}

/// A line as text that is safe to print, and not too long.
pub(super) fn harmless(line: &str) -> String {
    cut(&line.trim_end().replace('\t', "    "), MOST_CHARACTERS)
}

/// The first characters of a text, escaped.
pub(super) fn cut(text: &str, most: usize) -> String {
    let start: String = text.chars().take(most).collect();
    escape(start.as_bytes()) + if start.len() < text.len() { "..." } else { "" }
}

fn render(
    title: &str,
    place: Option<(&SourceFile, usize)>,
    group: Group,
    remarks: &[String],
    style: TextStyle,
) -> String {
    let inner = TextStyle {
        width: style.width.min(100).saturating_sub(8),
        ..style
    };
    let remarks = remarks.iter().filter(|remark| !remark.is_empty());
    let remarks = remarks.map(|remark| {
        Level::NOTE
            .no_name()
            .message(inner.wrap(remark).trim_end().to_owned())
    });
    let renderer = if style.colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let body = renderer
        .term_width(usize::from(u16::MAX))
        .render(&[group.elements(remarks)]);
    // The renderer would add a column to the place, and we know none.
    let place = place.map(|(source, line)| {
        format!(
            "{:1$}--> {2}:{line}",
            "",
            line.to_string().len(),
            source.name
        )
    });
    let title = style.paint(Style::new().bold(), style.wrap(title).trim_end());
    [title]
        .into_iter()
        .chain(place)
        .chain([body])
        .filter(|part| !part.is_empty())
        .join("\n")
        + "\n"
}

pub(super) fn warnings<'a>(
    source: Option<&SourceFile>,
    warnings: impl Iterator<Item = &'a Warning>,
    style: TextStyle,
) -> Vec<String> {
    let shown = warnings
        .take(MOST_WARNINGS)
        .map(|Warning { line, message, .. }| {
            show(
                &tr!("the compiler warns: {message}", message),
                source.zip(Some(*line)),
                &[],
                style,
            )
        });
    shown.collect()
}
