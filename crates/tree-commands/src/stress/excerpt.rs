//! Lines of the user's source, under a sentence about them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use itertools::{Itertools, chain};
use similar::{ChangeTag, TextDiff};
use tree_core::{escape, tr};
use tree_draw::TextStyle;
use tree_judge::{SourceFile, Warning};

const MOST_CHARACTERS: usize = 200;
const MOST_WARNINGS: usize = 3;

/// `title`, the line if it is known, and each of `remarks`.
pub(super) fn show(
    title: &str,
    place: Option<(&SourceFile, usize)>,
    remarks: &[String],
    style: TextStyle,
) -> String {
    match place {
        Some((source, number)) => lines(title, source, &[number], remarks, style),
        None => render(title, None, Group::with_level(Level::ERROR), remarks, style),
    }
}

/// The same for several lines, in rising order.
pub(super) fn lines(
    title: &str,
    source: &SourceFile,
    numbers: &[usize],
    remarks: &[String],
    style: TextStyle,
) -> String {
    let lines = source.text.lines().map(harmless).collect_vec();
    let start = |number: usize| {
        lines.iter().take(number.saturating_sub(1)).map(|line| line.len() + 1).sum::<usize>()
    };
    let marks = numbers
        .iter()
        .filter(|&&number| number <= lines.len())
        .map(|&number| AnnotationKind::Visible.span(start(number)..start(number)));
    let group = Group::with_level(Level::ERROR)
        .element(Snippet::source(lines.join("\n")).annotations(marks));
    render(title, numbers.first().map(|&first| (source, first)), group, remarks, style)
}

/// The same for the lines that differ after an edit. These rows are our own, since the renderer
/// shows an old line above its new one only where text was deleted.
pub(super) fn change(
    title: &str,
    source: &SourceFile,
    edited: &str,
    remarks: &[String],
    style: TextStyle,
) -> String {
    let [old, new] = [&source.text, edited].map(|text| text.lines().collect_vec());
    let diff = TextDiff::from_slices(&old, &new);
    // A line that is only added is shown between its neighbours.
    let has_deletion = diff.iter_all_changes().any(|row| row.tag() == ChangeTag::Delete);
    let groups = diff.grouped_ops(usize::from(!has_deletion));
    let rows = groups.iter().flatten().flat_map(|group| diff.iter_changes(group)).collect_vec();
    let number = |row: &similar::Change<_>| 1 + row.new_index().or(row.old_index()).unwrap_or(0);
    let line = rows.iter().find(|row| row.tag() != ChangeTag::Equal).map_or(1, number);
    let width = rows.iter().map(number).max().unwrap_or(1).to_string().len();
    let rule = format!("{:width$} |\n", "");
    let rows = rows.iter().map(|row| {
        let (sign, colour) = match row.tag() {
            ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
            ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
            ChangeTag::Equal => ('|', Style::new()),
        };
        style.paint(
            colour,
            format!("{:width$} {sign} {}", number(row), harmless(row.value())).trim_end(),
        ) + "\n"
    });
    let remarks = remarks.iter().map(|remark| format!("{:width$} = {remark}\n", ""));
    render(title, Some((source, line)), Group::with_level(Level::HELP), &[], style)
        + &chain!([rule.clone()], rows, [rule], remarks).join("")
}

/// A line as text that is safe to print, and not too long.
fn harmless(line: &str) -> String {
    let line = line.trim_end().replace('\t', "    ");
    let start: String = line.chars().take(MOST_CHARACTERS).collect();
    escape(start.as_bytes()) + if start.len() < line.len() { "..." } else { "" }
}

fn render(
    title: &str,
    place: Option<(&SourceFile, usize)>,
    group: Group,
    remarks: &[String],
    style: TextStyle,
) -> String {
    let inner = TextStyle { width: style.width.min(100).saturating_sub(8), ..style };
    let remarks = remarks.iter().filter(|remark| !remark.is_empty());
    let remarks = remarks
        .map(|remark| Level::NOTE.no_name().message(inner.wrap(remark).trim_end().to_owned()));
    let renderer = if style.colour { Renderer::styled() } else { Renderer::plain() };
    let body = renderer.term_width(usize::from(u16::MAX)).render(&[group.elements(remarks)]);
    // The renderer would add a column to the place, and we know none.
    let place = place.map(|(source, line)| {
        format!("{:1$}--> {2}:{line}", "", line.to_string().len(), source.name)
    });
    let title = style.paint(Style::new().bold(), style.wrap(title).trim_end());
    [title].into_iter().chain(place).chain([body]).filter(|part| !part.is_empty()).join("\n") + "\n"
}

pub(super) fn warnings<'a>(
    source: Option<&SourceFile>,
    warnings: impl Iterator<Item = &'a Warning>,
    style: TextStyle,
) -> Vec<String> {
    let shown = warnings.take(MOST_WARNINGS).map(|Warning { line, message, .. }| {
        show(
            &tr!("the compiler warns: {message}", message),
            source.map(|source| (source, *line)),
            &[],
            style,
        )
    });
    shown.collect()
}
