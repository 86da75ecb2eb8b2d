//! Makes a user's text safe to print.

/// `bytes` as text that cannot move the cursor, recolour the terminal or hide: control and
/// invisible characters, and bytes that are not UTF-8, are spelled out.
///
/// ```
/// assert_eq!(tree_core::escape(b"a\x1b[2J\xff\n"), r"a\u{1b}[2J\xff\n");
/// ```
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '\'' | '"' | '\u{A0}' | '\u{3000}' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}
