//! The characters of a text, and the odd ones that pasting brings.

/// The characters of `bytes` with their offsets. Each byte that is not UTF-8 reads as U+FFFD.
pub(crate) fn chars(bytes: &[u8]) -> impl Iterator<Item = (usize, char)> + Clone {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        let (character, length) = first_char(&bytes[at..])?;
        at += length;
        Some((start, character))
    })
}

/// The first character of `bytes`, and how many bytes it takes.
pub(crate) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let &first = bytes.first()?;
    if first.is_ascii() {
        return Some((char::from(first), 1));
    }
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
    Some(match chunk.valid().chars().next() {
        Some(character) => (character, character.len_utf8()),
        None => (char::REPLACEMENT_CHARACTER, 1),
    })
}

/// The last offset up to `most` that does not split a character.
pub fn text_cut(text: &[u8], most: usize) -> usize {
    let most = most.min(text.len());
    let splits = |at: usize| text.get(at).is_some_and(|byte| byte & 0xC0 == 0x80);
    (most.saturating_sub(3)..=most)
        .rfind(|&at| !splits(at))
        .unwrap_or(most)
}

/// Maps full-width forms, typographic signs and Chinese punctuation to their ASCII twins.
pub fn to_ascii_twin(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '−' | '‐' | '‑' | '‒' | '–' | '﹣' => '-',
        '﹢' => '+',
        '、' | '､' | '﹐' | '﹑' => ',',
        '【' => '[',
        '】' => ']',
        '《' => '<',
        '》' => '>',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '。' => '.',
        '\u{A0}' | '\u{3000}' => ' ',
        _ => character,
    }
}

/// Whether a character takes no room on a page. Web pages leave these around copied text: soft
/// hyphens, joiners, direction marks and variation selectors.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}'
            | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}'
            | '\u{FEFF}'
    )
}

/// Whether a character is a line end, or the start of one.
pub(crate) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
