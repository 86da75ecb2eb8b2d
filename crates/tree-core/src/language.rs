//! Sentences in the user's language. The English stands where it is used, and is the key under
//! which a gettext catalogue holds the translation. What no catalogue holds stays English.

use std::fmt::Display;
use std::io;
use std::sync::OnceLock;

use polib::catalog::Catalog;
use polib::po_file;

static CATALOGUES: OnceLock<Vec<Catalog>> = OnceLock::new();

/// From now on, sentences come from these `.po` texts. Only the first call has an effect.
pub fn use_catalogues(texts: &[&str]) {
    let parse = |text: &&str| po_file::parse_from_reader(text.as_bytes()).ok();
    CATALOGUES.get_or_init(|| texts.iter().filter_map(parse).collect());
}

/// The translation of a text that has no placeholders.
pub fn translated(english: &str) -> &str {
    let mut catalogues = CATALOGUES.get().into_iter().flatten();
    let found =
        catalogues.find_map(|catalogue| catalogue.find_message(None, english, None)?.msgstr().ok());
    found.unwrap_or(english)
}

/// The system's reason for a failure. The commonest reasons have a translation.
pub fn system_words(error: &io::Error) -> String {
    let known = match error.kind() {
        _ if CATALOGUES.get().is_none() => return error.to_string(),
        io::ErrorKind::NotFound => translated("there is no such file or folder"),
        io::ErrorKind::PermissionDenied => translated("permission is denied"),
        io::ErrorKind::IsADirectory => translated("it is a folder"),
        io::ErrorKind::StorageFull => translated("the disk is full"),
        _ => return error.to_string(),
    };
    known.to_owned()
}

/// The translation of a text, with values in its placeholders. [`tr!`](crate::tr) calls this.
pub fn fill(english: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = translated(english).split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}').unwrap_or(("", piece));
        if let Some((_, value)) = values.iter().find(|(known, _)| *known == name) {
            text += &value.to_string();
        }
        text += rest;
    }
    text
}
/// Like `format!`, for a sentence that people read. Every placeholder is named and listed.
///
/// ```
/// let key = 7;
/// assert_eq!(tree_core::tr!("{key} is on line {line}", key, line = 1 + 1), "7 is on line 2");
/// ```
#[macro_export]
macro_rules! tr {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // This closure is never called. It has the compiler match the placeholders with the names.
        let _ = || format!(concat!($english, "{}"), "" $(, $name = "")*);
        $crate::fill($english, &[$((stringify!($name), &$crate::tr!(@value $name $($value)?))),*])
    }};
}
