//! Released items that nothing here uses any more. They keep working.

#![allow(deprecated)]

use std::borrow::Cow;

use encoding_rs::{GBK, UTF_8, UTF_16BE, UTF_16LE};
use itertools::Itertools;
use tree_core::decode;

use crate::source::words;
use crate::{
    Build, DraftFault, DraftKit, ExtraAllowance, Judge, JudgeError, Program, Refusal,
    SourceBuilder, SourceFile, par_find_first, par_find_first_on,
};

#[doc(hidden)]
#[deprecated = "use `SourceBuilder`"]
pub type Workshop = SourceBuilder;

#[doc(hidden)]
#[deprecated = "use `ExtraAllowance`"]
pub type Room = ExtraAllowance;

#[doc(hidden)]
#[deprecated = "use `par_find_first`"]
pub fn first<I, T: Send, E: Send>(
    items: impl Iterator<Item = I> + Send,
    test: impl Fn(I) -> Result<Option<T>, E> + Sync,
) -> Result<Option<(usize, T)>, E> {
    par_find_first(items, test)
}

#[doc(hidden)]
#[deprecated = "use `par_find_first_on`"]
pub fn first_on<I, T: Send, E: Send>(
    cores: usize,
    items: impl Iterator<Item = I> + Send,
    test: impl Fn(I) -> Result<Option<T>, E> + Sync,
) -> Result<Option<(usize, T)>, E> {
    par_find_first_on(cores, items, test)
}

/// Turns UTF-8, UTF-16 or GBK into UTF-8, and leaves any other bytes as they are.
#[doc(hidden)]
#[deprecated = "use `tree_core::decode`"]
pub fn readable(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (text, encoding) = decode(bytes);
    let is_known = [UTF_8, UTF_16LE, UTF_16BE, GBK].contains(&encoding);
    if is_known && !text.contains(char::REPLACEMENT_CHARACTER) {
        text.into_owned().into_bytes().into()
    } else {
        bytes.into()
    }
}

impl Judge {
    #[doc(hidden)]
    #[deprecated = "use `with_allowance`"]
    #[must_use]
    pub fn with_room(self, allowance: ExtraAllowance) -> Self {
        self.with_allowance(allowance)
    }
}

impl SourceFile {
    /// The numbers of the lines that have all these words, outside comments and strings.
    #[doc(hidden)]
    #[deprecated = "use `syntax`"]
    pub fn lines_with(&self, wanted: &[&str]) -> impl Iterator<Item = usize> {
        let code = self.syntax.without_texts();
        let has_all = |line: &str| wanted.iter().all(|word| words(line).contains(word));
        let numbers = code.lines().positions(has_all).map(|index| index + 1);
        numbers.collect_vec().into_iter()
    }
}

impl SourceBuilder {
    /// Builds an edited text of the source as the judge does. The program is not disarmed.
    #[doc(hidden)]
    #[deprecated = "use `build_until`"]
    pub fn build_edited(&self, text: String) -> Result<Build, Refusal> {
        let source = self.edited(text);
        self.build_in(&self.folder_of(&source)?, &source)
    }

    /// Gives the program, or else the lines of `text` that the compiler mentions in refusing it.
    #[doc(hidden)]
    #[deprecated = "use `draft_until`"]
    pub fn draft(
        &self,
        kit: &DraftKit,
        text: &str,
    ) -> Result<Result<Program, Vec<usize>>, JudgeError> {
        let lines = |fault| match fault {
            DraftFault::Refused(lines) => lines,
            DraftFault::ReachesOutside(_) => Vec::new(),
        };
        Ok(self.draft_until(kit, text, None)?.map_err(lines))
    }

    #[doc(hidden)]
    #[deprecated = "use `precompile_until`"]
    pub fn precompile(&self, kit: &DraftKit) -> Option<()> {
        self.precompile_until(kit, None)
    }
}
