//! Shows two outputs with their whitespace visible and their first difference marked.

use tree_core::{escape, text_cut, tr};
use tree_judge::readable;
use unicode_width::UnicodeWidthStr;

/// How many bytes of a line are shown before the difference, and in all.
const BEFORE: usize = 30;
const WIDTH: usize = 70;
/// How many lines are shown on either side of the difference.
const LINES_AROUND: usize = 2;

/// What stands for a space and for a line end.
#[derive(Clone, Copy)]
struct Signs(&'static str, &'static str);

/// Both outputs, each under a title. The caret is under the first byte that differs; with
/// `beyond_whitespace`, under the first word that does.
pub(super) fn side_by_side(
    expected: &[u8],
    actual: &[u8],
    beyond_whitespace: bool,
    ascii: bool,
) -> String {
    let (actual, signs) =
        (&*readable(actual), if ascii { Signs("_", "$") } else { Signs("·", "↵") });
    let same_bytes = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
    let mut places = [same_bytes; 2];
    if beyond_whitespace {
        let same_words = words(expected).zip(words(actual)).take_while(|(a, b)| a.1 == b.1).count();
        places = [expected, actual].map(|text| {
            words(text).nth(same_words).map_or(text.trim_ascii_end().len(), |(start, _)| start)
        });
    }
    let title = tr!(
        "Expected output ({space} is a space, {end} a line end):",
        space = signs.0,
        end = signs.1
    );
    let (expected, actual) =
        (excerpt(expected, places[0], signs), excerpt(actual, places[1], signs));
    format!("{title}\n{expected}{}\n{actual}", tr!("Your output:"))
}

/// Each word with its offset.
fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let pieces = text
        .split(u8::is_ascii_whitespace)
        .scan(0, |next, word| Some((std::mem::replace(next, *next + word.len() + 1), word)));
    pieces.filter(|(_, word)| !word.is_empty())
}

fn excerpt(text: &[u8], place: usize, signs: Signs) -> String {
    if text.is_empty() {
        return format!("  {}\n", tr!("(nothing)"));
    }
    let before = &text[..place];
    let row = before.iter().filter(|&&byte| byte == b'\n').count();
    let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    let mut lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    lines.resize(lines.len().max(row + 1), b"");

    let (first, end) = (row.saturating_sub(LINES_AROUND), lines.len().min(row + LINES_AROUND + 1));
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
    fn a_wrong_word_is_marked_past_a_missing_space() {
        let shown = side_by_side(b"1 6 \n0\n", b"1 6\n\x1b\n", true, false);
        let yours = shown.split_once("Your output:\n").unwrap().1;
        assert_eq!(yours, "  1·6↵\n  \\u{1b}↵\n  ^ first difference: line 2, column 1\n");
    }

    #[test]
    fn long_outputs_are_cut_around_the_difference() {
        let expected = format!("{}\n", "7 ".repeat(500)).repeat(50);
        let mut actual = expected.clone().into_bytes();
        actual[20 * 1001 + 600] = b'8';
        let shown = side_by_side(expected.as_bytes(), &actual, true, false);
        let caret = format!("{}^ first difference: line 21, column 601", " ".repeat(35));
        assert!(shown.contains(&format!("  ...{}8·", "7·".repeat(15))), "{shown}");
        assert!(shown.contains(&caret) && shown.lines().count() == 18, "{shown}");
    }
}
