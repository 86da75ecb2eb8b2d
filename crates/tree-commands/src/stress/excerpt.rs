//! A line of the user's source, under a sentence about it.

use anstyle::{AnsiColor, Style};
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
    let mut text = style.paint(Style::new().bold(), style.wrap(title).trim_end()) + "\n";
    let gutter = " ".repeat(place.map_or(1, |(_, number)| number.to_string().len()));
    if let Some((source, number)) = place {
        let line = source.line(number).unwrap_or_default().trim_end().replace('\t', "    ");
        let start: String = line.chars().take(MOST_CHARACTERS).collect();
        let rest = if start.len() < line.len() { "..." } else { "" };
        let code = style.paint(AnsiColor::Yellow.on_default(), &escape(start.as_bytes()));
        text += &format!(
            "{gutter}--> {}:{number}\n{gutter} |\n{number} | {code}{rest}\n{gutter} |\n",
            source.name
        );
    }
    let inner = TextStyle { width: style.width.min(100).saturating_sub(gutter.len() + 3), ..style };
    for remark in remarks {
        text += &format!(
            "{gutter} = {}\n",
            inner.wrap(remark).trim_end().replace('\n', &format!("\n{gutter}   "))
        );
    }
    text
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
