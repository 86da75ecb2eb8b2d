//! Recognises an edit that passes only because it switches code off. A teacher would delete that code.

use std::iter;

use itertools::Itertools;
use tree_judge::{JudgeError, SourceBuilder};

use crate::edit::description::Edit;
use crate::edit::rules::ChangeKind;
use crate::search::round::{Entry, Round};
use crate::source::nodes::covers;

impl Round {
    /// Whether an edit changes a condition, and does no better than a probe that switches it off.
    /// Dropping the condition is then the honest edit.
    pub(super) fn only_switches_off(&self, entry: &Entry) -> Result<bool, JudgeError> {
        let Edit {
            description,
            places,
            ..
        } = self.edit(entry);
        let keeps_the_direction =
            |sign| description.old.starts_with(sign) && description.new.starts_with(sign);
        let moves_a_bound = description.kind == ChangeKind::Operator
            && ['<', '>'].into_iter().any(keeps_the_direction);
        if moves_a_bound || description.kind == ChangeKind::Shortened {
            return Ok(false);
        }
        let is_a_probe_around_it = |other: &&Entry| {
            let probe = self.edit(other);
            probe.is_probe
                && places
                    .iter()
                    .any(|place| covers(&probe.places[0].span, &place.span))
        };
        let mut probes = self
            .entries
            .iter()
            .filter(is_a_probe_around_it)
            .cloned()
            .collect_vec();
        self.grade(&mut probes, entry.grades.len())?;
        let does_as_well =
            |probe: &Entry| iter::zip(&probe.grades, &entry.grades).all(|(off, on)| off >= on);
        Ok(probes.iter().any(does_as_well))
    }

    /// Whether an edit adds a test, and passes with a constant in that test's place too. The edit then
    /// only switches code off, and deleting that code is the honest edit.
    pub(super) fn has_an_idle_test(
        &self,
        builder: &SourceBuilder,
        entry: &Entry,
    ) -> Result<bool, JudgeError> {
        let pool = &self.program.pool;
        match self.edit(entry).with_a_constant_test(pool.language.dialect) {
            Some(probe) => self
                .program
                .text_passes(builder, probe.apply(&pool.source.text)),
            None => Ok(false),
        }
    }
}
