//! Shows two outputs with their whitespace visible and their first difference marked.

use tree_core::escape;

/// How many bytes of a line are shown before the difference, and in all.
const BEFORE: usize = 30;
const WIDTH: usize = 70;
/// How many lines are shown on either side of the difference.
const LINES_AROUND: usize = 3;

/// Both outputs, each under a title. The caret is under the first byte that differs; with
/// `beyond_whitespace`, under the first word that does.
pub(super) fn side_by_side(expected: &[u8], actual: &[u8], beyond_whitespace: bool) -> String {
    let same_bytes = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
    let mut places = [same_bytes; 2];
    if beyond_whitespace {
        let same_words = words(expected).zip(words(actual)).take_while(|(a, b)| a.1 == b.1).count();
        places = [expected, actual].map(|text| {
            words(text).nth(same_words).map_or(text.trim_ascii_end().len(), |(start, _)| start)
        });
    }
    let is_same = expected == actual;
    let [expected_place, actual_place] = places.map(|place| (!is_same).then_some(place));
    format!(
        "Expected output (· is a space, ↵ a line end):\n{}Your output:\n{}",
        excerpt(expected, expected_place),
        excerpt(actual, actual_place)
    )
}

/// Each word with its offset.
fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let pieces = text
        .split(u8::is_ascii_whitespace)
        .scan(0, |next, word| Some((std::mem::replace(next, *next + word.len() + 1), word)));
    pieces.filter(|(_, word)| !word.is_empty())
}

fn excerpt(text: &[u8], place: Option<usize>) -> String {
    if text.is_empty() {
        return "  (nothing)\n".to_owned();
    }
    let before = &text[..place.unwrap_or(0)];
    let row = before.iter().filter(|&&byte| byte == b'\n').count();
    let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    let mut lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    lines.resize(lines.len().max(row + 1), b"");

    let (first, end) = (row.saturating_sub(LINES_AROUND), lines.len().min(row + LINES_AROUND + 1));
    let mut shown = if first > 0 { "  ...\n".to_owned() } else { String::new() };
    for (index, line) in lines.iter().enumerate().take(end).skip(first) {
        let start =
            if index == row && line.len() > WIDTH { column.saturating_sub(BEFORE) } else { 0 };
        let stop = line.len().min(start + WIDTH);
        let lead = if start > 0 { "  ..." } else { "  " };
        let trail = if stop < line.len() { "..." } else { "" };
        shown += format!("{lead}{}{trail}", visible(&line[start..stop])).trim_end();
        shown.push('\n');
        if index == row && place.is_some() {
            let indent = " ".repeat(lead.len() + visible(&line[start..column]).chars().count());
            shown +=
                &format!("{indent}^ first difference: line {}, column {}\n", row + 1, column + 1);
        }
    }
    shown + if end < lines.len() { "  ...\n" } else { "" }
}

fn visible(line: &[u8]) -> String {
    let (text, end) = line.strip_suffix(b"\n").map_or((line, ""), |text| (text, "↵"));
    escape(text).replace(' ', "·") + end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_word_is_marked_past_a_missing_space() {
        let shown = side_by_side(b"1 6 \n0\n", b"1 6\n\x1b\n", true);
        let yours = shown.split_once("Your output:\n").unwrap().1;
        assert_eq!(yours, "  1·6↵\n  \\u{1b}↵\n  ^ first difference: line 2, column 1\n");
    }

    #[test]
    fn long_outputs_are_cut_around_the_difference() {
        let expected = format!("{}\n", "7 ".repeat(500)).repeat(50);
        let mut actual = expected.clone().into_bytes();
        actual[20 * 1001 + 600] = b'8';
        let shown = side_by_side(expected.as_bytes(), &actual, true);
        let caret = format!("{}^ first difference: line 21, column 601", " ".repeat(35));
        assert!(shown.contains(&format!("  ...{}8·", "7·".repeat(15))), "{shown}");
        assert!(shown.contains(&caret) && shown.lines().count() == 22, "{shown}");
    }
}
