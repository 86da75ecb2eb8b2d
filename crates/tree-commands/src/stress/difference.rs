//! Shows two outputs with their whitespace visible and their first difference marked.

use tree_core::{escape, text_cut, tr};
use unicode_width::UnicodeWidthStr;

/// How many bytes of a line are shown before the difference, and in all.
const BEFORE: usize = 30;
const WIDTH: usize = 70;

/// What stands for a space and for a line end.
#[derive(Clone, Copy)]
struct Signs(&'static str, &'static str);

/// Both outputs, each under a title, with up to `around` lines on either side of the difference.
/// All before the two carets is the same, so both name the same line and column.
pub(super) fn side_by_side(expected: &str, actual: &str, around: usize, ascii: bool) -> String {
    let (expected, actual) = (expected.as_bytes(), actual.as_bytes());
    let signs = if ascii { Signs("_", "$") } else { Signs("·", "↵") };
    let place = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
    let title = tr!(
        "Expected output ({space} is a space, {end} a line end):",
        space = signs.0,
        end = signs.1
    );
    let (expected, actual) =
        (excerpt(expected, place, around, signs), excerpt(actual, place, around, signs));
    format!("{title}\n{expected}{}\n{actual}", tr!("Your output:"))
}

fn excerpt(text: &[u8], place: usize, around: usize, signs: Signs) -> String {
    if text.is_empty() {
        return format!("  {}\n", tr!("(nothing)"));
    }
    let before = &text[..place];
    let row = before.iter().filter(|&&byte| byte == b'\n').count();
    let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    let mut lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    lines.resize(lines.len().max(row + 1), b"");

    let (first, end) = (row.saturating_sub(around), lines.len().min(row + around + 1));
    let mut shown = if first > 0 { "  ...\n".to_owned() } else { String::new() };
    for (index, line) in lines.iter().enumerate().take(end).skip(first) {
        let start =
            if index == row && line.len() > WIDTH { column.saturating_sub(BEFORE) } else { 0 };
        let (start, stop) = (text_cut(line, start), text_cut(line, start + WIDTH));
        let lead = if start > 0 { "  ..." } else { "  " };
        let trail = if stop < line.len() { "..." } else { "" };
        shown += format!("{lead}{}{trail}", visible(&line[start..stop], signs)).trim_end();
        shown.push('\n');
        if index == row {
            let indent = " ".repeat(lead.len() + visible(&line[start..column], signs).width());
            let place = tr!(
                "first difference: line {line}, column {column}",
                line = row + 1,
                column = column + 1
            );
            shown += &format!("{indent}^ {place}\n");
        }
    }
    shown + if end < lines.len() { "  ...\n" } else { "" }
}

fn visible(line: &[u8], Signs(space, end): Signs) -> String {
    let (text, end) = line.strip_suffix(b"\n").map_or((line, ""), |text| (text, end));
    escape(text).replace(' ', space) + end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_marks_name_one_place() {
        let shown = side_by_side("1 6 \n0\n", "1 6\n\x1b\n", 2, false);
        assert_eq!(shown.matches("     ^ first difference: line 1, column 4\n").count(), 2);
        assert!(shown.ends_with("  \\u{1b}↵\n"), "{shown}");
    }

    #[test]
    fn long_outputs_are_cut_around_the_difference() {
        let expected = format!("{}\n", "7 ".repeat(500)).repeat(50);
        let mut actual = expected.clone().into_bytes();
        actual[20 * 1001 + 600] = b'8';
        let shown = side_by_side(&expected, str::from_utf8(&actual).unwrap(), 2, false);
        let caret = format!("{}^ first difference: line 21, column 601", " ".repeat(35));
        assert!(shown.contains(&format!("  ...{}8·", "7·".repeat(15))), "{shown}");
        assert!(shown.contains(&caret) && shown.lines().count() == 18, "{shown}");
    }
}
