//! An edit as rows of the user's source. These rows are our own, since the renderer of excerpts shows
//! an old line above its new one only where text was deleted.

use anstyle::{AnsiColor, Style};
use itertools::{Itertools, chain};
use similar::{ChangeTag, DiffTag, TextDiff};
use tree_draw::TextStyle;
use tree_fix::{ChangeKind, Edit, Patch};
use tree_judge::SourceFile;

use super::excerpt;

/// A longer line is shown from this many characters before its change.
const WHOLE_LINE: usize = 120;
const BEFORE_THE_CHANGE: usize = 50;
/// This many lines between two rows are shown, so that a moved statement is seen to pass them.
const MOST_BETWEEN: usize = 6;

struct Row {
    /// In the user's file. An added line has that of the line which it comes before.
    number: usize,
    tag: ChangeTag,
    text: String,
}

pub(super) fn show(
    title: &str,
    source: &SourceFile,
    edit: &Edit,
    remarks: &[String],
    style: TextStyle,
) -> String {
    let changed = changed_rows(&source.text, edit);
    let first = changed.first().map_or(1, |row| row.number);
    let rows = with_context(source, changed, edit.change.kind == ChangeKind::Moved);
    let width = rows.iter().map(|row| row.number).max().unwrap_or(1).to_string().len();
    let rule = format!("{:width$} |\n", "");
    let rows = rows.iter().map(|Row { number, tag, text }| {
        let (sign, colour) = match tag {
            ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
            ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
            ChangeTag::Equal => ('|', Style::new()),
        };
        let row = format!("{number:width$} {sign} {}", excerpt::harmless(text));
        style.paint(colour, row.trim_end()) + "\n"
    });
    let indent = format!("\n{:width$}   ", "");
    let remarks = remarks
        .iter()
        .map(|remark| format!("{:width$} = {}\n", "", remark.trim_end().replace('\n', &indent)));
    excerpt::heading(title, source, first, style)
        + &chain!([rule.clone()], rows, [rule], remarks).join("")
}

/// A moved statement's two patches are compared one at a time. Compared together, they may read as a
/// move of its neighbour.
fn changed_rows(text: &str, edit: &Edit) -> Vec<Row> {
    let is_one_line = |a: &Patch, b: &Patch| {
        !text[a.span.start.min(b.span.start)..a.span.end.max(b.span.end)].contains('\n')
    };
    let groups =
        edit.patches.chunk_by(|a, b| edit.change.kind != ChangeKind::Moved || is_one_line(a, b));
    let rows = groups.flat_map(|patches| {
        let mut part = edit.clone();
        part.patches = patches.to_vec();
        rows_between(text, &part.apply(text))
    });
    rows.sorted_by_key(|row| row.number).collect()
}

fn rows_between(old: &str, new: &str) -> Vec<Row> {
    let [old, new] = [old, new].map(|text| text.lines().collect_vec());
    let mut rows = Vec::new();
    for step in
        TextDiff::from_slices(&old, &new).ops().iter().filter(|it| it.tag() != DiffTag::Equal)
    {
        let (gone, come) = (&old[step.old_range()], &new[step.new_range()]);
        for (lines, others, tag) in
            [(gone, come, ChangeTag::Delete), (come, gone, ChangeTag::Insert)]
        {
            rows.extend(lines.iter().enumerate().map(|(index, line)| Row {
                number: step.old_range().start + 1 + index.min(gone.len().saturating_sub(1)),
                tag,
                text: from_the_change(line, others.get(index).unwrap_or(&"")),
            }));
        }
    }
    rows
}

/// A long line without the start that it shares with the other.
fn from_the_change(line: &str, other: &str) -> String {
    let same = line.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    match same.saturating_sub(BEFORE_THE_CHANGE) {
        skipped @ 1.. if line.chars().count().max(other.chars().count()) > WHOLE_LINE => {
            chain("...".chars(), line.chars().skip(skipped)).collect()
        }
        _ => line.to_owned(),
    }
}

/// A line that is only added is shown between its neighbours, and a moved one with those that it passes.
fn with_context(source: &SourceFile, mut rows: Vec<Row>, is_moved: bool) -> Vec<Row> {
    let is_gone =
        |number| rows.iter().any(|row| row.number == number && row.tag == ChangeTag::Delete);
    let added = rows.iter().filter(|row| !is_gone(row.number));
    let mut wanted = added.flat_map(|row| [row.number - 1, row.number]).collect_vec();
    if let [first, .., last] = &rows[..]
        && is_moved
        && last.number - first.number <= MOST_BETWEEN
    {
        wanted.extend(first.number..last.number);
    }
    let context = wanted.into_iter().unique().filter(|&number| !is_gone(number));
    let context = context.filter_map(|number| {
        Some(Row { number, tag: ChangeTag::Equal, text: source.line(number)?.to_owned() })
    });
    rows.extend(context.collect_vec());
    rows.sort_by_key(|row| (row.number, row.tag == ChangeTag::Equal));
    rows
}
