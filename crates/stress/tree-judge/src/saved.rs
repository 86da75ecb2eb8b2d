//! The bytes of a user's source, and those of an edited copy.

use encoding_rs::{Encoding, GB18030, GBK, UTF_16BE, UTF_16LE};
use itertools::Itertools;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// A file as the user saved it.
#[derive(Debug)]
pub(crate) struct Saved {
    pub(crate) bytes: Vec<u8>,
    pub(crate) encoding: &'static Encoding,
    pub(crate) text: String,
}

impl Saved {
    /// Encodes another text as this file was saved. Each line that stays keeps its bytes.
    pub(crate) fn with_text(&self, text: &str) -> Vec<u8> {
        let mark_length = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let (byte_order_mark, rest) = self.bytes.split_at(mark_length);
        let saved = self.lines(rest);
        let old = self.text.split_inclusive('\n').collect_vec();
        let new = text.split_inclusive('\n').collect_vec();
        let mut result = byte_order_mark.to_vec();
        for step in capture_diff_slices(Algorithm::Myers, &old, &new) {
            match saved.get(step.old_range()) {
                Some(same) if step.tag() == DiffTag::Equal => result.extend(same.concat()),
                _ => {
                    for line in &new[step.new_range()] {
                        result.extend(self.new_line(line, &old, &saved));
                    }
                }
            }
        }
        result
    }
    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            same if same == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            same if same == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            same if same == GBK => GB18030.encode(text).0.into_owned(),
            other => other.encode(text).0.into_owned(),
        }
    }

    /// The bytes of each line, with its line end.
    fn lines<'a>(&self, bytes: &'a [u8]) -> Vec<&'a [u8]> {
        let [cr, lf] = ["\r", "\n"].map(|end| self.encode(end));
        let ends = (lf.len()..bytes.len()).step_by(lf.len()).filter(|&at| {
            bytes[..at].ends_with(&lf)
                || bytes[..at].ends_with(&cr) && !bytes[at..].starts_with(&lf)
        });
        let bounds = [0].into_iter().chain(ends).chain([bytes.len()]);
        bounds
            .tuple_windows()
            .map(|(start, end)| &bytes[start..end])
            .collect()
    }

    /// The bytes of an edited line. What follows its code in ASCII, such as a comment, keeps the
    /// bytes that it had on an old line.
    fn new_line(&self, line: &str, old: &[&str], saved: &[&[u8]]) -> Vec<u8> {
        let (code, tail) = split_after_ascii(line);
        for (old_line, bytes) in old.iter().zip(saved) {
            let (old_code, old_tail) = split_after_ascii(old_line);
            if !tail.is_empty()
                && tail == old_tail
                && let Some(tail_bytes) = bytes.get(self.encode(old_code).len()..)
            {
                return [&self.encode(code), tail_bytes].concat();
            }
        }
        let has_bare_returns = saved
            .first()
            .is_some_and(|first| first.ends_with(&self.encode("\r")));
        self.encode(&line.replace('\n', if has_bare_returns { "\r" } else { "\n" }))
    }
}

/// Splits a line before its first character that is not ASCII.
fn split_after_ascii(line: &str) -> (&str, &str) {
    let length = line.find(|character: char| !character.is_ascii());
    line.split_at(length.unwrap_or(line.len()))
}
