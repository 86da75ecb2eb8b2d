//! Words of a command that the user can paste into a shell.

use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;
use tree_core::escape;

/// A path as a word of a command. One that starts with `-` must not look like an option.
pub fn quoted_path(path: &Path) -> String {
    if path != "-" && path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        quoted(Path::new(".").join(path).as_os_str())
    } else {
        quoted(path.as_os_str())
    }
}

/// A word as this system's shells take it. It holds no character that is unsafe to print.
pub fn quoted(word: &OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    let text = escape(bytes);
    let is_plain = |character: char| {
        character.is_alphanumeric()
            || "_-./:=+".contains(character)
            || cfg!(windows) && character == '\\'
    };
    if text.chars().all(is_plain) && !text.is_empty() {
        return text;
    } else if cfg!(windows) {
        return format!("\"{text}\"");
    }
    match shlex::try_quote(&text) {
        Ok(quoted) if text.as_bytes() == bytes => quoted.into_owned(),
        _ => printed(bytes),
    }
}

/// A word that has the shell make these bytes with `printf`.
fn printed(bytes: &[u8]) -> String {
    let spelling = |&byte: &u8| match byte {
        b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'.' | b'/' | b'_' => {
            char::from(byte).to_string()
        }
        _ => format!("\\{byte:03o}"),
    };
    format!("\"$(printf '{}')\"", bytes.iter().map(spelling).join(""))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn a_shell_gets_the_bytes_back() {
        let names: [&[u8]; 6] = [
            b"a b.c",
            b"it's $(x)!.c",
            b"\xd7\xf7\xd2\xb5.c",
            b"-\x1b%s\n.c",
            "作业.c".as_bytes(),
            b"",
        ];
        for name in names {
            let word = quoted(OsStr::from_bytes(name));
            let shell = Command::new("sh")
                .arg("-c")
                .arg(format!("printf %s {word}"))
                .output();
            assert_eq!(shell.unwrap().stdout, name, "{word}");
            assert!(!word.contains(char::is_control), "{word}");
        }
        assert_eq!(quoted_path(Path::new("-d.c")), "./-d.c");
    }
}
