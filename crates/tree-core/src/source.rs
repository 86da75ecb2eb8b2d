//! One input: its name, its text, and the places in it.

use std::borrow::Cow;
use std::ops::Range;

use crate::characters::{chars, is_line_end};
use crate::tokens::{Token, Tokens};
use crate::{NodeId, Tree, decode, labels};

/// A decoded input, with the name that errors call it by.
#[derive(Debug)]
pub struct Source<'a> {
    name: &'a str,
    text: Cow<'a, str>,
    data: Range<usize>,
}

impl<'a> Source<'a> {
    /// Decodes `bytes`, and sets aside a fence or label around the data. This cannot fail: bytes
    /// that mean nothing are reported when a [`Reader`](crate::Reader) gets to them.
    pub fn new(name: &'a str, bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let text = decode(bytes.as_ref()).0;
        Self {
            name,
            data: labels::data_range(text.as_bytes()),
            text,
        }
    }

    /// The bytes of the token with this index, counted from 0. Past the last token, it is the
    /// empty place just after that one. This reads the text again, so keep it for errors.
    pub fn token_span(&self, index: usize) -> Range<usize> {
        match self.readable_tokens().take(index + 1).enumerate().last() {
            Some((at, token)) if at == index => token.span,
            Some((_, last)) => last.span.end..last.span.end,
            None => self.data.start..self.data.start,
        }
    }

    /// The bytes of a node's value, if the input starts with the marked preorder of `tree`.
    pub fn node_span(&self, tree: &Tree, node: NodeId) -> Range<usize> {
        self.token_span(tree.token_index(node))
    }

    /// Whether a fence or label follows some data, which is then all that there is.
    pub(crate) fn is_closed(&self) -> bool {
        let after = String::from_utf8_lossy(&self.text()[self.data.end..]);
        !after.trim().is_empty() && self.tokens().next().is_some()
    }

    pub(crate) fn name(&self) -> &str {
        self.name
    }

    pub(crate) fn text(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub(crate) fn tokens(&self) -> Tokens<'_> {
        Tokens {
            text: &self.text()[..self.data.end],
            at: self.data.start,
        }
    }

    pub(crate) fn readable_tokens(&self) -> impl Iterator<Item = Token> + Clone {
        self.tokens().map_while(Result::ok)
    }

    /// The line and the column of a byte, both from 1. Columns count characters.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let mut line = 1;
        let mut column = 1;
        for (at, character) in chars(&self.text()[..offset]) {
            if is_line_end(character) && !self.text()[at..].starts_with(b"\r\n") {
                line += 1;
                column = 1;
            } else {
                column += 1;
            }
        }
        (line, column)
    }

    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.position(offset).0
    }
}
