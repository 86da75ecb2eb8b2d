//! Words of a command that the user can paste into a shell.

use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;
use tree_core::escape;

/// The shells that quote differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shell {
    /// `sh` and its like.
    Unix,
    /// `cmd.exe`.
    Cmd,
    /// PowerShell takes the words of `cmd.exe`, unless they have a `$` or a backquote.
    PowerShell,
}

impl Shell {
    /// The shell that messages are written for on this system.
    pub const USUAL: Self = if cfg!(windows) { Self::Cmd } else { Self::Unix };

    /// A path as a word of a command. One that starts with `-` must not look like an option.
    pub fn quoted_path(self, path: &Path) -> String {
        if path != "-" && path.as_os_str().as_encoded_bytes().starts_with(b"-") {
            self.quoted(Path::new(".").join(path).as_os_str())
        } else {
            self.quoted(path.as_os_str())
        }
    }

    /// A word as this shell takes it. It holds no character that is unsafe to print.
    pub fn quoted(self, word: &OsStr) -> String {
        let bytes = word.as_encoded_bytes();
        let text = escape(bytes);
        let is_plain = |character: char| {
            character.is_alphanumeric()
                || "_-./:=+".contains(character)
                || self != Self::Unix && character == '\\'
        };
        if text.chars().all(is_plain) && !text.is_empty() {
            return text;
        } else if self == Self::Unix {
            return match shlex::try_quote(&text) {
                Ok(quoted) if text.as_bytes() == bytes => quoted.into_owned(),
                _ => printed(bytes),
            };
        }
        // On Windows, backslashes before the closing quote must be doubled, or they would escape it.
        let last_backslashes = &text[text.trim_end_matches('\\').len()..];
        if self == Self::PowerShell && text.contains(['$', '`']) {
            format!("'{}{last_backslashes}'", text.replace('\'', "''"))
        } else {
            format!("\"{text}{last_backslashes}\"")
        }
    }
}

/// A path as a word for this system's usual shell.
pub fn quoted_path(path: &Path) -> String {
    Shell::USUAL.quoted_path(path)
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
    fn windows_keeps_a_last_backslash_and_a_dollar() {
        let words =
            |text| [Shell::Cmd, Shell::PowerShell].map(|shell| shell.quoted(OsStr::new(text)));
        assert_eq!(words(r"my data\"), [r#""my data\\""#; 2]);
        assert_eq!(words(r"data\"), [r"data\"; 2]);
        assert_eq!(words("it's $a.c"), [r#""it's $a.c""#, "'it''s $a.c'"]);
    }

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
            let word = Shell::Unix.quoted(OsStr::from_bytes(name));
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
