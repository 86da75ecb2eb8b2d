//! Compares a saved answer with ours.

use std::path::Path;

use itertools::Itertools;
use tree_core::{InputError, Source, decode, escape, tr, translated};

use crate::error::CommandError;
use crate::input;

/// Compares as the judge does: every byte counts, but for the final line end.
pub(super) fn compare(path: &Path, ours: &str) -> Result<(), CommandError> {
    let (name, bytes) = input::contents(path)?;
    let [theirs, ours] =
        [&*bytes, ours.as_bytes()].map(|text| text.strip_suffix(b"\n").unwrap_or(text));
    if theirs == ours {
        return Ok(());
    } else if let Some(remedy) = how_to_save(&bytes, &String::from_utf8_lossy(ours)) {
        return Err(CommandError::Plain(tr!(
            "{name} has the right numbers, but not the judge's bytes: {remedy}",
            name,
            remedy
        )));
    }
    let same = theirs.iter().zip(ours).take_while(|(a, b)| a == b).count();
    let is_in_number = |text: &[u8]| text.get(same).is_some_and(u8::is_ascii_graphic);
    let back = ours[..same]
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_graphic())
        .count();
    let at = if is_in_number(theirs) || is_in_number(ours) {
        same - back
    } else {
        same
    };
    let found = first_thing(&theirs[at..]);
    let wanted = first_thing(&ours[at..]);
    let cause = tr!(
        "the answer is wrong: it has {found} where the right one has {wanted}",
        found,
        wanted
    );
    Err(CommandError::input(
        &InputError::new(cause).at(at..at, ""),
        &Source::new(&name, &*bytes),
    ))
}

/// The words for what a text starts with.
fn first_thing(text: &[u8]) -> String {
    match text {
        [] => tr!("the end of the file"),
        [b'\n', ..] => tr!("a line end"),
        [b'\r', ..] => tr!("a carriage return"),
        [b' ', ..] => tr!("a space"),
        _ => {
            let start = &text[..text.len().min(20)];
            let word = start
                .split(u8::is_ascii_whitespace)
                .next()
                .unwrap_or_default();
            format!("`{}`", escape(word))
        }
    }
}

/// How to save an answer whose numbers are right, line for line.
fn how_to_save(bytes: &[u8], ours: &str) -> Option<String> {
    let saved = decode(bytes).0;
    let text = saved.replace("\r\n", "\n").replace('\r', "\n");
    let [found, wanted] = [&*text, ours].map(|text| {
        text.trim_end()
            .lines()
            .map(|line| line.split_whitespace().join(" "))
    });
    let is_respaced = text.strip_suffix('\n').unwrap_or(&text) != ours;
    let mut remedies = Vec::new();
    if saved.as_bytes() != bytes {
        remedies.push(tr!("save it as UTF-8 without a byte-order mark (BOM)"));
    }
    if saved.contains('\r') {
        remedies.push(tr!("save it with LF line ends"));
    }
    let has_trailing_spaces = ours.contains(" \n") || ours.ends_with(' ');
    if is_respaced && has_trailing_spaces {
        remedies.push(tr!("put one space after every value, at the end of a line too, and add no other space or line; an editor may trim those as it saves"));
    } else if is_respaced {
        remedies.push(tr!(
            "put one space between numbers, and add no other space or line"
        ));
    }
    found.eq(wanted).then(|| remedies.join(translated("; ")))
}
