//! An edit, as data.

use std::ops::Range;

use crate::edit::rules::{ChangeKind, Rank, Rule};
use crate::source::dialect::Dialect;
use crate::source::patch::{Patch, in_order, splice};

/// What an edit does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// The kind of the edit.
    pub kind: ChangeKind,
    /// A piece of the source before the edit, or nothing.
    pub old: String,
    /// A piece of the source after the edit, or nothing.
    pub new: String,
}

/// One small change to a source, at one place or at several that are alike.
#[derive(Clone, Debug)]
pub struct Edit {
    /// What the edit does at its first place.
    pub description: Description,
    /// The replacements that make the edit. They do not overlap.
    pub patches: Vec<Patch>,
    pub(crate) rule: Rule,
    pub(crate) places: Vec<Place>,
    /// Whether the edit is a *probe*, which only switches a condition off to see if that is enough.
    /// A probe is never shown.
    pub(crate) is_probe: bool,
}

/// One of the places of an edit.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// The bytes from the first that the edit changes here to the last.
    pub(crate) span: Range<usize>,
    /// The index of the site at which the edit can be switched on while the program runs.
    pub(crate) site: Option<usize>,
    /// The counter that shows whether the place ran.
    pub(crate) counter: Option<usize>,
    /// The new statement, if the edit only adds one before the site.
    pub(crate) added: Option<String>,
}

impl Edit {
    /// An edit at one place that no search has found, such as one to show in a test.
    pub fn new(description: Description, patches: Vec<Patch>) -> Self {
        let span = patches.first().map_or(0..0, |patch| patch.span.clone());
        let places = vec![Place {
            span,
            site: None,
            counter: None,
            added: None,
        }];
        let rule = Rule {
            rank: Rank::Remote,
            kind: description.kind,
        };
        Self {
            description,
            patches,
            rule,
            places,
            is_probe: false,
        }
    }

    /// The edited text.
    pub fn apply(&self, text: &str) -> String {
        Self::apply_all([self], text)
    }

    /// The text with several edits, which do not overlap.
    pub fn apply_all<'a>(edits: impl IntoIterator<Item = &'a Self>, text: &str) -> String {
        splice(
            text,
            0..text.len(),
            edits.into_iter().flat_map(|edit| &edit.patches),
        )
    }

    /// At how many places the edit makes its change.
    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// If the edit guards a statement or adds a guarded exit: the same edit with a constant test, which
    /// always switches the code off.
    pub(crate) fn with_a_constant_test(&self, dialect: &Dialect) -> Option<Self> {
        let Description { kind, new, .. } = &self.description;
        let mut edit = self.clone();
        match kind {
            ChangeKind::Guarded => edit.patches[0].text = (dialect.guarded)("0 > 1", ""),
            ChangeKind::Added if new.starts_with("if") => {
                let exit = ["return", "break", "continue"]
                    .iter()
                    .find_map(|word| new.rfind(word))?;
                let always = (dialect.guarded)("1 > 0", &new[exit..]);
                let patch = edit
                    .patches
                    .iter_mut()
                    .find(|patch| patch.text.contains(new))?;
                patch.text = patch.text.replace(new, &always);
            }
            _ => return None,
        }
        Some(edit)
    }

    /// Takes an edit that was made after some `earlier` ones, and gives it the offsets of the original
    /// text. That cannot be done if it changes what they wrote.
    pub(crate) fn rebased(&self, earlier: &[&Self], original: &str) -> Option<Self> {
        let earlier_patches = in_order(earlier.iter().flat_map(|edit| &edit.patches));
        let patches = self
            .patches
            .iter()
            .map(|patch| rebased_patch(patch, &earlier_patches));
        let rebased = Self {
            patches: patches.collect::<Option<_>>()?,
            ..self.clone()
        };

        let undoes_one = |patch: &Patch| earlier_patches.iter().any(|old| patch.overlaps(old));
        let one_after_another = self.apply(&Self::apply_all(earlier.iter().copied(), original));
        let all_at_once = Self::apply_all(earlier.iter().copied().chain([&rebased]), original);
        let is_the_same = all_at_once == one_after_another;
        (is_the_same && !rebased.patches.iter().any(undoes_one)).then_some(rebased)
    }
}

fn rebased_patch(patch: &Patch, earlier: &[&Patch]) -> Option<Patch> {
    // Replaced text starts after an earlier deletion at its start. An insertion goes before that.
    let start = original_offset(patch.span.start, earlier, !patch.span.is_empty())?;
    let end = original_offset(patch.span.end, earlier, false)?;
    Some(Patch::new(start..end.max(start), &patch.text))
}

/// The offset that a byte had before these patches, unless it lies within text that they wrote.
fn original_offset(mut offset: usize, patches: &[&Patch], skips_deletions: bool) -> Option<usize> {
    for patch in patches {
        let skips_this = skips_deletions && patch.text.is_empty();
        if offset < patch.span.start || offset == patch.span.start && !skips_this {
            break;
        }
        let beyond_the_patch = (offset - patch.span.start).checked_sub(patch.text.len())?;
        offset = patch.span.end + beyond_the_patch;
    }
    Some(offset)
}
