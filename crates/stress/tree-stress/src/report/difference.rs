//! Shows two outputs with their whitespace visible and their first difference marked.

use tree_core::{decode, escape, text_cut, tr};
use tree_draw::TextStyle;
use tree_judge::Verdict;
use unicode_width::UnicodeWidthStr;

/// How many bytes of a long line are shown before the difference.
const BYTES_BEFORE: usize = 30;
/// How many bytes of a line are shown in all.
const BYTES_IN_ALL: usize = 70;

/// How a run has ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Finished,
    /// It has crashed or met a limit, and so may have lost any part of its output.
    CutOff,
}

/// How outputs are shown.
struct Excerpts {
    /// What stands for a space.
    space: &'static str,
    /// What stands for a line end.
    line_end: &'static str,
    /// The offset of the byte that the excerpts are around.
    offset: usize,
    /// How many lines are shown on either side of that byte's line.
    around: usize,
}

/// Both outputs after a blank line, unless they agree. No difference is marked if the run was cut off.
pub(super) fn outputs(
    expected: &str,
    actual: &[u8],
    ending: Ending,
    around: usize,
    style: TextStyle,
) -> String {
    let is_cut_off = ending == Ending::CutOff;
    if Verdict::of_output(expected.as_bytes(), actual) == Verdict::Accepted {
        return String::new();
    }
    let actual = decode(actual).0;
    let same = expected
        .bytes()
        .zip(actual.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let (space, line_end) = if style.ascii {
        ("_", "$")
    } else {
        ("·", "↵")
    };
    let excerpts = Excerpts {
        space,
        line_end,
        offset: if is_cut_off { 0 } else { same },
        around,
    };
    let title = tr!(
        "Expected output ({space} is a space, {end} a line end):",
        space,
        end = line_end
    );
    let expected = excerpts.show(expected.as_bytes(), Caret::Without);
    if is_cut_off && actual.is_empty() {
        return format!("\n{title}\n{expected}");
    }
    let actual_title = if is_cut_off {
        tr!("Your output, until the run was cut off:")
    } else {
        tr!("Your output:")
    };
    let caret = if is_cut_off {
        Caret::Without
    } else {
        Caret::With
    };
    let actual = excerpts.show(actual.as_bytes(), caret);
    format!("\n{title}\n{expected}{actual_title}\n{actual}")
}

/// Whether the first difference is pointed at.
#[derive(PartialEq)]
enum Caret {
    With,
    Without,
}

impl Excerpts {
    fn show(&self, text: &[u8], caret: Caret) -> String {
        let has_caret = caret == Caret::With;
        if text.is_empty() {
            return format!("  {}\n", tr!("(nothing)"));
        }
        let before = &text[..self.offset];
        let row = before.iter().filter(|&&byte| byte == b'\n').count();
        let column = before
            .iter()
            .rev()
            .take_while(|&&byte| byte != b'\n')
            .count();
        let mut lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
        if has_caret && lines.len() == row {
            lines.push(b"");
        }

        let first = row.saturating_sub(self.around);
        let end = lines.len().min(row + self.around + 1);
        let mut shown = if first > 0 {
            "  ...\n".to_owned()
        } else {
            String::new()
        };
        for (index, line) in lines.iter().enumerate().take(end).skip(first) {
            let is_long = index == row && line.len() > BYTES_IN_ALL;
            let skipped = if is_long {
                column.saturating_sub(BYTES_BEFORE)
            } else {
                0
            };
            let start = text_cut(line, skipped);
            let stop = text_cut(line, skipped + BYTES_IN_ALL);
            let lead = if start > 0 { "  ..." } else { "  " };
            let trail = if stop < line.len() { "..." } else { "" };
            shown += format!("{lead}{}{trail}", self.visible(&line[start..stop])).trim_end();
            shown.push('\n');
            if index == row && has_caret {
                let indent = " ".repeat(lead.len() + self.visible(&line[start..column]).width());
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

    fn visible(&self, line: &[u8]) -> String {
        match line.strip_suffix(b"\n") {
            Some(text) => escape(text).replace(' ', self.space) + self.line_end,
            None => escape(line).replace(' ', self.space),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_difference_is_marked_once() {
        let shown = outputs(
            "1 6 \n0\n",
            b"1 6\n\x1b\n",
            Ending::Finished,
            2,
            TextStyle::PLAIN,
        );
        assert_eq!(shown.matches('^').count(), 1);
        let end = "  1·6↵\n     ^ first difference: line 1, column 4\n  \\u{1b}↵\n";
        assert!(shown.ends_with(end), "{shown}");
    }

    #[test]
    fn a_run_that_was_cut_off_has_no_first_difference() {
        assert!(
            outputs("1 6 \n", b"1 ", Ending::CutOff, 2, TextStyle::PLAIN)
                .ends_with("was cut off:\n  1·\n")
        );
        assert!(
            outputs("1 6 \n", b"", Ending::CutOff, 2, TextStyle::PLAIN)
                .ends_with("a line end):\n  1·6·↵\n")
        );
    }

    #[test]
    fn long_outputs_are_cut_around_the_difference() {
        let expected = format!("{}\n", "7 ".repeat(500)).repeat(50);
        let mut actual = expected.clone().into_bytes();
        actual[20 * 1001 + 600] = b'8';
        let shown = outputs(&expected, &actual, Ending::Finished, 2, TextStyle::PLAIN);
        let caret = format!("{}^ first difference: line 21, column 601", " ".repeat(35));
        assert!(
            shown.contains(&format!("  ...{}8·", "7·".repeat(15))),
            "{shown}"
        );
        assert!(
            shown.contains(&caret) && shown.lines().count() == 18,
            "{shown}"
        );
    }
}
