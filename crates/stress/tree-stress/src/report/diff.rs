//! An edit as rows of the user's source. These rows are our own, since the renderer of excerpts shows
//! an old line above its new one only where text was deleted.

use anstyle::{AnsiColor, Style};
use itertools::{Itertools, chain};
use similar::{ChangeTag, DiffTag, TextDiff};
use tree_draw::TextStyle;
use tree_fix::{ChangeKind, Edit, Patch};
use tree_judge::SourceFile;

use crate::fix::changes::Change;
use crate::report::excerpt;

/// A line of up to this many characters is shown whole.
const WHOLE_LINE: usize = 120;
/// A longer line is shown from this many characters before its change.
const BEFORE_THE_CHANGE: usize = 50;
/// This many lines between two rows are shown, so that a moved statement is seen to pass them.
const MOST_BETWEEN: usize = 6;

struct Row {
    /// The line's number in the user's file. An added line has that of the line which it comes before.
    number: usize,
    tag: ChangeTag,
    text: String,
}

/// Shows an edit under a title, with remarks. A line that `earlier` changes have changed is shown as they
/// leave it, with its number in the user's file.
pub(super) fn show(
    title: &str,
    source: &SourceFile,
    earlier: &[Change],
    edit: &Edit,
    remarks: &[String],
    style: TextStyle,
) -> String {
    let (first_line, rows) = rows(source, earlier, edit);
    let width = rows
        .iter()
        .map(|row| row.number)
        .max()
        .unwrap_or(1)
        .to_string()
        .len();
    let margin = " ".repeat(width);
    let mut text = excerpt::heading(title, source, first_line, style);
    text += &format!("{margin} |\n");
    for Row {
        number,
        tag,
        text: code,
    } in &rows
    {
        let (sign, colour) = match tag {
            ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
            ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
            ChangeTag::Equal => ('|', Style::new()),
        };
        let row = format!("{number:width$} {sign} {}", excerpt::harmless(code));
        text += &style.paint(colour, row.trim_end());
        text += "\n";
    }
    text += &format!("{margin} |\n");
    for remark in remarks {
        let indented = remark.trim_end().replace('\n', &format!("\n{margin}   "));
        text += &format!("{margin} = {indented}\n");
    }
    text
}

/// The number of the first line that an edit changes, and all the rows that show the edit.
fn rows(source: &SourceFile, earlier: &[Change], edit: &Edit) -> (usize, Vec<Row>) {
    let keeps_lines = |it: &&Patch| {
        source.text[it.span.clone()]
            .matches('\n')
            .eq(it.text.matches('\n'))
    };
    let earlier = earlier
        .iter()
        .flat_map(|change| &change.edit.patches)
        .filter(keeps_lines);
    let text_with = |patches: &[Patch]| {
        let mut part = edit.clone();
        part.patches = chain(earlier.clone().cloned(), patches.to_vec()).collect();
        part.apply(&source.text)
    };
    let before = text_with(&[]);
    let old = before.lines().collect_vec();
    let changed =
        patch_groups(&source.text, edit).flat_map(|it| rows_between(&old, &text_with(it)));
    let changed = changed.sorted_by_key(|row| row.number).collect_vec();
    let first = changed.first().map_or(1, |row| row.number);
    (first, with_context(&old, changed, edit.description.kind))
}

/// A moved statement's two patches are compared one at a time. Compared together, they may read as a
/// move of its neighbour.
fn patch_groups<'a>(text: &str, edit: &'a Edit) -> impl Iterator<Item = &'a [Patch]> {
    let is_one_line = |a: &Patch, b: &Patch| {
        !text[a.span.start.min(b.span.start)..a.span.end.max(b.span.end)].contains('\n')
    };
    edit.patches
        .chunk_by(move |a, b| edit.description.kind != ChangeKind::Moved || is_one_line(a, b))
}

fn rows_between(old: &[&str], new: &str) -> Vec<Row> {
    let new = new.lines().collect_vec();
    let mut rows = Vec::new();
    for step in TextDiff::from_slices(old, &new)
        .ops()
        .iter()
        .filter(|it| it.tag() != DiffTag::Equal)
    {
        let gone = &old[step.old_range()];
        let come = &new[step.new_range()];
        for (lines, others, tag) in [
            (gone, come, ChangeTag::Delete),
            (come, gone, ChangeTag::Insert),
        ] {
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
    let same = line
        .chars()
        .zip(other.chars())
        .take_while(|(a, b)| a == b)
        .count();
    match same.saturating_sub(BEFORE_THE_CHANGE) {
        skipped @ 1.. if line.chars().count().max(other.chars().count()) > WHOLE_LINE => {
            chain("...".chars(), line.chars().skip(skipped)).collect()
        }
        _ => line.to_owned(),
    }
}

/// A line that is only added is shown between its neighbours, and a moved one with those that it passes.
fn with_context(old: &[&str], mut rows: Vec<Row>, kind: ChangeKind) -> Vec<Row> {
    let is_gone = |number| {
        rows.iter()
            .any(|row| row.number == number && row.tag == ChangeTag::Delete)
    };
    let added = rows.iter().filter(|row| !is_gone(row.number));
    let mut wanted = added
        .flat_map(|row| [row.number - 1, row.number])
        .collect_vec();
    if let [first, .., last] = &rows[..]
        && kind == ChangeKind::Moved
        && last.number - first.number <= MOST_BETWEEN
    {
        wanted.extend(first.number..last.number);
    }
    let context = wanted
        .into_iter()
        .unique()
        .filter(|&number| !is_gone(number));
    let context = context.filter_map(|number| {
        let text = (*old.get(number.checked_sub(1)?)?).to_owned();
        Some(Row {
            number,
            tag: ChangeTag::Equal,
            text,
        })
    });
    rows.extend(context.collect_vec());
    rows.sort_by_key(|row| (row.number, row.tag == ChangeTag::Equal));
    rows
}
