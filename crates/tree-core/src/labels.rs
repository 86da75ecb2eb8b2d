//! The Markdown fences and sample labels that get pasted around the data.

use std::ops::Range;

use crate::characters::{is_invisible, is_line_end, to_ascii_twin};

/// Labels are looked for this far from either end of the text.
const REACH: usize = 1024;

/// A label is made of these words alone: `Sample Input`, `输入样例`, `结尾无空行`.
const WORDS: &str = "input output enter sample example copy noblanklines noblankline noemptyline \
                     attheend 输入 输出 样例 示例 复制 结尾无空行 輸入 輸出 樣例 範例";

/// The part of `text` between the labels at its start and those at its end.
pub(crate) fn data_range(text: &[u8]) -> Range<usize> {
    let mut start = 0;
    if !text
        .first()
        .is_some_and(|&b| b.is_ascii_digit() || b == b'-')
    {
        let head = text[..text.len().min(REACH)].utf8_chunks().next();
        let head = head.map_or("", |chunk| chunk.valid());
        let rest = std::iter::successors(Some(head), |rest| after_label(rest)).last();
        start = head.len() - rest.map_or(0, str::len);
    }
    let mut end = text.len();
    if !matches!(text, [.., b'0'..=b'9', b'\n'] if ends_in_plain_line(text)) {
        let tail = text[start.max(end.saturating_sub(REACH))..]
            .utf8_chunks()
            .last();
        let tail = tail.filter(|chunk| chunk.invalid().is_empty());
        let tail = tail.map_or("", |chunk| chunk.valid());
        let rest = std::iter::successors(Some(tail), |rest| before_label(rest)).last();
        end -= tail.len() - rest.map_or(0, str::len);
    }
    start..end
}

/// Whether the text ends in digits and spaces, where no label can hide.
fn ends_in_plain_line(text: &[u8]) -> bool {
    let last_line = text
        .iter()
        .rev()
        .skip(1)
        .take(8)
        .take_while(|&&b| b != b'\n');
    last_line
        .copied()
        .all(|b| b.is_ascii_digit() || b == b' ' || b == b'-')
}

/// What follows the fence or label that `text` starts with. A label ends at a colon or line end.
fn after_label(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(is_blank);
    if let Some(rest) = after_fence(text) {
        return Some(rest);
    }
    let (label, rest) = text.split_once(|c| is_line_end(c) || to_ascii_twin(c) == ':')?;
    is_label(label).then(|| rest.trim_start_matches('*'))
}

/// What follows a fence and its language tag, as in "```in".
fn after_fence(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("```").or(text.strip_prefix("~~~"))?;
    let rest = rest.trim_start_matches(['`', '~']);
    let tag = rest.split(is_line_end).next()?.trim();
    let is_tag = tag.starts_with(|c: char| c.is_ascii_alphabetic())
        && tag
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "+#-_".contains(c))
        && crate::number_words::value_of(tag).is_none();
    Some(if is_tag {
        &rest.trim_start()[tag.len()..]
    } else {
        rest
    })
}

/// What precedes the fence, label or end-of-file character that `text` ends with.
fn before_label(text: &str) -> Option<&str> {
    let text = text.trim_end_matches(is_blank);
    if text.ends_with("```") || text.ends_with("~~~") {
        return Some(text.trim_end_matches(['`', '~']));
    }
    let ending = ["\u{1A}", "结尾无空行"]
        .into_iter()
        .find_map(|end| text.strip_suffix(end));
    ending.or_else(|| {
        let (rest, line) = text.rsplit_once(is_line_end)?;
        let label = line.trim_end_matches(|c| matches!(to_ascii_twin(c), ':' | '*' | '.'));
        is_label(label).then_some(rest)
    })
}

/// Whether `text` is label words, with at most Markdown emphasis and a sample's number.
fn is_label(text: &str) -> bool {
    let text: String = text.chars().map(to_ascii_twin).collect();
    let is_markup = |c| is_blank(c) || "#*_[]()".contains(c);
    let text = text.trim_matches(is_markup).to_lowercase();
    let text = text
        .trim_end_matches("copy")
        .trim_end_matches("复制")
        .trim_end();
    let unnumbered = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let letters = unnumbered.replace(is_markup, "");
    let mut rest = letters.as_str();
    while let Some(shorter) = WORDS.split(' ').find_map(|word| rest.strip_prefix(word)) {
        rest = shorter;
    }
    rest.is_empty() && !letters.is_empty() && text.len() - unnumbered.len() <= 2
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}
